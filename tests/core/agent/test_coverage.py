"""A goal about all of something gets all of it, or the result says what was left."""

import pytest

from tests.responders import replacing
from tests.runs import fenced, shown
from thrice.events import Coverage

NOTES = {
    "june.txt": "In June the hives gave 12 jars.\n",
    "july.txt": "July was warm: 30 jars.\n",
    "august.txt": "Only 7 more came before the rain.\n",
}
PARAGRAPH = "Paragraph {0} tells of teh orchard, " + "where {0} trees stand in their rows, " * 2
PARAGRAPH += "and the pickers of year {0} come with ladders, baskets and a cart for teh fruit."
ESSAY = "\n\n".join(PARAGRAPH.format(number) for number in range(13)) + "\n"


@pytest.mark.parametrize(
    ("goal", "work", "reply"),
    [
        ("How many jars did the hives give?", "find", "Answer: 49"),
        ("Write a report on the hives into report.md", "write", "It was a fair year."),
    ],
)
def test_a_few_short_notes_are_all_read(thrice, folder, ollama, model_says, goal, work, reply):
    model_says(work, reply, choices=["documents"])
    finished = thrice.run(goal, folder(NOTES), work=work, quick=True).wait()
    assert all(note.strip() in shown(ollama.requests[-1]) for note in NOTES.values())
    assert finished.coverage == (Coverage(verb="read", done=3, total=3),)


def test_a_long_text_is_corrected_in_all_its_parts(thrice, folder, model_says):
    model_says("edit", replacing("teh", "the"), choices=["everywhere"])
    project = folder({"essay.md": ESSAY.replace("7 tells", "7, on spelling, tells")})
    wanted = (project / "essay.md").read_text().replace("teh", "the")
    finished = thrice.run("Fix the spelling in essay.md", project, work="edit", yes=True).wait()
    (covered,) = finished.coverage
    assert (covered.of, covered.done, covered.total > 1) == ("essay.md", covered.total, True)
    assert ((project / "essay.md").read_text(), finished.doubts) == (wanted, ())


@pytest.mark.parametrize("bad", ["", fenced("No mistakes.", "markdown")], ids=["empty", "a scrap"])
def test_a_part_that_fails_stays_as_it_was_and_is_a_doubt(thrice, folder, model_says, bad):
    model_says("edit", bad, replacing("teh", "the"), choices=["everywhere"])
    project = folder({"essay.md": ESSAY})
    finished = thrice.run("Fix the spelling in essay.md", project, work="edit", yes=True).wait()
    (covered,) = finished.coverage
    assert (covered.total - covered.done, finished.doubts) == (1, (covered.describe(),))
    assert (finished.changes, (project / "essay.md").read_text()) == ("pending", ESSAY)
    offered = thrice.changes(finished.run_id)[0].after.decode()
    assert offered.replace("teh", "the") == ESSAY.replace("teh", "the")


def test_a_text_too_long_for_the_window_is_summarized_from_all_of_it(
    thrice, folder, ollama, model_says
):
    model_says("reply", "It tells of an orchard.")
    project = folder({"book.txt": "\n\n".join(map(PARAGRAPH.format, range(70)))})
    finished = thrice.ask("Summarize book.txt", project, work="reply", quick=True).wait()
    everything = "".join(map(shown, ollama.requests))
    assert all(f"Paragraph {number} " in everything for number in range(70))
    assert [(each.of, each.total - each.done) for each in finished.coverage] == [("book.txt", 0)]


def test_a_tidying_names_the_files_that_it_left(thrice, folder, model_says):
    photos, bills = [f"{n}.jpg" for n in range(13)], [f"{n}.dat" for n in range(12)]
    model_says("process", fenced("move_files(list_files('.', '*.jpg'), 'Photos')"))
    project = folder({name: name for name in [*photos, *bills]})
    (covered,) = thrice.run("Tidy this folder", project, work="process", quick=True).wait().coverage
    assert (covered.verb, covered.done, covered.total) == ("moved", 13, 25)
    assert set(covered.left) == set(bills)


def test_a_question_searches_again_where_the_first_passages_did_not_tell(
    thrice, folder, model_says
):
    def reply(body):
        found = "Ida drinks cocoa." in body["messages"][-1]["content"]
        return "Answer: cocoa" if found else "Quote: Ida keeps the lighthouse.\nAnswer: unknown"

    filler = "\n\n".join(map(PARAGRAPH.format, range(20)))
    model_says("find", reply)
    project = folder({"a.txt": f"Ida keeps the lighthouse.\n\n{filler}\n\nIda drinks cocoa."})
    finished = thrice.ask("What beverage suits the lighthouse man?", project, work="find").wait()
    assert finished.answer == "cocoa"


def test_a_count_has_the_dot_files_and_names_the_hidden_ones(thrice, folder):
    project = folder({"a.txt": "a", ".keep": "", ".env": "TOKEN=1"})
    script = "import os; print(len(os.listdir()))"
    finished = thrice.run("Count all files", project, script=script).wait()
    assert finished.answer == "2"
    assert finished.coverage == (Coverage(verb="saw", done=2, total=3, left=(".env",)),)


def test_a_question_with_several_parts_is_not_answered_by_one_quotation(thrice, folder, model_says):
    notes = {"a.txt": "The fair opens on 3 May.", "b.txt": "A stall costs 40 euros."}
    model_says("find", answer := "- 3 May\n- 40 euros", choices=["several"])

    run = thrice.run("When is the fair, and what does a stall cost?", folder(notes), work="find")

    assert (run.wait().answer, run.wait().doubts) == (answer, ())


@pytest.mark.parametrize(
    ("answer", "status", "doubts"),
    [
        ("Here they are:\n1. In the barn\n2. Ada Moss", "unverified", 0),
        ("1. In the barn\n2. Peter Quill", "unverified", 1),
        ("1. At Wembley\n2. Peter Quill", "failed", 0),
    ],
)
def test_each_part_of_an_answer_has_to_be_in_the_text(
    thrice, folder, model_says, answer, status, doubts
):
    notes = {"a.txt": "The fair is in the barn. Ada Moss runs it."}
    model_says("find", answer, choices=["several", "me"])

    run = thrice.run("Where is the fair, and who runs it?", folder(notes), work="find")

    assert (run.wait().status, len(run.wait().doubts)) == (status, doubts)
