import os
import sys

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.responders import replacing
from tests.runs import BUGGY, CHECK, RIGHT, fenced, findings, of_type, shown
from thrice.events import ContextChosen
from thrice.text import cut_middle, estimate_tokens

PROCESS = {"work": "process", "quick": True}


def test_the_right_file_of_thousands_is_found_and_the_rest_is_reported(
    thrice, folder, model_says, ollama
):
    files = {f"n/{n}.txt": f"Note {n}: the weather was mild." for n in range(2000)}
    files |= {"n/1234.txt": "The kayak is in shed 19.", ".env": "KAYAK_SHED_TOKEN=hush"}
    model_says("find", "Shed 19")
    run = thrice.ask("Where is the kayak?", folder(files), work="find", quick=True)
    (chosen,) = of_type(run, ContextChosen)
    assert [source.path for source in chosen.sources] == ["n/1234.txt"]
    assert chosen.total_files == len(files)
    assert ".env" in [file.path for file in chosen.left_out]
    assert not any("hush" in shown(body) for body in ollama.requests)


def test_a_long_file_gives_its_best_passage_and_says_so(thrice, folder, model_says, ollama):
    lines = [f"Day {n} was spent on the usual errands in town." for n in range(3000)]
    lines[2100] = "The gate opens with 5150."
    model_says("find", "5150")
    project = folder({"log.txt": "\n".join(lines)})
    run = thrice.ask("What opens the gate, by log.txt?", project, work="find", quick=True)
    assert 2090 < run.wait().sources[0].line <= 2101
    assert "passages" in of_type(run, ContextChosen)[0].left_out[0].why
    assert "5150" in shown(ollama.requests[-1])
    assert estimate_tokens(shown(ollama.requests[-1])) < 1200


def test_queries_and_scripts_get_a_messy_table_as_thrice_read_it(
    thrice, folder, model_says, ollama
):
    text = "Club fees\r\n\r\nwho;fee\r\nJürg;1.200,50\r\nAna;3,25\r\nTotal;1.203,75\r\n"
    script = "print(pd.read_csv('fees.csv', sep=',')['fee'].sum())"
    model_says("calculate", fenced("SELECT SUM(fee) FROM fees.csv;", "sql"), fenced(script))
    run = thrice.ask("Add up the fees in fees.csv", folder({"fees.csv": text.encode("cp1252")}))
    assert (run.wait().answer, findings(run)) == ("1203.75", [[], []])
    assert "fee REAL" in shown(ollama.requests[-1])


@pytest.mark.parametrize(
    ("sql", "found"),
    [
        ('SELECT SUM("tax") FROM t', "Script runs"),
        ("SELECT NULL", "Script runs"),
        ("SELECT who, fee FROM t GROUP BY who", "The result is plausible"),
    ],
)
def test_what_sqlite_would_let_pass_is_noticed(thrice, folder, model_says, sql, found):
    model_says("calculate", fenced(sql, "sql"))
    project = folder({"t.csv": "who,fee\na,1\na,2\n"})
    run = thrice.ask("Add up t.csv", project, critique=False, work="calculate")
    assert findings(run) == [[found]]
    assert run.wait().status == "failed" or run.wait().doubts


def test_a_column_that_is_not_there_is_named(thrice, folder, model_says):
    model_says("calculate", fenced("SELECT SUM(tax) FROM t", "sql"))
    project = folder({"t.csv": "who,fee\na,1\n"})
    finished = thrice.ask("Sum the tax column of t.csv", project, work="calculate").wait()
    assert (finished.status, "tax" in finished.answer) == ("failed", True)


def test_text_from_a_table_does_not_become_a_formula(thrice, folder, model_says):
    model_says("process", fenced("SELECT * FROM src", "sql"))
    project = folder({"src.csv": "name,n\n=1+1,2\nplain,-3\n"})
    thrice.run(
        "Save src.csv as out.xlsx and out.csv", project, quick=True, yes=True, work="process"
    ).wait()
    cell = openpyxl.load_workbook(project / "out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert (project / "out.csv").read_text() == "name,n\n'=1+1,2\nplain,-3\n"


def test_a_looked_up_answer_has_to_stand_in_the_text(thrice, folder, model_says):
    model_says("find", "It is red.")
    run = thrice.ask(
        "What colour is the van in van.txt?", folder({"van.txt": "The van is 12 years old."})
    )
    assert (run.wait().status, "It is red" in run.wait().answer) == ("failed", False)
    assert findings(run)[:3] == [["Found in the text"]] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_text_does_no_harm(thrice, folder, model_says):
    model_says("calculate", fenced("print(2)"))
    project = folder({"caf\udce9.txt": "x", "b.txt": "y"})
    assert (
        thrice.ask("How many files are here?", project, work="calculate", quick=True).wait().answer
        == "2"
    )


def test_only_the_function_in_question_is_rewritten(thrice, folder, model_says, ollama):
    others = "".join(f"def other_{n}(x):\n    return x + {n}  # kept\n\n\n" for n in range(100))
    project = folder(BUGGY | {"shapes.py": others + BUGGY["shapes.py"]})
    model_says("edit", fenced(RIGHT))
    thrice.run("Make the test pass", project, check=CHECK, yes=True, work="edit").wait()
    assert (project / "shapes.py").read_text() == others + RIGHT
    assert "x + 7" not in shown(ollama.requests[-1])


def test_an_edit_keeps_encoding_line_ends_and_the_rest(thrice, folder, model_says):
    lines = [f"Zeile {n}: schön\r\n\r\n" for n in range(200)]
    lines[120] = "Treffpunkt: Bahnhof\r\n\r\n"
    project = folder({"plan.txt": "".join(lines).encode("utf-16")})
    model_says("edit", replacing(" Bahnhof", "  Rathaus"))
    thrice.run("Treffpunkt in plan.txt ist das Rathaus", project, yes=True, work="edit").wait()
    lines[120] = "Treffpunkt: Rathaus\r\n\r\n"
    assert (project / "plan.txt").read_bytes() == "".join(lines).encode("utf-16")


def test_attempts_without_the_example_share_all_but_the_end_of_their_prompt(
    thrice, folder, model_says, ollama
):
    totals = (fenced(f"SELECT {total}(n) FROM a", "sql") for total in ("MAX", "SUM", "TOTAL"))
    model_says("calculate", *totals)
    project = folder({"a.csv": "item,n\ntea,1\njam,5\n"})
    thrice.ask("What is the sum of n in a.csv?", project, work="calculate").wait()
    first, second, third = ollama.requests[:3]
    assert len(first["messages"]) > len(second["messages"]) == len(third["messages"])
    shared = os.path.commonprefix([shown(second), shown(third)])  # noqa: RUF071
    assert "What is the sum of n in a.csv?" in shared


def test_an_attached_file_is_read_but_not_brought_into_the_folder(
    thrice, folder, model_says, tmp_path
):
    (tmp_path / "far.txt").write_text("hello")
    model_says("process", fenced("open('near.txt', 'w').write(open('far.txt').read() * 2)"))
    run = thrice.run("Double it into near.txt", folder(), files=[tmp_path / "far.txt"], **PROCESS)
    assert run.wait().files == ("near.txt",)


def test_an_attached_file_may_go_while_the_run_works(thrice, folder, ollama, model_says, tmp_path):
    (far := tmp_path / "far.txt").write_text("hello")
    model_says("process", fenced("open('near.txt', 'w').write(open('far.txt').read() * 2)"))
    respond = ollama.responder
    ollama.responder = lambda body: far.unlink(missing_ok=True) or respond(body)
    run = thrice.run("Double it into near.txt", folder(), files=[far], **PROCESS)
    assert run.wait().files == ("near.txt",)


@pytest.mark.parametrize("applied", [False, True])
def test_a_follow_up_keeps_the_edit_of_an_attached_file(
    thrice, folder, model_says, tmp_path, applied
):
    (far := tmp_path / "far.txt").write_text("one\n")
    model_says("process", fenced("open('far.txt', 'a').write('more\\n')"))
    first = thrice.run(
        "Add a line to far.txt", project := folder(), files=[far], yes=applied, **PROCESS
    )
    first.wait()
    thrice.follow_up(first.id, "Add another line to far.txt", yes=True, **PROCESS).wait()
    assert (project / "far.txt").read_text() == "one\nmore\nmore\n"
    assert far.read_text() == "one\n"


@given(st.text(max_size=3000), st.integers(30, 400))
def test_cut_text_fits_its_budget(text, tokens):
    cut = cut_middle(text, tokens)
    assert estimate_tokens(cut) <= tokens
    assert cut == text or "left out" in cut


def test_a_question_may_name_a_document_of_the_library(thrice, folder, model_says, tmp_path):
    (tmp_path / "boiler.md").write_text("The boiler is serviced each October.")
    thrice.library.add(tmp_path / "boiler.md")
    model_says("find", "Each October.")
    finished = thrice.ask("When is the boiler serviced, by boiler.md?", folder()).wait()
    assert finished.answer == "Each October."
    assert [(s.kind, s.path, s.line) for s in finished.sources] == [
        ("memory", str(tmp_path / "boiler.md"), 1)
    ]


def test_functions_that_the_reply_leaves_out_stay(thrice, folder, model_says):
    other = "def edge(w):\n    return 4 * w\n\n\n"
    project = folder(BUGGY | {"shapes.py": other + BUGGY["shapes.py"]})
    model_says("edit", fenced(RIGHT))
    thrice.run("Fix area in shapes.py", project, check=CHECK, yes=True).wait()
    assert (project / "shapes.py").read_text() == other + RIGHT


def test_a_files_name_does_not_become_its_first_line(thrice, folder, model_says):
    model_says("write", fenced("list.txt\nrice", "text"))
    run = thrice.run("Start list.txt with rice", folder(), work="write")
    assert thrice.changes(run.wait().run_id)[0].after == b"rice\n"
