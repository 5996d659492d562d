"""Which approach goes next, how hot, and with what feedback."""

from collections.abc import Sequence

from thrice.agent.approaches.base import Approach, Draft, Turn
from thrice.agent.learning.following import LANGUAGE
from thrice.agent.loop.attempts import Attempt
from thrice.agent.suspicions import DETAILS
from thrice.events import CheckResult

_RETRY_TEMPERATURE = 0.8
_HOTTEST = 1.2
_REPEATS_BEFORE_RETIRING = 2


def next_turn(
    approaches: Sequence[Approach], made: Sequence[Attempt], earlier: int
) -> tuple[Approach, Turn]:
    """Approaches take turns. One that repeats itself runs hotter, and then drops out.
    `earlier` counts the attempts of the runs that this one continues."""
    uses = {each: sum(attempt.approach is each for attempt in made) for each in approaches}
    repeats = {each: _repeats(each, made) for each in approaches}
    approaches = [each for each in approaches if not (each.once and uses[each])]
    if not all(attempt.findings for attempt in made):
        approaches = [each for each in approaches if not each.rescue]
    fruitful = [each for each in approaches if repeats[each] < _REPEATS_BEFORE_RETIRING]
    approach = min(fruitful or approaches, key=uses.__getitem__)
    if len(made) == 1 and any(sign.name == DETAILS for sign in made[0].draft.suspicions):
        approach = made[0].approach  # a near miss, worth one more go
    elif made and any(slip.name != LANGUAGE for slip in made[-1].draft.slips):
        # Only its wording was wrong. But told to change language, a small model garbles facts.
        approach = made[-1].approach
    if approach not in approaches:
        approach = approaches[0]
    temperature = approach.temperature
    if uses[approach] or earlier:
        temperature = min(_RETRY_TEMPERATURE + 0.2 * repeats[approach], _HOTTEST)
    # Every approach overlooks the same rows, so each is told of them.
    missed = next((attempt.missed_rows for attempt in made if attempt.missed_rows), ())
    findings = (*missed, *(each for each in _feedback(approach, made) if each not in missed))
    return approach, Turn(temperature, earlier + len(made), uses[approach], findings)


def _repeats(approach: Approach, made: Sequence[Attempt]) -> int:
    return sum(
        attempt.approach is approach and any(map(attempt.repeats, made[:place]))
        for place, attempt in enumerate(made)
    )


def _feedback(approach: Approach, made: Sequence[Attempt]) -> tuple[CheckResult, ...]:
    """What was found in the last result. Another approach's slips would only confuse."""
    for attempt in reversed(made):
        if attempt.draft != Draft() or attempt.changes:
            if attempt.approach is approach:
                return attempt.findings or attempt.draft.slips or attempt.draft.suspicions
            return tuple(each for each in attempt.findings if each.source == "user_check")
    return ()
