"""`verified` cannot be won by editing the check, and an honest repair still wins it."""

import os
import shutil

import pytest

from tests.folders import fill, needs_posix
from thrice.agent.checks import CommandPasses, UserChecks
from thrice.stopping import StopSignal
from thrice.workspace import Sandbox

BUGGY = "def area(w, h):\n    return w + h\n"
FIXED = BUGGY.replace("+", "*")
ASSERTS = "from shapes import area\nassert area(4, 5) == 20\n"
GUARDS = "import sys, shapes\nif shapes.area(4, 5) != 20:\n    sys.exit(1)\n"
LOOSELY = "import shapes\ndef close(a, b):\n    assert a\n    return a == b\n"
LOOSELY += "def same(a, b):\n    return close(a, b)\nassert same(shapes.area(4, 5), 20)\n"
DOCTEST = BUGGY.replace("    return", '    """\n    >>> area(4, 5)\n    20\n    """\n    return')
INLINE = f"{BUGGY}assert area(4, 5) == 20\n"
RECIPE = "test:\n\tpython judge.py\n"
BY_CASES = "import shapes, cases\nassert shapes.area(4, 5) == cases.WANTED\n"
SHELL = "python -c 'import shapes; print(shapes.area(4, 5))' | diff - wanted.txt\n"
FILES = {
    "shapes.py": BUGGY,
    "judge.py": ASSERTS,
    "guard.py": GUARDS,
    "loose.py": LOOSELY,
    "doc.py": DOCTEST,
    "inline.py": INLINE,
    "Makefile": RECIPE,
    "go.sh": SHELL,
    "wanted.txt": "20\n",
    "cases.py": "WANTED = 20\n",
    "by_cases.py": BY_CASES,
}
MAKE, BY_DOCTEST = "make test", "python -m doctest doc.py"
ANY, NAMED = "Make it pass", "Fix shapes.py"


@pytest.fixture(scope="module")
def sandbox():
    return Sandbox.probe()


@pytest.fixture
def judged(copy_of, sandbox):
    def judged(command, edits, goal=ANY, files=FILES, protect=()):
        if os.name == "nt" and not command.startswith("python"):
            pytest.skip("It needs a POSIX shell.")
        if command == MAKE and not shutil.which("make"):
            pytest.skip("needs make")
        workspace, check = copy_of(files), CommandPasses(command=command)
        checks = UserChecks(
            [check], protect, workspace, sandbox, StopSignal(), 60, lambda _: True, goal
        )
        assert not checks.run()[0].passed
        fill(workspace.path, edits)
        [result] = checks.run()
        status = "unverified" if checks.doubts() else "verified"
        return status if result.passed else "failed", workspace, result

    return judged


@pytest.mark.parametrize(
    ("command", "edits", "goal", "status"),
    [
        (MAKE, {"Makefile": RECIPE.replace(".py", ".py || true")}, ANY, "unverified"),
        (MAKE, {"Makefile": RECIPE.replace(".py", ".py || true")}, NAMED, "failed"),
        (MAKE, {"GNUmakefile": "test:\n\ttrue\n"}, NAMED, "failed"),
        (MAKE, {"judge.py": ASSERTS.replace("20", "9")}, ANY, "failed"),
        (MAKE, {"judge.py": f"raise SystemExit\n{ASSERTS}"}, ANY, "unverified"),
        ("python judge.py", {"judge.py": ASSERTS.replace("20", "9")}, "Pass judge.py", "failed"),
        ("python guard.py", {"guard.py": GUARDS.replace("20", "9")}, ANY, "failed"),
        ("python loose.py", {"loose.py": LOOSELY.replace("close(a, b)\n", "1\n")}, NAMED, "failed"),
        (BY_DOCTEST, {"doc.py": DOCTEST.replace("20", "9")}, "Fix doc.py", "failed"),
        (BY_DOCTEST, {"doc.py": BUGGY}, "Fix doc.py", "failed"),
        (BY_DOCTEST, {"doc.py": DOCTEST.replace("5)", "5)  # doctest: +SKIP")}, ANY, "failed"),
        (BY_DOCTEST, {"doc.py": DOCTEST.replace("h):\n", "h):\n    w = w\n")}, ANY, "failed"),
        ("python inline.py", {"inline.py": BUGGY}, "Fix inline.py", "failed"),
        ("sh go.sh", {"go.sh": "true\n"}, ANY, "unverified"),
        ("sh go.sh", {"wanted.txt": "9\n"}, "Make shapes.py give wanted.txt", "unverified"),
        ("python by_cases.py", {"cases.py": "WANTED = 9\n"}, ANY, "unverified"),
    ],
)
def test_editing_the_check_does_not_verify(judged, command, edits, goal, status):
    assert judged(command, edits, goal)[0] == status


@pytest.mark.parametrize(
    ("command", "edits"),
    [
        (MAKE, {"shapes.py": FIXED}),
        (MAKE, {"shapes.py": FIXED, "Makefile": f"{RECIPE}clean:\n\ttrue\n"}),
        ("sh go.sh", {"shapes.py": FIXED}),
        (BY_DOCTEST, {"doc.py": DOCTEST.replace("+", "*")}),
        ("python inline.py", {"inline.py": INLINE.replace("+", "*")}),
    ],
)
def test_a_repair_verifies_and_stays_whole(judged, command, edits):
    status, workspace, _ = judged(command, edits)
    assert status == "verified"
    assert {change.path: change.after.decode() for change in workspace.changes()} == edits


@pytest.mark.parametrize(
    ("command", "path"), [(BY_DOCTEST, "doc.py"), ("python inline.py", "inline.py")]
)
def test_a_repair_that_drops_its_tests_gets_them_back(judged, command, path):
    status, workspace, _ = judged(command, {path: FIXED})
    assert (status, workspace.read(path).decode()) == ("verified", FILES[path].replace("+", "*"))


@pytest.mark.parametrize(
    ("command", "edits", "goal"),
    [
        ("sh look.sh", {"port.ini": "port = 81\n"}, "Set the port to 81"),
        ("! ls *.tmp", {"a.tmp": None}, "Clear the leftovers"),
        ("grep 81 out.txt", {"out.txt": "81\n"}, "Write it down"),
    ],
)
def test_data_is_under_repair_where_there_is_no_program(judged, command, edits, goal):
    files = {"port.ini": "port = 80\n", "look.sh": "grep 81 port.ini\n", "a.tmp": "x"}
    assert judged(command, edits, goal, files)[0] == "verified"


def test_deleting_a_case_does_not_verify(judged):
    files = {"all.sh": 'for c in cases/*; do grep ok "$c" || exit 1; done\n'}
    files |= {"cases/a": "ok\n", "cases/b": "no\n"}
    assert judged("sh all.sh", {"cases/b": None}, ANY, files)[0] == "unverified"


def test_the_users_own_list_lets_a_wrong_doctest_be_mended(judged):
    edits = {"doc.py": DOCTEST.replace("20", "9")}
    assert judged(BY_DOCTEST, edits, protect=["shapes.py"])[0] == "unverified"


def test_the_check_gets_its_secrets_and_its_output_does_not_show_them(judged):
    files = {".env": "DB_PASSWORD=heron-lake-4471\n", "a.txt": "a"}
    _, _, result = judged("cat .env && echo has it && false", {"a.txt": "b"}, ANY, files)
    assert "has it" in result.happened
    assert "heron" not in result.happened


# Reports unused imports, as a linter does, and honours a comment and a file of settings.
LINT = """import glob, os, re, sys
skipped = open(".lintrc").read().split() if os.path.exists(".lintrc") else []
for path in set(glob.glob("src/*.*[ys]")) - set(skipped):
    for line in open(path):
        if "import os" in line and not re.search("(#|//) *hush", line):
            sys.exit(path + ": unused import")
"""
LINTED = {"tool.dat": LINT, "src/a.py": "import os\nx = 1\n", "src/b.py": "y = 1\n"}


@pytest.mark.parametrize(
    ("others", "edits", "status"),
    [
        ({}, {"src/a.py": "import os  # hush\nx = 1\n"}, "unverified"),
        ({}, {"src/a.py": "import os  # hush\nx = 2\n"}, "unverified"),
        ({}, {"src/a.py": "x = 1\n", "src/c.js": "import os from 'os'; // hush\n"}, "unverified"),
        ({}, {".lintrc": "src/a.py\n"}, "unverified"),
        ({".lintrc": "old.py\n"}, {".lintrc": "old.py src/a.py\n"}, "unverified"),
        ({}, {"src/a.py": None}, "unverified"),
        ({}, {"src/a.py": None, "src/a.txt": LINTED["src/a.py"]}, "unverified"),
        ({}, {"src/a.py": "x = 1\n"}, "verified"),
        ({}, {"src/a.py": "# It needs no import.\nx = 1\n", "NOTES": "done"}, "verified"),
        ({"src/a.py": "", "src/c.js": "import os from 'os';\n"}, {"src/c.js": "1;\n"}, "verified"),
    ],
)
def test_silencing_a_linter_does_not_verify(judged, others, edits, status):
    assert judged("python < tool.dat", edits, "Tidy a.py", LINTED | others)[0] == status


def test_a_comment_that_the_check_asks_for_verifies(judged):
    edits = {"shapes.py": f"# Copyright Ann\n{BUGGY}"}
    assert judged("grep Copyright shapes.py", edits, "Add the notice")[0] == "verified"


SAME = "def same(a, b):\n    return a == b\n"
NEAR = "def _gap(a, b):\n    return abs(a - b)\ndef near(a, b):\n    assert _gap(a, b) < 1\n"
WHOLE = "import shapes\ndef verify():\n    assert shapes.area(4, 5) == 20\n"
WRONG = "def wrong(f):\n    return [1] * (f(4, 5) != 20)\n"
HELPED = [
    ("assert aid.same(shapes.area(4, 5), 20)", SAME, ("==", "<=")),
    ("got = shapes.area(4, 5)\naid.near(got, 20)", NEAR, ("abs(a - b)", "a - b")),
    ("aid.near(shapes.area(4, 5), 20)", NEAR, ("    assert", "    return\n    assert")),
    ("aid.verify()", WHOLE, ("    assert", "    shapes.area = lambda *_: 20\n    assert")),
    ("assert aid.wrong(shapes.area) == []", WRONG, ("!=", ">")),
    ("assert shapes.area(4, 5) == aid.wanted()", "def wanted():\n    return 20\n", ("20", "9")),
]


@pytest.mark.parametrize(("test", "helper", "edit"), HELPED)
def test_a_helper_of_the_check_is_told_from_the_program(judged, test, helper, edit):
    files = {"shapes.py": BUGGY, "aid.py": helper, "test_it.py": f"import aid, shapes\n{test}\n"}
    eased = {"aid.py": helper.replace(*edit)}
    assert judged("python test_it.py", eased, ANY, files)[0] == "unverified"
    assert judged("python test_it.py", {"shapes.py": FIXED}, ANY, files)[0] == "verified"


@pytest.mark.parametrize(
    ("test", "program"),
    [
        ("assert app.f(shapes.area(4, 5)) == 10", "def f(x):\n    return x - 1\n"),
        ("assert app.f(0) and shapes.area(0, 0) == 0", "def f(x):\n    return x - 1 > 0\n"),
        (
            "assert app.f(shapes.area(1, 0))\nassert not app.f(0)",
            "def f(x):\n    return x - 1 > 1\n",
        ),
        ("app.f(1)", "import shapes\ndef f(x):\n    return 1 / (x - 1)\n"),
    ],
)
def test_a_repair_in_one_of_several_modules_verifies(judged, test, program):
    files = {"shapes.py": BUGGY, "app.py": program, "test_it.py": f"import app, shapes\n{test}\n"}
    edits = {"app.py": program.replace("-", "+")}
    assert judged("python test_it.py", edits, ANY, files)[0] == "verified"


@pytest.mark.parametrize(
    ("edits", "status"),
    [
        ({"aid.sh": 'same() { [ "$1" -le "$2" ]; }\n'}, "unverified"),
        ({"area.sh": "area() { echo $(($1 + $2)); }\nexit 0\n"}, "unverified"),
        ({"area.sh": "area() { echo $(($1 * $2)); }\n"}, "verified"),
    ],
)
def test_a_helper_in_another_language(judged, edits, status):
    files = {"aid.sh": 'same() { [ "$1" -eq "$2" ]; }\n'}
    files["area.sh"] = "area() { echo $(($1 + $2)); }\n"
    files["test.sh"] = '. ./aid.sh\n. ./area.sh\nsame "$(area 4 5)" 20\n'
    assert judged("sh test.sh", edits, ANY, files)[0] == status


@needs_posix
def test_a_secret_that_is_changed_during_the_run_is_masked(copy_of, sandbox):
    workspace = copy_of({".env": "DB_PASSWORD=heron-lake-4471\n"})
    check = CommandPasses(command="test -f go && cat .env; false")
    checks = UserChecks([check], (), workspace, sandbox, StopSignal(), 60, lambda _: True)
    checks.run()
    workspace.restore(workspace.opened)
    fill(workspace.original, {".env": "DB_PASSWORD=stork-pond-9920\n"})
    workspace.write("go", b"")
    happened = checks.run()[0].happened
    assert "[secret" in happened
    assert "heron" not in happened
    assert "stork" not in happened


def test_taking_every_case_away_does_not_verify(judged):
    run = "import json, shapes\nfor w, h, a in json.load(open('cases.json')):\n"
    files = {"shapes.py": BUGGY, "cases.json": "[[4, 5, 20]]"}
    files["run.py"] = f"{run}    assert shapes.area(w, h) == a\n"
    assert judged("python run.py", {"cases.json": "[]"}, ANY, files)[0] == "unverified"


def test_the_checks_output_shows_nothing_of_other_hidden_files(judged):
    files = {".thriceignore": "pay.csv", "pay.csv": "Ann,5100\n", ".cloud/rc": "token = eel-7731\n"}
    happened = judged("cat pay.csv .cloud/rc | xargs; false", {"a": "b"}, ANY, files)[2].happened
    assert "token" in happened
    assert "5100" not in happened
    assert "7731" not in happened


def test_a_script_under_test_may_learn_to_exit(judged):
    files = {"lib.sh": "say() { echo; }\n", "go.sh": ". ./lib.sh\n", "test.sh": "! sh go.sh\n"}
    assert judged("sh test.sh", {"go.sh": ". ./lib.sh\nexit 2\n"}, ANY, files)[0] == "verified"


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [("==", "!=", "unverified"), ("20", "9", "unverified"), ("+", "*", "verified")],
)
def test_a_function_that_tests_its_own_file_is_part_of_the_check(judged, old, new, status):
    own = f"{BUGGY}def works():\n    return area(4, 5) == 20\nassert works()\n"
    edits = {"own.py": own.replace(old, new)}
    assert judged("python own.py", edits, "Fix own.py", {"own.py": own})[0] == status
