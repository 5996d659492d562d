"""The example folders, each with a task to try."""

import itertools
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Signal

from thrice.agent.checks import CommandPasses, HasRows, TotalMatches
from thrice.errors import StorageError
from thrice_desktop.resources import asset
from thrice_desktop.state import Draft
from thrice_desktop.widgets import STRETCH, Glyph, Label, Panel, Tile, column, row, translate


@dataclass(frozen=True)
class Example:
    folder: str
    icon: str
    title: str
    draft: Draft


def examples() -> list[Example]:
    return [
        Example(
            "shop-expenses",
            "table",
            translate("Examples", "Total a table"),
            Draft(
                goals=(
                    translate(
                        "Examples",
                        "Total expenses.csv by category into totals.csv, with the columns"
                        " category and amount",
                    ),
                ),
                done_when=(
                    TotalMatches(
                        path="totals.csv",
                        column="amount",
                        source="expenses.csv",
                        source_column="amount",
                    ),
                    HasRows(path="totals.csv", rows=4),  # or a plain copy would pass
                ),
            ),
        ),
        Example(
            translate("Examples", "garden-notes"),  # notes in the language of the question
            "notebook-text",
            translate("Examples", "Ask your notes"),
            Draft(mode="ask", goals=(translate("Examples", "When is the water turned on?"),)),
        ),
        Example(
            "fix-a-bug",
            "code",
            translate("Examples", "Fix a bug"),
            Draft(
                goals=(translate("Examples", "Fix the median in stats.py"),),
                done_when=(CommandPasses(command="python test_stats.py"),),
            ),
        ),
    ]


def writable_copy(example: Example, home: Path) -> Path:
    """An untouched copy. One that the user has changed is left alone, and another made."""
    shipped = _contents(asset("examples", example.folder))
    numbered = (f"{example.folder}-{number}" for number in itertools.count(2))
    folders = (home / "examples" / name for name in itertools.chain([example.folder], numbered))
    try:
        folder = next(each for each in folders if not each.exists() or _contents(each) == shipped)
        if not folder.exists():
            folder.mkdir(parents=True)
            for name, content in shipped.items():
                (folder / name).write_bytes(content)
    except OSError as error:
        raise StorageError(
            translate("Examples", "The example cannot be copied: {0}.").format(error),
            translate("Examples", "Free some space or correct the folder's permissions."),
        ) from error
    return folder


def _contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


class ExampleTiles(Panel):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.tiles = [self._tile(example) for example in examples()]
        self.setLayout(row(*((tile, 1) for tile in self.tiles), spacing=10))

    def _tile(self, example: Example) -> Tile:
        title = row(Glyph(example.icon, "accent"), (Label(example.title, "strong"), 1))
        face = column(
            title, Label(example.draft.goals[0], "muted", wrap=True), STRETCH, spacing=6, margins=14
        )
        return Tile(example.title, face, lambda: self.chosen.emit(example))
