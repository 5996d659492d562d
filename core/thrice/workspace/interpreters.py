"""Which Python a script or command gets, and what must be visible for it to start."""

import functools
import os
import re
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from thrice.workspace.scratch import Workspace

_DESCRIBE = (
    "import site, sys; "
    "print(sys.executable, sys.prefix, sys.base_prefix, site.getuserbase(), sep='\\n')"
)
_PROGRAM_FOLDERS = ("bin", "lib", "lib64", "libexec", "pyvenv.cfg")
_ENVIRONMENT_FOLDERS = (*_PROGRAM_FOLDERS, "etc", "include", "share", "Scripts")
_EXECUTABLES = ("Scripts/python.exe", "python.exe") if os.name == "nt" else ("bin/python",)


@dataclass(frozen=True)
class Interpreter:
    executable: Path
    prefixes: tuple[Path, ...]  # its environment first
    user_base: Path | None = None
    app: Path | None = None  # the packaged app, which holds its libraries

    def visible(self) -> list[Path]:
        paths = [path for prefix in self.prefixes for path in _installation(prefix)]
        if self.user_base:
            paths.extend(self.user_base.glob("lib/python*"))
        if self.app:
            paths.append(self.app)
        return paths

    def editable_paths(self, folder: Path) -> list[Path]:
        """The import roots inside `folder` that editable installs point to."""
        inside = re.escape(str(folder)) + r"(?:[/\\][^'\"\r\n]*)?"
        roots: list[Path] = []
        for pattern in ("lib/python*/site-packages", "Lib/site-packages"):
            for file in self.prefixes[0].glob(f"{pattern}/*.pth"):
                roots += map(
                    Path, re.findall(f"(?m)^{inside}$", file.read_text("utf-8", "replace"))
                )
            for file in self.prefixes[0].glob(f"{pattern}/_*editable*.py"):
                text = file.read_text("utf-8", "replace").replace("\\\\", "\\")
                roots += [Path(package).parent for package in re.findall(f": '({inside})'", text)]
        return [root for root in dict.fromkeys(roots) if root.is_relative_to(folder)]


def for_scripts(workspace: Workspace) -> Interpreter:
    return _of_folder(workspace) or own()


def for_commands(workspace: Workspace) -> Interpreter:
    return _of_folder(workspace) or _on_path(os.environ.get("PATH", os.defpath)) or own()


def programs_named_in(command: str) -> list[Path]:
    """Programs on the PATH that a command starts, such as a Node.js under the home folder."""
    names = re.findall(r"(?:^|[;&|(\n])\s*(?:\w+=\S*\s+)*([\w.+-]+)(?![^\s;&|)])", command)
    found = (shutil.which(name) for name in names if not name.startswith("python"))
    programs = [Path(path) for path in found if path]
    return [path for path in programs if path.is_absolute() and path.parent.name == "bin"]


def visible_for(program: Path) -> list[Path]:
    """The program, and the libraries that are installed beside it."""
    paths = [program, program.resolve()]
    for link in _chain(program):
        if link.parent.name == "bin" and not _is_personal(link.parent.parent):
            paths += [link.parent.parent / name for name in _PROGRAM_FOLDERS]
    return paths


def own() -> Interpreter:
    if getattr(sys, "frozen", False):
        app = Path(os.path.commonpath([sys.executable, sys.prefix]))
        return Interpreter(Path(sys.executable), (Path(sys.prefix),), app=app)
    user_base = Path(site.getuserbase()) if site.ENABLE_USER_SITE else None
    return _interpreter(Path(sys.executable), [Path(sys.prefix), Path(sys.base_prefix)], user_base)


@functools.cache
def _on_path(path: str) -> Interpreter | None:
    """Asks the program itself, since it may be a shim of pyenv, asdf or mise."""
    for name in ("python3", "python"):
        if program := _which(name, path):
            try:
                printed = subprocess.check_output(
                    [program, "-I", "-c", _DESCRIBE],
                    cwd=Path(program).parent,
                    stdin=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    timeout=20,
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
                executable, *prefixes, user_base = map(Path, os.fsdecode(printed).splitlines())
            except (OSError, ValueError, subprocess.SubprocessError):
                continue
            return _interpreter(executable, prefixes, user_base)
    return None


def _which(name: str, path: str) -> str | None:
    found = (shutil.which(name, path=folder) for folder in path.split(os.pathsep))
    return next((program for program in found if program and not _is_stub(program)), None)


def _is_stub(program: str) -> bool:
    """Apple's python3 offers to install Xcode's tools, or else starts their Python 3.9."""
    return sys.platform == "darwin" and program == "/usr/bin/python3"


def _of_folder(workspace: Workspace) -> Interpreter | None:
    """Reads the environment and never runs it, since that would be outside the sandbox."""
    if workspace.original is None:
        return None
    for name in [".venv", "venv", *(path for path in workspace.lent if "/" not in path)]:
        prefix = workspace.original / name
        for executable in _EXECUTABLES:
            if (prefix / executable).is_file():
                return _interpreter(prefix / executable, [prefix, *_base_of(prefix)], None)
    return None


def _base_of(environment: Path) -> list[Path]:
    try:
        settings = (environment / "pyvenv.cfg").read_text("utf-8", "replace")
    except OSError:
        return []
    return [Path(home.strip()).parent for home in re.findall(r"(?m)^home\s*=(.+)", settings)]


def _interpreter(executable: Path, prefixes: Iterable[Path], user_base: Path | None) -> Interpreter:
    every = [*prefixes, *(link.parent.parent for link in _chain(executable))]
    every += [prefix.resolve() for prefix in every]
    return Interpreter(executable, tuple(dict.fromkeys(every)), user_base)


def _chain(program: Path) -> Iterator[Path]:
    """A program and each link on the way to the real file."""
    yield program
    while program.is_symlink() and program.exists():
        program = program.parent.resolve() / program.readlink()
        yield Path(os.path.normpath(program))


def _installation(prefix: Path) -> list[Path]:
    """All of a Python's own folder, but only the programs in one that holds other things too."""
    if not _is_personal(prefix):
        if (prefix / "pyvenv.cfg").exists():  # `python -m venv .` puts one among a project's files
            return [prefix / name for name in _ENVIRONMENT_FOLDERS]
        if any(prefix.glob("lib/py*")) or (prefix / "Lib" / "os.py").exists():
            return [prefix]
    programs = [*prefix.glob("bin/python*"), *prefix.glob("lib/*python*"), prefix / "pyvenv.cfg"]
    return programs if prefix.is_absolute() else []


def _is_personal(prefix: Path) -> bool:
    """Whether showing all of it would show the user's own files."""
    home = Path.home().resolve()
    return home.is_relative_to(prefix.resolve()) or prefix.resolve() == home / ".local"
