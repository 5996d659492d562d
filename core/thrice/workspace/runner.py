"""Runs inside the sandbox, on any Python 3: starts a script as if it lay in the working folder.

It imports as little as it can, since every script waits for it.
"""
# ruff: noqa: PTH100, PTH109, PTH113, PTH118, PTH120, PTH123

import linecache
import os
import sys
from importlib.machinery import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NAME = "script.py"


class ThriceFinder:
    """Finds Thrice's package without putting what lies beside it on the path."""

    def __init__(self, package: str) -> None:
        self.package = package

    def find_spec(self, name: str, *_: object) -> "ModuleSpec | None":
        if name != "thrice":
            return None
        from importlib.util import spec_from_file_location

        return spec_from_file_location(name, os.path.join(self.package, "__init__.py"))


def report_reads(root: str, report: int) -> None:
    """Writes down each file of the folder as it is opened, so that a crash loses nothing."""
    seen: set[str] = set()

    def watch(event: str, arguments: "tuple[Any, ...]") -> None:
        if event not in ("open", "sqlite3.connect") or isinstance(arguments[0], int):
            return
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_TRUNC):
            return
        path = os.path.abspath(os.fsdecode(arguments[0]))
        if path.startswith(root) and path not in seen and os.path.isfile(path):
            seen.add(path)
            os.write(report, os.fsencode(path[len(root) :]) + b"\0")

    sys.addaudithook(watch)


def main() -> None:
    with open(os.path.join(os.path.dirname(__file__), "_script"), encoding="utf-8") as file:
        source = file.read()
    linecache.cache[NAME] = (len(source), None, [line + "\n" for line in source.split("\n")], NAME)
    script = type(sys)("__main__")
    script.__file__ = os.path.abspath(NAME)
    sys.modules["__runner__"], sys.modules["__main__"] = sys.modules["__main__"], script
    if os.name == "nt":
        __import__("_windows").adjust()
    libraries = sys.path[1:]
    libraries_first = "--libraries-first" in sys.argv
    sys.path = [*libraries, os.getcwd()] if libraries_first else [os.getcwd(), *libraries]
    if libraries_first and not getattr(sys, "frozen", False):
        with open(os.path.join(os.path.dirname(__file__), "_package"), "rb") as named:
            sys.meta_path.insert(0, ThriceFinder(os.fsdecode(named.read())))
    sys.argv = [NAME]
    if hasattr(sys, "addaudithook"):  # since Python 3.8
        report = os.open(
            os.path.join(os.environ["TMPDIR"], ".thrice-report"), os.O_WRONLY | os.O_CREAT
        )
        report_reads(os.path.join(os.getcwd(), ""), report)
    try:
        if libraries_first:
            __import__("thrice.helpers.preparing").helpers.preparing.prepare(source)
        exec(compile(source, NAME, "exec", dont_inherit=True), vars(script))
    except Exception as error:
        sys.path = libraries
        import traceback

        # The folder may have a script.py of its own, which Python would quote.
        if isinstance(error, SyntaxError) and error.filename == NAME and error.lineno:
            error.text = linecache.getline(NAME, error.lineno)
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        traceback.print_exception(type(error), error, frames)
        sys.exit(1)


if __name__ == "__main__":
    main()
