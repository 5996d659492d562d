"""A table as Markdown or as CSV."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

from thrice.office.spelling import Spelling
from thrice.rendering.data import Data, as_data

_MARKUP = re.compile(r"[\\|*`\[<~&]|(?<![^\W_])_|_(?![^\W_])")
_OPENS_A_BLOCK = re.compile(r"(?m)^([ \t]*)([#>+=-])|^([ \t]*\d+)([.)])(?!\S)")


def as_markdown(text: str) -> str:
    """Markdown that reads as just this text."""
    return _OPENS_A_BLOCK.sub(r"\1\3\\\2\4", _MARKUP.sub(r"\\\g<0>", text))


def markdown_table(source: Any, *, total: bool | str | Sequence[str] = False) -> str:
    """With an empty line at each end, so that it is a table wherever it is put."""
    data = as_data(source)
    indexes = range(len(data.columns))
    forms = {
        index: "" if data.is_label(index) else f",.{data.decimals(index)}f"
        for index in indexes
        if data.has_numbers(index)
    }

    def shown(value: Any, index: int) -> str:
        if index in forms and isinstance(value, int | float):
            return format(value, forms[index])
        return "" if value is None else _MARKUP.sub(r"\\\g<0>", " ".join(str(value).split()))

    rows = [
        [*map(shown, data.columns, indexes)],
        ["---:" if n in forms else "---" for n in indexes],
    ]
    rows += [[*map(shown, row, indexes)] for row in data.rows]
    if last := data.total_row(total):
        rows.append([text and f"**{text}**" for text in map(shown, last, indexes)])
    return "\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows) + "\n"


def delimited_table(data: Data, delimiter: str, total: bool | str | Sequence[str]) -> bytes:
    stream, spelling = io.StringIO(), Spelling([])
    rows = [data.columns, *data.rows, *filter(None, [data.total_row(total)])]
    writer = csv.writer(stream, delimiter=delimiter, lineterminator="\n")
    writer.writerows([spelling.of(value) for value in row] for row in rows)
    text = stream.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark
