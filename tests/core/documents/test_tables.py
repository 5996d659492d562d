import io
import re
import subprocess
import sys
import zipfile
from datetime import date
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from thrice.documents import is_table, limits, parse_table, read_table
from thrice.errors import InputError, UnreadableFile

HEADER = "date,payee,amount\n"
BODY = "2024-01-05,Müller,12.50\n2024-01-17,Total,1234.56\n2024-02-03,Zoë,-800\n"
CLEAN = HEADER + BODY
ROWS = [
    ["2024-01-05", "Müller", 12.5],
    ["2024-01-17", "Total", 1234.56],
    ["2024-02-03", "Zoë", -800],
]
SAME_TABLE = {
    "line ends": CLEAN.replace("\n", "\r\n"),
    "doubled returns": CLEAN.replace("\n", "\r\r\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "spaces": CLEAN.replace(",", " , "),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "empty first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "titles": "Spending, first quarter\nAccount:,4711\n,,\n" + CLEAN,
    "wide preamble": "Name,Ada,Checking\nOpened,2020-01-01,Leeds\n\n" + CLEAN,
    "units": HEADER + ",,(EUR)\n" + BODY,
    "empty rows": CLEAN.replace("\n", "\n\n,,\n"),
    "repeated header": CLEAN.replace("2024-02", HEADER + "2024-02"),
    "total": CLEAN + "Total,,447.06\n",
    "Chinese total": CLEAN + ",合计：,447.06\n",
    "unlabelled total": CLEAN + ",,447.06\n",
    "stale total": CLEAN + "Total,,400\n",
    "total and average": CLEAN + "Total,,447.06\nAverage,,149.02\n",
    "subtotals": CLEAN.replace("2024-02", "January total,,1247.06\n2024-02")
    + "February total,,-800\nGrand total,,447.06\n",
    "footer": CLEAN + "Total,,447.06\n\nExported by the bank,,\nPage 1 of 1\n",
    "fence": f"```csv\n{CLEAN}```\n",
    "money": HEADER + '5 Jan 2024,Müller,$12.50\n"Jan 17, 2024",Total,"$1,234.56"\n'
    "2024年2月3日,Zoë,($800.00)\n",
    "German": "date;payee;amount\n05.01.2024;Müller;12,50 €\n17.01.2024;Total;1.234,56 €\n"
    "03.02.24;Zoë;800,00-\n",
    "French": "date;payee;amount\n05/01/2024;Müller;12,5\n17/01/2024;Total;1\u202f234,56\n"
    "3 févr. 2024;Zoë;−800\n",
    "month first": HEADER + "1/5/2024,Müller,１２.５\n1/17/2024 12:00 AM,Total,1'234.56\n"
    "2/3/24,Zoë,-8e2\n",
    "day numbers": HEADER + "45296,Müller,12.50\n45308,Total,1234.56\n20240203,Zoë,-800\n",
}


def table(text, **options):
    return parse_table(text.encode(), "t.csv", **options)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("variant", SAME_TABLE)
def test_a_messy_file_gives_the_clean_table(variant):
    found = table(SAME_TABLE[variant])
    assert (found.columns, found.rows) == (["date", "payee", "amount"], ROWS)
    assert found.types == ["date", "text", "number"]
    assert found.total(" Amount") == 447.06


def test_what_is_left_out_is_noted_with_its_line():
    found = table("Spending\n" + CLEAN + "Total,,400\nSource: the bank\n")
    assert found.lines == [3, 4, 5]
    notes = " ".join(found.notes)
    for note in ("1 is a title", "6 is a total", "6 is not the sum", "7 is a footer"):
        assert note in notes


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("item,n\na,1\nb,2\nTotal,3\n", 3),
        ("item,n\na,1\nTotal,1\n", 1),
        ("item,n\nShell,40\nTotal Energies,55\nEsso,5\n", 100),
        ("item,n\na,10\nb,20\nc,30\n", 60),
        ("item,n\na,1\nb,2\nAll,3\n", 3),
        ("item,kind,n\na,x,1\nb,y,2\nTotal,2 items,3\n", 3),
        ("id,item,n\n1,a,1\n2,b,2\nTotal,-,3\n", 3),
        ("day,n\n2024-01-01,1\n2024-01-02,2\nTotal,4\n", 3),
        ("item,n\na,1\nb,2\nAverage,1.5\n", 3),
        ("item,n\na,1\nb,2\n\nRows,2\n", 3),
        ("item,n\na,1\nb,2\n\nGenerated on 1 March, 2024\n", 3),
        ("Report for March, 2024\nitem,n\na,1\nb,2\n", 3),
        ("# by a tool, v2\nitem,n\na,1\nb,2\n# the end, really\n", 3),
        ("item,n\na,1\nb,2\nSubtotal,3\nTax,0.6\nTotal,3.6\n", 3.6),
        ("item,n\nAda,4\nMax,5\n", 9),
        ("item,n\nAda,4\nBob,\n", 4),
        ("item,n\nBob,-\nAda,4\n", 4),
        ("day,item,n\n1,Shell,40\n2,Total,40\n", 80),
        ("n\n1,5\n2,25\n", 3.75),
        ("Readings\n\nn\n1\n2\n3\n", 6),
        ('item,n\na,"1,200"\nb,950\n', 2150),
        ("item,n\na,1.200\nb,0.125\n", 1.325),
        ("item;n;price\na;1.200;3,50\nb;950;4,00\n", 2150),
        ('item,n\na,"12,34,567"\nb,n/a\n', 1234567),
        ("item,n\na,0.1\nb,0.2\n", 0.3),
        ("item,n\na,50%\nb,12.5 %\n", 0.625),
        ("item,n\n", 0),
        ('item,n\n"two\nlines" , 1\n"Big" sale,2\n5" pipe,3\n "a ""b""\nc",4\n', 10),
        ("item,n\na,1\n\nb,n/a\nc,2\nd,3\n", 6),
    ],
)
def test_totals(text, total):
    assert table(text).total("n") == total


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("item;n\na;1.234\nb;2.500\n", r"'1.234' on line 2, which could be 1.234 or 1234"),
        ("item,n\na,1.200\nb,950\n", "could be"),
        ("item;n\na;1,5\nb;2.5\nc;1,234\n", "'1,234' on line 4"),
        ("item,n\na,1\nb,about 2\nc,3\n", "'about 2' on line 3, which is not a number"),
        ("item,n\na,$1\nb,€2\n", r"mixes \$ and €"),
        ("item,n\na,5%\nb,7\n", "mixes % and plain numbers"),
        ("item,n\na,1\nb,2\nTotal,7\n", "Line 4, 'Total', may be a total or a row of data"),
        ("item,n\na,1\nb,2\nTotal costs,7\n", "may be a total"),
        ("item,n\na,10.25\nb,21.13\nKokku,31.38\n", "may be a total"),
        ("item,n\na,007\nb,012\n", "holds text, such as '007' on line 2"),
        ("item,n\na,1,234.50\nb,2\n", "3 cells on line 2, but 2 in its header"),
        ('item,n\na,1\n"b,2\nc,3\n', "quotation mark on line 3"),
        ('item,n\n"a,1\nb,2\n"c",3\n', "quotation mark on line 2"),
        ('item;n\nz;1\n"a;1\n"b";2\nc;3\n', "quotation mark on line 3"),
        (" \n,,\n", "is empty"),
    ],
)
def test_no_total_is_given_where_it_could_be_wrong(text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        table(text).total("n")


def test_ambiguous_cells_stay_as_written_until_the_caller_decides():
    text = "day;n\n01/02/2024;1.234\n03/04/2024;2.500\n"
    unsure = table(text)
    assert unsure.rows[0] == ["01/02/2024", "1.234"]
    assert "day or the month" in unsure.doubts["day"]
    assert unsure.doubts["n"] in unsure.notes
    assert table(text, decimal=",", day_first=True).rows[0] == ["2024-02-01", 1234]
    assert table(text, decimal=".", day_first=False).rows[0] == ["2024-01-02", 1.234]


@pytest.mark.parametrize("name", ["Spent to date", "year_to_date", "Year-to-Date", "YearToDate"])
def test_an_amount_to_date_is_not_a_day_number(name):
    assert table(f"item,{name}\na,25000\nb,45296\n").total(name) == 70296


def test_identifiers_stay_text():
    found = table(
        'zip,card,phone,version\n01234,1234567890123456,+491511234567,1.2.10\n="00501",1,2,3.1.4\n'
    )
    assert found.types == ["text"] * 4
    assert [row[0] for row in found.rows] == ["01234", "00501"]


@pytest.mark.parametrize(
    ("text", "columns", "rows"),
    [
        ("a,1\nb,2\n", ["column 1", "column 2"], 2),
        ("land,2023,2024\nPeru,1,2\n", ["land", "2023", "2024"], 1),
        (",x,x\n0,1,2\n1,3,4\n", ["column 1", "x", "x (3)"], 2),
        ("name,city\nAda,Leeds\nBob,\n", ["name", "city"], 2),
        ("name\nAda\nBob\n", ["name"], 2),
        ("a\tb\tc\n", ["a", "b", "c"], 0),
        ("name,n,note\nAda,1,\nBob,2,\n\nCy,x,y\nDi,3,\n", ["name", "n", "note"], 4),
    ],
)
def test_headers(text, columns, rows):
    found = table(text)
    assert (found.columns, len(found.rows)) == (columns, rows)


@given(
    st.lists(st.integers(-(10**10), 10**10), min_size=1, max_size=12),
    st.sampled_from([",.", ".,", " ,", "'.", "\xa0,"]),
    st.sampled_from(["{}", "€{}", "{} EUR"]),
    st.booleans(),
)
def test_any_spelling_of_amounts_gives_the_exact_total(cents, marks, money, with_total):
    def spelled(amount):
        return money.format(f"{Decimal(amount) / 100:,.2f}".translate(str.maketrans(",.", marks)))

    lines = [f"row {number};{spelled(amount)}" for number, amount in enumerate(cents)]
    lines += [f"Total;{spelled(sum(cents))}"] * with_total
    assert table("\n".join(["item;n", *lines])).total("n") == sum(cents) / 100


@given(st.text(st.sampled_from('ab1.,;"\n\t -%(0'), max_size=60))
def test_any_text_gives_a_table_or_a_message(text):
    try:
        found = table(text)
    except UnreadableFile as error:
        assert error.remedy
    else:
        assert all(len(row) == len(found.columns) for row in found.rows)


def test_a_workbook_with_a_cover_sheet_a_title_and_a_formula_total(tmp_path):
    rows = [[date.fromisoformat(day), *rest] for day, *rest in ROWS]
    books = [["Spending"], [], ["date", "payee", "amount"], *rows, ["Total", None, "=SUM(C4:C6)"]]
    path = tmp_path / "账 本.XLSX"
    path.write_bytes(
        workbook(About=[["Read me"]], Books=books, Other=[["k", "n"], ["a", 0.1 + 0.2]])
    )
    found = read_table(path)
    assert is_table(path)
    assert (found.sheet, found.sheets, found.rows) == ("Books", ["About", "Books", "Other"], ROWS)
    assert read_table(path, "other").total("n") == 0.3
    with pytest.raises(InputError, match="About, Books, Other"):
        read_table(path, "Missing")


def test_a_formula_with_no_stored_result_is_not_taken_for_an_empty_cell():
    data = workbook(Sheet=[["item", "n"], ["a", 1], ["b", "=B2*2"], ["c", 5]])
    with pytest.raises(UnreadableFile, match=r"line 3.*formula"):
        parse_table(data, "t.xlsx").total("n")


def rewritten(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        members = {name: source.read(name) for name in source.namelist()}
    assert any(re.search(old, content) for content in members.values())
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as target:
        for name, content in members.items():
            target.writestr(name, re.sub(old, new, content))
    return saved.getvalue()


def test_the_zero_that_a_library_stores_for_every_formula_is_not_a_result():
    data = workbook(Sheet=[["item", "n"], ["a", 0], ["b", "=B4*2"], ["c", 5]])
    as_xlsxwriter_saves_it = rewritten(data, rb"</f><v ?(/>|></v>)", b"</f><v>0</v>")
    with pytest.raises(UnreadableFile, match=r"line 3.*formula"):
        parse_table(as_xlsxwriter_saves_it, "t.xlsx").total("n")
    calculated = rewritten(as_xlsxwriter_saves_it, rb'fullCalcOnLoad="1"', b"")
    assert parse_table(calculated, "t.xlsx").total("n") == 5


def test_too_many_cells_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_CELLS", 10)
    with pytest.raises(UnreadableFile, match="over 10 cells"):
        table(CLEAN)


def test_a_csv_needs_no_heavy_library():
    code = (
        "import sys; from thrice.documents import parse_table; parse_table(b'a,b\\n1,2', 't.csv');"
        "sys.exit(bool({'pandas', 'numpy', 'openpyxl', 'lxml'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
