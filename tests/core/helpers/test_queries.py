import subprocess
import sys

import pytest

from thrice.errors import InputError
from thrice.helpers import query, read_table
from thrice.helpers.rows import Rows

ORDERS = (
    "Orders of the shop\n\n"
    "Order;Net amount (€);Client;Day\n"
    "1;10,50;Brill & Sons;03.03.2026\n"
    "2;4,00;Cask;17.03.2026\n"
    "3;7,00;Cask;01.04.2026\n"
    "Total;21,50;;\n"
)


@pytest.fixture(autouse=True)
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "table.csv").write_text(ORDERS, encoding="utf-8")


@pytest.mark.parametrize(
    ("sql", "answer"),
    [
        ("SELECT SUM(Net_amount) FROM table_", "21.5"),
        ("SELECT SUM(Net amount (€)) FROM table", "21.5"),
        ("SELECT SUM(\"net amount (€)\") FROM 'table.csv'; -- that is all", "21.5"),
        ("SELECT SUM([NetAmount]) FROM orders", "21.5"),
        ("SELECT MAX(Order) FROM table.csv", "3"),
        ('SELECT COUNT(*) FROM table_ WHERE Client = "cask"', "2"),
        ("SELECT COUNT(*) FROM table_ WHERE Client = 'Brill'", "1"),
        ("SELECT COUNT(*) FROM table_ WHERE Client = 'Dunn'", "0"),
        ("SELECT COUNT(*) FROM table_ WHERE MONTH(Day) = 3", "2"),
        ("SELECT COUNT(*) FROM table_ WHERE strftime('%m', Day) = 'April'", "1"),
        ("SELECT COUNT(*) FROM table_ WHERE strftime('%Y', Day) = 2026", "3"),
        ("SELECT COUNT(*) / 2 FROM table_", "1.5"),
        ("SELECT MEDIAN(Net_amount) FROM table_", "7"),
        ("SELECT TOP 1 Client FROM table_ ORDER BY Net_amount", "Cask"),
        ("SELECT Net_amount FROM table_ WHERE Order_ = 'Total'", "21.5"),
    ],
)
def test_a_query_is_forgiven_its_near_misses(sql, answer):
    assert str(query(sql, "table.csv")) == answer


def test_a_column_of_another_table_gives_way_to_the_one_that_holds_the_value(tmp_path):
    (tmp_path / "staff.csv").write_text("name,town\nAnn,Leeds\nBo,Hull\n")
    (tmp_path / "vans.csv").write_text("plate,depot,bound\nA1,Leeds,Hull\nB2,Hull,York\n")

    def plates(town):
        sql = f"SELECT plate FROM vans WHERE town = '{town}'"
        return str(query(sql, tmp_path / "staff.csv", tmp_path / "vans.csv"))

    assert plates("Leeds") == "A1"
    with pytest.raises(InputError, match="no such column: town"):
        plates("Hull")


def test_a_name_that_fills_every_row_is_said_once_and_saved_whole():
    names, figures = Rows(["town"], [["Hull"]] * 2), Rows(["paid"], [[9.99]] * 2)
    assert (str(names), str(figures)) == ("Hull", "9.99\n9.99")
    assert names.rendered("towns.txt") == b"Hull\nHull\n"


def test_groups_come_as_a_table_under_the_files_own_headings():
    rows = query("SELECT Client, SUM(Net_amount) FROM sales GROUP BY 1", sales="table.csv")
    assert rows == (["Client", "Net amount (€)"], [["Brill & Sons", 10.5], ["Cask", 11]])
    assert str(rows).splitlines()[-1] == "| Cask | 11 |"


@pytest.mark.parametrize(
    "sql",
    [
        'SELECT SUM("Profit") FROM table_',
        "DELETE FROM table_",
        "ATTACH 'made.db' AS other",
        "PRAGMA database_list",
        "VACUUM INTO 'made.db'",
        "SELECT load_extension('x')",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i, i, i, i, i FROM n",
    ],
)
def test_a_query_reads_real_columns_and_does_nothing_else(sql, tmp_path):
    with pytest.raises(InputError):
        query(sql, "table.csv")
    assert [path.name for path in tmp_path.glob("*.*")] == ["table.csv"]


def test_a_data_frame_has_no_title_or_total():
    assert read_table("table.csv")["Net amount (€)"].sum() == 21.5


def test_pandas_reads_and_prints_as_thrice_does():
    script = (
        "import pandas as pd\n"
        "print(pd.read_csv('table.csv').groupby('Client')['Net amount (€)'].sum())"
    )
    prepared = f"from thrice.helpers.preparing import prepare\nprepare({script!r})\n{script}"
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", prepared])
    sql = "SELECT Client, SUM(Net_amount) FROM table_ GROUP BY 1"
    assert printed.decode().splitlines() == str(query(sql, "table.csv")).splitlines()
