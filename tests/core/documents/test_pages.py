"""PDF files, scans and photos."""

import io

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from tests.sample_files import paper, saved_as
from thrice.documents import DocumentReader, read_document
from thrice.documents.pages import ocr, pdf_text, pictures
from thrice.documents.pages.lines import Piece, in_reading_order
from thrice.errors import NoText, Stopped, UnreadableFile
from thrice.stopping import StopSignal

RECEIPT = "Harbour Bakery, 14 Quay Street", "Bread\t3.80", "Total due\t1,207.45"
RECEIPT_TEXT = "Harbour Bakery, 14 Quay Street\nBread | 3.80\nTotal due | 1,207.45"


@pytest.fixture
def canvas():
    return Canvas(io.BytesIO(), (600, 800))


@pytest.fixture
def printed(canvas, read):
    return lambda: read("a.pdf", canvas.getpdfdata())


def test_raised_and_struck_figures_stay_apart_from_their_neighbours(canvas, printed):
    text = canvas.beginText(50, 700)
    for part, size, rise in (("Fee 75", 12, 0), ("2", 8, 4), (" for CO", 12, 0), ("2", 8, -2)):
        text.setFont("Helvetica", size)
        text.setRise(rise)
        text.textOut(part)
    text.setRise(0)
    text.setFont("Helvetica", 12)
    canvas.drawText(text)
    canvas.drawString(50, 650, "80 65")
    canvas.line(50, 654, 63, 654)
    assert printed().text == "Fee 75² for CO₂\n~~80~~ 65"


def test_a_filled_form_has_its_values_beside_their_labels(canvas, printed):
    form = canvas.acroForm
    canvas.drawString(50, 700, "Name: __________ Town:")
    form.textfield("Bo", name="a", x=88, y=696, width=68, height=16)
    form.choice("Ely", options=["Rye", "Ely"], name="b", x=200, y=696, width=60, height=16)
    for left, label in ((50, "Yes"), (120, "No")):
        form.checkbox(label == "No", name=label, x=left, y=648, size=12)
        canvas.drawString(left + 16, 650, label)
    canvas.textAnnotation("Seen in May", (300, 600, 320, 620))
    assert printed().text == "Name: Bo | Town: Ely\n☐ Yes | ☒ No\n[Comment: Seen in May]"


def test_a_table_keeps_its_empty_cells_even_on_a_page_without_its_header(canvas, printed):
    for left, name in ((50, "Payee"), (250, "Debit"), (350, "Credit")):
        canvas.drawString(left, 700, name)
    for _ in range(2):
        for top, payee, right in ((680, "Gas", 340), (660, "Wages", 440)):
            canvas.drawString(50, top, payee)
            canvas.drawRightString(right, top, "12.50")
        canvas.showPage()
    rows = "Payee: Gas | Debit: 12.50\nPayee: Wages | Credit: 12.50"
    assert [s.text for s in printed().sections] == [f"Payee | Debit | Credit\n{rows}", rows]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_columns_of_prose_stay_apart_whichever_way_the_page_lies(canvas, printed, turn):
    canvas.translate(300, 400)
    canvas.rotate(turn)
    lines = []
    for left in (-280, 10):
        for top, line in ((20, "A line of prose that fills its column"), (5, "and ends.")):
            canvas.drawString(left, top, line)
            lines.append(line)
    assert printed().text.split("\n") == lines


def test_a_table_that_is_drawn_column_by_column_keeps_its_rows(canvas, printed):
    columns = ("3 May 2026", "4 May 2026"), ("A payee with a very long name indeed", "Gas"), "57"
    for left, cells in zip((50, 150, 400), columns, strict=True):
        for top, cell in zip((700, 680), cells, strict=True):
            canvas.drawString(left, top, cell)
    assert printed().text.split("\n") == [" | ".join(row) for row in zip(*columns, strict=True)]


def test_recognised_columns_of_prose_are_read_one_after_the_other():
    pieces = [Piece("word " * 9, x, y, x + 200, y + 9) for y in (0, 10, 20, 30) for x in (0, 230)]
    assert [piece.left for piece in in_reading_order(pieces)] == [0] * 4 + [230] * 4


def test_a_stamp_does_not_hide_a_scan_and_is_not_read_twice(canvas, printed):
    canvas.setPageSize((260, 100))
    canvas.drawImage(ImageReader(paper(*RECEIPT)), 0, 14, 260, 86)
    canvas.drawString(10, 2, "Page 1")
    assert printed().text == f"Page 1\n{RECEIPT_TEXT}"


@pytest.mark.parametrize(("name", "turn"), [("a.png", 4), ("a.jpeg", 95), ("a.tiff", 177)])
def test_a_photo_is_read_whichever_way_it_is_turned(saved, name, turn):
    path = saved(name, saved_as(paper(*RECEIPT, turn=turn), name[2:]))
    (section,) = read_document(path).sections
    assert section.text == RECEIPT_TEXT
    assert (section.turn + turn + 180) % 360 == pytest.approx(180, abs=1.5)
    tops = [box[1] for box in section.boxes]
    assert 0 < tops[0] < tops[1] < tops[2] < 1


def test_amounts_are_set_level_with_their_labels_though_the_slope_is_a_degree_out():
    strips = [ocr._Strip(x, y, 80, 20, 0) for y in (0, 30, 60) for x in (0, 900)]
    assert ocr._levelled(strips, 1) == pytest.approx(0)


def test_without_its_library_only_heic_is_refused(read, monkeypatch):
    monkeypatch.delitem(pictures.Image.OPEN, "HEIF", raising=False)
    with pytest.raises(UnreadableFile, match="JPEG"):
        read("a.heic", b"\0\0\0\x18ftypheic" + bytes(40))
    with pytest.raises(NoText):
        read("a.webp", saved_as(Image.new("L", (32, 32)), "webp"))


def test_each_page_is_recognised_once_and_a_weak_figure_leaves_a_doubt(
    saved, tmp_path, monkeypatch
):
    calls, text = [], "Paid 318.20 of 400 on 1O May"
    line = ocr.Line(text, [0.5 if sign == "8" else 1 for sign in text], (0, 0, 99, 9))
    monkeypatch.setattr(ocr, "recognise", lambda p: calls.append(p) or ocr.Page([line], 0, p.size))
    pages = saved_as(paper("a"), "tiff", save_all=True, append_images=[paper("b")])
    path = saved("a.tif", pages)
    first, second = (read_document(path, cache=tmp_path / "cache") for _ in range(2))
    assert (len(calls), first.text) == (2, second.text)
    assert [d[:2] for d in second.doubts] == [("318.20", 1), ("1O", 1), ("318.20", 2), ("1O", 2)]


def test_recognition_shows_progress_can_be_stopped_and_gives_the_page(saved):
    path, stop, steps = saved("a.png", saved_as(paper("Text"), "png")), StopSignal(), []
    with DocumentReader() as reader:
        with pytest.raises(Stopped):
            reader.read(path, stop, lambda step: (steps.append(step), stop.set()))
        assert [(step.done, step.total) for step in steps] == [(0, 1)]
        assert Image.open(io.BytesIO(reader.picture(path, 1, 90))).size == (84, 520)
        with pytest.raises(NoText):
            reader.read(saved("icon.png", saved_as(Image.new("L", (32, 32)), "png")))


STAFF = [
    (("Name", 50), ("Role", 200), ("Pay", 400)),
    (("Badge", 50), ("Site", 200), ("Tax", 400)),
    *[
        line
        for name, badge in (("Ida", "417"), ("Jon", "B-9"), ("Kim", "23"), ("Lea", "8"))
        for line in (
            ((name, 50), ("Cook", 200), ("1,900", 400)),
            ((badge, 50), ("Quay", 200), ("310", 400)),
        )
    ],
]
PARCELS = [
    (("Sender", 50), ("Town", 200), ("Fee", 400)),
    (("Code", 70), ("Weight", 160), ("Carrier", 260), ("Days", 340)),
    *[
        (("Ames", 50), ("Rye", 200), ("4.50", 400)),
        (("77", 70), ("2.5", 160), ("Post", 260), ("3", 340)),
    ]
    * 4,
]


def report(canvas, lines, gap):
    top = 700
    for at, line in enumerate(lines):
        top -= 14 + (gap if at % 2 == 0 else 0)
        for text, left in line:
            canvas.drawString(left, top, text)
            if at < 2:
                canvas.drawString(left, top - 12, "-" * 8)
        top -= 12 if at < 2 else 0


@pytest.mark.parametrize(("lines", "gap"), [(STAFF, 10), (PARCELS, 0), (PARCELS, 10)])
def test_each_line_of_a_two_line_record_has_its_own_names(canvas, printed, lines, gap):
    report(canvas, lines, gap)
    found = printed()
    assert not found.notes
    assert found.text.split("\n")[2:] == [
        " | ".join(f"{n}: {text}" for (n, _), (text, _) in zip(lines[at % 2], line, strict=True))
        for at, line in enumerate(lines[2:])
    ]


def test_records_that_lose_their_pattern_get_a_note_and_no_wrong_names(canvas, printed):
    report(canvas, [*PARCELS, *PARCELS[2:5], *PARCELS[2:6]], 0)
    found = printed()
    assert found.notes
    assert "Code: Ames" not in found.text
    assert "Sender: 77" not in found.text
    assert found.text.count("Ames") == 8


def test_a_letter_in_a_symbol_font_is_the_sign_that_it_draws(canvas, printed, monkeypatch):
    canvas.drawString(50, 700, "20 m")
    monkeypatch.setitem(pdf_text._SIGN_FONTS, b"Helvetica", "Symbol")
    assert printed().text == "20 µ"


@pytest.mark.parametrize(("left", "is_ruled"), [("2", False), ("Oak", False), ("2", True)])
def test_a_figure_at_a_cell_s_right_edge_stays_apart_from_the_next_cell(
    canvas, printed, left, is_ruled
):
    canvas.drawRightString(200, 700, "6.50")
    canvas.drawString(204 if is_ruled else 207, 700, left)
    if is_ruled:
        canvas.line(202, 690, 202, 715)
    assert printed().text == f"6.50 | {left}"


def test_a_narrower_table_that_follows_closely_has_its_own_names(canvas, printed):
    rows = [
        {50: "Day", 150: "Text", 250: "Out", 350: "In"},
        {50: "Mon", 150: "Gas", 250: "4.00"},
        {50: "Tue", 150: "Pay", 350: "9.00"},
        {50: "Rooms"},
        {50: "Floor", 200: "Room", 350: "Seats"},
        {50: "First", 200: "Oak", 350: "12"},
        {200: "Elm", 350: "8"},
    ]
    for at, row in enumerate(rows):
        for left, text in row.items():
            canvas.drawString(left, 700 - 16 * at, text)
    assert printed().text.endswith("First | Oak | 12\nRoom: Elm | Seats: 8")


def test_rows_below_a_running_head_have_their_header_in_each_passage(canvas, printed):
    for page in range(2):
        canvas.drawString(50, 760, "Price list")
        for at, row in enumerate(
            [("Part", "Trade", "Retail")][page:] + [("Nut", "4", "6")] * (3 - 2 * page)
        ):
            for left, text in zip((50, 200, 350), row, strict=True):
                canvas.drawString(left, 700 - 16 * at, text)
        canvas.showPage()
    assert [p.text.count("Part | Trade | Retail") for p in printed().passages(200)] == [1, 1]
