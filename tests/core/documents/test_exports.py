"""Tables as banks, reports and spreadsheets lay them out. A bar in a sample ends a line."""

import io
from datetime import date, timedelta

import openpyxl
import pytest

from thrice.documents import parse_table
from thrice.documents.tables import sums
from thrice.errors import UnreadableFile


def table(text, **options):
    return parse_table(text.replace("|", "\n").encode(), "t.csv", **options)


def sheet(*rows, merged=(), formats=None, hidden=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for cell, number_format in (formats or {}).items():
        book.active[cell].number_format = number_format
    for line in hidden:
        book.active.row_dimensions[line].hidden = True
    book.save(saved := io.BytesIO())
    return parse_table(saved.getvalue(), "t.xlsx")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("Rs.150|Rs. 20", [150, 20]),
        ("12,50-|3,00+", [-12.5, 3]),
        ("$ 1.50|$ -", [1.5, 0]),
        ("1.5万|2亿元|30", [15_000, 200_000_000, 30]),
        ("1,200円|300円", [1200, 300]),
        ("\u200e-١٢|٣٫٥", [-12, 3.5]),
        ("12.50 DR|100.00 CR", [-12.5, 100]),
        ("12.50|4.00CR", [12.5, -4]),
        ("12.50|4.00 Dr", [12.5, -4]),
        ("12E3|14E2", ["12E3", "14E2"]),
        ("12²|65+", ["12²", "65+"]),
    ],
)
def test_spellings_of_amounts(cells, values):
    found = table("item;n|a;" + cells.replace("|", "|a;"))
    assert [row[1] for row in found.rows] == values


@pytest.mark.parametrize(
    "text",
    [
        "item,n|Total,42|a,10|b,25|c,7",
        "item,n|全国,42|a,10|b,25|c,7",
        "item,n|Grand total,42|North total,35|a,10|b,25|South total,7|c,7",
        "item,n|a,10|b,25|c,7|Razem,42",
        "item,n|a,10|b,25|c,7|Net,42",
        "item,n|a,10|Net,25|Total Wine,3|c,4",
        "item,n|a,10|b,25|c,7|Total,42|Average,14|Max,25|Count,3",
        "item,n|a,10|b,25|c,7|Record count,3",
        "item,n|a,10|b,25|North 汇总,35|c,7|South 汇总,7|总计,42",
        "item,n|a,10|b,25|,35|c,7|,7|,42",
        "area,item,n|S,c,7|S,Total,7|N,a,10|N,b,25|N,Total,35",
        "year,sex,n|2023,Total,35|2023,m,10|2023,f,25|2024,Total,7|2024,m,3|2024,f,4",
        "day,item,n|2024-01-05,a,10|2024-01-05,b,25|2024-01-05,Daily total,35|2024-01-06,c,7",
        "day,item,n|2024-01-01,Opening balance,100|2024-01-05,a,42|2024-01-31,Closing balance,142",
        "day,item,n|2024-01-01,期初余额,100|2024-01-05,a,42|2024-01-31,期末余额,142",
        "item,n,balance|Opening balance,,100|a,35,135|b,7,142",
        "item,n|a,10|b,25|Carried forward,35|item,n|Brought forward,35|c,7|Total,42",
        "Report|item,n|----,---|a,35|Page 1 of 2|\fReport|item,n|c,7",
        "From:;01.01.2024;|To:;31.01.2024;|Owner:;Ada;|Balance:;9,00;||day;item;n;|5;a;35;|6;c;7;",
        "item,unit,n|1,2,3|a,kg,35|c,kg,7",
    ],
)
def test_only_the_entries_are_added_up(text):
    assert table(text).total("n") == 42


@pytest.mark.parametrize("label", ["Net", "All", "World", "test result", "Total Wine", ""])
def test_ids_that_add_up_by_chance_make_no_total(label):
    found = table(f"kind,name,id|a,Ada,1|b,Bob,2|c,{label},3|d,Cy,4")
    assert (len(found.rows), found.notes) == (4, [])


def test_a_payment_app_s_bill_has_only_its_payments():
    found = table(
        "账号:[a]|------明细------|单号 ,时间 ,对方 ,金额 ,收/支 ,|"
        "1\t,2024-01-05 10:00:00 ,店 ,12.50 ,支出 ,|"
        "2\t,2024-01-15 10:00:00 ,店 ,30.00 ,支出 ,|------|共2笔记录|已支出:2笔,42.50元|用户:张三"
    )
    assert (len(found.rows), found.types[1], found.total("金额")) == (2, "date", 42.5)


@pytest.mark.parametrize(
    ("text", "total"),
    [(",a,10|,b,25|,c,7", 42), ("a,,,10|b,x,y,25|c,x,y,7", 42), ("10,50|25,25|7,00", 42.75)],
)
def test_a_file_with_no_header_keeps_its_first_row(text, total):
    found = table(text)
    assert found.total(found.columns[-1]) == total


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("item,n|Opening balance,100|a,5|b,7", "Line 2, 'Opening balance', is a balance"),
        ("item,n|Total,50|a,10|b,25", "Line 2, 'Total', may be a total"),
        ("area,item,n|N,a,10|N,b,25|N,Subtotal,40", "'N', may be a total"),
        ("item,n|a,5|b,7|,12|c,3|d,4", "Line 4, '12', may be a total"),
        ("item,n|a,60|b,40|Total,100|Paid,30|Due,70", "Line 5, 'Paid', stands below the table"),
        ("day,item,n|2024-01-05,a,10|2024-01-06,b,25||,Food,30|,Drink,5", "below the table"),
        ("item,n|a,10|b,25||item,2024|a,30|b,41", "Line 5 may be a header"),
        ("item,n,Dr/Cr|a,500,DR|b,900,CR", "column 'Dr/Cr' tells money in from money out"),
        ("item,n|a,1 CR|b,2 DR|c,3", "mixes CR and DR and plain numbers"),
        ("item,n|a,$5 USD|b,$6 CAD", r"mixes \$ and CAD"),
        ("item\tn|a\t1.200 €|b\t3.400 €", "could be 1.200 or 1200"),
        ("item,n,kind|a,10,|b,1,200,|c,7,x", "4 cells on line 3"),
        ("item,n,note|a,10|b,1,200|c,7", "Line 3 may have a number that a comma splits"),
        ("item,n|a,12.5|b,NULL|c,-|d,#N/A|e,NaN", "such as '#N/A' on line 5"),
    ],
)
def test_a_total_that_could_mislead_is_refused_with_the_cause(text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        table(text).total("n")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("n,currency|5,USD|9,JPY", "several currencies"),
        ("item,n,n|a,1,2", "More than one column is named"),
        ("born,n|15/01/65,1", "read as the date 2065-01-15"),
        ("day,n|24/01/05,1|24/01/15,2", "the day or the year could come first"),
        ("item,2023|a,10|b,25", "Line 1 may be a header"),
    ],
)
def test_what_a_reader_could_miss_is_noted(text, note):
    assert note in " ".join(table(text).notes)


def test_the_caller_may_say_that_the_day_comes_before_the_year():
    assert table("day|24/01/05|24/01/15", day_first=True).rows == [["2005-01-24"], ["2015-01-24"]]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("item,Q1,,Q2,|,kg,n,kg,n|a,1,2,3,4|b,5,6,7,8", ["item", "Q1 kg", "Q1 n", "Q2 kg", "Q2 n"]),
        ("item,n,n|,2023,2024|a,1,2|b,3,4", ["item", "n 2023", "n 2024"]),
    ],
)
def test_a_header_of_two_rows_names_each_column_in_full(text, columns):
    found = table(text)
    assert (found.columns, len(found.rows)) == (columns, 2)


def test_a_merged_name_holds_for_its_rows_and_a_merged_amount_counts_once():
    rows = ["area", "item", "n"], ["N", "a", 10], [None, "b", None], ["S", "c", 7]
    found = sheet(*rows, merged=["A2:A3", "C2:C3"])
    assert found.rows == [["N", "a", 10], ["N", "b", None], ["S", "c", 7]]


def test_hidden_rows_count_and_are_noted():
    found = sheet(["item", "n"], ["a", 1], ["b", 4], hidden=[3])
    assert found.total("n") == 5
    assert "hidden or filtered out" in found.notes[0]


def test_currencies_that_only_the_format_shows_are_not_mixed():
    rows = ["item", "n"], ["a", 1], ["b", 4]
    same = sheet(*rows, formats={"B2": '"$"0.00', "B3": "[$$-409]0.00"})
    assert (same.total("n"), same.notes) == (5, [])
    mixed = sheet(*rows, formats={"B2": '"$"0.00', "B3": "0.00 [$€-407]"})
    assert "mixes $ and €" in mixed.doubts["n"]


def test_text_that_a_spreadsheet_did_not_convert_is_doubted():
    found = sheet(["day", "n"], [date(2024, 5, 1), 25.5], ["15/01/2024", "1.200"])
    assert "swapped day and month" in found.doubts["day"]
    assert "could be 1.200 or 1200" in found.doubts["n"]


def test_a_duration_is_shown_in_hours():
    assert sheet(["item", "took"], ["a", timedelta(hours=30)]).rows == [["a", "30:00:00"]]


def test_many_payees_called_total_cost_no_more_each(monkeypatch):
    parsed, parse = [], sums.parse_quantity
    monkeypatch.setattr(sums, "parse_quantity", lambda cell: parsed.append(cell) or parse(cell))
    assert table("item,n" + "|Total Wine,7|Shop,12|Bar,3" * 300).total("n") == 6600
    assert len(parsed) < 10 * 900
