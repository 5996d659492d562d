"""Bring the lock file in line with pyproject.toml. Releases that still fit are kept.

python packaging/lock.py [--upgrade | --upgrade-package NAME]
"""

import itertools
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from console import Failure
from environment import LOCK, ROOT, Environment, cpu_torch, locked
from system import OLDEST_MACOS

EXTRAS = ("test", "lint", "installers")
HEADER = """\
# Made by `python packaging/lock.py`, for every system and Python.
# PyTorch for Linux is not here: the `cpu` extra in pyproject.toml names it.
"""
SYSTEMS = ("x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-manylinux_2_34")
PYTHONS = ("3.11", "3.15")  # the oldest and the newest
_CUDA = re.compile(r"nvidia-|cuda-|triton==")


def for_the_cpu(entry: str) -> str:
    """The CPU build needs what the usual one does, but for CUDA, and has other hashes."""
    if found := re.match(r"(torch==\S+)(?: ; (.*))? \\\n", entry):
        marker = f"({found[2]}) and " if found[2] else ""
        return f"{found[1]} ; {marker}sys_platform != 'linux' \\\n{entry[found.end() :]}"
    return "" if _CUDA.match(entry) else entry


def require_wheels(trial: Environment, variables: dict[str, str]) -> None:
    """Users have no compiler, and a library may leave a system out."""
    command: list[str | Path] = [trial.program("uv"), "pip", "install", "--dry-run", "--no-deps"]
    command += ["--quiet", "--only-binary=:all:", "--target=nowhere", "--requirements", LOCK]
    variables = variables | {"MACOSX_DEPLOYMENT_TARGET": f"{OLDEST_MACOS}.0"}
    for system, python in itertools.product(SYSTEMS, PYTHONS):
        target = ["--python-platform", system, "--python-version", python]
        if subprocess.call([*command, *target], cwd=trial.root, env=variables):
            raise Failure(f"a library has no wheel for Python {python} on {system}.")


def write_lock(options: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        trial = Environment(Path(name))  # the project's own .venv may be missing, or in use
        for file in (LOCK, "pyproject.toml"):  # uv takes its overrides from the current folder
            shutil.copy(ROOT / file, trial.root)
        trial.create()
        torch = (
            re.sub(r"\+cpu| and sys_platform == 'linux'", "", each) for each in cpu_torch(ROOT)
        )
        (trial.root / "torch.txt").write_text("\n".join(torch))
        command: list[str | Path] = [trial.program("uv"), "pip", "compile", ROOT / "pyproject.toml"]
        command += ["--universal", "--python-version", PYTHONS[0], "--generate-hashes", "--quiet"]
        command += [f"--extra={extra}" for extra in EXTRAS]
        command += ["--group", f"{ROOT / 'pyproject.toml'}:launcher", "--constraints", "torch.txt"]
        command += ["--no-annotate", "--output-file", LOCK, *options]
        variables = trial.uv_environment()
        for source in ("UV_INDEX", "UV_FIND_LINKS"):  # such a source has only some systems' files
            variables.pop(source, None)
        subprocess.run(command, cwd=trial.root, env=variables, check=True)
        entries = map(for_the_cpu, locked(trial.root))
        (trial.root / LOCK).write_text(HEADER + "".join(entries), "utf-8", newline="\n")
        require_wheels(trial, variables)
        shutil.copy(trial.root / LOCK, ROOT)


if __name__ == "__main__":
    try:
        write_lock(sys.argv[1:])
    except (Failure, subprocess.CalledProcessError) as failure:
        sys.exit(f"The lock file is unchanged: {failure}")
