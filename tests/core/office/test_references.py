import pytest

from thrice.office.references import Rename, Shift, copied, follow

ROW_IN, ROWS_OUT = Shift("A", "row", 3, 1), Shift("A", "row", 3, -2)
COLUMN_IN = Shift("A", "column", 2, 1)


@pytest.mark.parametrize(
    ("move", "before", "after"),
    [
        (ROW_IN, "=B2+$B$3+SUM(B2:B9)+SUM(3:4)+SUM(B:B)", "=B2+$B$4+SUM(B2:B10)+SUM(4:5)+SUM(B:B)"),
        (ROW_IN, '=LOG10(B3)&"B3"&Sales[Q3]&T[[#This Row],[Q4]]', None),
        (ROW_IN, "=Other!B3+[1]A!B3+'[1]A'!B3:B4+tax3rate+1E3+ABCD3+ZZZ3", ...),
        (ROW_IN, "=a!B3+'A'!B3+SUM(B3:INDEX(B:B,9))+B3#", "=a!B4+'A'!B4+SUM(B4:INDEX(B:B,9))+B4#"),
        (ROW_IN, "=SUM(B2:B1048576)", ...),
        (COLUMN_IN, "=B0", ...),
        (ROWS_OUT, "=B3+B5+SUM(B2:B4)+SUM(B4:B9)", "=#REF!+B3+SUM(B2:B2)+SUM(B3:B7)"),
        (ROWS_OUT, "=SUM(A!B3:B4)", "=SUM(#REF!)"),
        (COLUMN_IN, "=A1+B1+SUM(A:Z)+SUM(1:2)", "=A1+C1+SUM(A:AA)+SUM(1:2)"),
        (Rename("A", "Bo's 表"), "=A!B1+B1+AA!B1", "='Bo''s 表'!B1+B1+AA!B1"),
        (Rename("B c", None), "='B c'!A1+A1", "=#REF!+A1"),
    ],
)
def test_references_follow_and_nothing_else_changes(move, before, after):
    expected = {...: before, None: before.replace("(B3)", "(B4)")}.get(after, after)
    assert follow(before, "A", [move]) == expected


def test_a_row_above_the_total_joins_sums_but_not_a_running_sum():
    move = Shift("A", "row", 5, 1, joins_above=True)
    assert follow("=SUM(B2:B4)", "A", [move], row=5) == "=SUM(B2:B5)"
    assert follow("=B4/SUM(B$2:B$4)", "A", [move], row=4) == "=B4/SUM(B$2:B$5)"
    assert follow("=SUM(B$2:B4)+SUM(B4:D4)", "A", [move], row=4) == "=SUM(B$2:B4)+SUM(B4:D4)"


def test_a_copy_moves_what_no_dollar_holds():
    assert copied("=A1+$A1+A$1+SUM($2:3)+S!B:B", 2, 1) == "=B3+$A3+B$1+SUM($2:5)+S!C:C"
