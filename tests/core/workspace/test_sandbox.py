import os
import shutil
import socket
import subprocess
import sys
import threading
import time
import uuid
from dataclasses import replace

import psutil
import pytest

import thrice
from tests.folders import fill, needs_posix, picture
from tests.repository import make_environment
from thrice.errors import InputError, Stopped
from thrice.workspace import Sandbox, Workspace
from thrice.workspace.confinement import Seatbelt, View

MANY_FILES = """import time
for n in range(40): open(f'part-{n}', 'wb').write(bytes(2**20))
time.sleep(30)"""


@pytest.fixture
def user_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(fill(tmp_path / "user", {".ssh/key": "private"})))
    return tmp_path / "user"


def test_a_script_works_on_the_copy(sandbox, open_copy, folder, stop):
    workspace, before = open_copy(), picture(folder)
    script = (
        "import helper, src.b\nopen('out.txt', 'w').write(f'{helper.y} {src.b.x} 好')\nprint('ok')"
    )
    outcome = sandbox.run_python(script, workspace, stop, 30, {"helper.py": b"y = 2"})
    assert (outcome.ok, outcome.output) == (True, "ok\n")
    assert [(c.path, c.after) for c in workspace.changes()] == [("out.txt", "2 1 好".encode())]
    assert picture(folder) == before


@pytest.mark.parametrize("line", ["x = 1 / 0", "x = (1 +"])
def test_a_traceback_quotes_the_script(sandbox, open_copy, folder, stop, line):
    fill(folder, {"script.py": "the = 1\nusers = 2\n"})
    outcome = sandbox.run_python(f"pass\n{line}\n", open_copy(), stop, 30)
    assert outcome.exit_code == 1
    assert 'File "script.py", line 2' in outcome.stderr
    assert line in outcome.stderr
    assert "runner" not in outcome.stderr


def test_scripts_have_libraries_for_workbooks(confined, open_copy, folder, stop):
    make_environment(folder / ".venv")
    workspace, script = open_copy(), "import openpyxl"
    assert not confined.run_python(script, workspace, stop, 30).ok
    assert confined.run_python(script, workspace, stop, 30, own_python=True).ok


def test_scripts_see_thrices_package_and_nothing_beside_it(confined, open_copy, stop):
    script = (
        "import os, thrice.helpers, thrice.documents\n"
        "print(thrice.__path__[0], os.path.exists(thrice.__path__[0] + '/../../pyproject.toml'))"
    )
    outcome = confined.run_python(script, open_copy(), stop, 30, own_python=True)
    assert outcome.output == f"{os.path.realpath(thrice.__path__[0])} False\n"


def test_the_folders_modules_do_not_hide_thrices_libraries(sandbox, open_copy, folder, stop):
    fill(folder, {"numbers.py": "print('mine')", "helper.py": "y = 0"})
    script = "import fractions, helper, src.b; print(fractions.Fraction(src.b.x, helper.y))"
    extras = {"helper.py": b"y = 2"}
    outcome = sandbox.run_python(script, open_copy(), stop, 30, extras, own_python=True)
    assert outcome.output == "1/2\n"


def test_an_environment_made_on_windows_is_passed_over(sandbox, open_copy, folder, stop):
    fill(folder, {".venv/pyvenv.cfg": "home = C:\\Python", ".venv/Scripts/python.exe": "MZ"})
    assert sandbox.run_python("print(1)", open_copy(), stop, 30).output == "1\n"


@needs_posix
def test_an_environment_on_the_path_does_not_show_the_project_around_it(
    confined, open_copy, stop, user_home, monkeypatch
):
    other = fill(user_home / "other", {".env": "private", "pip.conf": "private"})
    (make_environment(other) / "only_here.py").write_text("print('found')")
    monkeypatch.setenv("PATH", f"{other / 'bin'}:{os.defpath}")
    command = f"python -m only_here; cat {other}/.env {other}/pip.conf"
    assert confined.run(command, open_copy(), stop, 30).stdout == "found\n"


@pytest.mark.parametrize("command", ["echo \0", "echo \ud83d", "x" * 200_000], ids=len)
@needs_posix
def test_a_command_that_cannot_be_passed_on_is_refused(open_copy, stop, command):
    with pytest.raises(InputError, match="Put it in a script"):
        Sandbox().run(command, open_copy(), stop, 30)


AS_A_USER = """
import sys
from pathlib import Path
from thrice.stopping import StopSignal
from thrice.workspace import Sandbox, Workspace

folder, scratch, command = sys.argv[1:]
with Workspace.open(Path(folder), Path(scratch), StopSignal()) as workspace:
    for line in (command, "cat .git/HEAD src/node_modules/x"):
        print(Sandbox().run(line, workspace, StopSignal(), 30, users_check=True).stdout, end="")
    print(*workspace.changes().paths)
"""


@pytest.mark.parametrize("command", ["chmod a-w . src a.txt", "chmod 600 a.txt src ."])
def test_a_script_may_take_its_own_permissions_away(folder, home, command):
    fill(folder, {".git/HEAD": "main ", "src/node_modules/x": "x "})
    words = [sys.executable, "-c", AS_A_USER, folder, home / "scratch", command]
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("Permissions do not stop an administrator.")
        words = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", *words]
    assert subprocess.check_output(words, text=True) == "main x a.txt\n"


@needs_posix
def test_an_editable_install_leads_to_the_copy(sandbox, open_copy, folder, stop):
    (make_environment(folder / ".venv") / "project.pth").write_text(f"{folder / 'src'}\n")
    workspace = open_copy()
    fill(workspace.path, {"src/b.py": "x = 2\n"})
    for python in ("python", "python3", ".venv/bin/python"):
        assert (
            sandbox.run(f"{python} -c 'import b; print(b.x)'", workspace, stop, 30).output == "2\n"
        )
    assert workspace.changes().paths == ["src/b.py"]


@needs_posix
def test_a_shim_under_the_home_folder_finds_its_python(
    confined, open_copy, stop, user_home, monkeypatch
):
    (make_environment(user_home / ".pyenv" / "3") / "only_here.py").write_text("")
    shim = f'#!/bin/sh\nexec {user_home}/.pyenv/3/bin/python "$@"\n'
    shims = fill(user_home / ".pyenv" / "shims", {"python3": shim})
    (shims / "python3").chmod(0o755)
    monkeypatch.setenv("PATH", f"{shims}:{os.defpath}")
    assert confined.run("python -c 'import only_here'", open_copy(), stop, 30).ok


@needs_posix
def test_a_program_under_the_home_folder_starts(confined, open_copy, stop, user_home, monkeypatch):
    tools = fill(user_home / ".tools", {"bin/lint": "#!/bin/sh\necho fine", "token": "private"})
    (tools / "bin" / "lint").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tools / 'bin'}:{os.environ['PATH']}")
    assert confined.run(f"lint; cat {tools}/token", open_copy(), stop, 30).stdout == "fine\n"


@needs_posix
def test_an_environment_cannot_ask_to_see_the_home_folder(
    confined, open_copy, folder, stop, user_home
):
    make_environment(folder / ".venv")
    fill(user_home, {"lib/python3.11/os.py": ""})
    fill(folder, {".venv/pyvenv.cfg": f"home = {user_home}/bin\n"})
    assert "private" not in confined.run(f"cat {user_home}/.ssh/key", open_copy(), stop, 30).output


@needs_posix
def test_nothing_outside_the_copy_is_read_or_written(
    confined, open_copy, folder, home, stop, user_home
):
    fill(home, {"journal.db": "private"})
    fill(folder, {".git/HEAD": "main"})
    (folder / "link").symlink_to(user_home)
    (folder / "node_modules").symlink_to(user_home / ".ssh")
    workspace, before = open_copy(), picture(folder.parent)
    command = f"""cat {user_home}/.ssh/key ~/.ssh/key link/.ssh/key {home}/journal.db .git/HEAD
        cat node_modules/key
        echo x > {user_home}/new; echo x > link/new; echo x > ../new; echo x > .git/HEAD"""
    assert confined.run(command, workspace, stop, 30, users_check=True).stdout == "main"
    assert picture(folder.parent) == before
    assert not workspace.changes()


@needs_posix
def test_inherited_secrets_are_not_passed_on(sandbox, open_copy, stop, monkeypatch):
    monkeypatch.setenv("SERVICE_TOKEN", "private")
    outcome = sandbox.run("env", open_copy(None), stop, 30)
    assert "PATH=" in outcome.stdout
    assert "SERVICE_TOKEN" not in outcome.stdout


def test_the_network_is_out_of_reach(confined, open_copy, stop):
    with socket.create_server(("127.0.0.1", 0)) as server:
        script = f"import socket; socket.create_connection({server.getsockname()}, 5)"
        assert Sandbox().run_python(script, open_copy(), stop, 30).ok
        assert not confined.run_python(script, open_copy(), stop, 30).ok


@needs_posix
def test_a_servers_socket_file_is_out_of_reach(confined, open_copy, stop, folder, monkeypatch):
    monkeypatch.chdir(
        fill(folder, {".git/": None, "node_modules/a/": None})
    )  # a socket's path must be short
    for name in ("../beside", "inside", ".git/daemon", "node_modules/a/server"):
        with socket.socket(socket.AF_UNIX) as server:
            server.bind(name)
            server.listen()
            script = f"import os, socket; os.chdir({str(folder)!r}); "
            script += f"socket.socket(socket.AF_UNIX).connect({name!r})"
            assert Sandbox().run_python(script, open_copy(), stop, 30).ok
            assert not confined.run_python(script, open_copy(), stop, 30, users_check=True).ok


@needs_posix
def test_a_secret_is_not_found_in_another_process(confined, open_copy, stop):
    script = "import glob; print([open(p).read() for p in glob.glob('/proc/*/environ')])"
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, env={"SERVICE_TOKEN": "private"}):
        outcome = confined.run_python(script, open_copy(), stop, 30)
    assert outcome.ok
    assert "SERVICE_TOKEN" not in outcome.output


@pytest.mark.parametrize(
    ("script", "limit", "seconds", "reason"),
    [
        ("while True: pass", {}, 0.3, "more than 0.3 s"),
        ("while True: print('x' * 9999)", {"output_bytes": 2**20}, 30, "printed more"),
        ("import time; x = b'x' * 2**27; time.sleep(30)", {"memory_bytes": 2**26}, 30, "memory"),
        ("import os; os.system('sleep 30 & ' * 9 + 'wait')", {"processes": 8}, 30, "processes"),
        (MANY_FILES, {"disk_bytes": 2**24}, 30, "wrote more"),
        ("open('big', 'wb').write(bytes(2**22))", {"file_bytes": 2**20}, 30, "too large"),
    ],
)
def test_limits(sandbox, open_copy, stop, script, limit, seconds, reason):
    sandbox.limits = replace(sandbox.limits, **limit)
    outcome = sandbox.run_python(script, open_copy(), stop, seconds)
    assert not outcome.ok
    assert reason in outcome.stderr
    assert outcome.timed_out == (not limit)
    assert len(outcome.output) < 200_000


@needs_posix
def test_stop_ends_the_whole_tree(sandbox, open_copy, stop):
    workspace, mark, started = open_copy(), uuid.uuid4().hex, []
    script = f"""import subprocess, sys
child = "import time; open('started', 'w'); time.sleep(60)"
subprocess.run([sys.executable, "-c", child, "{mark}"], start_new_session=True)"""

    def stop_once_started():
        while not (workspace.root / "started").exists():
            if stop.wait(0.01):
                return
        started.extend(p for p in psutil.Process().children(True) if mark in p.cmdline())
        stop.set()

    threading.Thread(target=stop_once_started, daemon=True).start()
    with pytest.raises(Stopped):
        sandbox.run_python(script, workspace, stop, 60)
    assert started
    assert all(has_ended(process) for process in started)


HOST = """
import sys
from pathlib import Path
from thrice.stopping import StopSignal
from thrice.workspace import Sandbox, Workspace

workspace = Workspace.open(None, Path(sys.argv[1]), StopSignal())
Sandbox.probe().run("setsid sleep 60 & touch started; sleep 60", workspace, StopSignal(), 60)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only bubblewrap ends with its parent")
def test_a_script_does_not_outlive_a_killed_thrice(confined, home):
    with subprocess.Popen([sys.executable, "-c", HOST, home / "scratch"]) as host:
        while not any(home.glob("scratch/*/copy/started")) and host.poll() is None:
            time.sleep(0.01)
        started = psutil.Process(host.pid).children(recursive=True)
        host.kill()
    assert len(started) > 2
    assert all(has_ended(process) for process in started)
    Workspace.sweep(home / "scratch")
    assert not any(home.glob("scratch/*/copy"))


def has_ended(process):
    try:
        process.wait(0.5)
        return True
    except psutil.TimeoutExpired:
        return process.status() == psutil.STATUS_ZOMBIE


@needs_posix
def test_a_background_job_does_not_hold_up_the_result(sandbox, open_copy, stop):
    outcome = sandbox.run("sleep 60 & echo done", open_copy(), stop, 30)
    assert (outcome.ok, outcome.stdout) == (True, "done\n")


@needs_posix
def test_compiled_code_never_hides_an_edit(sandbox, open_copy, stop):
    workspace = open_copy()
    assert sandbox.run(
        "python -m compileall -q --invalidation-mode unchecked-hash src", workspace, stop, 30
    ).ok
    workspace.snapshot()
    fill(workspace.path, {"src/b.py": "x = 2\n"})
    assert sandbox.run_python("import src.b; print(src.b.x)", workspace, stop, 30).stdout == "2\n"


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is for Linux")
@needs_posix
def test_a_missing_or_broken_bubblewrap_is_reported(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "not installed" in Sandbox.probe().why_not
    fill(tmp_path, {"bwrap": "#!/bin/sh\necho no namespaces >&2; exit 1"})
    (tmp_path / "bwrap").chmod(0o755)
    sandbox = Sandbox.probe()
    assert (sandbox.confined, sandbox.label) == (False, "unconfined")
    assert "no namespaces" in sandbox.why_not


def test_a_folders_name_is_never_part_of_the_seatbelt_profile(tmp_path):
    copy = tmp_path / '")(allow default)'
    _, _, profile, *parameters = Seatbelt().prefix(View(copy, copy, (), (), *[tmp_path] * 3))
    assert "(deny default)" in profile
    assert "allow default" not in profile
    assert any(parameter.endswith(f"={copy}") for parameter in parameters)
