"""A run's record as a report to read, or as JSON for a program."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, get_args

from thrice import events as ev
from thrice.agent.execution.services import Services
from thrice.errors import InputError
from thrice.journal import RunSummary
from thrice.journal.erasing import in_prose
from thrice.privacy import Privacy, rule_of
from thrice.text import count_of, storable
from thrice.workspace import ChangeSet

Form = Literal["markdown", "json"]
EXPORT_VERSION = 1
_MARKUP = re.compile(r"[\\`*\[\]<>|~&#]|(?<!\w)_|_(?!\w)")


def export_run(services: Services, run_id: str, form: Form) -> str:
    if form not in get_args(Form):
        raise InputError(f"There is no export form {form!r}.", "Choose markdown or json.")
    summary, events = services.journal.run(run_id), services.journal.events(run_id)
    privacy, masker = rule_of(summary.folder)

    @cache
    def mask(text: str) -> str:
        return masker.mask_output(services.toolbox.keys.redact(text))

    events = [type(e).model_validate(in_prose(e.model_dump(mode="json"), mask)) for e in events]
    summary = summary.model_copy(update={"goal": mask(summary.goal)})
    diff = mask(_diff(services, summary, privacy or Privacy(None)))
    if form == "markdown":
        return services.toolbox.keys.redact("\n\n".join(_report(summary, events, diff)) + "\n")
    calls = [event.prompt_id for event in events if isinstance(event, ev.ModelCalled)]
    record = {
        "version": EXPORT_VERSION,
        "run": summary.model_dump(mode="json"),
        "events": [event.model_dump(mode="json") for event in events],
        "prompts": {str(n): (text := services.journal.prompt(n)) and mask(text) for n in calls},
        "diff": diff,
    }
    return (
        json.dumps(services.toolbox.keys.redact_within(record), indent=2, ensure_ascii=False) + "\n"
    )


def _diff(services: Services, run: RunSummary, privacy: Privacy) -> str:
    try:
        changes = ChangeSet() if run.changes == "none" else services.store.load(run.id)
    except InputError:
        return ""  # cleared away with its undo data
    hidden = [c.path for c in changes if privacy.reason(c.path) in ("secret_name", "thriceignore")]
    shown = ChangeSet([change for change in changes if change.path not in hidden])
    notes = "".join(
        f"The change to {path} is left out, as that file is hidden.\n" for path in hidden
    )
    return storable(shown.unified() + notes)


def _report(run: RunSummary, events: Sequence[ev.Event], diff: str) -> Iterator[str]:
    started = next(event for event in events if isinstance(event, ev.RunStarted))
    finished = next((event for event in events if isinstance(event, ev.RunFinished)), None)
    yield f"# {_plain(run.goal[:100])}"
    facts = {
        "Run": run.id,
        "Started": f"{run.started_at.astimezone():%Y-%m-%d %H:%M %Z}",
        "Folder": run.folder or "none",
        "Model": started.model,
        "Checks": "; ".join(started.checks) or "none",
        "Status": run.status or "running",
        "Changes": run.changes,
    }
    yield "\n".join(f"- **{name}:** {_plain(value)}" for name, value in facts.items())
    if finished:
        yield from _result(finished)
    if diff:
        yield from ("## Changes", _fenced(diff, "diff"))
    for event in events:
        yield from _told(event)


def _result(finished: ev.RunFinished) -> Iterator[str]:
    usage = finished.usage
    yield from ("## Result", _fenced(finished.answer))
    sources = (each.path or f"memory {each.memory_id}" for each in finished.sources)
    lines = [
        *(f"Passed: {name}" for name in finished.passed_checks),
        *(f"Still passes: {name}" for name in finished.still_passing),
        *(f"Doubt: {doubt}" for doubt in finished.doubts),
        *(f"Source: {source}" for source in dict.fromkeys(sources)),
        f"Cost: {finished.seconds:.0f} s, {count_of(usage.calls, 'model call')}, "
        f"{usage.prompt_tokens:,} tokens read and {usage.output_tokens:,} written",
    ]
    yield "\n".join(f"- {_plain(line)}" for line in lines)


def _told(event: ev.Event) -> list[str]:
    match event:
        case ev.GoalStarted():
            return [f"## Goal {event.goal}", _fenced(event.text)]
        case ev.GoalAmended():
            return ["### Planned again", _fenced(event.text)]
        case ev.AttemptStarted():
            return [f"### Attempt {event.attempt}: {_plain(event.approach)}"]
        case ev.StepFinished():
            shown = (event.script, event.output) if event.script else ()
            return [f"{_plain(event.summary)}.", *(_fenced(text) for text in shown if text)]
        case ev.AttemptJudged() if event.results:
            failed = [result for result in event.results if not result.passed]
            lines = [f"- ✗ {_plain(each.name)}: {_plain(each.happened)}" for each in failed]
            passed = count_of(len(event.results) - len(failed), "check")
            return ["\n".join([*lines, f"- ✓ {passed} passed"])]
        case ev.SuggestionMade():
            return [_plain(f"Suggestion ({event.angle}): “{event.quote}” {event.text}")]
        case ev.GoalFinished():
            return [f"**Goal {event.goal} {event.status}.** {_plain(event.answer)}"]
    return _steering(event)


def _steering(event: ev.Event) -> list[str]:
    match event:
        case ev.InputRequested():
            detail = [_fenced(event.detail)] if event.detail else []
            return [f"**Thrice asked:** {_plain(event.text)}", *detail]
        case ev.InputGiven():
            return [f"**You {'agreed' if event.approved else 'refused'}.** {_plain(event.text)}"]
        case ev.MessageAdded():
            return [f"**You added:** {_plain(event.text)}"]
        case ev.ToolCalled():
            arguments = json.dumps(event.arguments, ensure_ascii=False)
            return [f"**External call:** {_plain(event.tool)}", _fenced(arguments, "json")]
        case ev.RunResumed():
            return [f"**Resumed** after: {_plain(event.after)}"]
        case ev.ChangesSettled():
            return [f"**Changes {event.changes}.** {_plain(', '.join(event.files))}"]
        case ev.FeedbackGiven():
            redone = f", redone as run {event.redone_as}" if event.redone_as else ""
            return [f"**Your feedback:** {event.kind}{redone}."]
    return []


def _plain(text: str) -> str:
    """One line, in which nothing is markup."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _fenced(text: str, language: str = "text") -> str:
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"
