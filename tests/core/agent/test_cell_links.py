import pytest

from thrice.agent.context.cell_links import cell_links
from thrice.documents import parse_tables
from thrice.helpers.sql import Database

TABLES = {
    "staff.csv": "name,town,wage\nAnn,Leeds,10\nBo,Leeds,12\n",
    "vans.csv": "plate,depot,last_stop\nA1,Leeds,Leeds Bridge\nB2,Hull,York Minster\n",
}


@pytest.mark.parametrize(
    ("goal", "lines"),
    [
        ("What are the wages in Leeds?", ["'Leeds' is in staff.town"]),
        ("How many vans has Leeds?", ["'Leeds' is in vans.depot"]),
        ("What is there in Leeds?", ["'Leeds' is in vans.depot, staff.town"]),
        ("Which van went to the Minster?", ["vans.last_stop has 'York Minster'"]),
    ],
)
def test_a_value_is_pointed_to_in_the_table_that_the_goal_is_about(goal, lines):
    database = Database()
    for path, text in TABLES.items():
        database.add(path, parse_tables(text.encode(), path))

    assert [line for line, _ in cell_links(database, goal)] == lines
