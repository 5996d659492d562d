"""Build this system's installers into dist/. Needs nothing but Python.

python packaging/build.py
"""

import subprocess
import sys
from pathlib import Path

from launch import ROOT, Environment, Failure, prepare_system, say

HERE = Path(__file__).resolve().parent
DIST = ROOT / "dist"


def build() -> None:
    environment = Environment(ROOT)
    environment.prepare(for_tests=False)
    if sys.platform == "linux":
        prepare_system(environment, needs_qt=True)  # the app carries Qt's libraries along
    python, places = environment.python, ["--distpath", DIST, "--workpath", ROOT / "build"]
    steps: list[list[str | Path]] = [
        [python, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}[installers]"],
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
