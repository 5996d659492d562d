"""A run's events in words. The answer goes to standard output, and the rest beside it."""

from typing import TYPE_CHECKING

from thrice.cli.common import say
from thrice.errors import InputError, Stopped
from thrice.events import (
    AttemptJudged,
    AttemptStarted,
    ChangesSettled,
    ContextChosen,
    Event,
    GoalStarted,
    RunFinished,
    Source,
    StepFinished,
    SuggestionMade,
)
from thrice.text import count_of

if TYPE_CHECKING:
    from thrice.app import Thrice

AWAITS_APPROVAL = 4
_STATUS_STYLES = {"verified": "green", "unverified": "yellow", "failed": "red", "stopped": "red"}
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def exit_code(finished: RunFinished) -> int:
    if finished.problem:
        return finished.problem.exit_code
    if finished.status == "stopped":
        return Stopped.exit_code
    if finished.status == "failed" or finished.changes == "conflict":
        return 1
    return AWAITS_APPROVAL if finished.changes == "pending" else 0


def show_event(thrice: "Thrice", event: Event) -> None:
    match event:
        case GoalStarted():
            say(f"Goal {event.goal}: {event.text}", "bold", aside=True)
        case ContextChosen() if event.left_out:
            read = sum(source.kind == "file" for source in event.sources)
            say(f"  Using {read} of {count_of(event.total_files, 'file')}", "dim", aside=True)
        case AttemptStarted():
            say(f"  Round {event.round}, attempt {event.attempt}: {event.approach}", aside=True)
        case StepFinished():
            say(f"{'    ' if event.attempt else '  '}{event.summary}", "dim", aside=True)
        case AttemptJudged():
            for result in event.results:
                if not result.passed:
                    happened = result.happened.replace("\n", "\n      ")
                    say(f"    ✗ {result.name}\n      {happened}", "red", aside=True)
            passed = sum(result.passed for result in event.results)
            if passed:
                say(f"    ✓ {count_of(passed, 'check')} passed", "green", aside=True)
        case SuggestionMade():
            say(f"  Suggestion ({event.angle}): “{event.quote}” {event.text}", "dim", aside=True)
        case RunFinished():
            _show_ending(thrice, event)
        case ChangesSettled():
            say(" ".join([f"{event.changes.capitalize()}.", ", ".join(event.files)]).strip())


def _show_ending(thrice: "Thrice", finished: RunFinished) -> None:
    say(aside=True)
    say(finished.answer, aside=finished.problem is not None)
    _show_diff(thrice, finished.run_id)
    lines = [
        *(f"Source: {_source(thrice, source)}" for source in finished.sources),
        *(f"Passed: {name}" for name in finished.passed_checks),
        *(f"Still passes: {name}" for name in finished.still_passing),
        *(f"Doubt: {doubt}" for doubt in finished.doubts),
    ]
    if finished.cached_from:
        lines.append(
            f"From the cache (run {finished.cached_from}). --no-cache works it out afresh."
        )
    changes = thrice.journal.run(finished.run_id).changes
    if changes in ("pending", "conflict"):
        lines.append(f"Your files are unchanged. Next: thrice apply {finished.run_id}")
    elif changes == "applied":
        lines.append(f"Applied. To take it back: thrice undo {finished.run_id}")
    if finished.can_keep_trying:
        lines.append(f"For more attempts: thrice keep-trying {finished.run_id}")
    say(f"\n{finished.status.capitalize()}", _STATUS_STYLES[finished.status], aside=True)
    for line in lines:
        say(line, aside=True)


def _show_diff(thrice: "Thrice", run_id: str) -> None:
    try:
        lines = thrice.changes(run_id).unified().splitlines()
    except InputError as error:
        lines = [error.cause]
    for line in lines:
        say(line, _DIFF_STYLES.get(line[:1]))


def _source(thrice: "Thrice", source: Source) -> str:
    if source.path:
        where = f", page {source.page}" if source.page else f", line {source.line or 1}"
        return source.path + (where if source.page or source.line else "")
    entry = thrice.memory.get(source.memory_id or "")
    return f"memory {source.memory_id}: {entry.text if entry else '(erased)'}"
