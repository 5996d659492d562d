import os
import subprocess
import sys
import time

import psutil
import pytest

from thrice.folders import machine_folder
from thrice.workspace import Sandbox, probe
from thrice.workspace.confinement import Bubblewrap

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is for Linux")


@pytest.fixture(autouse=True)
def user_home(tmp_path, monkeypatch):
    (folder := tmp_path / "user").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    return folder


def test_no_sandbox_fails_the_trial_and_nothing_is_left(user_home):
    assert "home folder" in probe.trial(Sandbox().run_python)
    assert not any(user_home.iterdir())


@on_linux
@pytest.mark.parametrize(
    ("fault", "named"),
    [
        (["--share-net"], "network"),
        (["--ro-bind", "{home}", "{home}"], "home folder"),
        (["--setenv", "PYTHONHOME", "/nowhere"], "does not run Python"),
    ],
)
def test_a_faulty_sandbox_is_not_called_confined(confined, user_home, monkeypatch, fault, named):
    sound, words = Bubblewrap.prefix, [word.format(home=user_home) for word in fault]
    monkeypatch.setattr(Bubblewrap, "prefix", lambda *given: [*sound(*given)[:-1], *words, "--"])
    sandbox = Sandbox.probe()
    assert not sandbox.confined
    assert named in sandbox.why_not


def test_only_a_recent_success_of_the_same_sandbox_is_remembered():
    assert probe.remembered("box", lambda: "leaks") == "leaks"
    assert probe.remembered("box", lambda: "") == ""
    assert probe.remembered("box", lambda: "leaks") == ""
    assert probe.remembered("other", lambda: "leaks") == "leaks"
    os.utime(machine_folder() / "sandbox-trial", (0, time.time() - 2 * 24 * 3600))
    assert probe.remembered("box", lambda: "leaks") == "leaks"


HOST = """
import sys
from pathlib import Path
from thrice.stopping import StopSignal
from thrice.workspace import Sandbox, Workspace

child = "import time; open('started', 'w'); time.sleep(60)"
script = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
workspace = Workspace.open(None, Path(sys.argv[1]), StopSignal())
Sandbox().run_python(script, workspace, StopSignal(), 60)
"""


def test_even_an_unconfined_script_does_not_outlive_a_crash(home):
    with subprocess.Popen([sys.executable, "-c", HOST, home / "scratch"]) as host:
        while not any(home.glob("scratch/*/copy/started")) and host.poll() is None:
            time.sleep(0.01)
        started = psutil.Process(host.pid).children(recursive=True)
        host.kill()
    assert len(started) >= 2
    _, alive = psutil.wait_procs(started, 3)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
