"""A run's events in words. The answer goes to standard output, and the rest beside it."""

import json
import re
from contextlib import suppress
from typing import TYPE_CHECKING

from thrice.cli.common import say
from thrice.errors import InputError, Stopped
from thrice.events import (
    AttemptJudged,
    AttemptStarted,
    ChangesSettled,
    ContextChosen,
    Event,
    FeedbackGiven,
    GoalAmended,
    GoalStarted,
    InputGiven,
    InputRequested,
    MessageAdded,
    PhaseChanged,
    RunFinished,
    RunResumed,
    Source,
    StepFinished,
    SuggestionMade,
    ToolCalled,
)
from thrice.text import count_of, cut_middle

if TYPE_CHECKING:
    from thrice.app import Thrice

AWAITS_APPROVAL = 4
_STATUS_STYLES = {"verified": "green", "unverified": "yellow", "failed": "red", "stopped": "red"}
DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def exit_code(finished: RunFinished) -> int:
    if finished.problem:
        return finished.problem.exit_code
    if finished.status == "stopped":
        return Stopped.exit_code
    if finished.status == "failed" or finished.changes == "conflict":
        return 1
    return AWAITS_APPROVAL if finished.changes == "pending" else 0


def show_event(thrice: "Thrice", event: Event, command: str = "thrice {verb} {run}") -> None:
    """`command` is how the user would type a next step."""
    match event:
        case GoalStarted():
            say(f"Goal {event.goal}: {event.text}", "bold", aside=True)
        case ContextChosen() if event.left_out:
            read = sum(source.kind == "file" for source in event.sources)
            say(f"  Using {read} of {count_of(event.total_files, 'file')}", "dim", aside=True)
        case PhaseChanged() if event.label:
            say(f"  {event.label}", "dim", aside=True)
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
            _show_ending(thrice, event, command)
        case ChangesSettled():
            say(f"{event.changes.capitalize()}. {_settled(thrice, event)}".strip())
        case _:
            _show_steering(event)


def show_request(request: InputRequested) -> None:
    say(request.text + ("" if request.kind == "question" else "?"), "bold yellow", aside=True)
    is_diff = request.detail.startswith(("--- ", "diff "))
    for line in _lines(request.detail):
        say(f"  {line}", DIFF_STYLES.get(line[:1]) if is_diff else None, aside=True)
    for place, option in enumerate(request.options, 1):
        say(f"  {place}. {option}", aside=True)


def _show_steering(event: Event) -> None:
    match event:
        case InputRequested():
            show_request(event)
        case InputGiven():
            verdict = f"You: {event.text}" if event.text else "Approved."
            say(f"  {verdict if event.approved else f'Refused. {event.text}'}", "dim", aside=True)
        case MessageAdded():
            say(f"  You added: {event.text}", "dim", aside=True)
        case GoalAmended():
            say(f"Goal {event.goal}, planned again: {event.text}", "bold", aside=True)
        case ToolCalled():
            arguments = json.dumps(event.arguments, ensure_ascii=False)
            say(f"    Calling {event.tool} {cut_middle(arguments, 60)}", aside=True)
        case RunResumed():
            done = count_of(event.goals_finished, "goal")
            say(f"Resuming run {event.run_id}, with {done} finished", "bold", aside=True)
        case FeedbackGiven():
            redone = f", redone as run {event.redone_as}" if event.redone_as else ""
            say(f"Your feedback: {event.kind}{redone}", "dim", aside=True)


def _show_ending(thrice: "Thrice", finished: RunFinished, command: str) -> None:
    def typed(verb: str) -> str:
        return command.format(verb=verb, run=finished.run_id)

    say(aside=True)
    say(finished.answer, aside=finished.problem is not None)
    _show_diff(thrice, finished.run_id)
    lines = [
        *(f"Source: {_source(thrice, source)}" for source in finished.sources),
        *(f"Passed: {name}" for name in finished.passed_checks),
        *(f"Still passes: {name}" for name in finished.still_passing),
        *(part.describe() for part in finished.coverage if part.done < part.total),
        *(f"Doubt: {doubt}" for doubt in finished.doubts),
    ]
    if finished.cached_from:
        lines.append(
            f"From the cache (run {finished.cached_from}). --no-cache works it out afresh."
        )
    changes = thrice.journal.run(finished.run_id).changes
    if changes in ("pending", "conflict"):
        lines += filter(None, [finished.held_back])
        if finished.held_back and not finished.doubts and thrice.changes(finished.run_id).lost:
            lines.append("--allow-delete lets such changes through.")
        lines.append(f"Your files are unchanged. Next: {typed('apply')}")
    elif changes == "applied":
        lines.append(f"Applied. To take it back: {typed('undo')}")
    else:
        lines.append(f"Run: {finished.run_id}")  # which `rate` and `follow-up` need
    if finished.can_keep_trying:
        lines.append(f"For more attempts: {typed('keep-trying')}")
    if finished.status == "stopped" or (
        finished.problem and finished.problem.exit_code != InputError.exit_code
    ):
        lines.append(f"To go on from here: {typed('resume')}")
    say(f"\n{finished.status.capitalize()}", _STATUS_STYLES[finished.status], aside=True)
    for line in lines:
        say(line, aside=True)


def _settled(thrice: "Thrice", event: ChangesSettled) -> str:
    """A move is one item, and not two files."""
    moves, paths = dict[str, str](), set(event.files)
    with suppress(InputError):  # rejected changes are gone
        moves = {old: new for old, new in thrice.changes(event.run_id).moves if old in paths}
    targets = set(moves.values())
    named = (path for path in event.files if path not in targets)
    return ", ".join(f"{path} → {moves[path]}" if path in moves else path for path in named)


def _show_diff(thrice: "Thrice", run_id: str) -> None:
    try:
        diff = thrice.changes(run_id).unified()
    except InputError as error:
        diff = error.cause
    for line in _lines(diff):
        say(re.sub(r"^\\ (?=moved )", "", line), DIFF_STYLES.get(line[:1]))


def _lines(text: str) -> list[str]:
    """Only a newline ends one, or the rest of an added line could pass for a removed one."""
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else []


def _source(thrice: "Thrice", source: Source) -> str:
    if source.path:
        where = f", page {source.page}" if source.page else f", line {source.line or 1}"
        return source.path + (where if source.page or source.line else "")
    entry = thrice.memory.get(source.memory_id or "")
    return f"memory {source.memory_id}: {entry.text if entry else '(erased)'}"
