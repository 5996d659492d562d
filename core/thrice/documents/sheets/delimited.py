"""The cells of a CSV file or its like."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import filterfalse, islice, pairwise
from typing import Any

from thrice.documents import limits
from thrice.documents.decoding import decode_text, with_plain_newlines
from thrice.documents.sheets.grid import Grid, Row, kept_rows
from thrice.documents.values.numbers import parse_number
from thrice.errors import UnreadableFile
from thrice.messages import msg

_DELIMITERS = "\t;|,"  # a tie goes to the earlier, as commas are common inside cells
_HEAD_BYTES = 100_000
_NO_DELIMITER = "\x1f"
_DECLARED = re.compile(r'"?sep=(.)"?[ ,;]*(?=\n)', re.IGNORECASE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # around a table pasted from a chat
_AS_TEXT = re.compile(r'="(.*)"|\'([-+=@\d].*)')
_PADDING = " \t\n\f\xa0\u3000\u200b\ufeff\x1a"


def delimited_grid(text: str, name: str) -> Grid:
    csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_BYTES))
    text = with_plain_newlines(text)
    text = _FENCE.sub("", text) if text.startswith("```") else text
    if declared := _DECLARED.match(text):
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = _delimiter(text[:_HEAD_BYTES], name)
    if '\\"' in text and not _is_well_quoted(text, delimiter):
        doubled = re.sub(r'\\(["\\])', lambda m: '""' if m[1] == '"' else m[1], text)
        text = doubled if _is_well_quoted(doubled, delimiter) else text  # as databases export
    rows = kept_rows(_delimited_rows(text, delimiter), name)
    if '"' in text and (line := _unclosed_quote(text, rows, delimiter)):
        raise UnreadableFile(
            msg(
                "{name} has a quotation mark on line {line} that is never closed.",
                name=name,
                line=line,
            ),
            msg("Close it or remove it."),
        )
    return Grid(rows, delimiter)


class LargeText:
    """A delimited file that is decoded bit by bit, each time that its rows are wanted."""

    def __init__(self, data: bytes, name: str) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_BYTES))
        sample = data[:_HEAD_BYTES]
        if b"\0" not in sample:  # or it is UTF-16
            lines = io.BytesIO(data)
            head = lines.readlines(_HEAD_BYTES)
            sample = b"".join([*head, *islice(filterfalse(bytes.isascii, lines), 2000)])
        self._data, self._name, self._decoded = data, name, decode_text(sample, name)
        start = with_plain_newlines(self._decoded.text[:_HEAD_BYTES])
        declared = _DECLARED.match(start)
        self._first_line = 2 if declared else 1
        self.delimiter = declared[1] if declared else _delimiter(start, name)
        self.note = self._decoded.note

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each with its line, and with its cells as they are written."""
        data = io.BytesIO(self._data)
        data.seek(len(self._decoded.mark))
        text = io.TextIOWrapper(data, self._decoded.encoding)
        reader = csv.reader(text, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        line = 1
        try:
            for cells in reader:
                if line >= self._first_line and "".join(cells).strip(_PADDING):
                    yield line, cells
                line = reader.line_num + 1
        except UnicodeDecodeError as error:
            raise UnreadableFile(
                msg("{name} changes its encoding after line {line}.", name=self._name, line=line),
                msg("Save it as UTF-8."),
            ) from error
        except csv.Error as error:
            raise UnreadableFile(
                msg(
                    "{name} has a stray quotation mark on line {line}.", name=self._name, line=line
                ),
                msg("Close it or remove it."),
            ) from error


def _is_well_quoted(text: str, delimiter: str) -> bool:
    try:
        deque(_reader(text, delimiter, strict=True), 0)
    except csv.Error:
        return False
    return True


def _unclosed_quote(text: str, rows: list[Row], delimiter: str) -> int | None:
    """The line of a quotation mark that swallows the rows below it, up to the next or the end."""
    lines = f"{text}\nend".split("\n")
    padded_quote = re.compile(f'" +(?={re.escape(delimiter)}|$)', re.MULTILINE)
    for start, following in pairwise([*(row.line for row in rows), len(lines) + 1]):
        if following - start > 1:
            written = padded_quote.sub('"', "\n".join(lines[start - 1 : following - 1]))
            lenient = _reader(written, delimiter)
            next(lenient)
            try:
                if lenient.line_num > 1:  # on one line, "Big" sale loses nothing
                    next(_reader(written, delimiter, strict=True))
            except csv.Error:
                return start
    return None


def _reader(text: str, delimiter: str, strict: bool = False) -> Any:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _delimited_rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = _reader(text, delimiter)
    line = 1
    for cells in reader:
        row = Row(line, [tidy_cell(cell) for cell in cells])
        if any(row.cells):
            yield row
        line = reader.line_num + 1


def tidy_cell(cell: str) -> str:
    cell = cell.strip(_PADDING).replace("\xa0", " ")
    match = cell.startswith(("=", "'")) and _AS_TEXT.fullmatch(cell)
    return match[1] or match[2] or "" if match else cell


def _delimiter(sample: str, name: str) -> str:
    lines = [line.strip() for line in sample.split("\n") if line.strip()][:200]
    has_cents = all(map(parse_number, lines[:1])) and re.search(r",0\d", sample)
    if lines[1:] and ("," not in lines[0] or has_cents) and all(map(parse_number, lines[1:])):
        return _NO_DELIMITER  # one column, whose commas are inside numbers

    def agreement(delimiter: str) -> int:
        widths = [len(row.cells) for row in islice(_delimited_rows(sample, delimiter), 200)]
        return max(Counter(width for width in widths if width > 1).values(), default=0)

    best = max(_DELIMITERS, key=agreement)
    if agreement(best) > 1 or (lines and best in lines[0]):
        return best
    return "\t" if name.lower().endswith(".tsv") else ","
