import pytest

from tests.folders import picture
from tests.responders import computed, replying
from tests.runs import BUGGY, CHECK, RIGHT, WRONG, fenced, findings, of_type, shown
from tests.scripted_ollama import Scripted
from thrice.agent.goal.goal import ANSWERS
from thrice.events import (
    AttemptJudged,
    AttemptStarted,
    GoalFinished,
    GoalRead,
    ModelCalled,
    TextStreamed,
)


def test_a_failed_check_leads_to_another_attempt_and_the_passing_one_is_offered(
    thrice, folder, model_says
):
    project = folder(BUGGY)
    before = picture(project)
    model_says("edit", fenced(WRONG), fenced(RIGHT))
    run = thrice.run("Fix the area in shapes.py", project, check=CHECK)
    finished = run.wait()
    assert (finished.status, finished.changes) == ("verified", "pending")
    assert [bool(each) for each in findings(run)] == [True, False]
    assert CHECK in finished.passed_checks[0]
    assert thrice.changes(run.id)[0].after.decode() == RIGHT
    assert picture(project) == before
    thrice.apply(run.id)
    assert (project / "shapes.py").read_text() == RIGHT
    thrice.undo(run.id)
    assert picture(project) == before
    assert thrice.runs()[0].changes == "undone"


def test_every_event_but_streamed_text_is_stored_in_order(thrice, folder, model_says):
    model_says("edit", fenced(RIGHT))
    run = thrice.run("Fix shapes.py", folder(BUGGY), check=CHECK)
    stored = [event for event in run if not isinstance(event, TextStreamed)]
    assert thrice.events(run.id) == stored
    assert [event.seq for event in stored] == list(range(1, len(stored) + 1))
    assert "w * h" in "".join(event.text for event in of_type(run, TextStreamed))
    assert "w + h" in thrice.prompt(of_type(run, ModelCalled)[-1].prompt_id)


def test_a_check_that_never_passes_fails_the_goal_and_offers_nothing(
    thrice, folder, model_says, ollama
):
    model_says("edit", fenced(WRONG))
    run = thrice.run("Fix shapes.py", folder(BUGGY), check=CHECK, yes=True, work="edit")
    finished = run.wait()
    assert (finished.status, finished.changes, finished.can_keep_trying) == ("failed", "none", True)
    assert CHECK in finished.answer
    started = of_type(run, AttemptStarted)
    assert len(started) < 20, "attempts that only repeat end it early"
    assert len({event.approach for event in started}) > 1
    drawn = {body["options"]["seed"] for body in ollama.requests}
    ollama.requests.clear()
    model_says("edit", fenced(RIGHT))
    assert thrice.keep_trying(run.id).wait().status == "verified"
    assert ollama.requests[0]["options"]["seed"] not in drawn
    assert ollama.requests[0]["options"]["temperature"] > 0


@pytest.mark.parametrize(("options", "attempts"), [({"critique": False}, 1), ({"quick": True}, 3)])
def test_the_mode_bounds_the_attempts(thrice, folder, model_says, options, attempts):
    model_says("edit", fenced(WRONG))
    run = thrice.run("Fix shapes.py", folder(BUGGY), check=CHECK, **options)
    assert len(of_type(run, AttemptJudged)) == attempts


def test_extra_samples_end_with_their_time_budget(thrice, folder, model_says):
    thrice.configure(sampling_seconds=0)
    model_says("edit", fenced(WRONG))
    assert len(findings(thrice.run("Fix shapes.py", folder(BUGGY), check=CHECK))) == 3


def test_a_result_gets_no_second_solution_once_the_time_is_spent(thrice, folder, model_says):
    thrice.configure(sampling_seconds=0)
    model_says("calculate", computed("6 * 7"))
    run = thrice.run("Multiply six by seven", folder(), work="calculate")
    assert (run.wait().answer, len(findings(run))) == ("42", 1)


def test_tokens_are_bounded(thrice, folder, model_says):
    thrice.configure(max_output_tokens=100)
    model_says("edit", fenced(WRONG) + " so" * 200)
    finished = thrice.run("Fix shapes.py", folder(BUGGY), check=CHECK).wait()
    assert finished.status == "failed"
    assert "max_output_tokens" in finished.answer


def test_code_that_special_cases_the_check_is_not_verified(thrice, folder, model_says):
    cheat = "def area(w, h):\n    if w == 2 and h == 5:\n        return 10\n    return w + h"
    model_says("edit", fenced(cheat))
    finished = thrice.run("Fix shapes.py", folder(BUGGY), check=CHECK, quick=True).wait()
    assert (finished.status, finished.changes) == ("failed", "none")


def test_a_check_that_passed_already_verifies_nothing(thrice, folder, model_says):
    model_says("edit", fenced("def area(w, h):\n    return h * w"))
    project = folder(BUGGY | {"shapes.py": RIGHT})
    finished = thrice.run("Swap the factors in shapes.py", project, check=CHECK, work="edit").wait()
    assert (finished.status, finished.passed_checks) == ("unverified", ())
    assert CHECK in finished.still_passing[0]


def test_done_when_checks_count_as_the_users(thrice, folder, model_says, ollama):
    model_says("write", fenced("Dear all", "text"), fenced("Dear all, Friday it is.", "text"))
    run = thrice.run(
        "Write note.txt", folder(), done_when=["contains:note.txt:Friday"], work="write"
    )
    assert run.wait().status == "verified"
    assert "Friday" in run.wait().passed_checks[0]
    assert "Friday" in shown(ollama.requests[-1])


def test_goals_share_one_copy_and_a_failed_one_skips_the_rest(thrice, folder, model_says):
    copy = "open('b.txt', 'w').write(open('a.txt').read().upper())"
    model_says("process", fenced("open('a.txt', 'w').write('tea')"), fenced(copy), fenced("1 / 0"))
    goals = ["Put tea in a.txt", "Shout a.txt into b.txt", "Split b.txt into c.txt", "Make d.txt"]
    run = thrice.run(goals, folder(), critique=False, work="process")
    statuses = [event.status for event in of_type(run, GoalFinished)]
    assert statuses == ["unverified", "unverified", "failed"]
    assert run.wait().status == "failed"
    assert {c.path: c.after for c in thrice.changes(run.id)} == {"a.txt": b"tea", "b.txt": b"TEA"}


def test_agreement_outvotes_a_wrong_first_answer(thrice, model_says):
    model_says("calculate", *map(computed, ("41", "42", "6 * 7")))
    run = thrice.ask("What is six times seven?", work="calculate")
    assert (run.wait().answer, run.wait().doubts) == ("42", ())
    assert findings(run) == [[], ["Agrees with another attempt"], []]


@pytest.mark.parametrize(
    "again", ['n = len(open("a.csv").read())', "rows = (len(open('a.csv').read()))  # all of it"]
)
def test_one_script_in_another_style_is_no_second_opinion(thrice, folder, model_says, again):
    wrong = ("n = len(open('a.csv').read())\nprint(n)", f"{again}\nprint({again.split()[0]})")
    right = ("print(len(open('a.csv').readlines()) - 1)", "print(len(list(open('a.csv'))[1:]))")
    model_says("calculate", *map(fenced, (*wrong, *right)))
    run = thrice.run("How many rows has a.csv?", folder({"a.csv": "x\n7\n8\n"}), work="calculate")
    assert run.wait().answer == "2"


def test_one_query_with_another_name_for_its_column_is_no_second_opinion(
    thrice, folder, model_says
):
    wrong = [f"SELECT SUM(x) AS {name} FROM a ORDER BY {name}" for name in ("n", "amount")]
    queries = (*wrong, "SELECT COUNT(*) FROM a", "SELECT COUNT(x) FROM a")
    model_says("calculate", *(f"```sql\n{query}\n```" for query in queries))
    run = thrice.run("How many rows has a.csv?", folder({"a.csv": "x\n7\n8\n"}), work="calculate")
    assert run.wait().answer == "2"


def test_unsettled_disagreement_is_shown_and_lowers_the_confidence(thrice, model_says):
    def answered(*sums):
        model_says("calculate", *map(computed, sums))
        options = {"work": "calculate", "cache": False, "memory": False}
        return thrice.ask("What is six times seven?", **options).wait()

    disputed, agreed = answered(*range(41, 50)), answered("42", "6 * 7")
    assert (disputed.status, disputed.answer) == ("unverified", "41")
    assert "42" in disputed.doubts[0]
    assert disputed.confidence < 0.5 < agreed.confidence


def test_code_that_the_model_found_unlikely_has_a_doubt(thrice, folder, model_says):
    def doubts(probability):
        model_says("edit", Scripted(fenced(RIGHT), probability=probability))
        return thrice.run("Fix the area in shapes.py", folder(BUGGY), cache=False).wait().doubts

    assert (len(doubts(0.99)), len(doubts(0.1))) == (0, 1)


def test_a_removal_has_a_doubt_if_another_attempt_did_without_it(thrice, folder, model_says):
    copy = "open('b.txt', 'w').write(open('a.txt').read().upper())"
    removals = ("import os\nos.remove('a.txt')", "import os\nos.unlink('a.txt')")
    model_says("process", fenced(copy), *(fenced(f"{copy}\n{each}") for each in removals))
    run = thrice.run("Turn a.txt into capitals as b.txt", folder({"a.txt": "tea"}), work="process")
    finished = run.wait()
    assert finished.files == ("a.txt", "b.txt")
    assert finished.confidence > 0.6
    assert len(finished.doubts) == 1


def test_a_figure_from_nowhere_is_a_finding(thrice, folder, model_says):
    model_says("find", "The rent is 990.", "The rent is 875.")
    project = folder({"lease.txt": "Rent: 875 a month"})
    run = thrice.ask("What is the rent in lease.txt?", project, work="find")
    assert (findings(run)[0], run.wait().answer) == (["Found in the text"], "The rent is 875.")
    assert [(s.path, s.line) for s in run.wait().sources] == [("lease.txt", 1)]


def test_a_hint_that_no_attempt_escapes_leaves_a_doubt_and_fails_nothing(
    thrice, folder, model_says
):
    model_says("reply", "The flat costs 990 a month.")
    project = folder({"lease.txt": "Rent: 875 a month"})
    run = thrice.ask("Describe lease.txt", project, work="reply")
    failed = [r for each in of_type(run, AttemptJudged) for r in each.results if not r.passed]
    assert {(result.name, result.source) for result in failed} == {("Answer is supported", "hint")}
    assert run.wait().status == "unverified"
    assert "990" in run.wait().doubts[0]


def test_a_question_changes_nothing_whatever_its_script_does(thrice, folder, model_says):
    model_says("calculate", fenced("import os\nos.remove('a.txt')\nprint(3)"))
    finished = thrice.run(
        "How long is a.txt?", folder({"a.txt": "abc"}), yes=True, work="calculate"
    ).wait()
    assert (finished.answer, finished.changes) == ("3", "none")


@pytest.mark.parametrize(
    ("goal", "kind", "choices"),
    [
        ("Who signed minutes-2.txt?", "find", ["read"]),
        ("Correct the spelling in minutes-2.txt", "edit", ["read"]),
        ("Turn minutes-2.txt into out.json", "process", ["create"]),
    ],
)
def test_a_missing_input_fails_and_is_never_invented(
    thrice, folder, model_says, goal, kind, choices
):
    invent = "open('minutes-2.txt', 'w').write('x')\nopen('out.json', 'w').write('[]')"
    model_says(kind, fenced("open('minutes-2.txt').read()"), fenced(invent), choices=choices)
    finished = thrice.run(goal, folder({"minutes-1.txt": "Signed"}), yes=True).wait()
    assert (finished.status, finished.changes) == ("failed", "none")
    assert "no file minutes-2.txt" in finished.answer
    assert "minutes-1.txt" in finished.answer


def test_the_cache_answers_only_while_nothing_differs(thrice, folder, model_says):
    project = folder(BUGGY)
    model_says("edit", fenced(RIGHT))

    def again(**options):
        return thrice.run("Fix shapes.py", project, check=CHECK, **options).wait()

    first, second = again(), again()
    assert (second.cached_from, second.usage.calls) == (first.run_id, 0)
    assert (second.status, second.changes) == ("verified", "pending")
    assert thrice.changes(second.run_id) == thrice.changes(first.run_id)
    assert again(cache=False).cached_from is None
    assert again(temperature=0.3).cached_from is None
    (project / "other.txt").write_text("new")
    latest = again()
    assert latest.cached_from is None
    thrice.reject(latest.run_id)
    assert again().cached_from is None


def test_a_memory_is_used_cited_and_erased_from_the_stored_prompt(thrice, model_says, ollama):
    entry = thrice.memorize("The backup server listens on port 7411").entry
    model_says("reply", "Connect to 7411.")
    run = thrice.ask("Which port does the backup server listen on?", work="reply")
    assert [source.memory_id for source in run.wait().sources] == [entry.id]
    assert entry.text in shown(ollama.requests[-1])
    assert thrice.memory.get(entry.id).uses == 1
    thrice.forget(entry.id)
    prompts = [thrice.prompt(call.prompt_id) for call in of_type(run, ModelCalled)]
    assert not any(entry.text in (prompt or "") for prompt in prompts)
    again = thrice.ask("Which port does the backup server listen on?", work="reply")
    assert again.wait().cached_from is None


def test_a_private_question_without_a_source_finds_nothing(thrice, model_says):
    model_says("find", "On Tuesday.", choices=["me"])
    finished = thrice.ask("When is my boiler serviced?").wait()
    assert finished.status == "failed"
    assert "Tuesday" not in finished.answer


def test_a_run_that_fails_applies_nothing_even_with_yes(thrice, folder, model_says):
    project = folder(BUGGY)
    model_says("edit", fenced(WRONG))
    goals = ["Fix shapes.py", "Write notes.md"]
    finished = thrice.run(goals, project, check=CHECK, yes=True, critique=False).wait()
    assert (finished.status, finished.changes) == ("failed", "pending")
    assert (project / "shapes.py").read_text() == BUGGY["shapes.py"]


def test_a_question_after_the_fix_is_answered_and_the_run_verified(thrice, folder, model_says):
    model_says("reply", fenced(RIGHT), "It returns the product.")
    goals = ["Fix shapes.py", "Can you explain what it does?"]
    finished = thrice.run(goals, folder(BUGGY), check=CHECK, quick=True).wait()
    assert (finished.status, finished.answer) == ("verified", "It returns the product.")


def test_talk_about_a_chore_is_not_the_chore(thrice, folder, model_says):
    model_says("process", fenced("print('All done.')"))
    run = thrice.run("Remove a.txt", folder({"a.txt": "red"}), work="process", quick=True)
    assert (run.wait().status, run.wait().changes) == ("failed", "none")
    assert "Something changed" in findings(run)[0]


def test_a_chore_is_done_though_the_model_takes_it_for_talk(thrice, folder, model_says):
    model_says("reply", fenced("import os\nos.remove('a.tmp')"))
    run = thrice.run("Remove the tmp files", folder({"a.tmp": "x", "b.txt": "y"}), quick=True)
    assert run.wait().files == ("a.tmp",)


@pytest.mark.parametrize(
    ("goal", "is_answered"),
    [
        ("What opens the door? It is in shed.txt.", True),
        ("Could you change the door code in shed.txt to 77?", False),
    ],
)
def test_a_question_changes_a_file_only_where_that_is_clear(
    thrice, folder, ollama, goal, is_answered
):
    leaning = Scripted("edit", choices={"edit": 0.8, "find": 0.1, "calculate": 0.1})
    reply = "Quote: Door code: 4512\nAnswer: 4512" if is_answered else "Door code: 77"
    ollama.responder = replying(leaning, reply)
    run = thrice.run(goal, folder({"shed.txt": "Door code: 4512\n"}))
    finished = run.wait()
    (read,) = of_type(run, GoalRead)
    assert (read.work in ANSWERS, not finished.files) == (is_answered, is_answered)


def test_the_next_strategy_gets_its_turn_when_one_makes_no_headway(thrice, folder, model_says):
    def reply(body):
        asks_for_sql = "SQLite query" in body["messages"][-1]["content"]
        return fenced("SELECT count(*) FROM a", "sql") if asks_for_sql else fenced("1 / 0")

    def other_way_round(body):
        is_sql = "SELECT" in reply(body)
        return (
            fenced("SELECT nothing", "sql")
            if is_sql
            else fenced("print(len([*open('a.csv')]) - 1)")
        )

    project = folder({"a.csv": "item,n\ntea,1\njam,5\n"})
    for only_one_works in (reply, other_way_round):
        model_says("calculate", only_one_works)
        options = {"work": "calculate", "quick": True, "cache": False, "memory": False}
        assert thrice.ask("How many rows has a.csv?", project, **options).wait().answer == "2"


def test_a_failure_is_told_without_a_traceback(thrice, folder, model_says):
    model_says("process", fenced("{}['tax']"))
    finished = thrice.run("Tidy a.txt", folder({"a.txt": "x"}), work="process", quick=True).wait()
    assert (finished.status, "KeyError" in finished.answer) == ("failed", True)
    assert "Traceback" not in finished.answer
    assert "script.py" not in finished.answer


@pytest.mark.parametrize(
    ("choice", "files"), [("b.ini", ("b.ini",)), ("each of them", ("a.ini", "b.ini"))]
)
def test_the_model_says_which_of_the_named_files_change(thrice, folder, model_says, choice, files):
    model_says("edit", fenced("[a]\nn = 2", "ini"), choices=[choice])
    project = folder({"a.ini": "[a]\nn = 1\n", "b.ini": "[a]\nn = 1\n"})
    assert thrice.run("Make n 2 in a.ini and b.ini", project, work="edit").wait().files == files


def test_an_edit_of_several_files_says_which_it_left(thrice, folder, model_says):
    model_says("edit", fenced("[a]\nn = 1", "ini"))
    project = folder({"a.ini": "[a]\nn = 1\n", "b.ini": "[a]\nn = 3\n"})
    finished = thrice.run("Make n alike in a.ini and b.ini", project, work="edit").wait()
    assert (finished.files, "a.ini" in "".join(finished.doubts)) == (("b.ini",), True), (
        finished.doubts
    )


def test_a_clean_attempt_survives_an_outage_in_the_next(thrice, ollama):
    ollama.say(computed(4), Scripted("pri", ending="die"))
    finished = thrice.ask("What is 2 and 2?", work="calculate").wait()
    assert (finished.status, finished.answer, len(finished.doubts)) == ("unverified", "4", 1)


def test_a_suspect_result_loses_to_a_plausible_one_though_it_came_twice(thrice, folder, model_says):
    model_says("process", *(fenced(f"print({n}, file=open('out.txt', 'w'))") for n in (0, 0, 7)))
    project = folder({"in.txt": "Room 7\n"})
    run = thrice.run("Put the numbers of in.txt into out.txt", project, work="process")
    assert findings(run)[0] == ["The result is plausible"]
    assert thrice.changes(run.id)[0].after == b"7\n"


def test_a_reply_that_loops_is_cut_short(thrice, model_says):
    model_says("reply", "I will now write the file. " * 200, "Hello.")
    run = thrice.ask("Hello?", work="reply")
    assert (findings(run), run.wait().answer) == ([["The reply is usable"], []], "Hello.")


def test_forgetting_reaches_reworded_answers_and_rejected_changes(thrice, folder, model_says, home):
    entry = thrice.memorize("The vault passphrase is marzipan").entry
    model_says("write", fenced("Say marzipan.", "text"))
    run = thrice.run("Put the vault passphrase into v.txt", folder(), work="write")
    assert [source.memory_id for source in run.wait().sources] == [entry.id]
    thrice.reject(run.id)
    thrice.forget(entry.id)
    assert "marzipan" not in str(thrice.events(run.id))
    assert not (home / "changes" / run.id).exists()


def test_code_that_was_asked_for_is_given_and_not_run(thrice, model_says):
    model_says("reply", fenced(RIGHT))

    finished = thrice.ask("Write me a routine for the area of a room.").wait()

    assert RIGHT in finished.answer


def test_a_call_of_a_tool_that_was_not_given_is_no_answer(thrice, model_says):
    model_says("reply", '<tool_call>[{"name": "greet"}]</tool_call>', "Hello.")
    run = thrice.ask("Say hello", work="reply")
    assert (run.wait().answer, findings(run)[0]) == ("Hello.", ["The reply is usable"])


@pytest.mark.parametrize("goal", ["Add `half` to sums.py", "Let sums.py halve a number too"])
def test_code_that_is_only_copied_out_gets_another_attempt(thrice, folder, model_says, goal):
    source = "def double(n):  \n    return n * 2\n"
    copied = source.replace("  \n", "\n")
    half = "\n\ndef half(n):\n    return n / 2\n"
    model_says("edit", fenced(copied), fenced(copied + half))

    run = thrice.run(goal, folder({"sums.py": source}), work="edit")

    assert thrice.changes(run.wait().run_id)[0].after.decode() == source + half
