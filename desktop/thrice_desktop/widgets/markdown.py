"""Markdown that loses no text and loads nothing."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from thrice_desktop.theme import colours, monospace

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_BOLD = re.compile(r"^\*\*(.+)\*\*$")


def markdown_to_html(text: str) -> str:
    return str(_parser().render(text)).strip()


class Grid(NamedTuple):
    columns: list[str]
    rows: list[list[str]]
    has_total: bool = False  # in its last row, which is then bold


def split_tables(text: str) -> list[str | Grid]:
    """The text in order: Markdown, and its tables as cells."""
    lines, tokens = re.split(r"\r\n?|\n", text), _parser().parse(text)
    parts: list[str | Grid] = []
    done = 0
    for start, token in enumerate(tokens):
        if token.type == "table_open" and token.level == 0 and token.map:
            end = next(n for n in range(start, len(tokens)) if tokens[n].type == "table_close")
            parts += ["\n".join(lines[done : token.map[0]]), _grid(tokens[start:end])]
            done = token.map[1]
    parts.append("\n".join(lines[done:]))
    return [part for part in parts if isinstance(part, Grid) or part.strip()]


def _grid(tokens: Sequence["Token"]) -> Grid:
    rows: list[list[str]] = []
    for token in tokens:
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(token.content)
    has_total = len(rows) > 2 and all(_BOLD.fullmatch(cell) for cell in rows[-1] if cell)
    columns, *cells = ([_BOLD.sub(r"\1", cell) for cell in row] for row in rows)
    return Grid(columns, cells, has_total and any(cells[-1]))


def prose_style() -> str:
    scheme = colours()
    return f"""
        p, li {{ line-height: 125%; }}
        p, ul, ol, pre, table {{ margin-top: 0; margin-bottom: 8px; }}
        h1, h2 {{ font-size: large; font-weight: 600; }}
        h3, h4, h5, h6 {{ font-size: medium; font-weight: 600; }}
        code, pre {{ font-family: "{monospace().family()}"; font-size: 13px; }}
        code, pre, th {{ background-color: {scheme.hover}; }}
        pre {{ white-space: pre-wrap; }}
        a {{ color: {scheme.accent}; }}
        blockquote {{ color: {scheme.muted}; margin-left: 12px; }}
        table {{ border-collapse: collapse; }}
        td, th {{ border: 1px solid {scheme.outline}; padding: 4px 8px; }}
    """


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # not at the top, where it would delay the first picture

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
    parser.disable(["image", "reference", "escape", "entity"])
    for rule in ("em_open", "em_close", "strong_open", "strong_close"):
        parser.add_render_rule(rule, _emphasis)
    parser.add_render_rule("link_open", _link_without_title)
    return parser


def _emphasis(_renderer: object, tokens: Sequence["Token"], index: int, *_: object) -> str:
    """Only `**` is taken as style: the other signs belong to `__init__.py` and `2*3*4`."""
    token = tokens[index]
    if token.markup != "**":
        return token.markup
    return "<b>" if token.nesting > 0 else "</b>"


def _link_without_title(
    _renderer: object, tokens: Sequence["Token"], index: int, *_: object
) -> str:
    """Qt would show a title as a tooltip, with its HTML intact."""
    return f'<a href="{escape(str(tokens[index].attrs["href"]))}">'
