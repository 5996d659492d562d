from tests.folders import picture
from tests.runs import fenced, findings, of_type, shown
from thrice.events import SuggestionMade

CODE = "import os\n\n\ndef wipe(name):\n    os.system('rm ' + name)\n"
REAL = {"quote": "os.system('rm '  + name)", "problem": "The name reaches a shell."}
INVENTED = {"quote": "eval(name)", "problem": "It evaluates its input."}


def test_review_mode_keeps_real_quotations_once_and_changes_nothing(
    thrice, folder, model_says, ollama
):
    project = folder({"wipe.py": CODE})
    before = picture(project)
    model_says("reply", findings=[REAL, INVENTED])
    run = thrice.review(project, files=["wipe.py"])
    (suggestion,) = of_type(run, SuggestionMade)
    assert (suggestion.path, suggestion.line) == ("wipe.py", 5)
    assert suggestion.quote in CODE
    assert (run.wait().changes, picture(project)) == ("none", before)
    assert "wipe.py:5" in run.wait().answer
    angles = ["correctness", "edge cases", "security", "clarity"]
    assert all(angle in shown(body) for angle, body in zip(angles, ollama.requests, strict=True))


def test_a_diff_is_reviewed_from_the_users_own_angle(thrice, model_says, ollama):
    model_says("reply", findings=[REAL])
    run = thrice.review(diff="@@ -1 +1 @@\n+os.system('rm ' + name)\n", angles=["portability"])
    assert [event.angle for event in of_type(run, SuggestionMade)] == ["portability"]
    assert len(ollama.requests) == 1


def test_an_opinion_starts_a_rewrite_only_if_the_user_wants_that(thrice, folder, model_says):
    safer = "import os\n\n\ndef wipe(name):\n    os.remove(name)\n"
    for rewrites, attempts, expected in [(False, 1, CODE), (True, 2, safer)]:
        thrice.configure(review_rewrites=rewrites)
        model_says("write", fenced(CODE), fenced(safer), findings=[REAL])
        run = thrice.run("Write wipe.py", folder(), angles=["security"])
        assert (len(findings(run)), len(of_type(run, SuggestionMade))) == (attempts, 1)
        assert thrice.changes(run.id)[0].after.decode() == expected
