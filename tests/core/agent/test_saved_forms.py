"""One ledger as people save it. Scripts, checks and imports must all see the same figures."""

import openpyxl
import pytest

from tests.runs import call, fenced, findings

CLEAN = "day,payee,amount\n2026-01-13,Café Nord,1234.50\n2026-02-25,=1+1,-20.00\n"
EUROPEAN = "day;payee;amount\n13.01.2026;Café Nord;1.234,50 €\n25.02.2026;=1+1;-20,00 €\n"
AMERICAN = 'day,payee,amount\n"Jan 13, 2026",Café Nord,"$1,234.50"\n2/25/2026,=1+1,($20.00)\n'
FRAMED = f"Account 12\n\n{CLEAN}\nTotal,,1214.50\nExported by the bank\n"
FORMS = {
    "ledger.csv": CLEAN.encode(),
    "marked.csv": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "WIDE.CSV": CLEAN.replace(",", "\t").encode("utf-16"),
    "账本/一月 流水.csv": f"一月的银行流水，金额单位是元\n\n{CLEAN}".encode("gb18030"),
    "european.csv": EUROPEAN.encode("cp1252"),
    "american.csv": AMERICAN.encode(),
    "framed.csv": FRAMED.encode(),
}
BY_MONTH = "SELECT month(day), payee, SUM(amount) FROM `{}` GROUP BY 1, 2"


@pytest.fixture(params=FORMS)
def ledger(request, tmp_path):
    file = tmp_path / "books" / request.param
    file.parent.mkdir(parents=True)
    file.write_bytes(FORMS[request.param])
    return request.param, tmp_path / "books"


def test_a_workbook_of_totals_is_the_same_for_each(thrice, model_says, ledger):
    name, books = ledger
    table = name.rpartition("/")[2][:-4].lower().replace(" ", "_")
    model_says("process", fenced(BY_MONTH.format(table), "sql"))

    finished = thrice.run(
        f'Total "{name}" by month into months.xlsx',
        books,
        done_when=[f"total:months.xlsx:amount={name}:amount"],
        yes=True,
    ).wait()

    assert finished.status == "verified", finished.answer
    sheet = openpyxl.load_workbook(books / "months.xlsx").active
    assert [*sheet.values][1:] == [("2026-01", "Café Nord", 1234.5), ("2026-02", "=1+1", -20)]
    assert sheet["B3"].data_type == "s"


def test_an_import_finds_the_same_words_in_each(thrice, ledger):
    thrice.library.add([ledger[1]])

    assert "Café Nord" in thrice.recall("payee Nord")[0].text


def test_a_script_that_splits_the_lines_itself_never_gives_a_quiet_wrong_total(
    thrice, folder, model_says
):
    script = "print(sum(float(x.split(';')[1].split(',')[0]) for x in [*open('a.csv')][1:]))"
    model_says("calculate", fenced(script))
    books = folder({"a.csv": "item;amount\ntea;1,50\njam;2,75\n"})

    finished = thrice.ask("What is the total amount in a.csv?", books, quick=True).wait()

    assert any("a.csv" in doubt for doubt in finished.doubts)


def test_an_ambiguous_amount_is_named(thrice, model_says, folder):
    model_says("calculate", fenced("SELECT SUM(amount) FROM a", "sql"))
    books = folder({"a.csv": "item;amount\ntea;1.200\njam;950\n"})

    finished = thrice.ask("What is the total amount in a.csv?", books, quick=True).wait()

    assert "'1.200' on line 2" in " ".join([finished.answer, *finished.doubts])


@pytest.mark.parametrize(
    ("note", "encoding"),
    [
        *(("Café at 7, €4.", each) for each in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(("周五开会。", each) for each in ("utf-8", "utf-16", "gb18030")),
    ],
)
def test_a_one_line_note_is_simply_read(thrice, tmp_path, note, encoding):
    (tmp_path / "NOTE.TXT").write_bytes(note.encode(encoding))

    thrice.library.add([tmp_path / "NOTE.TXT"])

    assert [entry.text for entry in thrice.recall(note)] == [note]


BRANCHES = {
    "east.csv": "item,amount\ntea,1000.5\n",
    "north.csv": "item,amount\njam,2\n",
    "south.csv": "item,amount\noat,4\n",
    "more/west.csv": "Branch 4\n\nitem;amount\nrye;1.000,25\nfig;8\nTotal;1.008,25\n",
}
EVERY_FRAME = """import pandas as pd
from pathlib import Path
print(sum(pd.read_csv(p).amount.sum() for p in Path.cwd().rglob('*.csv')))"""
EVERY_LINE = """import glob
total = 0
for name in glob.glob('**/*.csv', recursive=True):
    total += sum(float(x.split(',')[1]) for x in open(name) if ',' in x and 'amount' not in x)
print(total)"""


def test_tables_that_a_script_finds_by_itself_are_read_right(thrice, model_says, folder):
    model_says("calculate", fenced(EVERY_LINE), fenced(EVERY_FRAME))

    run = thrice.ask("How much in all?", folder(BRANCHES), quick=True)

    assert findings(run) == [["Tables are read right"], []]
    assert run.wait().answer == "2014.75"


def test_a_table_that_cannot_be_read_is_not_guessed_at(thrice, model_says, folder):
    model_says("calculate", fenced(EVERY_FRAME))

    finished = thrice.ask(
        "How much in all?", folder(BRANCHES | {"z.csv": b"\0\1\2" * 50}), critique=False
    ).wait()

    assert finished.status == "failed"
    assert "z.csv" in finished.answer


def test_a_total_of_one_among_like_tables_names_the_others(thrice, model_says, folder):
    model_says("calculate", fenced("SELECT SUM(amount) FROM a", "sql"))
    books = folder({"a.csv": "item,amount\ntea,1\n", "b.csv": "item,amount\njam,2\n"})

    finished = thrice.ask("What is the whole amount?", books, quick=True).wait()

    assert finished.answer == "1"
    assert "b.csv" in finished.doubts[0]


def test_a_model_that_takes_its_own_steps_gets_the_same_total(thrice, ollama, folder):
    thrice.configure(strategy="steps")
    ollama.model.capabilities = ("completion", "tools")
    ollama.say(call("run_python", script=EVERY_FRAME), "It is 2014.75.")

    finished = thrice.ask("How much in all?", folder(BRANCHES), quick=True).wait()

    assert (finished.answer, finished.doubts) == ("It is 2014.75.", ())


def test_a_step_that_takes_an_awkward_table_apart_is_warned_and_doubted(thrice, ollama, folder):
    thrice.configure(strategy="steps")
    ollama.model.capabilities = ("completion", "tools")
    ollama.say(call("run_python", script=EVERY_LINE), "That is all.")

    finished = thrice.ask("How much in all?", folder(BRANCHES), quick=True).wait()

    assert "more/west.csv is not a plain table" in ollama.requests[-1]["messages"][-1]["content"]
    assert "more/west.csv" in finished.doubts[0]
