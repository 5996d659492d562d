"""Build this system's installers into dist/. Needs nothing but Python.

python packaging/build.py
"""

import subprocess
import sys
from pathlib import Path

from console import Failure, say
from environment import ROOT, Environment
from system import require_support

HERE = Path(__file__).resolve().parent
DIST = ROOT / "dist"


def build() -> None:
    require_support()
    environment = Environment(ROOT)
    environment.prepare(["installers"])
    environment.prepare_system(needs_qt=True)  # the app carries Qt's libraries along
    python, places = environment.python, ["--distpath", DIST, "--workpath", ROOT / "build"]
    steps: list[list[str | Path]] = [
        [
            python,
            "-m",
            "PyInstaller",
            "--noconfirm",
            *map(str, places),
            HERE / "frozen/thrice.spec",
        ],
        [python, HERE / "installers.py", DIST],
    ]
    for command in steps:
        subprocess.run(command, check=True)


if __name__ == "__main__":
    try:
        build()
    except (Failure, subprocess.CalledProcessError) as failure:
        say(f"The build failed: {failure}")
        sys.exit(1)
