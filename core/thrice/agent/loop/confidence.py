"""How likely the best attempt is to be right, and what to say of it."""

import math
from collections.abc import Sequence

from thrice.agent.loop.attempts import Attempt, Attempts
from thrice.messages import msg

# Each piece of evidence adds to the log-odds. docs/benchmarks.md says how the weights were fitted.
_START = 1.1
_CHECKED = 1.4
_WITNESS = 0.4  # for each of the first two
_ALONE = -0.8
_RIVAL = -0.3
_UNCOMPARED = -0.4
_HINT = -1.3
_SURPRISE = -1.3
_USUAL_SURPRISE = 2  # nats. It also stands in where a server gives no probabilities
NO_DOUBT = 0.6


def confidence_in(attempts: Attempts) -> float | None:
    """None for free prose that nothing speaks for or against."""
    best = attempts.best
    if not (attempts.is_checked or attempts.compares or best.hints or best.changes):
        return None
    allies, rivals = attempts.allies(best), attempts.rivals(best)
    odds = _START + _HINT * len(best.hints)
    if attempts.is_checked or attempts.is_proven:
        odds += _CHECKED
    elif attempts.compares and (best.changes.edits or not best.changes or rivals):
        odds += _WITNESS * min(len(attempts.witnesses(best)), 2) + _ALONE * (not allies)
        odds += _RIVAL * len(rivals) + _SURPRISE * _surprise([best, *allies])
    else:  # nothing to compare it with, or moves alone that nothing speaks against
        odds += _UNCOMPARED + _SURPRISE * _surprise([best, *allies])
        odds += _RIVAL * any(rival.strategy is not best.strategy for rival in rivals)
    return round(1 / (1 + math.exp(-odds)), 2)


def _surprise(agreeing: Sequence[Attempt]) -> float:
    """Of the one that came most easily to the model, against the usual, on a scale of logs."""
    nats = [each.draft.surprise for each in agreeing if each.draft.surprise is not None]
    return math.log((1 + min(nats, default=_USUAL_SURPRISE)) / (1 + _USUAL_SURPRISE))


def doubts_about(attempts: Attempts) -> tuple[str, ...]:
    best, confidence = attempts.best, confidence_in(attempts)
    doubts = [*best.material.doubts, *best.draft.doubts, *(each.happened for each in best.losses)]
    doubts += [msg("Not met: {check}.", check=slip.name) for slip in best.slips]
    rivals = attempts.rivals(best) if attempts.compares else []
    # However likely it is, the user should know if another reading of the goal removes nothing.
    is_risky = best.changes.lost and not all(rival.changes.lost for rival in rivals)
    if is_risky or (confidence is not None and confidence < NO_DOUBT):
        doubts += [hint.happened for hint in best.hints]
        if rivals:
            gave = " | ".join(dict.fromkeys(other.outline for other in rivals))
            doubts.append(msg("Other attempts disagreed. They gave: {results}", results=gave))
        elif attempts.compares and not (attempts.witnesses(best) or best.hints):
            doubts.append(msg("No second solution confirmed this result."))
        elif not doubts:
            doubts.append(msg("The model was unsure of this, and no check confirms it."))
    return tuple(dict.fromkeys(doubts))
