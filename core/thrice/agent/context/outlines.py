"""The shape of files, for a model whose code will read them."""

import io
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import PurePosixPath

from thrice.agent.context.cell_links import cell_links
from thrice.agent.context.file_cache import Files
from thrice.agent.context.material import Material, View
from thrice.agent.goal.file_kinds import mentions, suffix_of
from thrice.agent.goal.goal import Goal
from thrice.documents import is_packed, is_table
from thrice.errors import InputError
from thrice.events import Source
from thrice.helpers.sql import Database, Stored
from thrice.helpers.sql_names import quoted
from thrice.matching import best_first
from thrice.messages import joined, msg
from thrice.privacy import holds_secret, mask_keys
from thrice.text import STOP_WORDS, count_of, cut_middle, estimate_tokens, words

_TYPES = {"integer": "INTEGER", "number": "REAL", "date": "DATE", "text": "TEXT"}
_MANY_COLUMNS = 12  # beyond these, only the columns that the goal points to show their values
_MOST_LINKS = 4
_SHOWN_CELLS, _CATEGORIES = 3, 6
_MOST_SAMPLED = 4
_MOST_LISTED = 12
_SAMPLED_BYTES = 5_000_000
_GRID_ROWS, _GRID_COLUMNS = 5, 12


def shapes(files: Files, goal: Goal, paths: Sequence[str], tokens: int) -> Material:
    """Raises `InputError` for a table that cannot be read."""
    # A change to a workbook is put in terms of its cells.
    in_place = goal.wants_change and not goal.new
    filled = [path for path in paths if is_table(path) and files.size(path)]
    grids = [path for path in filled if in_place and suffix_of(path) in ("xlsx", "xlsm")]
    tables = [path for path in filled if path not in grids]
    others = [path for path in paths if path not in (*tables, *grids)][:_MOST_SAMPLED]
    database = files.database(tables)
    views = [_schema(database, stored, goal.text) for stored in database.tables]
    views += [_grid(files, path, goal.text) for path in grids]
    views += [_sample(files, path, goal.text) for path in others]
    if goal.folders or not (goal.files or (paths and len(paths) == len(files.visible))):
        views.insert(0, View(tree(files, goal)))
    share = max(tokens // max(len(views), 1), 60)
    if sum(estimate_tokens(view.text) for view in views) > tokens:
        views = [View(cut_middle(v.text, share), v.source, v.summary) for v in views]
    links = sorted(cell_links(database, goal.text), key=lambda link: -len(link[1]))
    return Material(
        tuple(views),
        tuple(tables),
        pointers="\n".join(dict.fromkeys(line for line, _ in links[:_MOST_LINKS])),
        values=tuple(value for _, value in links if value),
        samples=tuple(cell for stored in database.tables for cell in _samples(database, stored)),
    )


def _samples(database: Database, stored: Stored) -> Iterator[str]:
    """Not those of a column of few categories, which a goal may well mean in other words."""
    for name, kind in zip(stored.names.values(), stored.table.types, strict=True):
        cells = database.values(stored, name, _CATEGORIES + 1) if kind == "text" else []
        if len(cells) > _CATEGORIES:
            yield from map(str, cells[:_SHOWN_CELLS])


def _schema(database: Database, stored: Stored, goal: str) -> View:
    lines, is_wide = [], len(stored.names) > _MANY_COLUMNS
    asked = {word[:5] for word in words(goal)} - STOP_WORDS if is_wide else set()
    for (real, name), kind in zip(stored.names.items(), stored.table.types, strict=True):
        is_shown = not is_wide or not asked.isdisjoint(word[:5] for word in words(real))
        values = (
            database.values(stored, name, _SHOWN_CELLS if kind == "text" else 1) if is_shown else []
        )
        shown = [_short(value) for value in values]
        shown = shown[: 1 if sum(map(len, shown)) > 60 else None]
        lines.append(f"{name} {_TYPES[kind]},{' -- ' * bool(shown)}{', '.join(shown)}")
    table = stored.table
    sheet = msg(", sheet {sheet!r}", sheet=table.sheet) if len(table.sheets) > 1 else ""
    text = "\n".join([f"File {stored.path}{sheet}:", f"CREATE TABLE {stored.name} (", *lines, ");"])
    read = msg("Read {table}: {count:row|rows}", table=stored.path + sheet, count=stored.count)
    summary = joined(msg(". "), [read, *table.notes[:3]])
    return View(text, Source(kind="file", path=stored.path), summary)


def _short(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6g}"
    text = " ".join(_without_keys(str(value)).split())
    text = text if len(text) <= 40 else f"{text[:30]}…"
    return quoted(text) if isinstance(value, str) else text


def _without_keys(text: str) -> str:
    """Before a cut: what is left of a key is no longer known for one when the prompt is masked."""
    return mask_keys(text) if holds_secret(text) else text


def _grid(files: Files, path: str, goal: str) -> View:
    import openpyxl

    files.tables(path)  # it refuses a damaged or huge file, with the cause
    book = openpyxl.load_workbook(io.BytesIO(files.content(path)), read_only=True, data_only=True)
    lines = [f"File {path}:"]
    for sheet in sorted(book, key=lambda sheet: not mentions(goal, sheet.title))[:4]:
        lines.append(f"Sheet {sheet.title!r}, {count_of(sheet.max_row or 0, 'row')}:")
        filled = ([c for c in row if c.value is not None] for row in sheet.iter_rows(max_row=60))
        for row in [row for row in filled if row][:_GRID_ROWS]:
            lines.append(" ".join(f"{c.coordinate}={_short(c.value)}" for c in row[:_GRID_COLUMNS]))
    return View("\n".join(lines), Source(kind="file", path=path), msg("Read {path}", path=path))


def _sample(files: Files, path: str, goal: str) -> View:
    source = Source(kind="file", path=path)
    try:
        is_text = files.size(path) < _SAMPLED_BYTES and (
            not is_packed(path) or path.endswith(".docx")
        )
        lines = [line for line in files.text(path).splitlines() if line.strip()] if is_text else []
    except InputError:  # a script can still move or copy it
        lines = []
    if not lines:
        return View(f"File {path}: {files.size(path):,} bytes", source)
    places = sorted({*range(min(3, len(lines))), *best_first(goal, lines[:5000])[:2]})
    if len(lines) <= _MOST_LISTED and estimate_tokens("".join(lines)) < 100:
        places = list(range(len(lines)))
    shown = "\n".join(cut_middle(_without_keys(lines[place]), 50) for place in places)
    heading = "File" if len(places) == len(lines) else "Some lines of file"
    return View(
        f"{heading} {path}:\n{shown}",
        source,
        msg("Read {path}: {count:line|lines}", path=path, count=len(lines)),
    )


def tree(files: Files, goal: Goal) -> str:
    """Enough paths to show how the folder is laid out, those that the goal points to first."""
    paths = files.visible
    if len(paths) <= _MOST_LISTED and not goal.folders:
        return f"Files: {', '.join(paths)}" if paths else ""
    short = sorted(paths, key=len)
    asked = set(words(goal.text)) - set(words(" ".join(goal.folders)))
    endings = asked - {*map(suffix_of, goal.new)}
    typed = [path for path in short if suffix_of(path) in endings]
    matching = [
        *typed[:2],
        *(short[place] for place in best_first(" ".join(sorted(asked)), short)[:2]),
    ]
    if goal.folders:  # shown a list, a small model works on that and not on the folder
        return _about_folders(paths, goal.folders, matching)
    alike: dict[tuple[str, str], list[str]] = {}
    for path in sorted(paths, key=lambda path: path.count("/")):
        alike.setdefault((path.rpartition("/")[0], suffix_of(path)), []).append(path)
    spread = [
        path for layer in zip_longest(*(p[:_MOST_LISTED] for p in alike.values())) for path in layer
    ]
    shown = list(dict.fromkeys(filter(None, [*matching, *spread])))[: _MOST_LISTED // 2]
    counts = Counter(PurePosixPath(path).suffix for path in paths)
    kinds = " ".join(ending for ending, _ in counts.most_common(12) if ending)
    return f"Files: {', '.join(sorted(shown))} and many more. Their endings: {kinds}"


def _about_folders(paths: Sequence[str], folders: Sequence[str], matching: Sequence[str]) -> str:
    lines = []
    for folder in sorted(folders, key=lambda folder: folder.count("/"))[:3]:
        inside = [path for path in paths if path.startswith(f"{folder}/")]
        is_deep = any("/" in path.removeprefix(f"{folder}/") for path in inside)
        such = [path for path in matching if path in inside][:1] or inside[:1]
        holds = "files and subfolders" if is_deep else "files"
        lines += [f"The folder {folder} holds {holds}, such as {path}" for path in such]
    return "\n".join(lines)
