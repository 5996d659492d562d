"""Workbooks, databases, tables copied from the web, and files too large to hold."""

import io
import sqlite3
from contextlib import closing

import openpyxl
import pytest
from openpyxl.comments import Comment

from tests.core.documents.test_tables import SAME_TABLE, rewritten, workbook
from tests.sample_files import zipped
from thrice.documents import limits, parse_table, parse_tables, read_tables
from thrice.documents.tables import large
from thrice.documents.values.formats import shown
from thrice.errors import UnreadableFile


def table(text):
    return parse_table(text.replace("|", "\n").encode(), "t.csv")


@pytest.mark.parametrize(
    ("number", "number_format", "text"),
    [
        ("0.07", "0.0%", "7.0%"),
        ("0.0725", "0%", "7.25%"),
        ("-5", '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "-$5.00"),
        ("9.5", "#,##0.00\\ [$€-407]", "9.50 €"),
        ("3", "_-[$CHF]\\ * #,##0_-;\\-0", "CHF 3"),
        ("12", '0 "kg"', "12 kg"),
        ("12000", '0,"k"', "12000"),
        ("5551234", "000-0000", "5551234"),
    ],
)
def test_a_number_has_the_unit_that_its_format_shows(number, number_format, text):
    assert shown(number, number_format) == text


def test_a_sheet_s_text_has_units_comments_and_line_breaks(read):
    book = openpyxl.Workbook()
    for row in (["Where_x000D_\nto", "Tax"], ["Ely_x000D_\nKent", 0.2], ["Rye", "#DIV/0!"]):
        book.active.append(row)
    book.active["B2"].number_format = "0%"
    book.active["B2"].comment = Comment("From May", "Bo")
    book.save(data := io.BytesIO())
    assert read("a.xlsx", data.getvalue()).text.split("\n")[1:] == [
        "Where to: Ely Kent | Tax: 20% [Comment: From May]",
        "Where to: Rye | Tax: #DIV/0!",
    ]


def test_strict_open_xml_is_read():
    usual = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006"
    data = rewritten(workbook(A=[["k", "n"], ["a", 4]]), usual, rb"purl.oclc.org/ooxml/\1")
    assert parse_table(data, "a.xlsx").rows == [["a", 4]]


def test_an_ods_file_gives_typed_rows_and_shows_its_units(read):
    content = """<d xmlns="o" xmlns:t="t"><body><spreadsheet><table t:name="Fees"><table-row>
    <table-cell><p>day</p></table-cell><table-cell><p>fee</p></table-cell></table-row>
    <table-row t:number-rows-repeated="2">
    <table-cell t:value-type="date" t:date-value="2026-03-04"><p>4/3/26</p></table-cell>
    <table-cell t:value-type="currency" t:value="1200.5"><p>1.200,50 €</p></table-cell>
    <table-cell t:number-columns-repeated="16000"/></table-row>
    <table-row t:number-rows-repeated="1000000"><table-cell/></table-row>
    </table></spreadsheet></body></d>"""
    data = zipped({"content.xml": content})
    assert parse_table(data, "a.ods").rows == [["2026-03-04", 1200.5]] * 2
    assert read("a.ods", data).text.endswith("fee: 1200.50 €")


def test_an_xls_file_is_read_even_if_it_is_really_a_page_or_text():
    def record(kind, body):
        return kind.to_bytes(2, "little") + len(body).to_bytes(2, "little") + body

    def cell(kind, row, column, value):
        return record(kind, bytes([row, 0, column, 0, 0, 0, 0]) + value)

    cells = [cell(4, 0, 0, b"\1k"), cell(4, 0, 1, b"\1n"), cell(4, 1, 0, b"\1a")]
    excel_2 = b"".join([record(9, b"\2\0\x10\0"), *cells, cell(2, 1, 1, b"\4\0"), record(10, b"")])
    page = b"<html><table><tr><th>k<th>n<tr><td>a<td>4</table>"
    for data in (excel_2, page, b"k\tn\na\t4\n"):
        assert parse_table(data, "a.xls").rows == [["a", 4]]


def test_a_database_in_use_gives_every_row_and_is_left_alone(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "a.db")) as connection:
        connection.executescript(
            """PRAGMA journal_mode = WAL; CREATE TABLE "a ""b" (k, "2024"); CREATE TABLE c (d);
            INSERT INTO "a ""b" VALUES ('x', 1), ('y', 2), ('Total', 3), (x'00', NULL);"""
        )
        before = {file: file.read_bytes() for file in tmp_path.iterdir()}
        first, second = read_tables(path)
        assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
    assert (first.sheet, first.columns, second.rows) == ('a "b', ["k", "2024"], [])
    assert first.rows == [["x", 1], ["y", 2], ["Total", 3], ["[1 bytes]", None]]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("1204[3]|77 [a][note 2]|5*|6†|2500¹", [1204, 77, 5, 6, 2500]),
        ("12 km|3.5km|—|?", [12, 3.5, None, None]),
        ("1 vote|20 votes", [1, 20]),
        ("$1.5 million|$900", [1_500_000, 900]),
        ("30 m (98 ft)|4 m (13 ft)", [30, 4]),
        ("3 May 2020[1]|4 May 2020", ["2020-05-03", "2020-05-04"]),
        ("1st|2nd", ["1st", "2nd"]),
        ("1980s|1990s", ["1980s", "1990s"]),
        ("4B|5B", ["4B", "5B"]),
        ("10³|****1234", ["10³", "****1234"]),
        ("5 kg|300 g", ["5 kg", "300 g"]),
    ],
)
def test_figures_as_web_pages_print_them(cells, values):
    found = table("item;n|a;" + cells.replace("|", "|a;"))
    assert [row[1] for row in found.rows] == values


@pytest.mark.parametrize(
    ("text", "columns", "rows"),
    [
        (
            '"Area|(km²)",Name,Name,|1,a,b,c|2,d,e,f',
            ["Area (km²)", "Name", "Name (3)", "column 4"],
            2,
        ),
        ("Team,,Coach,|a,b,c,d|e,f,g,h", ["Team", "column 2", "Coach", "column 4"], 2),
        (",Team,,Coach|a,b,c,d|e,f,g,h", ["column 1", "Team", "column 3", "Coach"], 2),
        ("Name,1,2,Result|a,x,o,won|b,o,o,lost", ["Name", "1", "2", "Result"], 2),
        ("Name,1,2,Sum|a,4,5,9|b,6,1,7", ["Name", "1", "2", "Sum"], 2),
        ('Song,n|"\\"Hi, you\\"",1|"\\"Bye\\"",2', ["Song", "n"], 2),
        ("Leg,Length|a,12 km|b,30 km[1]|Total,42 km", ["Leg", "Length"], 2),
    ],
)
def test_odd_headers_cost_no_row(text, columns, rows):
    found = table(text)
    assert (found.columns, len(found.rows)) == (columns, rows)


@pytest.fixture
def streamed(monkeypatch):
    monkeypatch.setattr(limits, "LARGE_TABLE_BYTES", 0)
    monkeypatch.setattr(large, "_HEAD_ROWS", 30)
    monkeypatch.setattr(large, "_BATCH_ROWS", 40)


@pytest.mark.parametrize("variant", sorted(SAME_TABLE.keys() - {"fence", "unlabelled total"}))
def test_a_large_file_is_read_as_a_small_one(variant, request):
    data = SAME_TABLE[variant].encode()
    small = parse_table(data, "t.csv")
    request.getfixturevalue("streamed")
    (found,) = parse_tables(data, "t.csv")
    assert (found.columns, found.types) == (small.columns, small.types)
    assert list(found.rows)[:3] == found.rows[:3] == small.rows
    assert len(found.rows) == 3 or found.cautions


@pytest.mark.parametrize(
    ("late", "first", "doubted"),
    [
        ("25/02/2024;a;1.100,50;EUR", ["2024-02-01", "a", 1200, "EUR"], set()),
        ("02/25/2024;a;0.5;EUR", ["2024-01-02", "a", 1.2, "EUR"], set()),
        ("25/02/2024;a;about 3;EUR", ["2024-02-01", "a", "1.200", "EUR"], {"n"}),
        ("25/02/2024;Zoë;1,5;USD", ["2024-02-01", "a", 1200, "EUR"], {"n"}),
    ],
)
def test_one_late_row_of_a_large_file_settles_or_doubts_its_column(streamed, late, first, doubted):
    rows = "01/02/2024;a;1.200;EUR|" * 100
    found = table(f"day;who;n;currency|{rows}{late}|{rows}Total;;9;|Printed today")
    assert (found.rows[0], len(found.rows), set(found.doubts)) == (first, 201, doubted)
    assert [row.line for row in found.set_aside] == [203, 204]


@pytest.mark.parametrize("late", ["a,1,200", '"a,1'])
def test_a_broken_row_of_a_large_file_is_named(streamed, late):
    with pytest.raises(UnreadableFile, match="line 102"):
        table("k,n|" + "a,1|" * 100 + late + "|a,1" * 100)


def test_an_ods_figure_that_is_shown_in_millions_does_not_take_their_unit(read):
    content = """<d xmlns="o" xmlns:t="t"><body><spreadsheet><table t:name="A"><table-row>
    <table-cell><p>sales</p></table-cell></table-row><table-row>
    <table-cell t:value-type="float" t:value="4500000"><p>4.5M</p></table-cell>
    </table-row></table></spreadsheet></body></d>"""
    assert read("a.ods", zipped({"content.xml": content})).text.endswith("4500000")
