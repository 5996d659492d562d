"""Runs inside the sandbox, on any Python 3: starts a script as if it lay in the working folder.

It imports as little as it can, since every script waits for it.
"""
# ruff: noqa: PTH100, PTH101, PTH108, PTH109, PTH110, PTH113, PTH116, PTH118, PTH120, PTH123

import io
import linecache
import os
import sys
from _thread import get_ident
from importlib.machinery import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NAME = "script.py"
STARTS = ("subprocess.Popen", "os.system", "os.spawn", "os.exec")  # of another program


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
    """Writes down each file as it is opened, so that a crash loses nothing.

    A folder that is listed ends with a separator.
    """
    seen: set[str] = set()

    def note(path: str) -> None:
        if path not in seen:
            seen.add(path)
            os.write(report, os.fsencode(path) + b"\0")

    def watch(event: str, arguments: "tuple[Any, ...]") -> None:
        if event in STARTS:
            note("*/")
        elif event in ("os.listdir", "os.scandir") and not isinstance(arguments[0], int):
            path = os.path.join(os.path.abspath(os.fsdecode(arguments[0] or ".")), "")
            if path.startswith(root) and "importlib" not in sys._getframe(1).f_code.co_filename:
                note(path[len(root) :] or "/")
        if event not in ("open", "sqlite3.connect") or isinstance(arguments[0], int):
            return
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_TRUNC):
            return
        path = os.path.abspath(os.fsdecode(arguments[0]))
        if path.startswith(root) and os.path.isfile(path):
            note(path[len(root) :])

    sys.addaudithook(watch)


class StandIns:
    """Takes the place of `open`. A stand-in is read from the user's folder, and is replaced by a
    copy before anything else is done with it."""

    def __init__(self, table: "dict[str, Any]") -> None:
        self.folder, self.files = table["folder"], table["files"]
        self.root, self.device, self.open = os.getcwd(), os.lstat(".").st_dev, io.open
        self.reading: set[int] = set()  # the threads that are opening an original

    def __call__(self, file: "Any", mode: str = "r", *more: "Any", **named: "Any") -> "Any":
        only_reads = isinstance(mode, str) and set(mode) <= set("rbt")
        found = only_reads and len(more) < 6 and "opener" not in named and self.of(file)
        if not found:
            return self.open(file, mode, *more, **named)
        self.reading.add(get_ident())
        try:
            named["opener"] = lambda _, flags: os.open(found[0], flags)
            return self.open(file, mode, *more, **named)
        finally:
            self.reading.discard(get_ident())

    def of(self, file: "Any") -> "tuple[str, int] | None":
        try:
            status = os.stat(os.fspath(file))
        except (OSError, TypeError, ValueError):
            return None
        found = status.st_dev == self.device and self.files.get(str(status.st_ino))
        if found and os.access(os.path.join(self.folder, found[0]), os.R_OK):
            return os.path.join(self.folder, found[0]), status.st_mode & 0o777 or found[1]
        if found:  # the original is out of reach, and a new date asks Thrice to fetch it
            os.utime(file)
        return None

    def watch(self, event: str, arguments: "tuple[Any, ...]") -> None:
        if os.name == "nt" and event in STARTS:
            self.ask_for_all()  # nothing would tell which of them that program reads
        if event not in ("open", "sqlite3.connect") or get_ident() in self.reading:
            return
        found = self.of(arguments[0])
        if found:
            path = os.path.realpath(arguments[0])
            dates = os.stat(path)
            os.unlink(path)
            if event == "open" and arguments[2] & os.O_TRUNC:
                self.open(path, "wb").close()
            else:
                with self.open(found[0], "rb") as source, self.open(path, "wb") as copy:
                    copy.writelines(iter(lambda: source.read(2**20), b""))
                os.utime(path, ns=(dates.st_atime_ns, dates.st_mtime_ns))
            os.chmod(path, found[1])

    def ask_for_all(self) -> None:
        for parent, _, names in os.walk(self.root):
            for path in (os.path.join(parent, name) for name in names):
                if self.of(path):
                    os.utime(path)

    @classmethod
    def install(cls, table: str) -> None:
        import builtins
        import json

        with open(table, encoding="utf-8") as file:
            stand_ins = cls(json.load(file))
        vars(builtins)["open"] = vars(io)["open"] = stand_ins
        sys.addaudithook(stand_ins.watch)


def main() -> None:
    with open(os.path.join(os.path.dirname(__file__), "_script"), encoding="utf-8") as file:
        source = file.read()
    linecache.cache[NAME] = (len(source), None, [line + "\n" for line in source.split("\n")], NAME)
    script = type(sys)("__main__")
    script.__file__ = os.path.abspath(NAME)
    sys.modules["__runner__"], sys.modules["__main__"] = sys.modules["__main__"], script
    if os.name == "nt":
        __import__("_windows").adjust()
    stand_ins = os.path.join(os.path.dirname(__file__), "_stand_ins")
    if hasattr(sys, "addaudithook") and os.path.exists(stand_ins):
        StandIns.install(stand_ins)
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
        last = frames
        while last and last.tb_next:
            if last.tb_next.tb_frame.f_globals is globals():
                last.tb_next = None
            last = last.tb_next
        traceback.print_exception(type(error), error, frames)
        sys.exit(1)


if __name__ == "__main__":
    main()
