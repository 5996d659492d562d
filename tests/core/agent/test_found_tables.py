"""Tables that a script opens although the goal does not name them."""

import io

import openpyxl
import pytest

from tests.runs import call, fenced, findings

PLAIN = "item,amount\ntea,1\n"
AWKWARD = "item,amount\nrye,10\nfig,20\nTotal,30\n"
UNRELATED = AWKWARD.replace("item", "payee")
BOTH = {"a.csv": PLAIN, "b.csv": AWKWARD}
SUM_RAW = """import csv, glob, os
from pathlib import Path
folder = 'sales'
print(sum(int(row['amount']) for p in {} for row in csv.DictReader(open(p))))"""


@pytest.fixture
def step(thrice, ollama, folder):
    """Runs one script as a model's own step. Gives what it printed, and the run's doubts."""

    def run(script, files):
        thrice.configure(strategy="steps")
        ollama.model.capabilities = ("completion", "tools")
        ollama.say(call("run_python", script=script), "That is all.")
        finished = thrice.ask(
            "How much in all?", folder(files), quick=True, work="calculate"
        ).wait()
        return ollama.requests[-1]["messages"][-1]["content"].strip(), finished.doubts

    return run


@pytest.mark.parametrize(
    "frames",
    [
        "map(pd.read_csv, glob('*.csv'))",
        "[read_csv(p) for p in glob('*.csv')]",
        "[pd.read_csv(p, index_col=0) for p in glob('*.csv') if open('notes.txt').read()]",
        "[part for p in ['a.csv', 'b.csv'] for part in pd.read_csv(p, chunksize=1, usecols=[1])]",
    ],
)
def test_pandas_reads_them_right_however_it_is_called(step, frames):
    script = "import pandas as pd\nfrom glob import glob\nfrom pandas import read_csv\n"
    script += f"print(pd.concat({frames}).sum(numeric_only=True).max())"

    assert step(script, BOTH | {"notes.txt": "x"}) == ("31", ())


@pytest.mark.parametrize(
    "paths",
    [
        "glob.glob('sales/*.csv')",
        "Path(folder).rglob('*.csv')",
    ],
)
def test_a_table_that_the_listing_does_not_reach_raises_no_alarm(step, paths):
    assert step(SUM_RAW.format(paths), {"sales/a.csv": PLAIN, "bank.csv": UNRELATED}) == ("1", ())


@pytest.mark.parametrize(
    "paths", ["['a.csv', 'b.csv']", "Path().iterdir()", "glob.glob(os.getcwd() + '/*.csv')"]
)
def test_a_raw_reading_through_a_variable_is_doubted(step, paths):
    (doubt,) = step(SUM_RAW.format(paths), BOTH)[1]
    assert "b.csv" in doubt


@pytest.mark.parametrize("options", ["header=0, names=['item', 'amount']", "dtype={'amount': int}"])
def test_a_scripts_own_idea_of_the_layout_gives_no_quiet_wrong_total(step, options):
    script = f"import pandas as pd\nprint(pd.read_csv('b.csv', {options}).amount.sum())"
    printed, doubts = step(script, {"b.csv": AWKWARD})
    assert printed == "30" or "b.csv" in "".join(doubts)


def test_an_unrelated_table_does_not_fail_a_script(thrice, model_says, folder):
    model_says("calculate", fenced(SUM_RAW.format("glob.glob(folder + '/*.csv')")))
    books = folder({"sales/a.csv": PLAIN, "bank.csv": UNRELATED})

    run = thrice.ask("How much in all?", books, quick=True, work="calculate")

    assert (findings(run), run.wait().answer) == ([[]], "1")


@pytest.mark.parametrize(
    "script",
    [
        "text = open('b.csv').read()\nopen('b.csv', 'w').write(text.replace('rye', 'oat'))",
        "from thrice.helpers import replace_text\nreplace_text('b.csv', 'rye', 'oat')",
    ],
    ids=["by hand", "by the helper"],
)
def test_an_edit_of_a_tables_text_is_no_misreading(thrice, folder, script):
    finished = thrice.run("Make rye oat in b.csv", folder(BOTH), script=script, yes=True).wait()
    assert (finished.doubts, (folder() / "b.csv").read_text()) == (
        (),
        AWKWARD.replace("rye", "oat"),
    )


def test_code_that_a_step_writes_is_left_as_it_is(step):
    assert step("""print("pd.read_csv('b.csv')")""", BOTH)[0] == "pd.read_csv('b.csv')"


def test_a_table_that_the_script_has_rewritten_is_read_anew(step):
    script = f"import pandas as pd\nopen('b.csv', 'w').write({PLAIN!r})\n"
    assert step(script + "print(pd.read_csv('b.csv').amount.sum())", BOTH)[0] == "1"


def test_all_the_sheets_of_a_workbook_can_be_asked_for(step):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("More")):
        for row in [("item", "amount"), ("rye", 10), ("fig", 20), ("Total", 30)]:
            sheet.append(row)
    book.save(saved)
    script = "import pandas as pd\nsheets = pd.read_excel('b.xlsx', sheet_name=None)\n"
    script += "print(pd.concat(sheets).amount.sum())"

    assert step(script, {"b.xlsx": saved.getvalue()})[0] == "60"
