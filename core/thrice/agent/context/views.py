"""One file within a token budget: whole, its best passages, or just its shape."""

from dataclasses import dataclass

from thrice.agent.context.files import FileCache
from thrice.agent.context.ranking import best_first
from thrice.documents import Passage, Table, is_packed
from thrice.events import Source
from thrice.text import count_of, cut_middle, estimate_tokens

_PASSAGE_TOKENS = 70
_SAMPLE_ROWS = 3
_SAMPLE_LINES = 3
_WHOLE_TOKENS = 150


@dataclass(frozen=True)
class View:
    text: str
    sources: tuple[Source, ...]
    summary: str  # the sentence that the user reads
    left_out: str = ""


def reading(folder: FileCache, path: str, query: str, tokens: int, *, only_matches: bool) -> View:
    """For a model that has to read the file itself."""
    text = folder.text(path)
    if not text.strip() or (_fits(text, tokens) and not is_packed(path)):
        return _whole(path, text)
    passages = folder.document(path).passages(_PASSAGE_TOKENS)
    matches = best_first(query, [passage.text for passage in passages], share_of_best=0.5)
    in_order = list(range(len(passages)))
    wanted = matches if matches and only_matches and not _fits(text, tokens) else in_order
    chosen: list[int] = []
    for index in wanted:
        tokens -= estimate_tokens(passages[index].text) + 2
        if tokens < 0 and chosen:
            break
        chosen.append(index)
    best = next((index for index in matches if index in chosen), chosen[0])
    shown = "\n".join(passages[index].text for index in sorted(chosen))
    sources = (_source(path, passages[best]),)
    if len(chosen) == len(passages):
        return View(f"File {path}:\n{shown}", sources, f"Read {path}")
    part = f"{len(chosen)} of {count_of(len(passages), 'passage')}"
    return View(
        f"From file {path}:\n{shown}", sources, f"Read {path}: {part}", f"only {part} were shown"
    )


def shape(folder: FileCache, path: str, query: str, tokens: int) -> View:
    """For a model whose script will read the file."""
    source = (Source(kind="file", path=path),)
    if tables := folder.tables(path):
        text = "\n".join(_table_shape(path, table, query) for table in tables)
        rows = count_of(sum(len(table.rows) for table in tables), "row")
        notes = [note for table in tables if len(tables) == 1 for note in table.notes]
        return View(cut_middle(text, tokens), source, ". ".join([f"Read {path}: {rows}", *notes]))
    text = folder.text(path)
    lines = [line for line in text.splitlines() if line.strip()]
    if _fits(text, min(tokens, _WHOLE_TOKENS)):
        return _whole(path, text)
    places = {*range(min(_SAMPLE_LINES, len(lines))), *best_first(query, lines)[:2]}
    sample = "\n".join(cut_middle(lines[place], 60) for place in sorted(places))
    return View(
        f"Some lines of file {path}:\n{cut_middle(sample, tokens)}",
        source,
        f"Read {path}: {count_of(len(text.splitlines()), 'line')}",
    )


def _table_shape(path: str, table: Table, query: str) -> str:
    sheet = f", sheet {table.sheet!r}," if len(table.sheets) > 1 else ""
    typed = zip(table.columns, table.types, strict=True)
    columns = ", ".join(f"{name!r} ({kind})" for name, kind in typed)
    rows = [", ".join(cut_middle(str(cell), 20) for cell in row) for row in table.rows[:2000]]
    # A row that matches the goal shows how its values are spelled.
    places = list(dict.fromkeys([*best_first(query, rows)[:1], *range(len(rows))]))
    sample = "\n".join(rows[place] for place in sorted(places[:_SAMPLE_ROWS]))
    return f"Table {path}{sheet} has the columns {columns}. Some rows:\n{sample}"


def _whole(path: str, text: str) -> View:
    lines = count_of(len(text.splitlines()), "line")
    source = Source(kind="file", path=path, line=1)
    return View(f"File {path}:\n{text.rstrip()}", (source,), f"Read {path}: {lines}")


def _fits(text: str, tokens: int) -> bool:
    return len(text) <= tokens * 12 and estimate_tokens(text) <= tokens


def _source(path: str, passage: Passage) -> Source:
    return Source(kind="file", path=path, page=passage.page, line=passage.line)
