"""The launcher and its lock file. Nothing here reaches a network or installs anything."""

import ast
import importlib
import re
import shutil
import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]


@pytest.fixture
def load(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return importlib.import_module


def test_the_lock_file_fits_pyproject(load):
    environment = load("environment")
    pins = {}
    for entry in environment.locked(ROOT):
        name, version = re.match(r"(\S+)==(\S+)", entry).groups()
        assert "--hash=sha256:" in entry
        pins.setdefault(name, []).append(version)
    project = environment.project(ROOT)
    wanted = project["project"]["dependencies"] + project["dependency-groups"]["launcher"]
    for extra in load("lock").EXTRAS:
        wanted += project["project"]["optional-dependencies"][extra]
    unfit = [
        str(each)
        for each in map(Requirement, wanted)
        if not any(map(each.specifier.contains, pins.get(canonicalize_name(each.name), [])))
    ]
    assert not unfit, "Run `python packaging/lock.py`."
    for_linux = re.findall(r"==(\S+)\+cpu", " ".join(environment.cpu_torch(ROOT)))
    assert for_linux == pins["torch"]
    assert not [name for name in pins if name.startswith(("nvidia", "cuda", "triton"))]
    assert "://" not in (ROOT / environment.LOCK).read_text()


def test_pips_mirror_reaches_uv(load):
    listed = ":env:.index-url='https://near.test/simple'\r\nglobal.index-url='https://far.test'\r\n"
    listed += "global.find-links='\\n/a\\n/b'\r\ninstall.cert='C:\\\\certs\\\\own.pem'\r\n"
    settings = load("environment").uv_settings(listed)
    assert settings["UV_DEFAULT_INDEX"] == "https://near.test/simple"
    assert settings["UV_FIND_LINKS"] == "/a,/b"
    assert settings["SSL_CERT_FILE"] == r"C:\certs\own.pem"
    assert "UV_INDEX" not in settings


def test_progress_counts_what_has_arrived(load):
    progress = load("console").Progress("Step")
    for line in ("Resolved 3", "Downloading torch (0.5GiB)\n", "Downloading lxml (512.0MiB)\n"):
        progress.read(line)
    assert "0/1024 MB" in progress.line()
    progress.read(" Downloaded lxml\n")
    assert progress.line().endswith("[##########----------] 512/1024 MB  torch")


@pytest.mark.parametrize(
    ("computer", "named"),
    [
        (("Darwin", "x86_64", "15.1"), "Intel"),
        (("Darwin", "arm64", "14.6"), "macOS 15"),
        (("Linux", "x86_64", "2.31"), "glibc 2.34"),
        (("Windows", "win-arm64", ""), "64-bit"),
    ],
)
def test_a_computer_without_wheels_is_told_before_anything_is_made(
    load, monkeypatch, capsys, tmp_path, computer, named
):
    launch, (system, processor, release) = load("launch"), computer
    monkeypatch.setattr(launch, "ROOT", tmp_path)
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("platform.machine", lambda: processor)
    monkeypatch.setattr("sysconfig.get_platform", lambda: processor)
    monkeypatch.setattr("platform.mac_ver", lambda: (release, (), processor))
    monkeypatch.setattr("platform.libc_ver", lambda: ("glibc", release))
    assert launch.main([]) == 1
    assert named in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


def test_a_missing_visual_cpp_runtime_is_named(load, monkeypatch, capsys):
    system = load("system")
    monkeypatch.setattr(system, "can_load", lambda name: name != "msvcp140.dll")
    monkeypatch.setattr(system, "ask", lambda _: False)
    system.prepare_windows()
    assert "vc_redist" in capsys.readouterr().err


@pytest.fixture
def venv(load, tmp_path, monkeypatch):
    """An environment whose commands are only noted. Those for which `fails` is true fail."""
    module = load("environment")
    for name in ("pyproject.toml", module.LOCK):
        shutil.copy(ROOT / name, tmp_path)
    venv = module.Environment(tmp_path)
    venv.installs, venv.fails = [], lambda command: False
    venv.packages = venv.folder / "Lib/site-packages"

    def create():
        for file in (venv.python, venv.program("thrice"), venv._log, venv.packages / "a.py"):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch()

    def logged(command, *_):
        if "--editable" in command:
            venv.installs.append(" ".join(map(str, command)))
        return not venv.fails(command)

    venv.create, venv._logged, venv.uv_environment = create, logged, dict
    monkeypatch.setattr(module, "ask", lambda _: None)
    return venv


def test_it_installs_again_only_for_a_change(venv):
    for extras in ([], [], ["test"], [], ["test"]):
        venv.prepare(extras)
    assert len(venv.installs) == 2
    with (venv.root / "requirements.lock").open("a") as lock:
        lock.write("six==1.17.0\n")
    venv.prepare([])
    assert venv.installs[2].endswith(".[test]")
    assert all("--constraints requirements.lock" in each for each in venv.installs)


def test_an_install_that_broke_off_is_done_over(load, venv):
    venv.fails = lambda command: "--editable" in command
    with pytest.raises(load("console").Failure):
        venv.prepare([])
    venv.fails = lambda command: False
    venv.prepare([])
    venv.prepare(["test"])
    assert ["--reinstall" in each for each in venv.installs] == [False, True, False]


def test_only_what_nothing_loads_is_removed(venv):
    kept = ["torch/bin/torch_shm_manager", "torch/testing/a.py", "scipy/linalg/a.py"]
    for name in [*kept, "torch/bin/test_api", "torch/test/a", "scipy/linalg/tests/a.py"]:
        (venv.packages / name).parent.mkdir(parents=True, exist_ok=True)
        (venv.packages / name).touch()
    venv.prepare([])
    left = {path for path in venv.packages.glob("*/**/*") if path.is_file()}
    assert left == {venv.packages / name for name in kept}


def test_cuda_is_never_taken_unasked(load, venv):
    venv.create()
    assert "--torch-backend" not in venv._torch_arguments([], {})
    venv.fails = lambda command: "--torch-backend" not in command
    assert venv._torch_arguments([], {})[:2] == ["--torch-backend", "cpu"]
    venv.fails = lambda command: True
    with pytest.raises(load("console").Failure, match="PIP_EXTRA_INDEX_URL"):
        venv._torch_arguments([], {})


@pytest.mark.parametrize("name", ["launch", "environment", "system", "console"])
def test_it_imports_only_the_standard_library_and_parses_on_an_old_python(name):
    source = (ROOT / "packaging" / f"{name}.py").read_text(encoding="utf-8")
    nodes = list(ast.walk(ast.parse(source, feature_version=(3, 8))))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    own = {"environment", "system", "console"}
    assert {name.partition(".")[0] for name in names} <= sys.stdlib_module_names | own


@pytest.fixture
def linux(load, monkeypatch):
    """Its commands are noted, and not run."""
    system, commands = load("system"), []
    monkeypatch.setattr(system, "run", lambda *command: not commands.append(" ".join(command)))
    monkeypatch.setattr("shutil.which", lambda name: name == "apt-get")

    def prepared(missing, ask, *, root=False, done_without=()):
        monkeypatch.setattr(system, "missing_from_system", lambda: missing)
        monkeypatch.setattr(system, "is_root", lambda: root)
        monkeypatch.setattr(system, "ask", ask)
        return system.prepare_linux(list(done_without), needs_qt=True), "\n".join(commands)

    return prepared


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
def test_root_is_used_with_consent_or_when_given(linux, root, answer, installs):
    _, ran = linux(["bwrap", "libxcb-icccm.so.4"], lambda question: answer, root=root)
    assert ("bubblewrap libxcb-icccm4" in ran) == installs
    assert ("sudo" in ran) == (installs and not root)


@pytest.mark.parametrize(("missing", "questions"), [([], 0), (["bwrap"], 1), (["libGL.so.1"], 2)])
def test_a_refusal_stands_unless_the_window_cannot_open(linux, missing, questions):
    asked = []
    declined, _ = linux(missing, lambda question: bool(asked.append(question)))
    linux(missing, lambda question: bool(asked.append(question)), done_without=declined)
    assert len(asked) == questions


def test_what_is_launched(load, tmp_path):
    def command(*arguments):
        environment = load("environment").Environment(tmp_path)
        program, *rest = load("launch").command_for(environment, list(arguments))
        return [Path(program).stem, *rest]

    assert command() == ["thrice-desktop"]
    assert command("test", "-x") == ["python", "-m", "pytest", "-x"]
    assert command("ask", "test") == ["thrice", "ask", "test"]
