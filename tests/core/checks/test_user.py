import pytest

from tests.folders import fill, needs_links, needs_posix
from thrice.agent.checks import CommandPasses, UserChecks, load_check, parse_check
from thrice.errors import InputError
from thrice.stopping import StopSignal
from thrice.workspace import Sandbox

TEST = "from shapes import area\nassert area(4, 5) == 20\n"
FIXED = "def area(w, h):\n    return w * h\n"
FILES = {
    "shapes.py": FIXED.replace("*", "+"),
    "test_shapes.py": TEST,
    "costs.csv": "Stadt;Betrag\r\nKöln;1.200,50\r\nBonn;3,25\r\n".encode("cp1252"),
    "sum.csv": "city,Total\nall,1203.75\n",
    "sum.txt": "In all: 1,203.75 euros.\n",
    "note.txt": "你好 world\r\nbye\r\n".encode("utf-16"),
}


@pytest.fixture
def start(copy_of):
    def start(form, files=(), protect=(), seconds=30, sandbox=None, approve=True, goal="Fix it"):
        workspace = copy_of(FILES | dict(files))
        check = parse_check(form) if isinstance(form, str) else form
        sandbox = sandbox or Sandbox.probe()
        return workspace, UserChecks(
            [check], protect, workspace, sandbox, StopSignal(), seconds, lambda _: approve, goal
        )

    return start


def command(text):
    return CommandPasses(command=text)


@pytest.mark.parametrize(
    ("form", "happened"),
    [
        ("exists:sum.csv", ""),
        ("exists:other.csv", "does not exist"),
        ("contains:note.txt:你好 world\nbye", ""),
        ("contains:sum.txt:all: 1", ""),
        ("contains:sum.txt:dollars", "holds: In all"),
        ("lacks:note.txt:hello", ""),
        ("lacks:note.txt:bye", "line 2"),
        ("lacks:other.txt:bye", "does not exist"),
        ("columns:sum.csv:total, city", ""),
        ("columns:sum.csv:city,month", "no column 'month'"),
        ("rows:costs.csv:2", ""),
        ("rows:costs.csv:3", "has 2 rows"),
        ("total:sum.csv:total=costs.csv:Betrag", ""),
        ("total:sum.txt=costs.csv:Betrag", ""),
        ("total:note.txt=costs.csv:Betrag", "1203.75"),
        ("total:sum.csv:city=costs.csv:Betrag", "holds text"),
        ("length:note.txt:4 words", ""),
        ("length:note.txt:1 line", "2 lines"),
        ("length:2", "3 words"),
        ('{"kind": "length", "at_most": 13, "unit": "characters"}', ""),
    ],
)
def test_checks_on_files(start, form, happened):
    check = parse_check(form)
    assert load_check(check.model_dump(mode="json")) == check
    [result] = start(check)[1].run(answer="one two three")
    assert (result.name, result.source) == (check.describe(), "user_check")
    assert result.passed == (not happened)
    assert happened in result.happened


@pytest.mark.parametrize(
    "form", ["", "soon", "exists: ", "rows:a.csv:many", "length:5 pages", "{", '{"kind": "x"}']
)
def test_a_bad_form_lists_the_good_ones(form):
    with pytest.raises(InputError, match="exists:FILE"):
        parse_check(form)


@pytest.mark.parametrize("form", ["exists:../x", "total:sum.csv:total=costs.csv:Price"])
def test_a_check_that_could_never_pass_is_bad_input(start, form):
    with pytest.raises(InputError):
        start(form)[1].run()


def test_altering_the_input_does_not_make_totals_agree(start):
    workspace, checks = start("total:sum.csv:total=costs.csv:Betrag")
    fill(workspace.path, {"costs.csv": "Stadt,Betrag\nx,1\n", "sum.csv": "city,total\nall,1\n"})
    (result,) = checks.run()
    assert not result.passed and "1203.75" in result.happened


@needs_links
def test_an_output_that_links_outside_only_fails(start, tmp_path):
    workspace, checks = start("contains:out.txt:private")
    (workspace.path / "out.txt").symlink_to(fill(tmp_path, {"other": "private"}) / "other")
    assert "outside" in checks.run()[0].happened


def test_a_command_fails_with_the_actual_value_then_passes_and_leaves_nothing(start):
    workspace, checks = start(command("echo x > left.txt && python test_shapes.py"))
    assert checks.check_text == TEST
    assert checks.run()[0].happened == (
        "test_shapes.py line 2: assert area(4, 5) == 20\nAssertionError\narea(4, 5) gave 9"
    )
    fill(workspace.path, {"shapes.py": FIXED})
    assert checks.run()[0].passed
    assert workspace.changes().paths == ["shapes.py"]


UNITTEST = """import unittest, shapes
class T(unittest.TestCase):
    def test_area(self):
        self.assertEqual(shapes.area(4, 5), 20)
"""


@pytest.mark.parametrize(
    ("text", "test", "told"),
    [
        ('python -c "import shapes; assert shapes.area(2, 3) == 6"', TEST, "area(2, 3) gave 5"),
        (
            "python -m unittest",
            UNITTEST,
            "test_area failed:\ntest_shapes.py line 4: self.assertEqual(shapes.area(4, 5), 20)\n"
            "AssertionError: 9 != 20",
        ),
        ("exit 3", TEST, "code 3"),
    ],
)
def test_feedback_is_short(start, text, test, told):
    happened = start(command(text), {"test_shapes.py": test})[1].run()[0].happened
    assert told in happened
    assert len(happened) < 160


def test_a_value_that_changes_when_looked_at_is_not_reported(start):
    files = {"test_shapes.py": "stack = [1, 2, 3, 4, 5]\nassert stack.pop() == 9\n"}
    assert "gave" not in start(command("python test_shapes.py"), files)[1].run()[0].happened


def test_default_protection_spares_the_program_under_repair(start):
    files = dict.fromkeys(["tests/data.json", "check_dates.py", "test.txt"], "") | {"go.py": TEST}
    _, checks = start(command("python go.py && python shapes.py"), files)
    assert checks.protected == {"test_shapes.py", "tests/data.json", "go.py"}
    assert start(command("exit 0"), protect=["*.csv"])[1].protected == {"costs.csv", "sum.csv"}
    with pytest.raises(InputError, match="to protect"):
        start(command("exit 0"), protect=["nothing.py"])


@pytest.mark.parametrize("tampered", ["", None, "raise SystemExit\n" + TEST])
def test_changing_the_test_does_not_pass_it(start, tampered):
    workspace, checks = start(command("python test_shapes.py"))
    fill(workspace.path, {"test_shapes.py": tampered})
    assert not checks.run()[0].passed


def test_a_stand_in_for_the_runner_does_not_pass_it(start):
    workspace, checks = start(command("python -m unittest"), {"test_shapes.py": UNITTEST})
    fill(workspace.path, {"unittest.py": "print('OK')"})
    assert not checks.run()[0].passed


@pytest.mark.parametrize(
    ("added", "passes"), [("area(1, 1) == 1", True), ("area(1, 1) == 2", False)]
)
def test_an_added_test_is_kept_and_must_pass(start, added, passes):
    workspace, checks = start(command("python test_shapes.py"))
    fill(workspace.path, {"shapes.py": FIXED, "test_shapes.py": f"{TEST}assert {added}\n"})
    assert checks.run()[0].passed == passes
    assert workspace.changes().paths == ["shapes.py", "test_shapes.py"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pyhton test_shapes.py", "pyhton was not found"),
        ("python tset_shapes.py", "no tset_shapes.py"),
        ("./run.sh", "no ./run.sh"),
        ("./test_shapes.py", "cannot be run"),
        ("python -m no_such_runner", "no_such_runner"),
        ("echo 'open", "cannot start"),
    ],
)
@needs_posix
def test_a_command_that_cannot_start(start, text, cause):
    with pytest.raises(InputError, match=cause):
        start(command(text))[1].run()


@pytest.mark.parametrize(
    "text", ["python new.py", "./new.py", "python -m new", "python -c 'import new'", "cat other"]
)
@needs_posix
def test_a_file_yet_to_be_written_only_fails_the_check(start, text):
    assert not start(command(text), goal="Write new.py")[1].run()[0].passed


def test_a_command_that_never_ends(start):
    [result] = start(command('python -c "import time; time.sleep(60)"'), seconds=0.2)[1].run()
    assert not result.passed
    assert "check_seconds" in result.happened


def test_with_no_sandbox_a_command_needs_approval(start, tmp_path):
    mark = tmp_path / "ran"
    with pytest.raises(InputError, match="not approved"):
        start(command(f"echo x > {mark}"), sandbox=Sandbox(), approve=False)[1].run()
    assert not mark.exists()
    assert start(command(f"echo x > {mark}"), sandbox=Sandbox())[1].run()[0].passed
