import pandas as pd
import pytest

from thrice.errors import InputError
from thrice.helpers import group_totals

CLEAN = (
    "Date,Kind,Amount\n2024-12-30,Food,0.1\n2025-01-15,Rent,1200.5\n"
    "2025-01-20,Food,0.2\n2025-04-02,,7\n"
)
UNTIDY = (
    "Household\n\nDate;Kind;Amount\n30.12.2024;Food;0,10 €\n15.01.2025;Rent;1.200,50 €\n\n"
    "20.01.2025; FOOD ;0,20 €\n02.04.2025;;7,00 €\nTotal;;1.207,80 €\n"
)


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "t.csv").write_text(text, encoding="utf-8")
        return tmp_path / "t.csv"

    return save


def rows(*arguments, **options):
    frame = group_totals(*arguments, **options)
    return [list(frame.columns), *frame.values.tolist()]


@pytest.mark.parametrize("form", ["clean", "untidy", "frame", "frame with dates"])
def test_every_form_of_a_table_gives_the_same_exact_totals(saved, form):
    table = saved(UNTIDY if form == "untidy" else CLEAN)
    if "frame" in form:
        table = pd.read_csv(table, parse_dates=["Date"] if "dates" in form else None)
    by_kind = [["Kind", "Amount"], ["Food", 0.3], ["Rent", 1200.5], ["(blank)", 7]]
    assert rows(table, "amount", by="kind") == by_kind
    assert rows(table, "Amount", by=["year", "Kind"])[:3] == [
        ["Year", "Kind", "Amount"],
        ["2024", "Food", 0.1],
        ["2025", "Food", 0.2],
    ]
    assert rows(table, "Amount") == [["Amount"], [1207.8]]


@pytest.mark.parametrize(
    ("period", "counts"),
    [
        ("day", {"2024-12-30": 1, "2025-01-15": 1, "2025-01-20": 1, "2025-04-02": 1}),
        ("week", {"2025-W01": 1, "2025-W03": 1, "2025-W04": 1, "2025-W14": 1}),
        ("month", {"2024-12": 1, "2025-01": 2, "2025-04": 1}),
        ("quarter", {"2024-Q4": 1, "2025-Q1": 2, "2025-Q2": 1}),
    ],
)
def test_periods_are_in_order_and_years_stay_apart(saved, period, counts):
    assert rows(saved(CLEAN), by=period)[1:] == [list(pair) for pair in counts.items()]


def test_a_column_named_as_a_period_is_that_column(saved):
    table = saved("Month,In,Out\n10,1,5\n9,2,6\n10,3,7\n")
    assert rows(table, ["In", "Out"], "month") == [["Month", "In", "Out"], [9, 2, 6], [10, 4, 12]]


def test_one_of_several_date_columns_has_to_be_chosen(saved):
    table = saved("Sent,Paid,Sum\n2025-01-30,2025-02-02,4\n2025-01-31,,5\n")
    with pytest.raises(InputError, match="Sent, Paid"):
        group_totals(table, "Sum", by="month")
    assert rows(table, "Sum", by="month", date="paid")[1:] == [["2025-02", 4], ["(blank)", 5]]


@pytest.mark.parametrize(
    ("text", "by", "named"),
    [
        ("Kind,Amount\na,1\nb,2\n", "Sort", "Kind"),
        ("Kind,Amount\na,1\nb,lots\nc,2\n", "Kind", "lots"),
        ("Kind,Amount\na,1\nb,2\n", "month", "Kind"),
        ("Date,Amount\n2025-01-02,1\nsoon,2\n2025-01-03,4\n", "month", "soon"),
        ("Date,Amount\n01/02/2025,1\n03/04/2025,2\n", "month", "Date"),
    ],
)
def test_what_cannot_be_totalled_is_refused_with_its_cause(saved, text, by, named):
    with pytest.raises(InputError, match=named):
        group_totals(saved(text), "Amount", by=by)


def test_currencies_are_not_mixed(saved):
    table = saved("Shop,Currency,Amount\na,EUR,1\na,USD,2\nb,EUR,4\n")
    assert rows(table, "Amount", by="Currency")[1:] == [["EUR", 5], ["USD", 2]]
    with pytest.raises(InputError, match="Currency"):
        group_totals(table, "Amount", by="Shop")
