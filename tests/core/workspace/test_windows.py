"""What differs on Windows. All but the last test also run under Wine, which confines nothing."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from thrice.workspace import Sandbox, interpreters

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="for Windows")

WRITES_ROWS = """
import csv, pathlib, sys, tempfile
with open("a.csv", "w") as file, pathlib.Path("b.csv").open("a") as other:
    for stream in (file, other, sys.stdout):
        csv.writer(stream).writerows([["é", 1], ["船", 2]])
with tempfile.TemporaryDirectory() as folder:
    open(folder + "/c", "w").close()
"""


def test_rows_gain_no_blank_lines(open_copy, stop):
    copy = open_copy()
    outcome = Sandbox.probe().run_python(WRITES_ROWS, copy, stop, 60)
    assert (outcome.stdout, outcome.stderr) == ("é,1\n船,2\n", "")
    for name in ("a.csv", "b.csv"):
        assert (copy.path / name).read_bytes() == "é,1\r\n船,2\r\n".encode()


def test_a_script_has_no_console_window(open_copy, stop):
    script = "import ctypes; print(ctypes.windll.kernel32.GetConsoleWindow())"
    assert Sandbox().run_python(script, open_copy(), stop, 60).stdout == "0\n"


def test_python_starts_from_a_folder_whose_name_is_not_ascii(
    open_copy, stop, tmp_path, monkeypatch
):
    (program := tmp_path / "José 林" / "python.cmd").parent.mkdir()
    program.write_text("@echo started %*")
    python = replace(interpreters.own(), executable=program)
    monkeypatch.setattr(interpreters, "for_commands", lambda _: python)
    assert Sandbox().run("python3 a", open_copy(), stop, 60).stdout.strip() == "started a"


def test_a_child_that_is_left_behind_ends_with_its_script(open_copy, stop):
    child = [sys.executable, "-c", "import time; time.sleep(60)"]
    detached = f"creationflags={subprocess.DETACHED_PROCESS}"
    script = f"import subprocess; print(subprocess.Popen({child!r}, {detached}).pid)"
    outcome = Sandbox().run_python(script, open_copy(), stop, 60)
    assert not psutil.pid_exists(int(outcome.stdout))


def test_a_container_that_confines_nothing_is_not_trusted(open_copy, monkeypatch):
    from thrice.workspace.windows import container

    run = container.run_process
    monkeypatch.setattr(container, "_create_profile", lambda: None)
    monkeypatch.setattr(container.AppContainer, "_show_once", lambda *_: None)
    monkeypatch.setattr(container, "run_process", lambda *given: run(*given[:-1]))
    sandbox = Sandbox.probe()
    assert not sandbox.confines_script(open_copy())
    assert "home folder" in sandbox.why_not


def test_a_script_in_the_container_reaches_only_its_copy(open_copy, folder, stop):
    sandbox, copy = Sandbox.probe(), open_copy()
    if not (sandbox.confines_script(copy) or os.environ.get("CI")):
        pytest.skip(sandbox.why_not)
    assert sandbox.confines_script(copy), sandbox.why_not
    assert sandbox.run_python("open('a.txt', 'a').write('two')", copy, stop, 60).ok
    for path, mode in [(folder / "a.txt", "r"), (Path(os.__file__).with_name("trial"), "x")]:
        outcome = sandbox.run_python(f"open({str(path)!r}, {mode!r})", copy, stop, 60)
        assert "PermissionError" in outcome.stderr
