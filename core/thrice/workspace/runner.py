"""Runs inside the sandbox, on any Python 3: starts a script as if it lay in the working folder."""

import linecache
import sys
import traceback
import types
from pathlib import Path

NAME = "script.py"


def main() -> None:
    source = Path(__file__).with_name("_script").read_text(encoding="utf-8")
    lines = [line + "\n" for line in source.split("\n")]
    linecache.cache[NAME] = (len(source), None, lines, NAME)
    script = types.ModuleType("__main__")
    script.__file__ = str(Path.cwd() / NAME)
    sys.modules["__runner__"], sys.modules["__main__"] = sys.modules["__main__"], script
    sys.argv, sys.path[0] = [NAME], str(Path.cwd())
    try:
        exec(compile(source, NAME, "exec", dont_inherit=True), vars(script))
    except Exception as error:
        # The folder may have a script.py of its own, which Python would quote.
        if isinstance(error, SyntaxError) and error.filename == NAME and error.lineno:
            error.text = linecache.getline(NAME, error.lineno)
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        traceback.print_exception(type(error), error, frames)
        sys.exit(1)


if __name__ == "__main__":
    main()
