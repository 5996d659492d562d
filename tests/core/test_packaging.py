import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"
START = "import sys, interpreter; sys.exit(interpreter.interpret(sys.argv[1:]))"
PROGRAM = "import sys, beside; print(__name__, sys.argv[1:], beside.VALUE)"


@pytest.fixture
def packaged_python(tmp_path):
    (tmp_path / "beside.py").write_text("VALUE = 7")
    (tmp_path / "program.py").write_text(PROGRAM)

    def run(*arguments):
        return subprocess.run(
            [sys.executable, "-B", "-P", "-c", START, *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(PACKAGING / "frozen")},
            input=PROGRAM,
            capture_output=True,
            text=True,
        )

    return run


@pytest.mark.parametrize(
    "form", [["program.py"], ["-m", "program"], ["-u", "-W", "error", "-c", PROGRAM], ["-"]]
)
def test_the_apps_python_takes_the_usual_forms(packaged_python, form):
    assert packaged_python(*form, "-x").stdout == "__main__ ['-x'] 7\n"


def test_the_apps_python_keeps_the_folder_off_a_workers_path(packaged_python):
    assert "No module named 'beside'" in packaged_python("-P", "-c", PROGRAM).stderr


def test_a_failure_shows_only_the_scripts_own_traceback(packaged_python, tmp_path):
    (tmp_path / "wrong.py").write_text("assert 1 == 2")

    outcome = packaged_python("wrong.py")

    assert outcome.returncode == 1
    assert outcome.stderr.count("File ") == 1
    assert packaged_python("-c", "raise SystemExit(3)").returncode == 3


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are Linux's")
def test_the_menu_entry_points_into_a_folder_with_an_awkward_name(tmp_path):
    app = shutil.copytree(PACKAGING / "linux", tmp_path / "我的 apps 100%")

    subprocess.run([app / "add-to-menu.sh"], env={"HOME": str(tmp_path)}, check=True)

    entry = (tmp_path / ".local/share/applications/thrice.desktop").read_text().splitlines()
    assert f'Exec="{tmp_path}/我的 apps 100%%/thrice-desktop"' in entry
    assert f"Icon={app}/thrice.png" in entry
