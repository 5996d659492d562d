"""What the computer itself must have: a processor with wheels, and some system packages."""

from __future__ import annotations

import ctypes
import os
import platform
import shlex
import shutil
import sys
import sysconfig

from console import Failure, ask, run, say

OLDEST_PYTHON = (3, 11)
OLDEST_MACOS = 15  # OpenCV's wheels
OLDEST_GLIBC = {"x86_64": (2, 34), "aarch64": (2, 39)}  # Qt's wheels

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
VISUAL_CPP = ("vcruntime140.dll", "vcruntime140_1.dll", "msvcp140.dll")  # what PyTorch loads


def require_support() -> None:
    """Say now what the installer would say only after a long download, or a failed build."""
    if sys.version_info < OLDEST_PYTHON:
        raise Failure("Thrice needs Python 3.11 or newer. Get it from https://www.python.org.")
    if platform.system() == "Darwin":
        if platform.machine() != "arm64":
            raise Failure(
                "Thrice does not run on a Mac with an Intel processor, for which LanceDB has no "
                "build. If this Mac has Apple silicon, this Python was made for Intel: get one "
                "from https://www.python.org."
            )
        release = platform.mac_ver()[0].partition(".")[0]
        if release.isdigit() and 10 < int(release) < OLDEST_MACOS:  # 10 can stand for any newer
            raise Failure(f"Thrice needs macOS {OLDEST_MACOS} or newer. Update macOS.")
    if platform.system() == "Linux":
        library, release = platform.libc_ver()
        oldest = OLDEST_GLIBC.get(platform.machine())
        if not oldest or library != "glibc" or tuple(map(int, release.split(".")[:2])) < oldest:
            raise Failure(
                "Thrice needs a Linux with glibc 2.34 on x86-64, as in Ubuntu 22.04 and Debian 12, "
                "or with glibc 2.39 on Arm. Upgrade the system."
            )
    if platform.system() == "Windows" and sysconfig.get_platform() != "win-amd64":
        raise Failure(
            "On Windows, LanceDB has a build only for 64-bit Intel and AMD Python. Get the "
            '"Windows installer (64-bit)" from https://www.python.org, also for an Arm computer.'
        )


def prepare_windows() -> None:
    if all(map(can_load, VISUAL_CPP)):
        return
    say("Recall by meaning needs Microsoft's Visual C++ runtime, which is missing.")
    command = ["winget", "install", "--exact", "--id", "Microsoft.VCRedist.2015+.x64"]
    if not (shutil.which("winget") and ask(f"Run {' '.join(command)}?") and run(*command)):
        say("Going on without it. It is at https://aka.ms/vs/17/release/vc_redist.x64.exe.")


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


def prepare_linux(done_without: list[str], needs_qt: bool) -> list[str]:
    """Thrice works without a sandbox or a font. Gives what not to ask for again."""
    missing = missing_from_system()
    is_blocked = needs_qt and any(name in QT_LIBRARIES for name in missing)
    if not is_blocked and set(missing) <= set(done_without):
        return done_without
    manager = next(filter(shutil.which, MANAGERS), None)
    installed: bool | None = False
    if manager:
        column = list(MANAGERS).index(manager)
        installed = install_as_root(manager, sorted({PACKAGES[name][column] for name in missing}))
    if missing := missing_from_system():
        say(f"Going on without: {', '.join(missing)}.")
    return done_without if installed is None else missing
