import os
import shutil
import sys
from types import SimpleNamespace

import pytest

from thrice import shell_path

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no login shell")


@pytest.fixture(autouse=True)
def started_from_the_finder(tmp_path, monkeypatch):
    monkeypatch.setattr(shell_path, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setenv("PATH", "/usr/bin:/bin:/usr/sbin:/sbin")
    monkeypatch.setenv("SHELL", "/bin/bash")
    monkeypatch.setenv("HOME", str(tmp_path))
    shell_path.shell_path.cache_clear()


def test_the_profiles_programs_are_found_and_nothing_else_is_taken(tmp_path):
    (tools := tmp_path / "我的 tools").mkdir()
    (tools / "npx").touch(0o700)
    profile = f'echo Welcome; export SECRET=1 PATH="{tools}:.:$PATH"'
    (tmp_path / ".bash_profile").write_text(profile)
    shell_path.adopt_shell_path()
    assert shutil.which("npx") == str(tools / "npx")
    assert "." not in os.get_exec_path()
    assert "SECRET" not in os.environ


@pytest.mark.parametrize("profile", ["exit 1", "exec sleep 30"])
def test_a_profile_that_fails_or_hangs_leaves_the_usual_folders(tmp_path, monkeypatch, profile):
    monkeypatch.setattr(shell_path, "_SECONDS", 0.5)
    (tmp_path / ".bash_profile").write_text(profile)
    shell_path.adopt_shell_path()
    assert {"/opt/homebrew/bin", f"{tmp_path}/.local/bin", "/bin"} <= set(os.get_exec_path())


def test_a_terminals_path_is_left_alone(monkeypatch):
    monkeypatch.setenv("PATH", "/project/.venv/bin:/usr/bin")
    shell_path.adopt_shell_path()
    assert os.environ["PATH"] == "/project/.venv/bin:/usr/bin"
