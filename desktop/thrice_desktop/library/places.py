"""Words and controls for where something is: in a file, and in a project's memory or the shared."""

import re
from pathlib import PurePath

from thrice.memory import SHARED
from thrice_desktop.page import Project
from thrice_desktop.widgets import Segments, translate

_FOLDER_MARK = re.compile(r"-[0-9a-f]{8}$")  # what `namespace_for` adds to a folder's name


def place_in_words(path: str, page: int | None, line: int | None) -> str:
    name = PurePath(path).name
    if page:
        return translate("Places", "{0}, page {1}").format(name, page)
    if not line:
        return name
    if name.lower().endswith((".docx", ".odt", ".rtf", ".epub")):
        return translate("Places", "{0}, paragraph {1}").format(name, line)
    return translate("Places", "{0}, line {1}").format(name, line)


def scope_in_words(namespace: str, project: Project) -> str:
    if namespace == SHARED:
        return translate("Places", "Everywhere")
    if namespace == project.namespace:
        return translate("Places", "This project")
    return translate("Places", "Project {0}").format(_FOLDER_MARK.sub("", namespace))


def scope_choice(project: Project) -> Segments:
    """Its value is a namespace. With no project open there is only one."""
    options = {name: scope_in_words(name, project) for name in (project.namespace, SHARED)}
    return Segments(translate("Places", "Where it is used"), options)
