from tests.folders import needs_posix
from tests.runs import fenced

pytestmark = needs_posix
CHECK = "python show.py | diff - wanted.txt"


def test_a_pass_that_rests_on_a_file_of_the_check_is_not_verified(thrice, folder, model_says):
    project = folder({"show.py": "print(4 + 5)\n", "wanted.txt": "20\n"})
    model_says("edit", fenced("9", "text"))

    finished = thrice.run("Get it to match wanted.txt", project, check=CHECK).wait()

    assert (finished.status, finished.files) == ("unverified", ("wanted.txt",))
    assert (finished.passed_checks, finished.still_passing) == ((), ())
    assert any("wanted.txt" in doubt for doubt in finished.doubts)
