"""Where each program of the packaged app starts. Its name says which one it is."""

import multiprocessing
import os
import sys
from pathlib import Path


def _leave_nothing_to_children() -> None:
    """Ollama, git and the browser must load the system's libraries, not the app's."""
    for name in [name for name in os.environ if name.startswith("_PYI_")]:
        del os.environ[name]
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    elif sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetDllDirectoryW(None)


def _supply_streams() -> None:
    """A windowed program on Windows has none, and libraries write to them anyway."""
    for name, mode in [("stdin", "r"), ("stdout", "w"), ("stderr", "w")]:
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115


def main() -> int:
    program = Path(sys.executable)
    # Workers and scripts are started as `sys.executable -m …`, which must not open a window.
    sys.executable = str(program.with_stem("thrice-python"))
    _leave_nothing_to_children()
    _supply_streams()
    multiprocessing.freeze_support()
    if program.stem == "thrice-python":
        from interpreter import interpret

        return interpret(sys.argv[1:])
    if program.stem == "thrice":
        from thrice.cli import main as run_command

        run_command()
        return 0
    from thrice_desktop.main import main as open_window

    return open_window()


if __name__ == "__main__":
    sys.exit(main())
