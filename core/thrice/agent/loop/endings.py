"""A goal's outcome in words: what was done, what it covered, or why it failed."""

from collections.abc import Iterator
from dataclasses import dataclass

from thrice.agent.checks.evidence import text_of
from thrice.agent.checks.facts import SCRIPT_RUNS, SOMETHING_CHANGED
from thrice.agent.context.brief import Brief
from thrice.agent.context.material import MOST_NAMED
from thrice.agent.goal.languages import is_chinese
from thrice.agent.loop.attempts import Attempt, Attempts
from thrice.agent.loop.confidence import confidence_in, doubts_about
from thrice.agent.strategies.read import FOUND
from thrice.events import Coverage, Offer, Source, Status
from thrice.messages import joined, msg, sentences
from thrice.text import cut_middle
from thrice.workspace import ChangeSet

_MOST_LISTED = 6
_VERBS = {
    "moved": (msg("Moved"), "已移动"),
    "added": (msg("Created"), "已创建"),
    "modified": (msg("Changed"), "已修改"),
    "deleted": (msg("Removed"), "已删除"),
}


@dataclass(frozen=True)
class GoalOutcome:
    status: Status  # the run decides whether the user's checks make it verified
    answer: str
    sources: tuple[Source, ...] = ()
    doubts: tuple[str, ...] = ()
    best_attempt: int | None = None
    can_keep_trying: bool = False
    changed: tuple[str, ...] = ()
    confidence: float | None = None
    coverage: tuple[Coverage, ...] = ()


def met(brief: Brief, attempts: Attempts, best: Attempt) -> GoalOutcome:
    doubts = (*doubts_about(attempts), *_weakly_read(brief, best))
    coverage = _moved(brief, best.changes) or best.draft.coverage or best.material.coverage
    return GoalOutcome(
        "unverified",
        best.draft.answer or describe(best.changes, brief.goal.text),
        _sources(brief, best),
        doubts,
        best.number,
        can_keep_trying=bool(doubts),
        changed=tuple(best.changes.paths),
        confidence=confidence_in(attempts),
        coverage=coverage,
    )


def offer_of(brief: Brief, attempt: Attempt) -> Offer:
    """On its own merits, whatever the other attempts gave."""
    doubts = [
        msg("Not met: {check}.", check=each.name) for each in (*attempt.findings, *attempt.slips)
    ]
    doubts += [*attempt.material.doubts, *attempt.draft.doubts, *_weakly_read(brief, attempt)]
    return Offer(
        answer=attempt.draft.answer or describe(attempt.changes, brief.goal.text),
        files=tuple(attempt.changes.paths),
        sources=_sources(brief, attempt),
        doubts=tuple(dict.fromkeys([*doubts, *(hint.happened for hint in attempt.hints)])),
        coverage=_moved(brief, attempt.changes)
        or attempt.draft.coverage
        or attempt.material.coverage,
    )


def failed(brief: Brief, attempts: Attempts) -> GoalOutcome:
    best = attempts.best
    unfound = any(finding.name == FOUND for finding in attempts.all[0].findings)
    if unfound and not brief.goal.wants_change and not attempts.is_checked:
        answer = nothing_found(brief.goal.text)
    else:
        answer = _why_it_failed(attempts, brief.goal.text)
    return GoalOutcome(
        "failed",
        answer,
        _sources(brief, best),
        best_attempt=best.number,
        can_keep_trying=True,
        coverage=best.material.coverage,
    )


def nothing_found(goal: str) -> str:
    if is_chinese(goal):
        return "没有找到相关内容。请指明所在的文件，或把它加入记忆。"
    return msg("I found nothing about that. Name the file that has it, or add it to the memory.")


def describe(changes: ChangeSet, goal: str = "") -> str:
    """What was done, told from the disk and never from the model's words."""
    said, chinese = [], is_chinese(goal)
    for kind, (verb, in_chinese) in _VERBS.items():
        paths = [change.path for change in changes.edits if change.kind == kind]
        if kind == "moved":
            paths = [
                f"{old} → {new}" if chinese else msg("{old} to {new}", old=old, new=new)
                for old, new in changes.moves
            ]
        few = len(paths) <= (2 if kind == "moved" else _MOST_LISTED)
        if paths and chinese:
            said.append(f"{in_chinese} {'、'.join(paths) if few else f'{len(paths)} 个文件'}。")
        elif paths:
            files = joined(msg(", "), paths) if few else msg("{count:file|files}", count=len(paths))
            said.append(msg("{verb} {files}.", verb=verb, files=files))
    return sentences(*said)


def _sources(brief: Brief, best: Attempt) -> tuple[Source, ...]:
    """The one that holds the answer comes first."""
    sources = (*best.draft.sources, *best.material.sources)
    known = {source.path for source in sources}
    read = best.draft.outcome.read[:MOST_NAMED] if best.draft.outcome else ()
    opened = [
        Source(kind="file", path=p) for p in read if p not in known and p in brief.folder.files
    ]
    return tuple(dict.fromkeys([*sources, *opened, *brief.sources]))


def _weakly_read(brief: Brief, best: Attempt) -> Iterator[str]:
    """Figures of a scan that were hard to make out, and that the result uses."""
    written = [text_of(change.after) or "" for change in best.changes.edits[:5]]
    result = "\n".join([best.draft.answer, best.draft.reply, *written])
    weak = {
        doubt.figure: doubt.text
        for read in brief.folder.documents.values()
        for doubt in read.doubts
    }
    for found in brief.memories:
        if isinstance(kept := found.entry.details.get("doubts"), dict):
            weak |= {figure: str(text) for figure, text in kept.items()}
    return (text for figure, text in weak.items() if figure in result)


def _moved(brief: Brief, changes: ChangeSet) -> tuple[Coverage, ...]:
    """Of the files that lay beside those that were moved."""
    moved = dict(changes.moves)
    places = {old.rpartition("/")[0] for old in moved}
    left = [p for p in brief.folder.files if p.rpartition("/")[0] in places and p not in moved]
    total, named = len(moved) + len(left), tuple(left[:MOST_NAMED])
    return (Coverage(verb="moved", done=len(moved), total=total, left=named),) * (len(moved) > 1)


def _why_it_failed(attempts: Attempts, goal: str) -> str:
    """Tracebacks stay with the attempts."""
    finding, tried = attempts.best.findings[0], len(attempts.all)
    last_line = cut_middle(finding.happened.strip().rpartition("\n")[2], 60)
    if is_chinese(goal):
        what = f"尝试了 {tried} 次，都没有成功。最好的一次未通过“{finding.name}”：{last_line}"
        return f"{what}\n请说得更具体一些，或换用更大的模型。"
    ways = ", ".join(dict.fromkeys(each.strategy.name.lower() for each in attempts.all))
    if finding.source == "user_check":
        what = msg(
            "The closest one did not pass your check “{check}”: {last_line}",
            check=finding.name,
            last_line=last_line,
        )
    elif finding.name == SCRIPT_RUNS:
        what = msg("The code did not run to its end: {last_line}", last_line=last_line)
    elif finding.name == SOMETHING_CHANGED:
        what = msg("No file was changed. Perhaps there was nothing to change.")
    else:
        what = cut_middle(finding.happened, 150)
    advice = msg("Naming the files and columns, splitting the goal, or a larger model may help.")
    advice = msg("Correct the script, and run it again.") if ways == "your script" else advice
    return msg(
        "This did not work in {count:attempt|attempts} ({ways}). {what}\n{advice}",
        count=tried,
        ways=ways,
        what=what,
        advice=advice,
    )
