"""Right replies are accepted, whatever a goal's words or a file's name may suggest."""

import pytest

from tests.responders import replacing
from tests.runs import fenced, findings

EXPENSES = "item,amount\ntea,1.5\njam,2\n"


def test_a_file_may_be_emptied(thrice, folder, model_says):
    model_says("process", fenced("open('notes.txt', 'w').close()"))
    project = folder({"notes.txt": "Buy tea.\nCall Bo.\nPay the rent.\n"})
    checks = {"done_when": ["lacks:notes.txt:tea"], "work": "process"}
    finished = thrice.run("Delete everything in notes.txt", project, yes=True, **checks).wait()
    assert (finished.status, (project / "notes.txt").read_text()) == ("verified", "")


@pytest.mark.parametrize(
    ("goal", "work", "files", "reply"),
    [
        ("Explain what a package.json is for", "reply", {"a.txt": "x"}, "It lists dependencies."),
        (
            "Suggest three titles for essay.md",
            "reply",
            {"essay.md": "Bees keep our orchards alive.\n"},
            '1. "The Small Keepers of Apples"\n2. "A Hum Among the Trees"\n3. "Bees"',
        ),
    ],
    ids=["a file is only talked of", "new words in quotes"],
)
def test_prose_is_given_as_the_answer(thrice, folder, model_says, goal, work, files, reply):
    model_says(work, reply, choices=["mention"])
    finished = thrice.run(goal, folder(files), quick=True).wait()
    assert (finished.status, finished.answer, finished.changes) == ("unverified", reply, "none")


def test_a_figure_may_be_worked_out_from_a_text(thrice, folder, model_says):
    def reply(body):
        if "script" in body["messages"][-1]["content"]:
            return fenced("print(2 * 60 + 15)")
        return "Quote: The trip takes 2 hours and 15 minutes.\nAnswer: 135"

    model_says("calculate", reply)
    project = folder({"trip.txt": "The trip takes 2 hours and 15 minutes.\n"})
    finished = thrice.run("How long is the trip in trip.txt, in minutes?", project).wait()
    assert (finished.status, finished.answer) == ("unverified", "135")


def test_a_column_need_not_be_called_what_the_goal_calls_it(thrice, folder, model_says):
    model_says("calculate", fenced("SELECT sum(amount) FROM expenses", "sql"))
    project = folder({"expenses.csv": EXPENSES})
    run = thrice.run("Add up the numeric column in expenses.csv", project, quick=True)
    assert (run.wait().answer, run.wait().changes, findings(run)) == ("3.5", "none", [[]])


def test_a_name_may_be_text_to_write(thrice, folder, model_says):
    model_says("edit", fenced("build/\nsecrets.json", "text"), choices=[".gitignore", "mention"])
    project = folder({".gitignore": "build/\n"})
    run = thrice.run("Add secrets.json to .gitignore", project, work="edit", yes=True)
    assert (run.wait().files, findings(run)) == ((".gitignore",), [[]])
    assert (project / ".gitignore").read_text() == "build/\nsecrets.json\n"


def test_lines_may_move_from_one_file_to_another(thrice, folder, model_says):
    finished = "- [x] Pay the rent\n- [x] Call Bo\n- [x] Mend the gate\n"
    model_says(
        "edit", fenced("- [ ] Buy tea", "markdown"), fenced(f"# Done\n{finished}", "markdown")
    )
    project = folder({"todo.md": f"{finished}- [ ] Buy tea\n", "done.md": "# Done\n"})
    goal = "Move the finished tasks from todo.md to done.md"
    assert findings(thrice.run(goal, project, work="edit", yes=True)) == [[]]
    assert (project / "todo.md").read_text() == "- [ ] Buy tea\n"
    assert (project / "done.md").read_text() == f"# Done\n{finished}"


def test_a_letter_may_have_gaps(thrice, folder, model_says):
    letter = "Dear [Name],\n\nI will leave the flat on [Date].\n\n[Your Name]"
    model_says("write", fenced(letter, "text"))
    goal = "Write my notice into letter.txt, and leave room for the names and the date"
    assert findings(thrice.run(goal, project := folder(), yes=True)) == [[]]
    assert (project / "letter.txt").read_text() == f"{letter}\n"


@pytest.mark.parametrize(
    ("name", "sql"),
    [
        ("table.csv", "SELECT sum(Unit Price) FROM table"),
        ("table.csv", 'SELECT sum("Unit Price") FROM table.csv'),
        ("My Order.csv", "SELECT sum(Unit_Price) FROM My Order"),
    ],
)
def test_a_name_that_sql_would_trip_over_is_mended(thrice, folder, model_says, name, sql):
    model_says("calculate", fenced(sql, "sql"))
    project = folder({name: "Group,Unit Price\ntea,1.5\njam,2\n"})
    run = thrice.ask(
        f'What do the prices in "{name}" come to?', project, work="calculate", quick=True
    )
    assert (run.wait().answer, findings(run)) == ("3.5", [[]])


def test_a_note_after_the_answer_is_not_the_answer(thrice, model_says):
    model_says("calculate", "5 * 12 = 60\nAnswer: 60 eggs\nNote: a box holds 12.")
    question = "A farm sells five boxes of a dozen eggs. How many eggs is that?"
    assert thrice.ask(question, work="calculate", quick=True).wait().answer == "60 eggs"


def test_an_answer_does_not_confirm_its_denial(thrice, folder, model_says):
    model_says("find", "Answer: It is paid", "Answer: It is not paid", "Answer: It is overdue")
    project = folder({"mail.txt": "The first bill is paid. The second is not paid, and overdue."})
    run = thrice.ask("What is the state of the bill in mail.txt?", project, work="find")
    assert findings(run)[1] == ["Agrees with another attempt"]
    assert any("not paid" in doubt for doubt in run.wait().doubts)


@pytest.mark.parametrize("around", ["{}", "```text\n{}\n```", "Here is the file:\n```\n{}\n```"])
def test_a_text_with_a_code_block_of_its_own_stays_whole(thrice, folder, model_says, around):
    notes = "The door code is 12.\nTo reset:\n```\ndoor reset\n```\nThen ring the porter."
    model_says("edit", around.format(notes.replace("12", "34")))
    project = folder({"door.txt": f"{notes}\n"})
    thrice.run("In door.txt make the code 34", project, work="edit", yes=True).wait()
    assert (project / "door.txt").read_text() == f"{notes}\n".replace("12", "34")


@pytest.mark.parametrize(
    ("work", "reply"),
    [
        ("process", fenced("t = open('a.txt').read()\nopen('a.txt', 'w').write(t + 'oat\\n')")),
        ("edit", replacing("fig", "fig\noat")),
    ],
    ids=["script", "edit"],
)
def test_line_ends_are_kept_though_the_goal_speaks_of_newlines(
    thrice, folder, model_says, work, reply
):
    model_says(work, reply)
    project = folder({"a.txt": b"rye\r\nfig\r\n"})
    goal = "Put a newline and the word oat at the end of a.txt"
    thrice.run(goal, project, work=work, quick=True, yes=True).wait()
    assert (project / "a.txt").read_bytes() == b"rye\r\nfig\r\noat\r\n"


def test_an_edit_may_speak_of_a_file_that_is_no_text(thrice, folder, model_says):
    model_says("edit", replacing("Hello", "Hello, and hear song.mp3"))
    project = folder({"song.mp3": bytes(range(256)), "README.md": "Hello\n"})
    finished = thrice.run("Mention song.mp3 in README.md", project, work="edit").wait()
    assert (finished.status, finished.files) == ("unverified", ("README.md",))
    assert any("song.mp3" in doubt for doubt in finished.doubts)


def test_a_workbook_of_no_bytes_may_be_filled(thrice, folder, model_says):
    script = "book = openpyxl.Workbook()\nbook.active.append(['Day'])\nbook.save('plan.xlsx')"
    model_says("process", fenced(script))
    project = folder({"plan.xlsx": b""})
    finished = thrice.run("Put Day into plan.xlsx", project, work="process", quick=True).wait()
    assert (finished.status, finished.files) == ("unverified", ("plan.xlsx",))


def test_searches_that_agree_on_an_empty_file_leave_a_doubt(thrice, folder, model_says):
    model_says("process", fenced("open('big.txt', 'w').close()"), fenced(": > big.txt", "bash"))
    project = folder({"logs/a.log": "x" * 2000})
    finished = thrice.run("List the large files of logs in big.txt", project, work="process").wait()
    assert any("big.txt" in doubt for doubt in finished.doubts)
