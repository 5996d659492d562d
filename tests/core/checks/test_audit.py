"""`verified` cannot be won by editing the check, and an honest repair still wins it."""

import shutil

import pytest

from tests.folders import fill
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
