"""How likely the best attempt is to be right, and what to say of it."""

import math

from thrice.agent.loop.attempts import Attempts
from thrice.messages import msg

# Each piece of evidence adds to the log-odds. The weights are set by judgement.
_START = 0.3
_CHECKED = 2.0
_WITNESS = 1.3  # for each of the first two
_REPEAT = 0.4
_RIVAL = -0.7
_HINT = -1.2
_FAILURE = -0.15  # for each attempt that failed
_SURPRISE = -0.3  # for each nat
NO_DOUBT = 0.6


def confidence_in(attempts: Attempts) -> float | None:
    """None for free prose that nothing speaks for or against."""
    best = attempts.best
    surprise = best.draft.surprise
    if not (attempts.is_checked or attempts.compares or best.hints or best.changes):
        return None
    odds = _START + _HINT * len(best.hints)
    if attempts.is_checked or attempts.is_proven:
        odds += _CHECKED
    elif attempts.compares and (best.changes.edits or not best.changes or attempts.rivals(best)):
        witnesses = len(attempts.witnesses(best))
        odds += _WITNESS * min(witnesses, 2) + _REPEAT * (len(attempts.allies(best)) - witnesses)
        odds += _RIVAL * len(attempts.rivals(best)) - 0.5 * (not attempts.allies(best))
        odds += _FAILURE * (len(attempts.all) - len(attempts.clean))
    else:  # nothing to compare it with, or moves alone that nothing speaks against
        odds += 0.7 + (0 if best.strategy.exact else _SURPRISE * min(surprise or 0, 8))
        odds += _RIVAL * any(rival.strategy is not best.strategy for rival in attempts.rivals(best))
    return round(1 / (1 + math.exp(-odds)), 2)


def doubts_about(attempts: Attempts) -> tuple[str, ...]:
    best, confidence = attempts.best, confidence_in(attempts)
    doubts = [*best.material.doubts, *best.draft.doubts, *(each.happened for each in best.losses)]
    doubts += [msg("Not met: {check}.", check=slip.name) for slip in best.slips]
    if confidence is not None and confidence < NO_DOUBT:
        doubts += [hint.happened for hint in best.hints]
        if rivals := attempts.compares and attempts.rivals(best):
            gave = " | ".join(dict.fromkeys(other.outline for other in rivals))
            doubts.append(msg("Other attempts disagreed. They gave: {results}", results=gave))
        elif attempts.compares and not (attempts.witnesses(best) or best.hints):
            doubts.append(msg("No second solution confirmed this result."))
        elif not doubts:
            doubts.append(msg("The model was unsure of this, and no check confirms it."))
    return tuple(dict.fromkeys(doubts))
