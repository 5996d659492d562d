import io

import openpyxl
from hypothesis import given
from hypothesis import strategies as st

from thrice.stopping import StopSignal
from thrice.workspace import FileChange
from thrice_desktop.work.changes.diff_kinds import forms_of
from thrice_desktop.work.changes.prose_diff import track_changes


def forms(path, before, after):
    sides = (side.encode() if isinstance(side, str) else side for side in (before, after))
    return forms_of(FileChange(path, *sides), StopSignal())


def marked(sheet):
    lines = [sheet.header, *(cells for _, cells in sheet.rows)]
    return [(cell.before, cell.after) for cells in lines for cell in cells if cell.changed]


def edits(spans):
    return [(span.sign, span.text) for span in spans if span.sign in "+-"]


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for cells in rows:
            sheet.append(cells)
    book.save(saved)
    return saved.getvalue()


def test_code_is_numbered_by_hunk_even_where_a_line_looks_like_a_header():
    before = "".join(f"line {n}\n" for n in range(1, 30)) + "-- comment\n"
    after = before.replace("line 2\n", "two\n").replace("-- comment", "++ more")
    lines = forms("a.sql", before, after).lines
    assert [line.sign for line in lines].count("@") == 2
    assert [(line.sign, line.number, line.text) for line in lines if line.sign in "+-"] == [
        ("-", 2, "line 2"),
        ("+", 2, "two"),
        ("-", 30, "-- comment"),
        ("+", 30, "++ more"),
    ]


def test_prose_is_tracked_by_word_and_chinese_by_character():
    assert edits(forms("a.md", "It dont leak.\n", "It does not leak.\n").spans) == [
        ("-", "dont"),
        ("+", "does not"),
    ]
    assert edits(track_changes("今天天气很好。", "今天天气很差。")) == [("-", "好"), ("+", "差")]


@given(*[st.lists(st.text("ab 好.", max_size=12), max_size=8).map("\n".join)] * 2)
def test_tracked_changes_hold_both_texts(before, after):
    spans = track_changes(before, after)
    assert "".join(span.text for span in spans if span.sign != "+") == before
    assert "".join(span.text for span in spans if span.sign != "-") == after


def test_only_the_cells_that_changed_are_marked():
    (sheet,) = forms("a.csv", "k,v\na,1\nb,2\nc,3\n", "k,v\nb,2\nc,4\n").sheets
    assert marked(sheet) == [("a", None), ("1", None), ("3", "4")]
    assert (sheet.changed_cells, sheet.first_edited_column) == (3, 1)


def test_a_new_column_leaves_the_others_unmarked():
    (sheet,) = forms("a.csv", "k,v\na,1\n", "k,new,v\na,x,1\n").sheets
    assert marked(sheet) == [(None, "new"), (None, "x")]


def test_a_long_table_shows_the_change_with_its_neighbours():
    before = "k,v\n" + "".join(f"r{n},{n}\n" for n in range(8000))
    (sheet,) = forms("a.csv", before, before.replace("r4000,4000\n", "")).sheets
    assert marked(sheet) == [("r4000", None), ("4000", None)]
    assert len(sheet.rows) == 7


def test_a_workbook_shows_the_sheets_that_changed():
    same = [["k"], ["a"]]
    before, after = (workbook(Same=same, Sums=[["total"], [total]]) for total in (1.5, 2.5))
    (sheet,) = forms("a.xlsx", before, after).sheets
    assert (sheet.name, marked(sheet)) == ("Sums", [("1.5", "2.5")])


def test_what_no_richer_form_can_show_falls_back_to_lines():
    for path, before, after in [
        ("quotes.csv", "k,v\na,1\n", 'k,v\n"a",1\n'),
        ("broken.xlsx", None, b"\0not a workbook"),
        ("ends.txt", "a\n", "a\r\n"),
    ]:
        shown = forms(path, before, after)
        assert shown.lines and not shown.sheets and not shown.spans
