"""The `python` command's usual forms, for a computer that has no Python but the app's."""

import os
import platform
import runpy
import sys
import traceback
from pathlib import Path
from types import ModuleType

_ISOLATING = ("-I", "-P")
_WITH_A_VALUE = ("-W", "-X")


def interpret(arguments: list[str]) -> int:
    flags = []
    while arguments and arguments[0].startswith("-") and arguments[0] not in ("-", "-c", "-m"):
        flags.append(arguments[0])
        arguments = arguments[2 if arguments[0] in _WITH_A_VALUE else 1 :]
    if "-V" in flags or "--version" in flags:
        print(f"Python {platform.python_version()}")
        return 0
    if "-I" not in flags:
        sys.path[:0] = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    # The app has the metadata of libraries that name pytest plugins, but not those plugins.
    os.environ.setdefault("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    try:
        _run(arguments or ["-"], isolated=any(flag in _ISOLATING for flag in flags))
    except Exception as error:
        # Left to the bootloader, the traceback would end in a line about the app.
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals.get("__name__") in (__name__, "runpy"):
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        return 1
    return 0


def _run(arguments: list[str], isolated: bool) -> None:
    first, *rest = arguments
    if not isolated:
        is_file = not first.startswith("-")
        sys.path.insert(0, str(Path(first).resolve().parent if is_file else Path.cwd()))
    match first:
        case "-m":
            sys.argv = rest
            runpy.run_module(rest[0], run_name="__main__", alter_sys=True)
        case "-c":
            _execute(rest[0], "<string>", [first, *rest[1:]])
        case "-":
            _execute(sys.stdin.read(), "<stdin>", arguments)
        case _:
            sys.argv = arguments
            runpy.run_path(first, run_name="__main__")


def _execute(source: str, name: str, arguments: list[str]) -> None:
    sys.argv = arguments
    sys.modules["__entry__"] = sys.modules["__main__"]  # which keeps its globals alive
    sys.modules["__main__"] = module = ModuleType("__main__")
    exec(compile(source, name, "exec"), vars(module))
