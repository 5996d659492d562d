import pytest

from tests.folders import picture
from tests.runs import BUGGY, CHECK, RIGHT, WRONG, fenced, findings, of_type, shown
from tests.scripted_ollama import Scripted
from thrice.events import AttemptJudged, AttemptStarted, GoalFinished, ModelCalled, TextStreamed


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
    assert "w + h" in thrice.prompt(of_type(run, ModelCalled)[0].prompt_id)


def test_a_check_that_never_passes_fails_the_goal_and_offers_nothing(
    thrice, folder, model_says, ollama
):
    model_says("edit", fenced(WRONG))
    run = thrice.run("Fix shapes.py", folder(BUGGY), check=CHECK, yes=True)
    finished = run.wait()
    assert (finished.status, finished.changes, finished.can_keep_trying) == ("failed", "none", True)
    assert CHECK in finished.answer
    started = of_type(run, AttemptStarted)
    assert {event.round for event in started} == {1, 2, 3}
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
    finished = thrice.run("Swap the factors in shapes.py", project, check=CHECK).wait()
    assert (finished.status, finished.passed_checks) == ("unverified", ())
    assert CHECK in finished.still_passing[0]


def test_done_when_checks_count_as_the_users(thrice, folder, model_says, ollama):
    model_says("write", fenced("Dear all", "text"), fenced("Dear all, Friday it is.", "text"))
    run = thrice.run("Write note.txt", folder(), done_when=["contains:note.txt:Friday"])
    assert run.wait().status == "verified"
    assert "Friday" in run.wait().passed_checks[0]
    assert "Friday" in shown(ollama.requests[-1])


def test_goals_share_one_copy_and_a_failed_one_skips_the_rest(thrice, folder, model_says):
    copy = "open('b.txt', 'w').write(open('a.txt').read().upper())"
    model_says("process", fenced("open('a.txt', 'w').write('tea')"), fenced(copy), fenced("1 / 0"))
    goals = ["Put tea in a.txt", "Shout a.txt into b.txt", "Split b.txt into c.txt", "Make d.txt"]
    run = thrice.run(goals, folder(), critique=False)
    statuses = [event.status for event in of_type(run, GoalFinished)]
    assert statuses == ["unverified", "unverified", "failed"]
    assert run.wait().status == "failed"
    assert {c.path: c.after for c in thrice.changes(run.id)} == {"a.txt": b"tea", "b.txt": b"TEA"}


def test_agreement_outvotes_a_wrong_first_answer(thrice, model_says):
    model_says("calculate", *(fenced(f"print({n})") for n in (41, 42, 42.0)))
    run = thrice.ask("What is six times seven?")
    assert (run.wait().answer, run.wait().doubts) == ("42", ())
    assert findings(run) == [[], ["Agrees with another attempt"], []]


def test_unsettled_disagreement_is_shown(thrice, model_says):
    model_says("calculate", *(fenced(f"print({n})") for n in range(41, 50)))
    finished = thrice.ask("What is six times seven?").wait()
    assert (finished.status, finished.answer) == ("unverified", "41")
    assert "42" in finished.doubts[0]


def test_reasoning_with_a_wrong_sum_does_not_win(thrice, model_says):
    question = (
        "A crate holds 48 jars, and a van is loaded with 17 such crates. How many jars are in it?"
    )
    model_says("calculate", "Jars: 48 * 17 = 806", fenced("print(48 * 17)"))
    run = thrice.ask(question, quick=True)
    assert findings(run)[0] == ["The arithmetic is right"]
    assert run.wait().answer == "816"


def test_a_word_problem_is_first_put_as_the_user_would_put_it(thrice, model_says, ollama):
    question = (
        "A crate holds 48 jars, and a van is loaded with 17 such crates. How many jars are in it?"
    )
    model_says("calculate", "So there are 816 jars.")

    assert thrice.ask(question, quick=True).wait().answer == "So there are 816 jars."
    assert ollama.requests[-1]["messages"] == [{"role": "user", "content": question}]
    assert "repeat_penalty" not in ollama.requests[-1]["options"]


def test_prose_is_saved_without_the_order_to_write_it(thrice, folder, model_says):
    model_says("write", "Retell log.txt in tale.txt.\n\nA storm came, and we sailed on.")
    project = folder({"log.txt": "Wind 9. Course held."})
    thrice.run("Retell log.txt in tale.txt. Keep it light.", project, yes=True, quick=True).wait()
    assert (project / "tale.txt").read_text() == "A storm came, and we sailed on.\n"


def test_an_input_whose_lines_are_only_run_together_is_suspect(thrice, folder, model_says):
    glue = "f = open('b.txt', 'w')\nfor x in open('a.txt'): f.write(x.strip())\nf.close()"
    model_says("process", fenced(glue))
    run = thrice.run("Put the fruits of a.txt into b.txt", folder({"a.txt": "fig\nnail\n"}))
    assert "b.txt is only a copy of all of a.txt." in run.wait().doubts


@pytest.mark.parametrize(("ending", "files"), [("JPG", ("a.jpg",)), ("gif", ())])
def test_an_order_about_a_type_that_the_folder_has_is_not_taken_for_talk(
    thrice, folder, model_says, ending, files
):
    model_says("process", fenced("import os\nos.remove('a.jpg')"), choices=["no"])
    run = thrice.run(f"Throw out every *.{ending}", folder({"a.jpg": "x", "b.txt": "y"}))
    assert run.wait().files == files


def test_a_script_on_all_files_of_a_type_starts_with_their_list(thrice, folder, model_says, ollama):
    ollama.prefill = True
    model_says("process", "for name in files:\n    os.remove(name)")
    project = folder({"a.jpg": "x", "trip/B.JPG": "y", "c.txt": "jpg", ".cache/d.jpg": "z"})
    run = thrice.run("Throw out the JPG files", project, quick=True)
    assert run.wait().files == ("a.jpg", "trip/B.JPG")


def test_two_scripts_that_forget_the_subfolders_do_not_outvote_one(thrice, folder, model_says):
    flat = "for name in glob.glob('*.tmp'):\n    os.remove(name)"
    deep = "for name in glob.glob('**/*.tmp', recursive=True):\n    os.remove(name)"
    model_says("process", fenced(deep), fenced(flat))
    run = thrice.run("Clear away every .tmp", folder({"a.tmp": "x", "old/b.tmp": "y"}))
    assert run.wait().files == ("a.tmp", "old/b.tmp")


def test_a_named_folder_is_not_widened_to_all_files_of_a_type(thrice, folder, model_says, ollama):
    ollama.prefill = True
    model_says("process", "import os\nos.remove('old/b.tmp')")
    run = thrice.run("Clear away the .tmp files in old", folder({"a.tmp": "x", "old/b.tmp": "y"}))
    assert run.wait().files == ("old/b.tmp",)
    assert not any("recursive" in body.get("prompt", "") for body in ollama.requests)


def test_the_one_name_in_a_chore_on_a_type_is_its_output(thrice, folder, model_says):
    model_says("process", fenced("open('all.md', 'w').write('x y')"), choices=["read"])
    run = thrice.run("Join the txt files as all.md", folder({"a.txt": "x", "b.txt": "y"}))
    assert run.wait().files == ("all.md",)


def test_a_figure_from_nowhere_is_a_finding(thrice, folder, model_says):
    model_says("find", "The rent is 990.", "The rent is 875.")
    run = thrice.ask("What is the rent in lease.txt?", folder({"lease.txt": "Rent: 875 a month"}))
    assert findings(run) == [["Answer is supported", "Found in the text"], []]
    assert [(s.path, s.line) for s in run.wait().sources] == [("lease.txt", 1)]


def test_a_question_changes_nothing_whatever_its_script_does(thrice, folder, model_says):
    model_says("calculate", fenced("import os\nos.remove('a.txt')\nprint(3)"))
    finished = thrice.run("How long is a.txt?", folder({"a.txt": "abc"}), yes=True).wait()
    assert (finished.answer, finished.changes) == ("3", "none")


@pytest.mark.parametrize(
    ("goal", "kind", "choices"),
    [
        ("Who signed minutes-2.txt?", "lookup", []),
        ("Correct the spelling in minutes-2.txt", "edit", ["read"]),
        ("Turn minutes-2.txt into out.json", "script", ["create"]),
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
    run = thrice.ask("Which port does the backup server listen on?")
    assert [source.memory_id for source in run.wait().sources] == [entry.id]
    assert entry.text in shown(ollama.requests[-1])
    assert thrice.memory.get(entry.id).uses == 1
    thrice.forget(entry.id)
    prompts = [thrice.prompt(call.prompt_id) for call in of_type(run, ModelCalled)]
    assert not any(entry.text in (prompt or "") for prompt in prompts)
    assert thrice.ask("Which port does the backup server listen on?").wait().cached_from is None


def test_a_private_question_without_a_source_finds_nothing(thrice, model_says):
    model_says("find", "On Tuesday.", choices=["only the user"])
    finished = thrice.ask("When is my boiler serviced?").wait()
    assert finished.status == "failed"
    assert finished.answer.startswith("I found nothing about that.")


def test_a_run_that_fails_applies_nothing_even_with_yes(thrice, folder, model_says):
    project = folder(BUGGY)
    model_says("edit", fenced(WRONG), choices=["compose"])
    goals = ["Fix shapes.py", "Write notes.md"]
    finished = thrice.run(goals, project, check=CHECK, yes=True, critique=False).wait()
    assert (finished.status, finished.changes) == ("failed", "pending")
    assert (project / "shapes.py").read_text() == BUGGY["shapes.py"]


def test_a_question_after_the_fix_is_answered_and_the_run_verified(thrice, folder, ollama):
    ollama.say('"edit"', fenced(RIGHT), '"chat"', "It multiplies.")
    goals = ["Fix shapes.py", "What does it do?"]
    finished = thrice.run(goals, folder(BUGGY), check=CHECK, quick=True).wait()
    assert (finished.status, finished.answer) == ("verified", "It multiplies.")


def test_talk_is_not_taken_for_work(thrice, folder, model_says):
    model_says("reply", "All done.")
    run = thrice.run("Paint a.txt blue", folder({"a.txt": "red"}), done_when=["length:50"])
    assert (run.wait().status, run.wait().doubts) == ("unverified", ("No file was changed.",))


@pytest.mark.parametrize(("choice", "files"), [("b.ini", 1), ("each of them", 2)])
def test_an_edit_of_several_files_says_which_it_left(thrice, folder, model_says, choice, files):
    model_says("edit", fenced("[a]\nn = 2", "ini"), choices=[choice])
    project = folder({"a.ini": "[a]\nn = 1\n", "b.ini": "[a]\nn = 1\n"})
    finished = thrice.run("Make n 2 in a.ini and b.ini", project).wait()
    assert len(finished.files) == files
    assert finished.doubts == (("Not changed: a.ini.",) if files == 1 else ())


def test_a_clean_attempt_survives_an_outage_in_the_next(thrice, ollama):
    ollama.say('"calculate"', fenced("print(4)"), Scripted("pri", ending="die"))
    finished = thrice.ask("What is 2 and 2?").wait()
    assert (finished.status, finished.answer) == ("unverified", "4")
    assert finished.doubts == ("No second attempt confirmed this result.",)


def test_a_suspect_result_loses_to_a_plausible_one(thrice, folder, model_says):
    everything = "open('out.txt', 'w').writelines(line for line in open('in.txt'))"
    model_says(
        "process",
        fenced(everything),
        fenced(everything),
        fenced("print(7, file=open('out.txt', 'w'))"),
    )
    run = thrice.run("Put the numbers of in.txt into out.txt", folder({"in.txt": "Room 7\n"}))
    assert findings(run)[0] == ["The result is plausible"]
    assert thrice.changes(run.id)[0].after != b"Room 7\n"


def test_a_reply_that_loops_is_cut_short(thrice, model_says):
    model_says("reply", "I will now write the file. " * 200, "Hello.")
    run = thrice.ask("Hello?")
    assert (findings(run), run.wait().answer) == ([["The reply is usable"], []], "Hello.")


def test_forgetting_reaches_reworded_answers_and_rejected_changes(thrice, folder, model_says, home):
    entry = thrice.memorize("The vault passphrase is marzipan").entry
    model_says("write", fenced("Say marzipan.", "text"))
    run = thrice.run("Put the vault passphrase into v.txt", folder())
    assert [source.memory_id for source in run.wait().sources] == [entry.id]
    thrice.reject(run.id)
    thrice.forget(entry.id)
    assert "marzipan" not in str(thrice.events(run.id))
    assert not (home / "changes" / run.id).exists()


@pytest.mark.parametrize(("script", "kept"), [("os.rename", False), ("shutil.copy", True)])
def test_a_rename_stands_unless_scripts_outvote_it(thrice, folder, model_says, script, kept):
    project = folder({"a.txt": "tea\n"})
    model_says("process", fenced(f"{script}('a.txt', 'b.txt')"), choices=["rename"])
    finished = thrice.run("From a.txt to b.txt", project, yes=True).wait()
    assert ((project / "b.txt").read_text(), finished.doubts) == ("tea\n", ())
    assert (project / "a.txt").exists() is kept


def test_code_that_was_asked_for_is_given_and_not_run(thrice, model_says):
    model_says("calculate", fenced(RIGHT))

    finished = thrice.ask("Write me a routine for the area of a room.").wait()

    assert RIGHT in finished.answer


def test_an_edit_that_is_saved_under_another_name_is_not_offered(thrice, model_says, folder):
    unchanged = fenced("Dear all", "")
    model_says("edit", unchanged, fenced("open('memo', 'w').write('Dear all')"), unchanged)

    run = thrice.run("Polish memo.md", folder({"memo.md": "Dear all\n"}), quick=True)

    assert "The named file is edited" in findings(run)[1]
    assert (run.wait().status, run.wait().changes) == ("failed", "none")


def test_scripts_that_only_copy_do_not_outvote_a_rename(thrice, model_says, folder):
    copying = fenced("import shutil\nshutil.copy('cv.txt', 'resume.txt')")
    model_says("process", copying, choices=["rename"])
    project = folder({"cv.txt": "Baker, since 2019\n"})

    thrice.run("Move cv.txt to resume.txt", project, yes=True).wait()

    assert [file.name for file in project.iterdir()] == ["resume.txt"]
