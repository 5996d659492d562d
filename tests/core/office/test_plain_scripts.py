"""Scripts that know nothing of Thrice, run as the sandbox runs them."""

import json
import subprocess
import sys

import docx
import pytest

from tests.office_files import (
    cells,
    everything,
    notice_document,
    opened,
    order_workbook,
    parts,
    results,
    workbook_of,
)
from thrice.comparison import losses
from thrice.office.package import Package
from thrice.stopping import StopSignal
from thrice.workspace import Sandbox, Workspace

SERVER = """
import json, os, sys, traceback
from thrice.office import guards
guards.install()
for line in sys.stdin:
    folder, script = json.loads(line)
    os.chdir(folder)
    try:
        exec(script, {})
        print(json.dumps(None), flush=True)
    except Exception as error:
        print(json.dumps([type(error).__name__, traceback.format_exc()]), flush=True)
"""


@pytest.fixture(scope="module")
def guarded():
    """One process for all, since the guards cannot be taken off again."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", SERVER], **pipes) as process:

        def run(folder, script):
            print(json.dumps([str(folder), script]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield run


@pytest.fixture
def edit(guarded, tmp_path):
    def run(lines, options="", to="a.xlsx", error=None, data=None):
        (tmp_path / "a.xlsx").write_bytes(data or order_workbook())
        start = f"import openpyxl\nb = openpyxl.load_workbook('a.xlsx', {options})\ns = b.active"
        failure = guarded(tmp_path, f"{start}\n{lines}\nb.save({to!r})")
        assert (failure and failure[0]) == error, failure and failure[1]
        return (tmp_path / to).read_bytes()

    return run


def test_one_cell_changes_and_all_else_stays(edit):
    before, after = order_workbook(), edit("s['B2'] = 3")
    assert results(after)[-1] == ["Total", None, None, 77]
    assert results(after, "Summary")[1] == ["Pay soon", 77]
    assert losses("a.xlsx", before, after) == []
    changed = {name for name, content in parts(before).items() if parts(after)[name] != content}
    assert changed - {"docProps/core.xml"} == {f"xl/worksheets/sheet{n}.xml" for n in (1, 2)}
    assert "sparkline" in everything(after)


@pytest.mark.parametrize("at", [2, 3, 5])
def test_an_inserted_row_counts_wherever_it_is_in_the_list(edit, at):
    after = edit(f"s.insert_rows({at})\ns.cell({at}, 1, 'Glue')\ns.cell({at}, 4, 6)")
    assert cells(after)[-1][3] == "=SUM(D2:D5)"
    assert [row[3] for row in results(after)[1:] if row[0] != "Glue"] == [20, 12, 35, 73]
    assert [row[1] for row in results(after, "Summary")] == [35, 73]
    text = everything(after)
    assert "Order!D2:D5" in text and "'Order'!$D$2:$D$5" in text and "<row>9</row>" in text
    sheet = opened(after).active
    by_name = {cell.value: cell for cell in sheet["A"]}
    assert by_name["Nails"].comment.text == "Steel" and by_name["Wire"].hyperlink.target
    [rule] = sheet.conditional_formatting
    assert (str(rule.sqref), rule.rules[0].formula) == ("D2:D5", ["$D2>30"])
    assert losses("a.xlsx", order_workbook(), after) == []


def test_deleted_rows_and_new_columns_are_followed(edit):
    after = edit("s.delete_rows(2, 2)\ns.insert_cols(1)\ns.insert_rows(1)")
    assert cells(after)[2:] == [
        [None, "Wire", 7, 5, "=C3*D3"],
        [None, "Total", None, None, "=SUM(E3:E3)"],
    ]
    sheet = opened(after).active
    assert sheet.column_dimensions["D"].width == 22
    assert next(iter(sheet.conditional_formatting)).rules[0].formula == ["$E3>30"]
    assert "Steel" not in everything(after) and "sparkline" not in everything(after)


def test_sheets_can_be_renamed_added_moved_and_deleted(edit):
    after = edit(
        "s.title = 'New order'\nt = b.create_sheet('Order', 0)\n"
        "t['A1'] = \"=XLOOKUP(4, 'New order'!B2:B4, 'New order'!A2:A4)\"\n"
        "t['A1'].font = openpyxl.styles.Font(color='FF0000')\nt['A1'].number_format = '0.0 \"kg\"'"
    )
    book = opened(after)
    assert book.sheetnames == ["Order", "New order", "Summary"]
    assert book["Summary"]["B1"].value == "='New order'!D4"
    new = book["Order"]["A1"]
    assert new.value.startswith("=_xlfn.XLOOKUP") and results(after, "Order") == [["Nails"]]
    assert (new.font.color.rgb, new.number_format) == ("00FF0000", '0.0 "kg"')
    assert "'New order'!$D$2:$D$4</" in parts(after)["xl/charts/chart1.xml"].decode()
    assert not any("chart" in name for name in parts(edit("del b['Order']")))


def test_charts_and_notes_can_be_added_changed_and_removed(edit):
    after = edit(
        "from openpyxl.chart import LineChart, Reference\nc = LineChart()\n"
        "c.add_data(Reference(s, 2, 2, 2, 4))\ns._charts[0].title = 'Costs'\n"
        "s.add_chart(c, 'H20')\n"
        "s['A2'].comment = openpyxl.comments.Comment('Hemp', 'Bo')\nb.save('first.xlsx')"
    )
    sheet = opened(after).active
    assert [type(chart).__name__ for chart in sheet._charts] == ["BarChart", "LineChart"]
    assert "Costs" in everything(after) and "Ask Mira" in everything(after)
    assert [sheet[cell].comment.text for cell in ("A2", "A3")] == ["Hemp", "Steel"]
    after = edit("s._charts.clear()")
    assert "barChart" not in everything(after) and "Ask Mira" in everything(after)


def test_a_workbook_loaded_as_values_keeps_the_formulas_that_were_not_set(edit):
    lines = "s.insert_rows(1)\ns['B3'] = 1\ns['D4'] = s['D4'].value"
    after = edit(lines, "data_only=True")
    assert [row[3] for row in cells(after)[2:]] == ["=B3*C3", 12, "=B5*C5", "=SUM(D3:D5)"]
    assert results(after)[-1][3] == 57
    assert cells(edit("", "data_only=True", to="values.xlsx"))[-1][3] == 67


def test_a_table_and_merged_cells_follow(edit):
    made = edit(
        "from openpyxl.worksheet.table import Table\n"
        "s.add_table(Table(displayName='Items', ref='A1:D4'))\n"
        "s['F1'] = '=SUM(Items[Qty])'\ns.merge_cells('A5:C5')"
    )
    after = edit("s.insert_cols(2)\ns['B1'] = 'Shop'\ns['C1'] = 'Count'", data=made)
    sheet = opened(after).active
    table = sheet.tables["Items"]
    assert (table.ref, table.column_names) == ("A1:E4", ["Item", "Shop", "Count", "Price", "Cost"])
    assert str(sheet.merged_cells) == "A5:D5"
    assert (sheet["G1"].value, results(after)[0][6]) == ("=SUM(Items[Count])", 13)


@pytest.mark.parametrize("formula", ["=SUM(D2;(", "=SUM(D:D)"])
def test_a_formula_that_cannot_work_is_refused_and_the_file_stays(edit, formula):
    before = order_workbook()
    assert edit(f"s['D9'] = {formula!r}", error="InputError", data=before) == before


def test_a_new_workbook_has_its_results_and_its_spilled_ones(guarded, tmp_path):
    script = (
        "import openpyxl\nb = openpyxl.Workbook()\nb.active.append([2, '=A1*2', '=SEQUENCE(2)'])"
    )
    assert guarded(tmp_path, f"{script}\nb.save('new.xlsx')") is None
    assert results((tmp_path / "new.xlsx").read_bytes()) == [[2, 4, 1], [None, None, 2]]


def test_setting_a_paragraphs_text_keeps_its_runs(guarded, tmp_path):
    (tmp_path / "a.docx").write_bytes(before := notice_document())
    script = (
        "import docx\nd = docx.Document('a.docx')\n"
        "for p in [*d.paragraphs, d.tables[0].cell(0, 0)]:\n"
        "    p.text = p.text.replace('Tuesday', 'next Sunday')\nd.save('a.docx')"
    )
    assert guarded(tmp_path, script) is None
    document = docx.Document(tmp_path / "a.docx")
    runs = [(run.text, run.bold, run.italic) for run in document.paragraphs[1].runs if run.text]
    assert runs[1:] == [
        ("next Sunday", True, None),
        (" at noon. ", None, None),
        ("No dogs.", None, True),
    ]
    assert losses("a.docx", before, (tmp_path / "a.docx").read_bytes()) == []


def test_the_sandbox_guards_a_script_and_offers_the_helpers(tmp_path, home):
    stop = StopSignal()
    (folder := tmp_path / "papers").mkdir()
    (folder / "a.xlsx").write_bytes(order_workbook())
    script = (
        "from thrice.helpers import *\nfrom openpyxl import load_workbook\n"
        "b = load_workbook('a.xlsx')\nb.active['B2'] = 3\nb.save('a.xlsx')\n"
        "write_document('a.pdf', markdown_table(edit_table('a.xlsx')))"
    )
    with Workspace.open(folder, home / "scratch", stop) as workspace:
        outcome = Sandbox.probe().run_python(script, workspace, stop, 120, own_python=True)
        assert outcome.ok, outcome.output
        after = workspace.resolve("a.xlsx").read_bytes()
    assert "Ask Mira" in everything(after) and results(after)[-1][3] == 77


def with_xml(data, *pairs):
    package, part = Package(data), "xl/worksheets/sheet1.xml"
    text = package.parts[part].decode()
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    package.put(part, text.encode())
    return package.to_bytes()


def test_excels_results_stay_where_the_change_does_not_reach(edit):
    data = workbook_of([1, "=A1+1", "=A1+2", "=A1+3"])
    data = with_xml(
        data,
        ("A1+1</f><v>2", "OWN(A1)</f><v>7"),  # a function that the engine lacks
        ("<v>3</v>", "<v>3.0000001</v>"),
        ("<v>4</v>", "<v>0</v>"),  # left by a program that cannot calculate
    )
    assert results(edit("s['E1'] = '== x =='", data=data)) == [[1, 7, 3.0000001, 4, "== x =="]]


def test_excel_is_asked_to_recalculate_what_the_engine_cannot(edit):
    package = Package(with_xml(workbook_of([1, "=A1+1"]), ("A1+1", "OWN(A1)")))
    package.xml(package.main).find("{*}calcPr").attrib.clear()
    after = edit("s['A1'] = 5", data=package.to_bytes())
    assert b'fullCalcOnLoad="1"' in parts(after)["xl/workbook.xml"]


def test_a_shared_formula_whose_text_comes_last_is_kept(edit):
    data = with_xml(
        workbook_of([1, "=A1*2"], [2, "=A2*2"]),
        ("<f>A1*2</f>", '<f t="shared" si="0"/>'),
        ("<f>A2*2", '<f t="shared" si="0" ref="B1:B2">A2*2'),
    )
    assert cells(edit("s['A1'] = 5", data=data)) == [[5, "=A1*2"], [2, "=A2*2"]]


def test_a_formula_may_count_its_own_row(edit):
    lines = "s['E2'] = '=ROWS(E$1:E2)'\ns['E3'] = '=ROW(E3)'\ns['E4'] = '=COLUMNS($A4:E4)'"
    assert [row[4] for row in results(edit(lines))[1:4]] == [2, 3, 5]
