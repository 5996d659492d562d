import io

import docx
import pandas
import pytest

from tests.office_files import notice_document, opened, order_workbook, saved, workbook_of
from thrice.comparison import content_diff, losses
from thrice.office import moving
from thrice.office.workbooks import book_bytes, load_book


def certain(*versions):
    return " ".join(loss.text for loss in losses(*versions) if loss.certain)


def changed_lines(*versions):
    return [line for line in content_diff(*versions).splitlines() if line[0] in "+-"]


def test_a_table_written_over_its_workbook_names_all_that_is_lost():
    before, stream = order_workbook(), io.BytesIO()
    pandas.read_excel(io.BytesIO(before))[:3].to_excel(stream, index=False)
    text = certain("a.xlsx", before, stream.getvalue())
    for lost in (
        "Summary",
        "'Order'",
        "D2, D3, D4",
        "chart",
        "text box",
        "sparkline",
        "Total",
        "A1",
    ):
        assert lost in text
    assert "Ask Mira" in content_diff("a.xlsx", before, stream.getvalue())


def test_unguarded_openpyxl_loses_parts_results_and_references():
    with pytest.warns(UserWarning):
        book = opened(before := order_workbook())
    book.active.insert_rows(2)
    text = certain("a.xlsx", before, saved(book))
    assert all(lost in text for lost in ("text box", "sparkline", "D3 =B2*C2", "result"))


def test_the_diff_shows_the_change_and_not_what_only_moved():
    book = load_book(before := order_workbook())
    moving.insert(book.active, "row", 2, 1)
    book.active["A2"], book.active["D2"], book.active["A3"] = "Glue", 6, "Cord"
    assert changed_lines("a.xlsx", before, book_bytes(book)) == [
        "+Row 2: Glue |  |  | 6",
        "-A2: Rope",
        "+A3: Cord",
        "-D5: =SUM(D2:D4) → 67",
        "+D6: =SUM(D2:D5) → 73",
        "-B2: =SUM(costs) → 67",
        "+B2: =SUM(costs) → 73",
    ]


def test_a_deleted_sheet_may_be_meant_and_deleted_data_is_no_loss():
    book = load_book(before := order_workbook())
    del book["Summary"]
    assert [loss.certain for loss in losses("a.xlsx", before, book_bytes(book))] == [False]
    before = workbook_of(["Name", "Age", "Town"], ["Al", 3, "Ely"], ["Bo", 4, "Rye"])
    after = workbook_of(["Name", "Town"], ["Bo", "Rye"])
    assert losses("a.xlsx", before, after) == []
    assert changed_lines("a.xlsx", before, after) == ["-Row 2: Al | 3 | Ely", "-B1: Age", "-B3: 4"]


def test_new_deleted_and_damaged_files():
    data = workbook_of(["Name"], ["Al"])
    assert "+Row 2: Al" in changed_lines("a.xlsx", None, data)
    assert "-Row 2: Al" in changed_lines("a.xlsx", data, None)
    assert "+Notice" in changed_lines("a.docx", None, notice_document())
    assert certain("a.xlsx", data, b"Name\nAl\n") and certain("a.xlsx", data, b"")
    assert losses("a.xlsx", b"junk", data) == []
    assert content_diff("a.xlsx", data, b"junk") is content_diff("a.txt", b"a", b"b") is None


def test_a_word_file_that_lost_its_runs():
    document = docx.Document(io.BytesIO(before := notice_document()))
    document.paragraphs[1].text = "Come on Sunday at noon. No dogs."
    text = certain("a.docx", before, saved(document))
    assert "bold" in text and "italics" in text
    assert "+Come on Sunday at noon. No dogs." in changed_lines("a.docx", before, saved(document))


def test_a_word_file_written_anew():
    document = docx.Document()
    for text in ("Notice", "Come on Tuesday at noon. No dogs.", "Tuesday is free"):
        document.add_paragraph(text)
    text = certain("a.docx", notice_document(), saved(document))
    assert all(lost in text for lost in ("footers", "table", "style", "bold"))


FARES = (
    "Fares\nRoute;Fare;Since\nEly;1.200,50 €;17.03.2025\nRye;4,00 €;02.04.2025\nTotal;1.204,50 €;\n"
)


def test_a_cleaned_table_written_over_its_csv():
    after = "Route,Fare,Since\nEly,1200.5,2025-03-17\nLooe,4.0,2025-04-02\n"
    text = certain("a.csv", FARES.encode(), after.encode())
    assert all(lost in text for lost in ("'Fares'", "Total", "';'", "1.200,50 €", "17.03.2025"))
    before, after = b"Name,Age\nAl,31\nBo,\n", b"Name,Age\nAl,31.0\nBob,\n"
    assert "31.0" in certain("a.csv", before, after)


@pytest.mark.parametrize(
    "after",
    [
        FARES.replace("Rye", "Looe"),
        FARES.replace("Rye;4,00 €;02.04.2025\n", ""),
        FARES.replace("\n", "\r\n"),
        FARES.replace(";", "\t"),
        FARES.replace("17.03.2025", "2025-03-17").replace("02.04.2025", "2025-04-02"),
    ],
)
def test_an_exact_edit_and_a_change_of_form_alone_lose_nothing(after):
    assert losses("a.csv", FARES.encode(), after.encode()) == []


def test_line_ends_and_encodings_that_change_with_the_words():
    assert "CRLF" in losses("a.txt", b"a\r\nb\r\n", b"a\nb\nc\n")[0].text
    assert "UTF-16" in losses("a.txt", "a\n".encode("utf-16"), b"b\n")[0].text
    assert losses("a.txt", b"a\n", "é\n".encode()) == []
