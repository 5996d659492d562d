"""`python -m thrice_desktop.languages.updating` brings each `.ts` and `.qm` file up to date."""

import json
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from xml.etree import ElementTree

import thrice
from thrice.agents.roster import shipped
from thrice.tools.built_in import descriptions
from thrice.tools.web.web_tools import Web
from thrice_desktop.languages import LANGUAGES
from thrice_desktop.languages.core_words import SHIPPED_CONTEXT

FOLDER = Path(__file__).parent
SOURCES = (FOLDER.parent, Path(thrice.__file__).parent)
# Qt's own catalogues lack these labels of the file dialog that it shows where the system has none.
_QT_GAPS = ("&Look in:", "Files of &type:")


class Entry(NamedTuple):
    context: str
    source: str
    comment: str  # tells two uses of one text apart
    forms: tuple[str, ...]  # one for each plural form; none while it is unfinished
    is_plural: bool


def catalogue_of(code: str) -> Path:
    return FOLDER / f"thrice_{code}.ts"


def read_messages(file: Path) -> list[Entry]:
    messages = []
    for context in ElementTree.parse(file).iter("context"):
        name = context.findtext("name", "")
        for message in context.iter("message"):
            source, comment = (message.findtext(tag, "") for tag in ("source", "comment"))
            is_plural = message.get("numerus") == "yes"
            written = message.findall("translation/numerusform" if is_plural else "translation")
            forms = tuple(each.text or "" for each in written)
            is_done = all(forms) and message.find("translation[@type]") is None
            messages.append(Entry(name, source, comment, forms if is_done else (), is_plural))
    return messages


def _shipped_texts() -> Iterator[str]:
    unbound: Any = None
    for tool in (*descriptions(), *Web(unbound, unbound, unbound).tools):
        yield tool.description
    for agent in shipped().values():
        yield from (agent.name, agent.role, *agent.constraints, *agent.goals)


def collect(catalogue: Path, code: str) -> None:
    """Adds the new texts of the window and the core, and drops those that are gone."""
    marked = (
        f'QT_TRANSLATE_NOOP("{context}", {json.dumps(text, ensure_ascii=False)})\n'
        for context, texts in ((SHIPPED_CONTEXT, _shipped_texts()), ("QFileDialog", _QT_GAPS))
        for text in texts
    )
    with TemporaryDirectory() as folder:
        data = Path(folder, "data.py")
        data.write_text("".join(marked), encoding="utf-8")
        options = ["-locations", "none", "-no-obsolete", "-target-language", code]
        options += ["-tr-function-alias", "tr+=msg"]
        sources = [*(file for root in SOURCES for file in sorted(root.rglob("*.py"))), data]
        listing = Path(folder, "sources.txt")  # Windows limits a command's length
        listing.write_text("".join(f"{each}\n" for each in sources), encoding="utf-8")
        _qt_tool("lupdate", *options, f"@{listing}", "-ts", str(catalogue))


def build(catalogue: Path) -> None:
    """An open window has the old file mapped into memory, so that is not written over in place."""
    fresh = catalogue.with_suffix(".new.qm")
    _qt_tool("lrelease", "-nounfinished", str(catalogue), "-qm", str(fresh))
    fresh.replace(catalogue.with_suffix(".qm"))


def _qt_tool(name: str, *arguments: str) -> None:
    program = Path(sysconfig.get_path("scripts"), f"pyside6-{name}")
    subprocess.run([program, "-silent", *arguments], check=True)


def main() -> int:
    missing = 0
    for code in sorted(LANGUAGES.keys() - {"en"}):
        catalogue = catalogue_of(code)
        collect(catalogue, code)
        build(catalogue)
        for message in read_messages(catalogue):
            if not message.forms:
                missing += 1
                print(f"{catalogue.name}: {message.context or 'core'}: {message.source!r}")
    print(f"Left to translate: {missing}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
