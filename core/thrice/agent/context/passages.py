"""Texts for a model that reads them itself: the passages that matter, or all of them in parts."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from thrice.agent.context.brief import Brief
from thrice.agent.context.file_cache import FileCache, Files
from thrice.agent.context.material import Material, View, files_covered
from thrice.agent.context.search import Found, best_files, best_passages, searchable
from thrice.agent.execution.context import CannotDo, RunContext
from thrice.agent.goal.names import named_paths
from thrice.errors import InputError
from thrice.events import Coverage, Source
from thrice.messages import msg
from thrice.models.base import Message, Request
from thrice.text import STOP_WORDS, estimate_tokens, paragraphs, words

_LEAST_TOKENS = 800
_READING_SECONDS = 25  # that a search's passages may take
_MOST_SEARCHED = 40  # files
_MOST_PICTURES = 12
_POINTER_BYTES = 2000  # a file this short that names another may be pointing to it
_WEAKEST = 0.3  # of the best passage's score
_SHORTEST_NOTES, _LONGEST_NOTES = 60, 200
_TAKE_NOTES = "Do not do the task yet. Note the facts of this text that it needs, briefly."


def reading_tokens(run: RunContext) -> int:
    """Reading is what takes the time on a processor, and more text makes a small model worse."""
    info = run.caller.info
    affordable = max((info.profile.reading_speed or 0) * _READING_SECONDS, _LEAST_TOKENS)
    return int(min(affordable, info.context_tokens // 3))


def whole(files: Files, path: str) -> View:
    text = files.text(path)
    summary = msg("Read {path}: {count:line|lines}", path=path, count=len(text.splitlines()))
    return View(f"File {path}:\n{text.strip()}", Source(kind="file", path=path, line=1), summary)


def named_texts(brief: Brief) -> list[str]:
    """The goal's files, and those that a short one points to. Raises if one cannot be read."""
    folder = brief.folder
    paths = [path for path in brief.goal.files if path not in brief.checks.protected]
    try:
        texts = [folder.text(path) for path in paths]
    except InputError as error:
        raise CannotDo(error.cause, error.remedy) from error
    short = "\n".join(text for text in texts if len(text) < _POINTER_BYTES)
    pointed = [name.path for name in named_paths(short, folder.visible) if name.exists]
    return list(dict.fromkeys([*paths, *(p for p in pointed[:3] if _is_readable(folder, p))]))


def likely_texts(brief: Brief) -> tuple[list[str], list[str]]:
    """The folder's texts that share words with the goal, the best first, and the other texts."""
    texts = searchable(brief.folder, brief.goal.text, _MOST_PICTURES)
    within = tuple(f"{folder}/" for folder in brief.goal.folders)
    texts = {
        p: text for p, text in texts.items() if text.strip() and p not in brief.checks.protected
    }
    meant = [path for path in texts if path.startswith(within)]
    matching = list(dict.fromkeys([*best_files(texts, brief.goal.text, 0.2), *meant]))
    return matching, sorted(texts.keys() - set(matching))


def passages_for(run: RunContext, brief: Brief, query: str, seen: Collection[str] = ()) -> Material:
    """All of the texts if they are short, and else the passages that best fit `query`."""
    folder, tokens = brief.folder, reading_tokens(run)
    among = named_texts(brief) or [path for paths in likely_texts(brief) for path in paths]
    paths = among[:_MOST_SEARCHED]
    if not seen and _size(folder, among, tokens) <= tokens:
        views = tuple(whole(folder, path) for path in reversed(among))
        pointers = _pointer(query, {path: folder.text(path) for path in among})
        material = Material(views, pointers=pointers, coverage=files_covered(among, among))
        return _with_notes(folder, material)
    paths = [path for path in paths if _is_readable(folder, path)]
    ranked, chosen = best_passages(run, folder, paths, query, seen), dict[str, list[Found]]()
    for found in ranked:
        tokens -= estimate_tokens(found.passage.text) + 4
        if tokens < 0 or found.score < ranked[0].score * _WEAKEST:
            break
        chosen.setdefault(found.path, []).append(found)
    # The best comes last, next to the question.
    views = tuple(_excerpt(each) for each in reversed(chosen.values()))
    return _with_notes(folder, Material(views, coverage=files_covered(list(chosen), among)))


def all_of(run: RunContext, brief: Brief, paths: Sequence[str]) -> Material:
    """Whole if they fit. Otherwise the model takes notes on each part, and is shown those."""
    folder, room = brief.folder, run.caller.info.context_tokens * 3 // 8
    if _size(folder, paths, room) <= room:
        views = tuple(whole(folder, path) for path in paths)
        return _with_notes(folder, Material(views, coverage=files_covered(paths, paths)))
    parts = {path: _parts(folder, path, room // 2) for path in paths}
    length = min(max(room // sum(map(len, parts.values())), _SHORTEST_NOTES), _LONGEST_NOTES)
    seconds, views, coverage = run.caller.budget_left[1], (), list[Coverage]()
    for path, texts in parts.items():
        notes = []
        for text in texts:
            if room < length or run.caller.budget_left[1] < seconds * 0.4:
                break
            asked = paragraphs(f"From file {path}:\n{text}", brief.goal.text, _TAKE_NOTES)
            notes.append(run.caller.ask("notes", Request((Message("user", asked),), length)).text)
            room -= estimate_tokens(notes[-1])
        if notes:
            summary = msg(
                "Read {path}: {count} of {total:part|parts}",
                path=path,
                count=len(notes),
                total=len(texts),
            )
            source = Source(kind="file", path=path)
            views += (View("\n".join([f"Notes on file {path}:", *notes]), source, summary),)
        if notes and len(texts) > 1:
            coverage.append(Coverage(verb="read", done=len(notes), total=len(texts), of=path))
    coverage += files_covered([view.source.path or "" for view in views if view.source], paths)
    doubts = tuple(part.describe() for part in coverage if part.done < part.total)
    return _with_notes(folder, Material(views, coverage=tuple(coverage), doubts=doubts))


def _pointer(query: str, texts: dict[str, str]) -> str:
    """If only one of several texts has any word of the question."""
    asked = set(words(query)) - STOP_WORDS
    shared = {path: asked.intersection(words(text)) for path, text in texts.items()}
    having = [path for path in texts if shared[path]]
    is_alone = len(having) == 1 < len(texts)
    return (
        f"Only {having[0]} has the word {max(sorted(shared[having[0]]), key=len)!r}."
        if is_alone
        else ""
    )


def _parts(folder: FileCache, path: str, tokens: int) -> list[str]:
    parts = [""]
    for passage in folder.document(path).passages(tokens // 4):
        if parts[-1] and estimate_tokens(parts[-1] + passage.text) > tokens:
            parts.append("")
        parts[-1] = paragraphs(parts[-1], passage.text)
    return parts


def _excerpt(found: list[Found]) -> View:
    best = found[0]
    source = Source(kind="file", path=best.path, page=best.passage.page, line=best.passage.line)
    text = "\n".join(each.passage.text for each in sorted(found, key=lambda each: each.place))
    if len(found) == best.of:
        return View(f"File {best.path}:\n{text}", source, msg("Read {path}", path=best.path))
    part = msg("{count} of {total:passage|passages}", count=len(found), total=best.of)
    summary, left_out = (
        msg("Read {path}: {part}", path=best.path, part=part),
        msg("only {part} were shown", part=part),
    )
    return View(f"From file {best.path}:\n{text}", source, summary, left_out)


def _with_notes(folder: FileCache, material: Material) -> Material:
    """What the reader could not read of a document is the result's doubt too."""
    paths = [source.path for source in material.sources if source.path]
    unread = [
        msg("{path}: {text}", path=path, text=note)
        for path in paths
        if _is_readable(folder, path)
        for note in folder.document(path).notes
    ]
    return replace(material, doubts=(*material.doubts, *unread))


def _size(folder: FileCache, paths: Sequence[str], limit: int) -> int:
    """In tokens. The count stops soon after `limit`."""
    total = 0
    for path in paths:
        if (total := total + estimate_tokens(folder.text(path)[: limit * 12]) + 8) > limit:
            break
    return total


def _is_readable(folder: FileCache, path: str) -> bool:
    try:
        return bool(folder.document(path))
    except InputError as error:
        folder.unread[path] = error.cause
        return False
