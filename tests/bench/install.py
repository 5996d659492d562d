"""What installing costs, and whether each documented way gives a Thrice that works.

    python -m tests.bench.install clone [REVISION...]   a fresh clone to the window
    python -m tests.bench.install pip                   the wheel and a git URL, each to a goal

Every install starts with empty download caches. Both take what is committed. The goal needs a
model: set OLLAMA_HOST and THRICE_MODEL as for any run.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
PYTHON = Path(sys.base_prefix, "bin/python3")
GOAL = "Fix double() in twice.py"
CHECK = 'python -c "import twice; assert twice.double(4) == 8"'


def run(folder, *command, check=True):
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    variables |= {"PIP_CACHE_DIR": f"{folder}/cache/pip", "UV_CACHE_DIR": f"{folder}/cache/uv"}
    variables |= {"THRICE_HOME": f"{folder}/home", "THRICE_MACHINE": f"{folder}/machine"}
    variables |= {"QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    if check and done.returncode:
        sys.exit(f"{command} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def megabytes(folder):
    return int(run(folder.parent, "du", "-sm", folder).split()[0]) if folder.exists() else 0


def processor_seconds():
    """Of all programs that have ended. Other work on the machine hardly changes it."""
    times = os.times()
    return times.children_user + times.children_system


def open_window(folder, programs):
    run(folder, programs / "thrice-desktop", "--when-ready", "--screenshot", "window.png")
    assert (folder / "window.png").stat().st_size > 5000


def from_a_clone(folder, revision):
    commit = run(ROOT, "git", "rev-parse", "--short", revision).strip()
    clone, started, spent = folder / "clone", time.monotonic(), processor_seconds()
    run(folder, "git", "clone", "--no-local", ROOT, clone)
    run(clone, "git", "checkout", commit)
    run(folder, PYTHON, clone / "packaging/launch.py", "--help")
    open_window(folder, clone / ".venv/bin")
    return {
        "seconds": round(time.monotonic() - started, 1),
        "processor seconds": round(processor_seconds() - spent, 1),
        "MB": megabytes(clone),
        "cache MB": megabytes(folder / "cache"),
    }


def with_pip(folder, way):
    programs = folder / "environment/bin"
    run(folder, PYTHON, "-m", "venv", programs.parent)
    commit = run(ROOT, "git", "rev-parse", "HEAD").strip()
    wanted = f"thrice[cpu] @ git+file://localhost{ROOT}@{commit}"
    if way == "wheel":
        run(folder, programs / "pip", "wheel", "--no-deps", wanted)
        wanted = f"{next(folder.glob('*.whl'))}[cpu]"
    run(folder, programs / "pip", "install", wanted)
    installed = json.loads(run(folder, programs / "pip", "list", "--format", "json"))
    (project := folder / "project").mkdir()
    (project / "twice.py").write_text("def double(number):\n    return number + 2\n")
    goal = ["run", GOAL, "--folder", project, "--check", CHECK, "--json"]
    result = json.loads(run(folder, programs / "thrice", *goal, check=False).splitlines()[-1])
    open_window(folder, programs)
    return {
        "status": result.get("status", result),
        "CUDA packages": sum(each["name"].startswith(("nvidia", "cuda")) for each in installed),
        "MB": megabytes(programs.parent),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["clone", "pip"])
    parser.add_argument("cases", nargs="*", help="revisions, or `wheel` and `git`")
    options = parser.parse_args()
    measure, usual = {
        "clone": (from_a_clone, ["fd8cf85", "HEAD"]),
        "pip": (with_pip, ["wheel", "git"]),
    }[options.what]
    for case in options.cases or usual:
        folder = Path(tempfile.mkdtemp(prefix="thrice-install-"))
        try:
            print(case, json.dumps(measure(folder, case)), flush=True)
        finally:
            shutil.rmtree(folder)


if __name__ == "__main__":
    main()
