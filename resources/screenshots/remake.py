"""Remake the README's pictures from real runs in the real window.

    python resources/screenshots/remake.py [--data FOLDER]

It needs a screen and the model that Thrice is set up with, and leaves your own data alone.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1]))

from tests.desktop.driving import User  # noqa: E402
from thrice.settings import Settings  # noqa: E402
from thrice_desktop.theme import apply_theme  # noqa: E402

SIZE = (1200, 732)
PATIENCE_SECONDS = 900


def fix_the_example(user: User) -> None:
    if earlier := [run for run in user.thrice.runs() if run.status == "verified"]:
        user.window.open_task(earlier[0].id)
        user.wait(lambda: user.task and user.task.end)
    else:
        user.click("Fix a bug")
        user.wait_for("Done when: python")
        user.send()
    user.settle()
    if user.task.end.status != "verified":
        sys.exit(f"No picture was made, since the fix failed: {user.task.end.answer}")
    if len(user.task.timeline.goals[1].critique.table.attempts) < 2:
        sys.exit("No picture was made: the first attempt passed, so there is no critique to show.")


def photograph(user: User, name: str) -> None:
    QCursor.setPos(user.window.mapToGlobal(user.window.rect().bottomRight()))
    user.settle()
    if str(user.thrice.home) in user.reads():
        sys.exit(f"{name} was not made: it would show a path of this computer.")
    if not user.window.grab().save(str(HERE / name)):
        sys.exit(f"{HERE / name} cannot be written.")
    print(HERE / name)


def remake(home: Path) -> None:
    os.environ["THRICE_HOME"] = str(home)
    Settings(reflect=False).save(home / "settings.json")
    app = QApplication(sys.argv[:1])
    apply_theme("light")
    user = User(PATIENCE_SECONDS)
    user.start()
    try:
        if not user.thrice.model.name:
            sys.exit("No model is chosen. Run `thrice setup`, or set THRICE_MODEL.")
        user.window.resize(*SIZE)
        fix_the_example(user)
        photograph(user, "work.png")
    finally:
        user.quit()
        app.quit()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument(
        "--data", type=Path, metavar="FOLDER", help="keep the runs here, and reuse those it has"
    )
    kept = parser.parse_args().data
    with tempfile.TemporaryDirectory() as passing:
        remake(kept.resolve() if kept else Path(passing))
