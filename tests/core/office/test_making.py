import io
from datetime import date, datetime

import docx
import pandas
import pypdfium2
import pytest
from PIL import Image

from tests.office_files import cells, everything, opened, order_workbook, results
from thrice.errors import InputError
from thrice.helpers import markdown_table, save_chart, save_table, write_document
from thrice.rendering import font_search, pdf_writer, render_chart, render_document, render_table
from thrice.rendering.data import as_data
from thrice.rendering.plots import plan_plot

ROWS = [{"Town": "Ely", "Sold": 1200.5}, {"Town": "Rye", "Sold": 3}]
REPORT = """
    # Sales <b>& more

    Sold **well** in [Ely](https://example.org/?a=1&b=2).
    销售额增长了。

    1. First
       - Inner
    2. Second

    Then:

    1. Again

    | Town | Sold |
    |---|---|
    | Ely | 1,200.50 |
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    (tmp_path / "folder").mkdir()
    monkeypatch.chdir(tmp_path / "folder")


def text_of_pdf(data):
    return "\n".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(data))


@pytest.mark.parametrize(
    "source",
    [
        ROWS,
        [["Town", "Sold"], ["Ely", "1200.5"], ["Rye", "3"]],
        (["Town", "Sold"], [("Ely", 1200.5), ("Rye", 3)]),
        {"Town": ["Ely", "Rye"], "Sold": [1200.5, 3]},
        pandas.DataFrame(ROWS),
        pandas.DataFrame(ROWS).groupby("Town")["Sold"].sum(),
    ],
)
def test_rows_are_taken_in_any_shape(source):
    assert render_table(source, "csv") == b"Town,Sold\nEly,1200.5\nRye,3\n"


def test_a_workbook_has_formats_live_formulas_and_a_chart():
    rows = [
        ["Day", "Qty", "Price"],
        ["2025-01-31", 2, 1.5],
        [date(2025, 2, 1).isoformat(), 1000, 2],
    ]
    data = render_table(rows, formulas={"Cost": "Qty * Price"}, total=["Cost"], chart="bar")
    assert cells(data)[2:] == [
        [datetime(2025, 2, 1), 1000, 2, "=B3*C3"],
        ["Total", None, None, "=SUM(D2:D3)"],
    ]
    assert results(data)[-1][3] == 2003
    sheet = opened(data).active
    assert sheet["A1"].font.b and sheet.freeze_panes == "A2" and len(sheet._charts) == 1
    assert [cell.number_format for cell in sheet[2]][:3] == ["yyyy-mm-dd", "#,##0", "#,##0.00"]


def test_text_stays_text():
    texts = ["=1+1", "@SUM(A1)", "#N/A", "007", "-x|y", 12345678901234567890]
    rows = [{"=A": text} for text in texts]
    assert {cell.data_type for cell in opened(render_table(rows)).active["A"]} == {"s"}
    assert render_table(rows, "csv").decode().split()[:3] == ["'=A", "'=1+1", "'@SUM(A1)"]
    table = docx.Document(io.BytesIO(render_table([{"A": "a|*b* [c](d) \\"}], "docx"))).tables[0]
    assert table.cell(1, 0).text == "a|*b* [c](d) \\"


def test_a_table_saved_into_a_workbook_leaves_its_other_sheets(tmp_path):
    (path := tmp_path / "a.xlsx").write_bytes(order_workbook())
    for _ in range(2):
        save_table(path, ROWS, sheet="Towns", chart=True)  # the other way round
    assert opened(data := path.read_bytes()).sheetnames == ["Order", "Summary", "Towns"]
    assert "Ask Mira" in everything(data) and cells(data, "Towns")[1] == ["Ely", 1200.5]


def test_years_are_not_added_up():
    text = markdown_table({"Year": [2024, 2025], "Sold": [1000, 2000]}, total=True)
    assert text.strip().splitlines()[-2:] == ["| 2025 | 2,000 |", "| **Total** | **3,000** |"]


def test_a_word_file_has_real_headings_lists_tables_and_pictures():
    save_chart(ROWS, "out/c.png")
    write_document("out/r.docx", REPORT + "\n    ![Sales](c.png)")
    document = docx.Document("out/r.docx")
    assert [(p.style.name, p.text) for p in document.paragraphs][:4] == [
        ("Heading 1", "Sales <b>& more"),
        ("Normal", "Sold well in Ely.\n销售额增长了。"),
        ("List Number", "First"),
        ("List Bullet 2", "Inner"),
    ]
    lists = [p._p.pPr.numPr.numId.val for p in document.paragraphs if "Number" in p.style.name]
    assert lists[0] == lists[1] != lists[2]
    assert document.tables[0].cell(1, 1).text == "1,200.50" and len(document.inline_shapes) == 1


@pytest.mark.parametrize("has_fonts", [True, False])
def test_a_pdf_holds_the_words_with_or_without_a_chinese_font(has_fonts, monkeypatch):
    pdf_writer._font_for.cache_clear()
    if not has_fonts:
        monkeypatch.setattr(font_search, "system_fonts", tuple)
    text = text_of_pdf(render_document(REPORT, "pdf"))
    assert all(words in text for words in ("Sales <b>& more", "销售额增长了", "Inner", "1,200.50"))


def test_a_long_table_repeats_its_header_on_each_page():
    data = render_table([{"Heading": f"row {n}"} for n in range(120)], "pdf")
    assert text_of_pdf(data).count("Heading") == len(pypdfium2.PdfDocument(data)) > 1


def test_pictures_come_only_from_the_folder(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "outside.png")
    with pytest.raises(InputError):
        write_document("a.docx", "![](../outside.png)")
    data = render_document(f"![a cat]({(tmp_path / 'outside.png').as_posix()})")
    assert not docx.Document(io.BytesIO(data)).inline_shapes


@pytest.mark.parametrize("kind", ["bar chart", "barh", "stacked", "line", "pie", "scatter", "hist"])
def test_each_kind_of_chart_is_drawn_with_its_title(kind):
    assert b"$5 to $6" in render_chart(ROWS, "svg", kind=kind, title="$5 to $6")


def test_a_chart_is_planned_from_the_table():
    rows = [["Month", "Town", "Sold"]]
    rows += [[f"2025-0{m}", town, m * n] for m in (1, 2, 3) for n, town in ((1, "Ely"), (2, "Rye"))]
    plot = plan_plot(as_data(rows), None, "", None, None)
    assert (plot.kind, plot.x_label, plot.y_label) == ("line", "Month", "Sold")
    assert plot.series == {"Ely": [1, 2, 3], "Rye": [2, 4, 6]}
    assert plan_plot(as_data(rows), "pie", "", "town", None).series == {"Sold": [6, 12]}


def test_what_cannot_be_made_is_refused(monkeypatch):
    monkeypatch.setattr(font_search, "system_fonts", tuple)
    for mistake in (
        lambda: render_chart([{"Town": "Ely"}]),
        lambda: render_chart({"北京": 1}),
        lambda: render_chart({"Ely": -1}, kind="pie"),
        lambda: render_table([]),
        lambda: write_document("a.odt", "Hello"),
    ):
        with pytest.raises(InputError):
            mistake()
