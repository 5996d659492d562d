"""The text of an RTF file. The libraries for it run raised and struck digits into their
neighbours, show hidden text, and drop footnotes."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from thrice.documents.document import Block, Section
from thrice.documents.formats import marks
from thrice.documents.formats.inline_tables import TableCell, TableRow, table_blocks
from thrice.documents.formats.paragraphs import numbered_sections
from thrice.documents.formats.source import Source
from thrice.messages import msg

_TOKEN = re.compile(
    rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2}|\\[\\{}]|[^\\{}])++)|\\(.)|([{}])",
    re.DOTALL,
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n\0]")
_SIGNS = {
    "tab": " ", "line": " ", "emspace": " ", "enspace": " ", "nestcell": " | ", "nestrow": "; ",
    "emdash": "—", "endash": "–", "bullet": "•", "lquote": "‘", "rquote": "’", "ldblquote": "“",
    "rdblquote": "”", "~": " ", "_": "-",
}  # fmt: skip
_UNSEEN = {
    "colortbl", "stylesheet", "info", "pict", "listtable", "listoverridetable", "revtbl",
    "nonshppict", "nonesttables", "shprslt", "fldinst", "xe", "tc", "sn", "sv", "NeXTGraphic",
}  # fmt: skip
_ASIDES = {"footnote": "notes", "annotation": "notes", "shptxt": "body"} | {
    f"{kind}{pages}": kind for kind in ("header", "footer") for pages in ("", "l", "r", "f")
}
_CODE_PAGES = {
    77: "mac_roman", 128: "cp932", 129: "cp949", 134: "gbk", 136: "cp950", 161: "cp1253",
    162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251",
    222: "cp874", 238: "cp1250", 0: "cp1252",
}  # fmt: skip


@dataclass
class _Flow:
    """The body, or a header, a note or a text box."""

    blocks: list[Block]
    parts: list[str] = field(default_factory=list)
    cells: list[TableCell] = field(default_factory=list)
    rows: list[TableRow] = field(default_factory=list)
    merges: list[bool] = field(default_factory=lambda: [False])  # with the cell above, by column
    in_table: bool = False
    level: int = 0

    def take(self) -> str:
        # A character beyond the first 65,536 comes as two halves.
        text = "".join(self.parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        self.parts = []
        return marks.tidy(text)

    def end_paragraph(self) -> None:
        self.blocks += [*table_blocks(self.rows), Block(self.take(), 0, self.level)]
        self.rows = []


@dataclass
class _State:
    """What a group inherits from the one around it."""

    flow: _Flow
    font: int = 0
    height: int = 0
    stand_ins: int = 1  # the characters that follow a \u for older programs
    is_struck: bool = False
    is_hidden: bool = False
    is_skipped: bool = False
    in_fonts: bool = False


def read_richtext(data: bytes, source: Source) -> list[Section]:
    reader = _Reader(source)
    reader.read(data)
    found = reader.blocks
    return numbered_sections(found["body"] + found["notes"], found["header"], found["footer"])


class _Reader:
    def __init__(self, source: Source) -> None:
        self.blocks: dict[str, list[Block]] = {name: [] for name in _ASIDES.values()}
        self._source = source
        self._states = [_State(_Flow(self.blocks["body"]))]
        self._encoding = "cp1252"
        self._encodings: dict[int, str] = {}  # by font
        self._fonts: dict[int, str] = {}
        self._notes = self._to_skip = 0
        self._is_optional = False

    def read(self, data: bytes) -> None:
        position = 0
        while token := _TOKEN.search(data, position):
            word, number, text, sign, brace = token.groups()
            position = token.end() + (max(0, int(number or 0)) if word == b"bin" else 0)
            if brace == b"{":
                self._states.append(replace(self._states[-1]))
            elif brace and len(self._states) > 1:
                ended, self._to_skip = self._states.pop(), 0
                if ended.flow is not self._states[-1].flow:
                    ended.flow.end_paragraph()
            elif text:
                self._text(_ESCAPE.sub(_unescaped, text))
            elif word or sign:
                self._word((word or sign).decode("latin-1"), int(number) if number else 1)
        if len(self._states) > 1:
            self._source.note(msg("It is cut off, so its end may be missing."))
        self._states[0].flow.end_paragraph()

    def _text(self, data: bytes) -> None:
        state = self._states[-1]
        data, self._to_skip = data[self._to_skip :], max(0, self._to_skip - len(data))
        if state.in_fonts and not state.is_skipped and (name := data.strip(b"; ")):
            self._fonts[state.font] = name.decode("latin-1")
        elif (font := self._fonts.get(state.font, "")).startswith(("Symbol", "Wingdings")):
            self._add(marks.in_font(data.decode("latin-1"), font))
        else:
            self._add(data.decode(self._encodings.get(state.font, self._encoding), "replace"))

    def _add(self, text: str) -> None:
        state = self._states[-1]
        if text and not (state.is_skipped or state.is_hidden or state.in_fonts):
            state.flow.parts.append(marks.marked(text, state.height, state.is_struck))

    def _word(self, word: str, number: int) -> None:
        state = self._states[-1]
        is_optional, self._is_optional = self._is_optional, word == "*"
        if (word == "pict" and not state.is_skipped) or word == "shppict":
            self._source.note(msg("Its pictures were not read."))
        if word in _ASIDES:
            state.flow, state.is_skipped = _Flow(self.blocks[_ASIDES[word]]), False
            state.height, state.is_hidden = 0, False
            self._add("Comment: " * (word == "annotation"))
        elif word == "ffres" and number < 2 and state.flow.parts[-1:] == [marks.UNTICKED]:
            state.flow.parts[-1] = marks.TICKED if number else marks.UNTICKED
        elif word == "fftype" and number == 1:
            state.flow.parts.append(marks.UNTICKED)
        elif word in _UNSEEN or is_optional:
            state.is_skipped = True
        elif not state.is_skipped:
            self._format(word, number, state)
            self._structure(word, number, state.flow)

    def _format(self, word: str, number: int, state: _State) -> None:
        match word:
            case "fonttbl":
                state.in_fonts = True
            case "f" | "deff":
                state.font = number
            case "fcharset" if number in _CODE_PAGES:
                self._encodings[state.font] = _CODE_PAGES[number]
            case "ansicpg":
                with suppress(LookupError):
                    b"a".decode(f"cp{number}", "replace")
                    self._encoding = f"cp{number}"
            case "uc":
                state.stand_ins = number
            case "u":
                self._add(marks.in_font(chr(number % 0x10000), self._fonts.get(state.font, "")))
                self._to_skip = state.stand_ins
            case "super" | "sub" | "nosupersub":
                state.height = {"super": 1, "sub": -1}.get(word, 0)
            case "strike" | "striked":
                state.is_struck = bool(number)
            case "v" | "deleted":
                state.is_hidden = bool(number)
            case "plain":
                state.height, state.is_struck, state.is_hidden = 0, False, False

    def _structure(self, word: str, number: int, flow: _Flow) -> None:
        match word:
            case "par" | "\n" | "\r" | "sect" | "page":
                flow.parts.append(" ") if flow.in_table else flow.end_paragraph()
            case "pard":
                flow.in_table, flow.level = False, 0
            case "intbl":
                flow.in_table = True
            case "outlinelevel":
                flow.level = (number + 1) * (number < 9)
            case "cell":
                flow.cells.append(TableCell(flow.take()))
            case "trowd":
                flow.merges = [False]
            case "clvmrg":
                flow.merges[-1] = True
            case "cellx":
                flow.merges.append(False)
            case "row":
                above = flow.rows[-1].cells if flow.rows else []
                for at in range(min(len(above), len(flow.cells), len(flow.merges))):
                    flow.cells[at] = above[at] if flow.merges[at] else flow.cells[at]
                flow.rows.append(TableRow(0, flow.cells))
                flow.cells = []
            case "chftn":
                self._notes += flow is self._states[0].flow
                flow.parts.append(marks.marked(str(self._notes), 1))
            case _:
                self._add(_SIGNS.get(word, ""))


def _unescaped(match: re.Match[bytes]) -> bytes:
    return bytes.fromhex(match[1].decode()) if match[1] else match[2] or b""
