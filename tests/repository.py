"""A git project as developers have them, with work that is staged, unstaged and untracked."""

import os
import subprocess
import sysconfig
import venv
from pathlib import Path

from tests.folders import fill

MODULE = "src/shapes/area.py"
CHECK = "python check_area.py"
PROJECT = {
    ".gitignore": ".venv/\n*.egg-info/\n__pycache__/\n",
    "pyproject.toml": '[project]\nname = "shapes"\nversion = "1"\n'
    '[tool.setuptools.packages.find]\nwhere = ["src"]\n',
    "src/shapes/__init__.py": "",
    MODULE: "def area(w, h):\r\n    return w + h\r\n",
    "check_area.py": "from shapes.area import area\nassert area(2, 5) == 10\n",
    "staged.txt": "committed\n",
    "unstaged.txt": "committed\n",
}


def git(folder, *words):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "gc.auto=0"]
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_OPTIONAL_LOCKS": "0"}
    return subprocess.check_output(
        ["git", *identity, *words], cwd=folder, env=environment, text=True
    )


def make_environment(path):
    """Returns its site-packages."""
    venv.create(path, symlinks=True)
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(path)}))


def make_repository(folder, files, content=lambda number: "a line of data\n"):
    fill(folder, PROJECT | {f"data/{n // 50}/{n}.txt": content(n) for n in range(files)})
    (folder / MODULE).chmod(0o755)
    git(folder, "init", "-q")
    git(folder, "add", ".")
    git(folder, "commit", "-qm", "Start")
    fill(folder, {"staged.txt": "staged\n", "unstaged.txt": "unstaged\n", "untracked.txt": "new\n"})
    git(folder, "add", "staged.txt")
    # What `pip install -e` leaves for this layout, without needing a package index.
    (make_environment(folder / ".venv") / "__editable__.shapes-1.pth").write_text(f"{folder}/src\n")
    return folder
