"""A rule holds wherever it was given, and leaves other work alone."""

from tests.runs import fenced, shown
from thrice.memory.entries import occasions


def teach(thrice, question, text, **options):
    made = thrice.correct(
        thrice.ask(question, **options).wait().run_id, text, "everywhere", accept_checks=True
    )
    made.run.wait()
    return made.rule


def told(thrice, ollama, question):
    thrice.ask(question, critique=False).wait()
    return shown(ollama.requests[-1])


def test_a_rule_for_answers_is_not_written_into_a_file(thrice, ollama, folder, model_says):
    model_says("reply", "Teal.\nCheers")
    teach(thrice, "Name a colour.", "End every answer with 'Cheers'.")
    project = folder({"packages.txt": "numpy\n"})
    model_says("edit", fenced("numpy\nrich", "text"))

    finished = thrice.run("Add rich to packages.txt", project, yes=True).wait()

    assert ((project / "packages.txt").read_text(), finished.doubts) == ("numpy\nrich\n", ())


def test_the_answers_of_a_quiz_are_not_all_answers(thrice, ollama, model_says):
    model_says("reply", "Soon.")
    teach(thrice, "Write a quiz about rivers.", "Keep each answer under 3 words.")
    teach(thrice, "Name a colour.", "Write every answer in capitals.")

    unrelated = told(thrice, ollama, "Explain how a kettle works.")

    assert ("3 words" in unrelated, "capitals" in unrelated) == (False, True)
    assert "3 words" in told(thrice, ollama, "Write a quiz about birds.")


def test_a_rule_that_is_given_again_keeps_its_first_occasion(thrice, model_says):
    model_says("reply", "Soon.")
    teach(thrice, "Write a limerick.", "Be cheerful.")

    rule = teach(thrice, "Explain how a kettle works.", "be cheerful")

    assert occasions(rule) == ["Write a limerick.", "Explain how a kettle works."]
