"""Finding the files that a goal names, in any language."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from thrice.agent.goal.file_kinds import KNOWN, UNSPACED, is_code, name_of, stem_of, suffix_of

_JOINED = UNSPACED + "\uac00-\ud7af"  # Korean writes its particles straight after a name
_LETTER = rf"[^\W{_JOINED}]"
_STARTS = re.compile(rf"(?<!{_LETTER})(?<![/@*>}}])(?<!{_LETTER}[.-])")
_ENDS = re.compile(rf"(?!{_LETTER}|[.-]{_LETTER}|@|\([^{_JOINED}]|/\w+/)")
_ADDRESS = re.compile(
    r"(?:[a-z]{1,12}://|www\.)[!-~]+|[a-z0-9._+-]{1,64}@[a-z0-9.-]+\.[a-z]{2,}", re.IGNORECASE
)
_FOLDER = r"[^\s/]+(?: [A-Z0-9(-][^\s/]*)*"  # as in "My Documents", but not "x to backup"
_ROOTED = re.compile(rf"(?:(?<![\w.~/])(?:~|[A-Za-z]:|/)?/(?:{_FOLDER}/)*|(?<![.\w])\./)$")
_ROOT = re.compile(r"(?:~|[A-Za-z]:)?/")
# Between a Windows path's parts, after its drive, and before its server's name.
_BACKSLASH = re.compile(
    r"(?:(?<=[\w.~])|(?<=(?<![A-Za-z])[A-Za-z]:))\\(?=\w)|(?<!\S)\\\\(?=\w+\\\w)"
)
_QUOTED = re.compile(
    r'"([^"\n]+)"|`([^`\n]+)`|(?<![A-Za-z0-9])\'([^\'\n]+)\'(?![A-Za-z0-9])'
    r"|[“„]([^“”\n]+)[”“]|‘([^’\n]+)’|«\s*([^»\n]+?)\s*»|[「『《]([^」』》\n]+)[」』》]"
)
_TOKEN = re.compile(r"\.?\w[\w./-]*")
_SUFFIX = re.compile(r"\.([a-z0-9]+|[A-Z0-9]+)(?![A-Za-z0-9_]|\.[A-Za-z0-9])")
# Nothing shows where a Chinese or Japanese name begins, but it usually follows one of these.
_PARTICLE = re.compile(
    r".*(?:[到为為至把将將在从從给給的叫和与與及个個\u3040-\u309f]|[写寫存放导導]入|[生存换換]成"
    r"|[创創新]建|[读讀]取|[输輸导導]出|根据|删除|修改|文件)(?=[^.])"
)
_DOT_FILES = re.compile(
    r"(?<![\w./*])\.(?:git(?:ignore|attributes|keep)|editorconfig|dockerignore)\b"
)
_COMMAND = re.compile(r"(?:python3?|pytest|node|bash|sh|cat|git|npm|pip|ruby|go|ls|rm|mv|cp) ")
_NOT_A_FILE = re.compile(
    r"(?:console|math|np|numpy|torch|logger|logging|self|this|cls|os|sys|df|pd|re|req|res|resp"
    r"|request|response|requests|threading|flask)\.(?:log|json|lock|db|xml|html|sql|conf|cfg|[chr])"
    r"|(?:node|vue|next|nuxt|react|express|three|d3|chart|angular|ember|nest|moment|p5)\.js"
    r"|[\d.]+\.(?:[chr]|7z)|.\.[rR]|.\.[CH]|(?:docs|crates|lib)\.rs|(?:[\w-]+\.)+(?:com|org|net|io)/.*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class NamedPath:
    path: str  # as the folder spells it, if it exists
    exists: bool
    spans: tuple[tuple[int, int], ...] = field(default=(), compare=False, repr=False)


def named_paths(goal: str, files: Iterable[str]) -> list[NamedPath]:
    """The files that `goal` names, in order. A name that fits several files gives them all."""
    text, files = normal_form(goal), list(files)
    text = _ADDRESS.sub(lambda m: m[0] if m[0] in files else " " * len(m[0]), text)
    candidates = [*_existing(text, files), *_new(text, files)]
    spans: dict[tuple[str, bool], list[tuple[int, int]]] = {}
    taken: dict[tuple[int, int], int] = {}
    for rank, span, path, exists in sorted(candidates, key=lambda c: (c[0], c[1][0] - c[1][1])):
        if taken.get(span) == rank or not any(span[0] < b and a < span[1] for a, b in taken):
            taken[span] = rank
            spans.setdefault((path, exists), []).append(span)
    named = [NamedPath(*key, tuple(sorted(set(places)))) for key, places in spans.items()]
    return sorted(named, key=lambda name: (name.spans, name.path))


def normal_form(goal: str) -> str:
    """The text that a name's `spans` refer to."""
    return _BACKSLASH.sub(lambda found: "/" * len(found[0]), unicodedata.normalize("NFC", goal))


def quotations(text: str) -> Iterator[tuple[tuple[int, int], str]]:
    for match in _QUOTED.finditer(text):
        group = match.lastindex or 0
        yield match.span(group), match[group]


# Where two candidates overlap, the lower rank wins, and then the longer.
_Candidate = tuple[int, tuple[int, int], str, bool]
_QUOTED_EXISTING, _QUOTED_NEW, _EXISTING, _UNQUOTED_NEW = 0, 10, 20, 30


def _existing(text: str, files: list[str]) -> Iterator[_Candidate]:
    folded, quoted = text.casefold(), {span for span, _ in quotations(text)}
    found = []
    for path in files:
        spelled = unicodedata.normalize("NFC", path)
        name = name_of(spelled)
        if name.casefold() in folded:
            parts = spelled.split("/")
            for skipped in range(len(parts)):
                ending = "/".join(parts[skipped:])
                for span in _places(text, ending, quoted):
                    found.append((span, (skipped > 0, text[slice(*span)] != ending), path))
        if re.fullmatch(r"[A-Z]{6,}\.(md|txt|rst)", name):  # a README goes by its stem
            for span in _places(text, stem_of(name), quoted):
                found.append((span, ("/" in path, True), path))
    best: dict[tuple[int, int], tuple[bool, bool]] = {}
    for span, inexact, _ in found:
        best[span] = min(inexact, best.get(span, inexact))
    for span, inexact, path in found:
        if inexact == best[span]:
            yield _QUOTED_EXISTING if span in quoted else _EXISTING, span, path, True


def _places(text: str, name: str, quoted: set[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    is_word = "." not in name and "/" not in name
    for match in re.finditer(re.escape(name), text, re.IGNORECASE):
        start, end = match.span()
        # A file called "notes" or "build" is named only where that is plainly meant.
        if is_word and (start, end) not in quoted and (match[0] != name or name.islower()):
            continue
        before = text[max(0, start - 300) : start]
        listed = re.search(r"\.[A-Za-z]{1,5}/$", before)  # a.txt/b.txt
        is_rooted = _ROOTED.search(before) or (
            before.endswith("/") and any(b == end and _ROOT.match(text, a) for a, b in quoted)
        )
        if (_STARTS.match(text, start) or is_rooted or listed) and _ENDS.match(text, end):
            yield start, end


def _new(text: str, files: list[str]) -> Iterator[_Candidate]:
    modules = {stem_of(path) for path in files if is_code(path) and stem_of(path) in text}
    in_use = {suffix for path in files if len(suffix := suffix_of(path)) > 2 and suffix.isalpha()}

    def is_file(name: str) -> bool:
        suffix = suffix_of(name)
        known = suffix in KNOWN or (suffix in in_use and stem_of(name) not in modules)
        return known and not _NOT_A_FILE.fullmatch(name) and ".." not in name and "//" not in name

    for span, content in quotations(text):
        name = content.removeprefix("./")
        plain = re.fullmatch(r"\w[\w ./()&+'-]*", name) and not re.search(r" -\w|\.\w+ ", name)
        if plain and name.count(" ") < 6 and not _COMMAND.match(name) and is_file(name):
            yield _QUOTED_NEW, (span[1] - len(name), span[1]), name, False
    for match in _DOT_FILES.finditer(text):
        yield _UNQUOTED_NEW, match.span(), match[0], False
    for token in _TOKEN.finditer(text):
        for start, end in _names_within(text, *token.span()):
            here = text[max(0, start - 2) : start] == "./" and text[start - 3 : start] != "../"
            starts = here or _STARTS.match(text, start)
            if starts and _ENDS.match(text, end) and is_file(text[start:end]):
                yield _UNQUOTED_NEW, (start, end), text[start:end], False


def _names_within(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """One run of letters holds several names where no spaces are written."""
    for suffix in _SUFFIX.finditer(text, start, end):
        stem = text[start : suffix.start()]
        latin = re.search(rf"(?<=[{_JOINED}])[A-Za-z][^{_JOINED}]*$", stem)
        if latin and "/" not in stem[: latin.start()]:
            start += latin.start()
        elif particle := _PARTICLE.match(stem.partition("/")[0] + "."):
            start += particle.end()
        if start < suffix.start():
            yield start, suffix.end()
        start = suffix.end() + (text[suffix.end() : suffix.end() + 1] == "/")
