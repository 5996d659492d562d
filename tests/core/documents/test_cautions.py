"""What the reader knows against a sum. A bar in a sample ends a line."""

import pytest

from thrice.documents import parse_table, parse_tables


def table(text, sheet=None):
    return parse_table(text.replace("|", "\n").encode(), "t.csv", sheet)


def tables(text):
    return parse_tables(text.replace("|", "\n").encode(), "t.csv")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("what,n,paid in|a,20,CHF|b,900,HUF", [("n", "mixed")]),
        ("what,n,ccy,n (GBP)|a,20,chf,18|b,9,usd,7", [("n", "mixed")]),
        ("what,n,unit,price|a,2,kg,5|b,300,g,4", [("n", "mixed")]),
        ("what,n,type|a,20,Debit|b,900,Credit", [("n", "mixed")]),
        ("what,n,left|a,5,105|b,-20,85|c,7,92|d,11,103", [("left", "running")]),
        ("what,out,in,Saldo|c,,7,92|b,20,,85|a,,5,105", [("Saldo", "running")]),
        ("acct,n,balance|x,5,105|y,9,909|x,-20,85|y,1,910|x,7,92", [("balance", "running")]),
        ("month,cases YTD|Jan,4|Feb,9|Mar,30", [("cases YTD", "running")]),
        ("day,balance|2024-01-01,40|2024-01-02,15", [("balance", "running")]),
        ("area,n|Oslo,12|All districts,80|Bergen,31", [("n", "row")]),
        ("area,year,n|EU27,2020,700|Malta,2020,2|EU27,2021,720|Malta,2021,3", [("n", "row")]),
        ("area,n|Norway,1001|a,410|b,320|c,150|d,120", [("n", "row")]),
        ("cost,n|Home,95|rent,80|power,15|Car,42|fuel,30|tax,12", [("n", "row")]),
        ("shop,n,in|a,10,dollars|b,20,Euros", [("n", "mixed")]),
        ("area,n|England,56|Scotland,5|Wales,3|Ulster,2|Britain,67", [("n", "row")]),
        ("what,n|Travel,500|of which flights,320|Meals,90", [("n", "row")]),
        ("day,in,out,stock|a,10,0,10|b,1,4,7|c,9,4,12|d,8,1,19|e,2,4,17", [("stock", "running")]),
        ("what,n,currency|a,20,EUR|b,9,€", []),
        ("who,balance|Ada,40|Bob,15|Cy,70", []),
        ("who,billed,paid,balance|Ada,100,60,40|Bob,35,20,15|Cy,90,20,70", []),
        ("id,what,n|1,a,1|2,b,1|3,c,1|4,d,1", []),
        ("area,n|Asia,90|Europe,30|Africa,20", []),
        ("what,n|Rent,700|Food,200|Bus,60|Tea,9|Ink,5", []),
    ],
)
def test_a_column_whose_sum_would_mislead_has_a_caution(text, expected):
    assert [(caution.column, caution.kind) for caution in table(text).cautions] == expected


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("in,n,,out,n|a,10,,x,1|b,25,,y,2|Total,35,,z,4|,,,Total,7", [35, 7]),
        ("in,n,,out,cost|a,10,,x,1|b,25,,y,2|Total,35,,z,4", [35, 7]),
        ("in,n,out,n|a,10,x,1|b,25,y,2|,,z,4", [35, 7]),
        ("Sales,,,Costs,|in,n,,out,n|a,10,,x,3|b,25,,y,4", [35, 7]),
        ("a,n,,b,n,,c,n|a,10,,x,3,,p,1|b,25,,y,4,,q,1", [35, 7, 2]),
        ("in,n|a,10|b,25||Costs|out,kind,cost|x,k,3|y,k,4", [7, 35]),
        ("food,price,ride,fare|a,10,x,1|b,25,y,2|Total,35,z,4", [35, 7]),
        ("who,kg,ccy,n|a,10,EUR,3|b,25,EUR,4|Total,35,EUR,7", [7]),
        ("who,kg,,old,new|a,10,,1,3|b,25,,5,4|Total,35,,6,7", [7]),
        ("who,kg,,town,n|a,10,,x,3|b,25,,,|c,1,,z,4", [7]),
    ],
)
def test_tables_that_share_a_sheet_are_separate(text, totals):
    assert [found.total(found.columns[-1]) for found in tables(text)] == totals


def test_the_first_of_several_tables_says_so_and_the_others_can_be_named():
    text = "in,n,,out,n|a,10,,x,1|b,25,,y,2"
    assert [caution.kind for caution in table(text).cautions] == ["file"]
    second = table(text, "Out")
    assert (second.rows, second.positions) == ([["x", 1], ["y", 2]], [3, 4])


def test_rows_that_are_left_out_stay_available():
    found = table("item;n|a;1.000,50|b;2|Total;1.002,50")
    assert found.set_aside == [(4, "a total", ["Total", 1002.5])]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("a,b,c|1,2,3|7,8,off|9,9,on", 3),
        ("a,b|NA,NA|1,2", 2),
        ("a,b|-,?|1,2", 2),
        ("a,b|kg,m/s|1,2", 1),
        ("no,name,n|1,2,3|1,Ada,5|2,Bob,6", 2),
    ],
)
def test_a_first_row_is_left_out_only_on_evidence(text, rows):
    assert len(table(text).rows) == rows
