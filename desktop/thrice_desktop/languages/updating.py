"""`python -m thrice_desktop.languages.updating` brings each `.ts` and `.qm` file up to date."""

import json
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

from thrice_desktop.languages import LANGUAGES
from thrice_desktop.languages.catalogue import (
    CORE_CONTEXT,
    FOLDER,
    SHIPPED_CONTEXT,
    catalogue_of,
    read_messages,
)
from thrice_desktop.languages.extracting import core_sentences, shipped_texts

# Qt's own catalogues lack these labels of the file dialog that it shows where the system has none.
_QT_GAPS = ("&Look in:", "Files of &type:")


def collect(catalogue: Path, code: str) -> None:
    """Adds the new texts of the window and the core, and drops those that are gone."""
    contexts = (
        (CORE_CONTEXT, core_sentences()),
        (SHIPPED_CONTEXT, shipped_texts()),
        ("QFileDialog", _QT_GAPS),
    )
    marked = (
        f'QT_TRANSLATE_NOOP("{context}", {json.dumps(text, ensure_ascii=False)})\n'
        for context, texts in contexts
        for text in texts
    )
    with TemporaryDirectory() as folder:
        core = Path(folder, "core.py")
        core.write_text("".join(marked), encoding="utf-8")
        options = ["-locations", "none", "-no-obsolete", "-target-language", code]
        sources = [*sorted(FOLDER.parent.rglob("*.py")), core]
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
    missing, sentences = 0, core_sentences()
    for code in sorted(LANGUAGES.keys() - {"en"}):
        catalogue = catalogue_of(code)
        collect(catalogue, code)
        build(catalogue)
        for message in read_messages(catalogue):
            if not message.forms:
                missing += 1
                print(f"{catalogue.name}: {message.context}: {message.source!r}")
                if message.context == CORE_CONTEXT:
                    _, file, values = sentences[message.source]
                    print(f"    {file}", *values, sep=" | ")
    print(f"Left to translate: {missing}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
