"""Set up whatever Thrice is missing, then start it. Needs nothing but Python.

python packaging/launch.py            open the window
python packaging/launch.py test       run every test; further arguments go to pytest
python packaging/launch.py ARGS...    run `thrice ARGS...`
"""

# An old Python must get as far as the message that it is too old.
from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)
CPU_TORCH = "torch==2.13.0+cpu"
CPU_TORCH_INDEX = "https://download.pytorch.org/whl/cpu"

MANAGERS = {
    "apt-get": ("install", "-y", "--no-install-recommends"),
    "dnf": ("install", "-y"),
    "pacman": ("-S", "--needed", "--noconfirm"),
}
# What Linux must have, and its package under each of the managers above.
QT_LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libgssapi_krb5.so.2": ("libgssapi-krb5-2", "krb5-libs", "krb5"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", *["xcb-util-renderutil"] * 2),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util", "xcb-util"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb", "libxcb"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
}
PROGRAMS = {"bwrap": ("bubblewrap",) * 3, "fc-list": ("fontconfig",) * 3}
FONTS = {
    "en": ("fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu"),
    "zh-cn": ("fonts-wqy-microhei", "wqy-microhei-fonts", "wqy-microhei"),
}
PACKAGES = {**QT_LIBRARIES, **PROGRAMS, **{f"a font for {k}": v for k, v in FONTS.items()}}


class Failure(Exception):
    """The cause and the remedy, for the user."""


def say(text: str) -> None:
    """Standard output is kept for the command that is launched."""
    print(text, file=sys.stderr, flush=True)


def ask(question: str) -> bool | None:
    """None when nobody is there to answer."""
    if not (sys.stdin and sys.stdin.isatty()):
        return None
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def run(*command: str | Path, quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else sys.stderr
    try:
        return subprocess.call(command, stdout=output, stderr=output) == 0
    except OSError:
        return False


class Environment:
    """The project's .venv, and a record of what has been completed in it."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / ".venv"
        self.python = self.program("python")
        self._record = self.folder / "thrice-launch.json"

    def program(self, name: str) -> Path:
        if sys.platform == "win32":
            return self.folder / "Scripts" / f"{name}.exe"
        return self.folder / "bin" / name

    def recorded(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self._record.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}

    def record(self, **facts: object) -> None:
        self._record.write_text(json.dumps({**self.recorded(), "version": 1, **facts}))

    def prepare(self, for_tests: bool) -> None:
        # An editable install holds the project's path, so a move counts as a change.
        project = os.fsencode(self.root) + (self.root / "pyproject.toml").read_bytes()
        fingerprint, done = hashlib.sha256(project).hexdigest(), self.recorded()
        is_current = done.get("project") == fingerprint and (done.get("tests") or not for_tests)
        if is_current and self.python.exists() and self.program("thrice").exists():
            return
        say(f"[1/3] Preparing {self.folder}")
        self._create()
        say("[2/3] Installing PyTorch's CPU build")
        self._install_torch()
        say("[3/3] Installing Thrice and its libraries. The first time, this takes a few minutes.")
        if not self._pip("--editable", f"{self.root}{'[test]' if for_tests else ''}"):
            raise Failure(
                "pip could not install Thrice; its message is above. Check the network and the "
                "free space, then run this again: it goes on where it stopped."
            )
        self.record(project=fingerprint, tests=for_tests)

    def _pip(self, *arguments: str, quietly: bool = False) -> bool:
        install = ("-m", "pip", "install", "--disable-pip-version-check")
        return run(self.python, *install, *arguments, quietly=quietly)

    def _create(self) -> None:
        is_usable = f"import pip, sys; assert sys.version_info >= {OLDEST_PYTHON}"
        if not run(self.python, "-c", is_usable, quietly=True):
            if not importlib.util.find_spec("ensurepip") and shutil.which("apt-get"):
                install_as_root("apt-get", [f"python3.{sys.version_info.minor}-venv"])
            if not run(sys.executable, "-m", "venv", "--clear", self.folder):
                raise Failure(
                    f"{self.folder} could not be made. Check that the folder is writable and that "
                    "Python has its venv module."
                )
        # pip takes a package for installed even if it was interrupted half way through it.
        for metadata in self._installed("*"):
            if not (metadata / "RECORD").exists():
                shutil.rmtree(metadata)

    def _installed(self, name: str) -> list[Path]:
        places = ("lib/*/site-packages", "Lib/site-packages")
        return [p for place in places for p in self.folder.glob(f"{place}/{name}-*.dist-info")]

    def _install_torch(self) -> None:
        """Only on Linux does the usual build bring gigabytes of CUDA, which Thrice never uses."""
        if sys.platform != "linux" or self._installed("torch"):
            return
        alone = ("--no-deps", "--no-compile", "--only-binary=:all:")
        index = ("--index-url", CPU_TORCH_INDEX, "--retries", "2")
        if (
            self._pip(*alone, CPU_TORCH, quietly=True)  # pip may be set up with a source for it
            or self._pip(*alone, *index, CPU_TORCH)
            or self._pip(*alone, *index, "torch")  # a Python that is newer than that release
            or ask("The CPU build is out of reach. Take the usual one, about 5 GB larger?")
        ):
            return
        raise Failure(
            f"PyTorch's CPU build could not be fetched from {CPU_TORCH_INDEX}. Check the network, "
            "or set PIP_EXTRA_INDEX_URL to a mirror of it, then run this again."
        )


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_from_system() -> list[str]:
    missing = [name for name in QT_LIBRARIES if not can_load(name)]
    missing += [name for name in PROGRAMS if not shutil.which(name)]
    for language in FONTS:
        command = ["fc-list", "--quiet", f":lang={language}"]
        if not run(*command, quietly=True):
            missing.append(f"a font for {language}")
    return missing


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def install_as_root(manager: str, packages: list[str]) -> bool | None:
    """Whether they were installed; None if nobody could be asked."""
    prefix = [] if is_root() else ["sudo"]
    if manager == "apt-get":
        prefix += ["env", "DEBIAN_FRONTEND=noninteractive"]
    command = [*prefix, manager, *MANAGERS[manager], *packages]
    say(f"Some system packages are missing. This installs them:\n  {shlex.join(command)}")
    agreed = ask("Run it as root?")
    if agreed is None and is_root():  # an unattended job that was given root to begin with
        agreed = True
    if not agreed:
        return agreed
    if manager == "apt-get":
        run(*prefix, manager, "update")
    return run(*command)


def prepare_system(environment: Environment, needs_qt: bool) -> None:
    """Thrice works without a sandbox or a font, so a refusal is remembered and not asked again."""
    missing = missing_from_system()
    is_blocked = needs_qt and any(name in QT_LIBRARIES for name in missing)
    if not is_blocked and set(missing) <= set(environment.recorded().get("done_without", [])):
        return
    manager = next(filter(shutil.which, MANAGERS), None)
    installed: bool | None = False
    if manager:
        column = list(MANAGERS).index(manager)
        installed = install_as_root(manager, sorted({PACKAGES[name][column] for name in missing}))
    if missing := missing_from_system():
        say(f"Going on without: {', '.join(missing)}.")
        if installed is not None:
            environment.record(done_without=missing)


def command_for(environment: Environment, arguments: list[str]) -> list[str]:
    if arguments[:1] == ["test"]:
        return [str(environment.python), "-m", "pytest", *arguments[1:]]
    return [str(environment.program("thrice" if arguments else "thrice-desktop")), *arguments]


def launch(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        raise Failure("Thrice needs Python 3.11 or newer. Get it from https://www.python.org.")
    environment, for_tests = Environment(ROOT), arguments[:1] == ["test"]
    environment.prepare(for_tests)
    if sys.platform == "linux":
        prepare_system(environment, needs_qt=for_tests or not arguments)
        screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
        if not arguments and not any(map(os.environ.get, screens)):
            raise Failure("There is no screen for the window. Add --help to see the commands.")
    if for_tests:
        os.chdir(ROOT)
    command = command_for(environment, arguments)
    if sys.platform != "win32":
        os.execv(command[0], command)  # so that signals reach Thrice itself
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    try:
        return launch(arguments)
    except Failure as failure:
        say(str(failure))
    except OSError as error:
        say(f"Set-up failed: {error}. Correct that, or delete .venv, then run this again.")
    except KeyboardInterrupt:
        say("Stopped. Run this again to go on.")
        return 130
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
