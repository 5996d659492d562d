"""Making the files that people hand on: documents, workbooks and charts."""

import os
from pathlib import Path
from typing import Any

from thrice import rendering
from thrice.rendering.data import as_data

_Path = str | os.PathLike[str]


def write_document(path: _Path, markdown: str) -> None:
    """A Word file or a PDF, by the name's ending. `![](chart.png)` puts a picture in."""
    if "\n" in str(path) or _kind(markdown) in ("docx", "pdf"):
        path, markdown = markdown, str(path)
    if _kind(path) in ("md", "txt"):
        _write(path, markdown.encode())
    else:
        folders = [Path(), Path(path).parent]
        _write(path, rendering.render_document(markdown, _kind(path), folders=folders))


def save_table(data: Any, path: _Path, **options: Any) -> None:
    """A workbook or a CSV file. A workbook that exists keeps its other sheets.

    The options are those of `rendering.render_table`.
    """
    data, path = _in_order(data, path)
    file, kind = Path(path), _kind(path)
    options["sheet"] = options.pop("sheet_name", options.get("sheet")) or file.stem
    options.pop("index", None)
    into = file.read_bytes() if kind == "xlsx" and file.is_file() else None
    _write(path, rendering.render_table(data, kind, into=into, **options))


def save_chart(data: Any, path: _Path, kind: str | None = None, **options: Any) -> None:
    """A PNG, SVG or PDF picture. The options are those of `rendering.render_chart`."""
    data, path = _in_order(data, path)
    kind = kind or options.pop("chart", None) or options.pop("type", None)
    _write(path, rendering.render_chart(data, _kind(path), kind=kind, **options))


def markdown_table(data: Any, *, total: Any = False) -> str:
    return rendering.markdown_table(as_data(data), total=total)


def _in_order(data: Any, path: Any) -> tuple[Any, _Path]:
    return (data, path) if isinstance(path, str | os.PathLike) else (path, data)


def _kind(path: _Path) -> str:
    return "" if "\n" in str(path) else Path(path).suffix.lower().removeprefix(".")


def _write(path: _Path, content: bytes) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content)
