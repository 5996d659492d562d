"""What gets reviewed: an attempt's prose or code, or the user's own files."""

from thrice.agent.context.file_cache import FileCache
from thrice.agent.execution.context import CannotDo, RunContext
from thrice.agent.execution.instructions import instructions_for
from thrice.agent.execution.interruptions import missing_file
from thrice.agent.goal.file_kinds import is_code
from thrice.agent.goal.names import named_paths
from thrice.agent.loop.attempts import Attempt
from thrice.agent.loop.review import CODE_ANGLES, PROSE_ANGLES, Piece, Reviewer, pieces_of
from thrice.agent.loop.rounds import GoalLoop
from thrice.documents import decode_text, is_packed
from thrice.errors import InputError, Stopped, ThriceError
from thrice.events import CheckResult, ContextChosen, LeftOut, Source, SuggestionMade
from thrice.messages import joined, msg
from thrice.text import estimate_tokens

_WORTH_A_REVIEW = 40  # tokens
_MOST_PIECES = 12


def review_attempt(run: RunContext, loop: GoalLoop, goal: str) -> Attempt:
    """One angle for each round that is left. A small model's opinion of its own work is not worth
    the wait, so it gives one only if asked. Unless a setting says so, nothing is rewritten."""
    best, reviewer = loop.attempts.best, Reviewer(run, f"It was written for this task: {goal}")
    is_able = run.settings.review_rewrites or run.caller.info.profile.takes_steps
    by_opinion = not (
        loop.attempts.is_checked or best.strategy.exact or "review" in run.request.spare
    )
    pieces = _written_by(run, best) if run.request.angles or (is_able and by_opinion) else []
    wanted = run.request.angles or _angles(pieces)[: max(run.settings.rounds - loop.round, 1)]
    try:
        for angle in wanted if pieces else ():
            found = [each for piece in pieces[:2] for each in reviewer.review(piece, angle)]
            if found and run.settings.review_rewrites:
                best = loop.revise(tuple(map(_as_finding, found)))
                pieces = _written_by(run, best)
    except Stopped:
        raise
    except ThriceError as error:
        run.recorder.step(msg("The review was cut short. {cause}", cause=error.cause), ok=False)
    run.workspace.restore(best.snapshot)
    return best


def review_files(run: RunContext, goal: str) -> tuple[str, tuple[Source, ...]]:
    """Review mode: the findings as text, and the files that were read."""
    pieces = _users_pieces(run, goal)
    persona = run.request.persona
    standing = (persona.role, *persona.constraints) if persona else ()
    told = (*standing, instructions_for(run.services, run.request.folder))
    reviewer = Reviewer(run, "\n".join(filter(None, told)))
    angles = run.request.angles or _angles(pieces)[: 1 if run.request.quick else None]
    for piece in pieces:
        for angle in angles:
            reviewer.review(piece, angle)
    lines = [
        f"{_place(found)}{found.angle}: “{' '.join(found.quote.split())}” {found.text}"
        for found in reviewer.suggestions
    ]
    nothing = msg("The model had no suggestion about {angles}.", angles=joined(msg(", "), angles))
    return "\n".join(lines) or nothing, _sources(pieces)


def _users_pieces(run: RunContext, goal: str) -> list[Piece]:
    folder = FileCache(run.workspace, run.reader, run.stop)
    pieces = pieces_of(run, run.request.diff, None) if run.request.diff else []
    named = named_paths(goal, folder.files)
    if missing := [name.path for name in named if not name.exists]:
        raise missing_file(missing[0], folder.files)
    paths = list(dict.fromkeys([*run.request.chosen_files, *(name.path for name in named)]))
    if not paths and not pieces:
        paths = folder.visible
    left_out = {}
    for path in paths:
        try:
            room = _MOST_PIECES - len(pieces)
            parts = pieces_of(run, folder.text(path), path) if room > 0 else []
            if room <= 0 or len(parts) > room:
                left_out[path] = msg(
                    "a review reads {count:passage|passages} at most", count=_MOST_PIECES
                )
            pieces += parts[: max(room, 0)]
        except InputError as error:
            left_out[path] = error.cause
    if not pieces:
        raise CannotDo(
            " ".join([msg("There is no text to review."), *left_out.values()]), msg("Name a file.")
        )
    skipped = tuple(LeftOut(path=path, why=why) for path, why in left_out.items())[:50]
    run.recorder.record(
        ContextChosen(
            goal=run.recorder.goal,
            sources=_sources(pieces),
            total_files=len(folder.files),
            left_out=skipped,
        )
    )
    return pieces


def _written_by(run: RunContext, attempt: Attempt) -> list[Piece]:
    texts: dict[str | None, str] = {None: attempt.draft.answer}
    for change in attempt.changes.edits:
        if change.path in attempt.material.targets and change.after and not is_packed(change.path):
            texts[change.path] = decode_text(change.after, change.path).text
    least = 1 if run.request.angles or run.settings.review_rewrites else _WORTH_A_REVIEW
    added = attempt.changes.unified()
    if sum(estimate_tokens(line) for line in added.split("\n") if line[:1] == "+") < least:
        texts = {path: text for path, text in texts.items() if path is None}
    return [
        piece
        for path, text in texts.items()
        if estimate_tokens(text) >= least
        for piece in pieces_of(run, text, path)
        if path is None or any(f"\n+{line}\n" in added for line in piece.text.split("\n") if line)
    ]


def _angles(pieces: list[Piece]) -> tuple[str, ...]:
    has_code = any(is_code(p.path) if p.path else "\n@@ " in p.text for p in pieces)
    return CODE_ANGLES if has_code else PROSE_ANGLES


def _sources(pieces: list[Piece]) -> tuple[Source, ...]:
    paths = dict.fromkeys(piece.path for piece in pieces if piece.path)
    return tuple(Source(kind="file", path=path) for path in paths)


def _place(found: SuggestionMade) -> str:
    return f"{found.path}:{found.line or 1}: " if found.path else ""


def _as_finding(found: SuggestionMade) -> CheckResult:
    return CheckResult(name=found.quote, source="review", passed=False, happened=found.text)
