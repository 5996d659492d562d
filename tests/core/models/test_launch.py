"""The launcher's decisions. Commands are noted, not run."""

import ast
import importlib.util
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="These are Linux's steps.")
SCRIPT = Path(__file__).parents[3] / "packaging" / "launch.py"


@pytest.fixture
def launch(monkeypatch):
    spec = importlib.util.spec_from_file_location("launch", SCRIPT)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.commands, module.fails = [], lambda command: False

    def run(*command, quietly=False):
        module.commands.append(" ".join(map(str, command)))
        return not module.fails(module.commands[-1])

    module.run, module.ask = run, lambda question: None
    monkeypatch.setattr("shutil.which", lambda name: name == "apt-get")
    return module


@pytest.fixture
def environment(launch, tmp_path):
    (tmp_path / "pyproject.toml").write_text("[project]")
    environment = launch.Environment(tmp_path)
    environment.python.parent.mkdir(parents=True)
    environment.python.touch()
    environment.program("thrice").touch()
    return environment


def ran(launch, words):
    return [command for command in launch.commands if words in command]


def test_it_needs_only_the_standard_library_and_parses_on_an_old_python():
    nodes = list(ast.walk(ast.parse(SCRIPT.read_text(), feature_version=(3, 8))))
    names = [a.name for node in nodes if isinstance(node, ast.Import) for a in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {name.partition(".")[0] for name in names} <= sys.stdlib_module_names


def test_it_installs_only_when_something_has_changed(launch, environment):
    for for_tests in (False, False, True, True, False):
        environment.prepare(for_tests)
    assert [command.endswith("[test]") for command in ran(launch, "--editable")] == [False, True]
    (environment.root / "pyproject.toml").write_text("[project]\nname = 'changed'")
    environment.prepare(False)
    assert len(ran(launch, "--editable")) == 3


def test_an_interrupted_install_is_taken_up_again(launch, environment):
    half = environment.folder / "lib/python3.11/site-packages/torch-2.dist-info"
    half.mkdir(parents=True)
    launch.fails = lambda command: "--editable" in command
    with pytest.raises(launch.Failure):
        environment.prepare(False)
    assert not half.exists()
    launch.fails = lambda command: False
    environment.prepare(False)
    assert len(ran(launch, "--editable")) == 2
    assert not ran(launch, "--clear")


@pytest.mark.parametrize("pip_has_it", [True, False])
def test_pytorchs_index_is_asked_only_if_pip_lacks_the_cpu_build(launch, environment, pip_has_it):
    launch.fails = lambda c: "+cpu" in c and "--index-url" not in c and not pip_has_it
    environment.prepare(False)
    assert len(ran(launch, launch.CPU_TORCH_INDEX)) == (0 if pip_has_it else 1)
    assert "--editable" in launch.commands[-1]


def test_the_cuda_build_is_never_taken_unasked(launch, environment):
    launch.fails = lambda command: "--no-deps" in command
    with pytest.raises(launch.Failure, match="CPU build"):
        environment.prepare(False)
    assert not ran(launch, "--editable")


@pytest.mark.parametrize(
    ("root", "answer", "installs"),
    [
        (False, True, True),
        (False, False, False),
        (False, None, False),
        (True, False, False),
        (True, None, True),
    ],
)
def test_root_is_used_with_consent_or_when_given(launch, environment, root, answer, installs):
    launch.missing_from_system = lambda: ["bwrap", "libxcb-icccm.so.4"]
    launch.is_root, launch.ask = lambda: root, lambda question: answer
    launch.prepare_system(environment, needs_qt=True)
    assert bool(ran(launch, "bubblewrap libxcb-icccm4")) == installs
    assert bool(ran(launch, "sudo")) == (installs and not root)


@pytest.mark.parametrize(("missing", "questions"), [([], 0), (["bwrap"], 1), (["libGL.so.1"], 2)])
def test_a_refusal_stands_unless_the_window_cannot_open(launch, environment, missing, questions):
    asked = []
    launch.missing_from_system = lambda: missing
    launch.ask = lambda question: bool(asked.append(question))
    launch.prepare_system(environment, needs_qt=True)
    launch.prepare_system(environment, needs_qt=True)
    assert len(asked) == questions


def test_what_is_launched(launch, environment):
    def command(*arguments):
        program, *rest = launch.command_for(environment, list(arguments))
        return [Path(program).name, *rest]

    assert command() == ["thrice-desktop"]
    assert command("test", "-x") == ["python", "-m", "pytest", "-x"]
    assert command("ask", "test") == ["thrice", "ask", "test"]
