"""Finding the files and the passages that a question is about, by keywords and by meaning."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from thrice.agent.context.file_cache import FileCache
from thrice.agent.execution.context import RunContext
from thrice.agent.goal.file_kinds import mentions, name_of, stem_of
from thrice.documents import Passage, decode_text, is_packed, is_picture
from thrice.errors import InputError
from thrice.matching import best_first, scores
from thrice.messages import msg

_BYTES_A_FILE = 400_000
_LARGEST_FILE = 20_000_000
_BYTES = 80_000_000
_PACKED_FILES = 60
_BY_NAME = msg("searched by name only, as there is too much to read")
_PASSAGE_TOKENS = 110
_EMBEDDED = 150  # passages, as each takes a moment
_POINTED_TO = 0.5  # what a passage gains where the question or a good passage names its file


@dataclass(frozen=True)
class Found:
    path: str
    passage: Passage
    place: int  # among the file's passages
    of: int
    score: float


def searchable(
    folder: FileCache, query: str, most_pictures: int = 0, among: Sequence[str] | None = None
) -> dict[str, str]:
    """Each visible file's text, which is empty if it has none or the folder is too large.
    Reading a picture takes seconds, so only the first are read, by their names."""
    paths = folder.visible if among is None else among
    by_name = dict.fromkeys([*(paths[place] for place in best_first(query, paths)), *paths])
    texts, size, packed, pictures = {}, 0, 0, 0
    for path in by_name:
        folder.stop.raise_if_set()
        texts[path], packed = "", packed + is_packed(path)
        pictures += is_picture(path)
        too_many = is_packed(path) and packed > _PACKED_FILES
        too_many |= is_picture(path) and pictures > most_pictures
        if path in folder.searched:
            texts[path] = folder.searched[path]
        elif size > _BYTES or too_many or folder.size(path) > _LARGEST_FILE:
            folder.unread[path] = _BY_NAME
        elif folder.unread.get(path, _BY_NAME) == _BY_NAME:
            folder.unread.pop(path, None)
            try:
                text = (
                    folder.text(path)
                    if is_packed(path)
                    else decode_text(folder.content(path), path).text
                )
                texts[path] = folder.searched[path] = text[:_BYTES_A_FILE]
            except InputError as error:
                folder.unread[path] = error.cause
        size += len(texts[path])
    return texts


def best_files(texts: dict[str, str], query: str, share_of_best: float = 0.5) -> list[str]:
    paths = list(texts)
    ranked = best_first(query, [f"{path} {path}\n{texts[path]}" for path in paths], share_of_best)
    return [paths[place] for place in ranked]


def best_passages(
    run: RunContext, folder: FileCache, paths: Sequence[str], query: str, seen: Collection[str] = ()
) -> list[Found]:
    """The best first, with scores up to about 1. `seen` are the texts to leave out."""
    cut = {path: folder.document(path).passages(_PASSAGE_TOKENS) for path in paths}
    every = [
        (path, place)
        for path in paths
        for place, p in enumerate(cut[path])
        if not any(p.text in text for text in seen)
    ]
    texts = [f"{stem_of(path)} {cut[path][at].heading}\n{cut[path][at].text}" for path, at in every]
    by_words = scores(query, texts)
    top = max(by_words, default=0) or 1
    fit = [score / top for score in by_words]
    likeliest = sorted(range(len(every)), key=lambda index: -fit[index])[:_EMBEDDED]
    meanings = run.services.memory.closeness(query, [texts[i] for i in likeliest], run.stop)
    for index, meaning in zip(likeliest, meanings or (), strict=False):
        fit[index] = (fit[index] + max(meaning, 0)) / 2
    # An answer often takes two steps: a passage names the subject of another file.
    leads = sorted(range(len(every)), key=lambda index: -fit[index])[:2]
    for path in paths:
        pointing = " ".join([query, *(texts[i] for i in leads if every[i][0] != path)])
        title = stem_of(path).partition(" (")[0]
        if mentions(pointing, name_of(path)) or (len(title) > 3 and mentions(pointing, title)):
            for index, (other, place) in enumerate(every):
                fit[index] += _POINTED_TO * (other == path) / (1 + place)
    found = (
        Found(p, cut[p][at], at, len(cut[p]), f) for (p, at), f in zip(every, fit, strict=True)
    )
    return sorted(found, key=lambda each: -each.score)
