import io
from datetime import datetime

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.office_files import (
    cells,
    everything,
    notice_document,
    opened,
    order_workbook,
    results,
    workbook_of,
)
from thrice.comparison import losses
from thrice.errors import InputError
from thrice.helpers import edit_table, replace_text

FARES = (
    "Fares in May\r\nRoute;Fare;Since;Tax\r\n"
    'Köln;1.200,50 €;17.03.2025;19%\r\n"Bonn";4,00 €;02.04.2025;7%\r\nUlm;9,10 €;03.04.2025;7%\r\n'
    "Total;1.213,60 €;;\r\n"
)


@pytest.fixture
def file(tmp_path):
    def make(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return make


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_one_cell_of_a_csv_changes_and_no_other_byte(file, encoding):
    with edit_table(path := file("a.csv", FARES.encode(encoding))) as table:
        table.rows[2]["route"] = "Trier"
    assert path.read_bytes() == FARES.replace("Ulm", "Trier").encode(encoding)


def test_new_values_are_spelled_as_their_column_and_the_total_follows(file):
    with edit_table(path := file("a.csv", FARES)) as table:
        table.rows[1]["Fare"] *= 1.1
        table.append({"Route": "A; B", "Fare": 2000, "Since": "2025-12-01", "Tax": 0.19})
    assert path.read_text(encoding="utf-8").splitlines()[3:] == [
        '"Bonn";4,40 €;02.04.2025;7%',
        "Ulm;9,10 €;03.04.2025;7%",
        '"A; B";2.000,00 €;01.12.2025;19%',
        "Total;3.214,00 €;;",
    ]


def test_columns_of_a_csv_change_below_its_title(file):
    with edit_table(path := file("a.csv", FARES)) as table:
        table.remove_column("Route", "Since")
        table.rename_column("tax", "VAT")
        table.add_column("Double", formula="Fare * 2")
        table.sort("Fare")
    assert path.read_text(encoding="utf-8").splitlines()[:5] == [
        "Fares in May",
        "Fare;VAT;Double",
        "4,00 €;7%;8",
        "9,10 €;7%;18,2",
        "1.200,50 €;19%;2401",
    ]


def test_rows_that_only_move_keep_their_spelling(file):
    text = 'Name,Build,Note\nAl,1.10,"two\nlines"\nBea,1.1,\nCy,2.20,x'
    with edit_table(path := file("a.csv", text)) as table:
        table.rows = [dict(row) for row in reversed(table.rows)]
        table.insert(1, ["=cmd()"])
    assert (
        path.read_text() == 'Name,Build,Note\nCy,2.20,x\n\'=cmd(),,\nBea,1.1,\nAl,1.10,"two\nlines"'
    )


def test_a_table_with_only_a_header_takes_rows(file):
    with edit_table(path := file("a.csv", "Name;Age\n")) as table:
        table.append(name="Al", age=3)
    assert path.read_text() == "Name;Age\nAl;3\n"


def test_the_table_beside_it_is_left_alone(file):
    text = "Income,Amount,,Expense,Sum\nPay,900,,Rent,500\nGift,20,,Fuel,90\nSale,5,,Food,70\n"
    text += ",,,Gas,8\n"
    with edit_table(path := file("a.csv", text)) as table:
        table.remove({"Income": "Pay"})
    assert path.read_text().splitlines()[1:] == [
        "Gift,20,,Rent,500",
        "Sale,5,,Fuel,90",
        ",,,Food,70",
        ",,,Gas,8",
    ]


def test_a_wrong_column_is_refused_with_the_right_ones(file):
    table = edit_table(file("a.csv", FARES))
    for mistake in (lambda: table.rows[0]["Price"], lambda: table.append({"Price": 1})):
        with pytest.raises(InputError, match="Route, Fare, Since, Tax"):
            mistake()
    with pytest.raises(InputError, match="Route, Fare, Since, Tax"):
        table.add_column("New", formula="Price * 2")


def test_a_new_row_of_a_workbook_gets_looks_and_formulas_and_is_counted(file):
    with edit_table(path := file("a.xlsx", order_workbook())) as table:
        table.append({"Item": "=Glue", "Qty": "2", "Price": 4})
        table.insert(0, {"Item": "Saw", "Qty": 1, "Price": 25})
    after = path.read_bytes()
    assert [row[3] for row in results(after)[1:]] == [25, 20, 12, 35, 8, 100]
    sheet = opened(after).active
    assert (sheet["A6"].data_type, sheet["C6"].number_format, sheet["A2"].font.b) == (
        "s",
        "0.00",
        False,
    )
    assert results(after, "Summary") == [["Wire", 35], ["Pay soon", 100]]
    assert losses("a.xlsx", order_workbook(), after) == []


def test_sorting_and_a_formula_column_in_a_workbook(file):
    with edit_table(path := file("a.xlsx", order_workbook())) as table:
        table.add_column("Gross", formula="ROUND(cost * 1.2, 1)")
        table.sort("Gross", reverse=True)
    after = path.read_bytes()
    assert cells(after)[1] == ["Wire", 7, 5, "=B2*C2", "=ROUND(D2*1.2,1)"]
    assert [row[4] for row in results(after)] == ["Gross", 42, 24, 14.4, None]
    sheet = opened(after).active
    assert sheet["E1"].font.b and sheet["A4"].comment.text == "Steel" and sheet["A2"].hyperlink
    assert losses("a.xlsx", order_workbook(), after) == []


def test_a_running_balance_survives_rows_that_come_and_go(file):
    rows = [["Day", "Paid", "Left"], [datetime(2025, 1, 1), 1, "=B2"]]
    rows += [[datetime(2025, 1, n), 10**n, f"=C{n}+B{n + 1}"] for n in (2, 3, 4)]
    with edit_table(path := file("a.xlsx", workbook_of(*rows))) as table:
        table.remove(lambda row: row["Day"] in ("2025-01-01", "2025-01-03"))
        table.insert(1, {"Day": "2025-02-01", "Paid": 5})
    assert [row[2] for row in results(path.read_bytes())[1:]] == [100, 105, 10105]
    assert cells(path.read_bytes())[2][0] == datetime(2025, 2, 1)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    order=st.lists(st.integers(1, 8), min_size=1, unique=True),
    kind=st.sampled_from(["csv", "xlsx"]),
)
def test_any_choice_and_order_of_rows_is_saved_with_its_total(tmp_path_factory, order, kind):
    rows = [["Name", "Size"], *([f"n{n}", n * 11] for n in range(1, 6))]
    path = tmp_path_factory.mktemp("rows") / f"a.{kind}"
    if kind == "csv":
        path.write_text("".join(f"{a},{b}\n" for a, b in [*rows, ["Total", 165]]))
    else:
        path.write_bytes(workbook_of(*rows, ["Total", "=SUM(B2:B6)"]))
    with edit_table(path) as table:
        table.rows = [table[n - 1] if n < 6 else {"Name": f"n{n}", "Size": n * 11} for n in order]
    expected = [rows[0], *([f"n{n}", n * 11] for n in order), ["Total", sum(order) * 11]]
    if kind == "csv":
        assert path.read_text() == "".join(f"{a},{b}\n" for a, b in expected)
    else:
        assert results(path.read_bytes()) == expected


def test_words_are_replaced_in_text_and_within_the_cells_of_a_csv(file):
    assert (
        replace_text(path := file("a.txt", "a é\r\nb a\r\n".encode("utf-16")), "a", "c\nd", 1) == 1
    )
    assert path.read_bytes() == "c\r\nd é\r\nb a\r\n".encode("utf-16")
    assert replace_text(path := file("a.csv", "Name,Town\nAl,Ely\n"), "Ely", "Ely, UK") == 1
    assert path.read_text() == 'Name,Town\nAl,"Ely, UK"\n'
    assert replace_text(path, "absent", "x") == 0


def test_words_are_replaced_in_a_workbooks_runs_and_numbers_are_recalculated(file):
    path = file("a.xlsx", order_workbook())
    assert [replace_text(path, *pair) for pair in [("Wire", "=Cord"), ("soon", "now"), (7, 8)]] == [
        2,
        1,
        1,
    ]
    after = path.read_bytes()
    assert results(after, "Summary") == [["=Cord", 40], ["Pay now", 72]]
    assert opened(after, rich_text=True)["Summary"]["A2"].value[1].font.b
    assert "Ask Mira" in everything(after)


def test_words_are_replaced_across_runs_and_in_tables_and_footers(file):
    path = file("a.docx", notice_document())
    assert replace_text(path, "Tuesday", "Sunday") == 3
    assert replace_text(path, "noon. No dogs", "one. No cats") == 1
    document = docx.Document(io.BytesIO(path.read_bytes()))
    assert [(r.text, r.bold, r.italic) for r in document.paragraphs[1].runs if r.text] == [
        ("Come on ", None, None),
        ("Sunday", True, None),
        (" at one. ", None, None),
        ("No cats.", None, True),
    ]
    assert document.sections[0].footer.paragraphs[0].text == "Valid until Sunday"
