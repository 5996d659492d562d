"""The pieces of text on a PDF page: what is printed, and what was typed or noted on it."""

import ctypes
import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from thrice.documents.document import Box
from thrice.documents.formats import marks
from thrice.documents.pages.lines import Piece

_WIDE_GAP = 0.9  # of a line's height; justified words stand closer
_SPACE = 0.2
_CELL_GAP = 0.38
_FIGURE_ENDS = tuple("0123456789%€")
_SHIFT = 0.14  # off the baseline, for raised and lowered text
_LONGEST_MARK = 6
_TICK_FIELDS = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_LIST_FIELDS = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_SIGN_FONTS = {
    **dict.fromkeys((b"Symbol", b"SymbolMT", b"OpenSymbol", b"StandardSymbolsPS"), "Symbol"),
    **dict.fromkeys((b"Wingdings", b"Wingdings-Regular"), "Wingdings"),
    b"Wingdings2": "Wingdings 2",
}
_PASSWORD_FLAG = 1 << 13


class _Glyph(NamedTuple):
    text: str  # after a space, if one comes before it
    left: float
    top: float
    right: float
    bottom: float
    baseline: float
    starts_run: bool  # it is drawn apart from the one before, with no space typed between


class PageText:
    """Places are in points from the top left, once the page is turned so that its text is level."""

    def __init__(self, pdf: pypdfium2.PdfDocument, page: pypdfium2.PdfPage) -> None:
        self._form = pdf.formenv
        self._page = page
        self._name = ctypes.create_string_buffer(64)
        self._text = page.get_textpage()
        self._count = self._text.count_chars()
        sample = range(0, self._count, self._count // 40 + 1)
        turns = Counter(round(self._direction(index) / 90) % 4 for index in sample)
        self._quarters = turns.most_common(1)[0][0] if turns else page.get_rotation() // 90
        self.turn = (page.get_rotation() - self._quarters * 90) % 360
        if self.turn and turns:  # PDFium orders the text as the page is shown
            shown = page.get_rotation()
            page.set_rotation(self._quarters * 90)
            self._text = page.get_textpage()
            self._count = self._text.count_chars()
            page.set_rotation(shown)
        self._origin = 0.0, 0.0
        left, top, right, bottom = self.box(*page.get_bbox())
        self._origin = left, top
        self.size = max(1, right - left), max(1, bottom - top)
        self.comments: list[Piece] = []
        self._entries: list[Piece] = []
        self._strikes: list[Box] = []
        self._slanted: list[str] = []
        self._read_annotations()
        glyphs = list(self._glyphs())
        paths = self._paths() if glyphs else []
        self._strikes += [box for box in paths if box[3] - box[1] < 3 < box[2] - box[0]]
        self._borders = sorted(box for box in paths if box[2] - box[0] < 3 < box[3] - box[1])
        self.pieces = [*map(self._piece, self._groups(glyphs)), *self._entries]
        if slanted := marks.tidy("".join(self._slanted)):
            self.comments.append(Piece(slanted, 0, 0, 0, 0))

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        (x0, y0), (x1, y1) = self._point(left, bottom), self._point(right, top)
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    def _point(self, x: float, y: float) -> tuple[float, float]:
        x, y = ((x, -y), (y, x), (-x, y), (-y, -x))[self._quarters]
        return x - self._origin[0], y - self._origin[1]

    def _direction(self, index: int) -> float:
        raw.FPDFText_GetMatrix(self._text.raw, index, matrix := raw.FS_MATRIX())
        return math.degrees(math.atan2(matrix.b, matrix.a))

    def _font(self, index: int) -> str:
        """As Word names it, if it is a font of signs."""
        size = raw.FPDFText_GetFontInfo(self._text.raw, index, self._name, len(self._name), None)
        name = self._name.value.rpartition(b"+")[2] if 0 < size <= len(self._name) else b""
        return _SIGN_FONTS.get(name, "")

    def _glyphs(self) -> Iterator[_Glyph]:
        text, space, is_typed, run = self._text.raw, "", False, b""
        rect, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
        for index in range(self._count):
            code = raw.FPDFText_GetUnicode(text, index)
            sign = "-" if code in (0x02, 0xFFFE) else chr(min(code, 0x10FFFF))  # at a line's end
            if sign.isspace():
                # PDFium also breaks the line before a raised sign.
                is_typed |= raw.FPDFText_IsGenerated(text, index) == 0
                space = space or " " * (sign not in "\r\n")
                self._slanted += " " * (self._slanted[-1:] != [" "])
                continue
            sign = sign if sign >= " " else marks.UNKNOWN_SIGN * bool(code)
            if (sign.isascii() and sign.isalpha()) or "\uf020" <= sign <= "\uf0ff":
                sign = marks.in_font(sign, self._font(index))
            if abs((self._direction(index) - self._quarters * 90 + 180) % 360 - 180) > 10:
                self._slanted.append(sign)
                continue
            raw.FPDFText_GetLooseCharBox(text, index, rect)
            raw.FPDFText_GetCharOrigin(text, index, x, y)
            box = self.box(rect.left, rect.bottom, rect.right, rect.top)
            if sign in "_.…" and any(_holds(entry, box) for entry in self._entries):
                continue  # the line to write on
            before, run = run, bytes(raw.FPDFText_GetTextObject(text, index))
            baseline = self._point(x.value, y.value)[1]
            yield _Glyph(space + sign, *box, baseline, run != before and not is_typed)
            space, is_typed = "", False

    def _groups(self, glyphs: list[_Glyph]) -> Iterator[list[_Glyph]]:
        group: list[_Glyph] = []
        for glyph in glyphs:
            if group:
                last = group[-1]
                height = max(last.bottom - last.top, glyph.bottom - glyph.top)
                gap = max(glyph.left - last.right, last.left - glyph.right)
                has_field = gap > height / 3 and any(
                    last.right < (e.left + e.right) / 2 < glyph.left and e.top < last.baseline
                    for e in self._entries
                    if e.bottom > last.top
                )
                is_level = abs(glyph.baseline - last.baseline) <= height * 0.65
                is_apart = gap > height * _SPACE and self._are_cells(
                    last, glyph, gap / (height or 1)
                )
                if gap > height * _WIDE_GAP or has_field or is_apart or not is_level:
                    yield group
                    group = []
                elif gap > height * _SPACE and glyph.baseline != last.baseline:
                    glyph = glyph._replace(text=f" {glyph.text}")
            group.append(glyph)
        if group:
            yield group

    def _are_cells(self, last: _Glyph, glyph: _Glyph, gap: float) -> bool:
        """Figures at the right of one cell stand close to the text at the left of the next."""
        if gap > _CELL_GAP and last.text.endswith(_FIGURE_ENDS) and glyph.starts_run:
            return True
        start, end = (bisect_left(self._borders, (x,)) for x in (last.right - 1.5, glyph.left))
        return any(top < last.baseline < bottom for _, top, _, bottom in self._borders[start:end])

    def _piece(self, glyphs: list[_Glyph]) -> Piece:
        texts, lefts, _, rights, *_ = zip(*glyphs, strict=True)
        left, right = min(lefts), max(rights)
        heights = [glyph.bottom - glyph.top for glyph in glyphs]
        large = [
            g for g, height in zip(glyphs, heights, strict=True) if height >= max(heights) * 0.8
        ]
        main = sorted(large, key=lambda glyph: glyph.baseline)[len(large) // 2]
        height = main.bottom - main.top
        # A table's rule may cross text too, but runs on far beyond it.
        strikes = [
            (start, end)
            for start, top, end, bottom in self._strikes
            if 0.12 < (main.baseline - (top + bottom) / 2) / (height or 1) < 0.45
            and left - height < start < end < right + height
        ]
        if strikes or any(glyph.baseline != main.baseline for glyph in glyphs):
            texts = tuple(
                marks.marked(
                    glyph.text,
                    shift,
                    any(start < (glyph.left + glyph.right) / 2 < end for start, end in strikes),
                )
                for glyph, shift in zip(glyphs, _shifts(glyphs, main), strict=True)
            )
        text = "".join(texts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return Piece(marks.tidy(text), left, main.top, right, main.bottom)

    def _paths(self) -> list[Box]:
        page, found = self._page.raw, []
        bounds = [ctypes.c_float() for _ in range(4)]
        for index in range(min(raw.FPDFPage_CountObjects(page), 5000)):
            drawn = raw.FPDFPage_GetObject(page, index)
            if raw.FPDFPageObj_GetType(drawn) == raw.FPDF_PAGEOBJ_PATH:
                raw.FPDFPageObj_GetBounds(drawn, *bounds)
                found.append(self.box(*(bound.value for bound in bounds)))
        return found

    def _read_annotations(self) -> None:
        for index in range(raw.FPDFPage_GetAnnotCount(self._page)):
            annotation = raw.FPDFPage_GetAnnot(self._page, index)
            try:
                if (
                    annotation
                    and not raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN
                ):
                    self._read_annotation(annotation)
            finally:
                raw.FPDFPage_CloseAnnot(annotation)

    def _read_annotation(self, annotation: Any) -> None:
        raw.FPDFAnnot_GetRect(annotation, rect := raw.FS_RECTF())
        box = self.box(rect.left, rect.bottom, rect.right, rect.top)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        text = _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
        if kind == raw.FPDF_ANNOT_WIDGET:
            text = self._value(annotation) if self._form else ""
        elif kind == raw.FPDF_ANNOT_STRIKEOUT:
            quad = raw.FS_QUADPOINTSF()
            for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
                self._strikes.append(self.box(quad.x1, quad.y1, quad.x4, quad.y4))
        if not text or kind in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
            return
        if kind in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT):
            self._entries.append(Piece(text, *box, is_entry=True))
        else:
            self.comments.append(Piece(marks.comment(text), *box))

    def _value(self, field: Any) -> str:
        form = self._form
        kind = raw.FPDFAnnot_GetFormFieldType(form, field)
        if kind in _TICK_FIELDS:
            state = _string(raw.FPDFAnnot_GetStringValue, field, b"AS")
            is_ticked = raw.FPDFAnnot_IsChecked(form, field) or state not in ("", "Off")
            return marks.TICKED if is_ticked else marks.UNTICKED
        if raw.FPDFAnnot_GetFormFieldFlags(form, field) & _PASSWORD_FLAG:
            return ""
        options = range(raw.FPDFAnnot_GetOptionCount(form, field) if kind in _LIST_FIELDS else 0)
        chosen = [
            _string(raw.FPDFAnnot_GetOptionLabel, form, field, index)
            for index in options
            if raw.FPDFAnnot_IsOptionSelected(form, field, index)
        ]
        return ", ".join(chosen) or _string(raw.FPDFAnnot_GetFormFieldValue, form, field)


def _shifts(glyphs: list[_Glyph], main: _Glyph) -> Iterator[int]:
    """A long stretch off the baseline is a neighbour that sits badly, or a tilted line."""
    for shift, stretch in groupby(_shift(glyph, main) for glyph in glyphs):
        length = len(list(stretch))
        yield from [shift * (length <= _LONGEST_MARK)] * length


def _shift(glyph: _Glyph, main: _Glyph) -> int:
    shift = (main.baseline - glyph.baseline) / ((main.bottom - main.top) or 1)
    is_small = glyph.bottom - glyph.top < (main.bottom - main.top) * 0.9
    return (
        1
        if shift > _SHIFT * (1 if is_small else 1.7)
        else -1
        if is_small and shift < -_SHIFT / 2
        else 0
    )


def _holds(entry: Piece, box: Box) -> bool:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return entry.left <= x <= entry.right and entry.top <= y <= entry.bottom


def _string(get: Callable[..., int], *arguments: Any) -> str:
    size = get(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    get(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return marks.tidy(buffer.raw.decode("utf-16-le", "replace").rstrip("\0"))
