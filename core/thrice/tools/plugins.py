"""Tools from installed packages and from the user's plugin folder."""

import hashlib
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from thrice.errors import InputError
from thrice.messages import msg
from thrice.tools.base import Tool
from thrice.tools.custom import tools_of
from thrice.tools.records import ToolProblem
from thrice.tools.waiting import in_a_line

ENTRY_POINT_GROUP = "thrice.tools"


def load_plugins(folder: Path) -> tuple[list[Tool], list[ToolProblem]]:
    """One that is broken is reported, and the others still load."""
    tools, problems = [], []
    for source, load in _sources(folder):
        try:
            if not (found := tools_of(load())):
                raise InputError(msg("It has no tool."), msg("Mark a function with @tool."))
        except (Exception, SystemExit) as error:
            problems.append(ToolProblem(source=source, cause=in_a_line(error)))
            continue
        for each in found:
            each.source = source
        tools += found
    return tools, problems


def _sources(folder: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    for point in entry_points(group=ENTRY_POINT_GROUP):
        yield msg("package {name}", name=point.name), point.load
    for file in sorted(folder.glob("[!_.]*.py")):
        yield msg("plugin {name}", name=file.name), partial(_run_file, file)


def _run_file(file: Path) -> ModuleType:
    """From its source each time, and under a name that shadows no other module."""
    module = ModuleType(f"thrice_plugin_{hashlib.sha256(bytes(file)).hexdigest()[:12]}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module
