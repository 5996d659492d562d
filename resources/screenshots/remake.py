"""Remake the manual's pictures by doing its first task in the real window.

    python resources/screenshots/remake.py [--out FOLDER]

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
QUESTION = "In expenses.csv, how much did we spend on Utilities?"
ANSWER = "633.8"


def ask_a_question(user: User, out: Path) -> None:
    user.press("Ctrl+N")
    user.type("Goal 1", QUESTION)
    user.send()
    user.settle()
    answer = user.task.end.answer
    if ANSWER not in answer or "\n" in answer:
        sys.exit(f"No picture was made, since the answer is wrong: {answer}")
    photograph(user, out / "answer.png")


def make_a_file(user: User, out: Path) -> None:
    user.click("Total a table")
    user.wait_for("Done when")
    photograph(user, out / "start.png")
    user.send()
    user.settle()
    if user.task.end.status != "verified":
        sys.exit(f"No picture was made, since the task failed: {user.task.end.answer}")
    photograph(user, out / "work.png")
    user.click("Apply selected")
    user.find("Undo")


def photograph(user: User, file: Path) -> None:
    QCursor.setPos(user.window.mapToGlobal(user.window.rect().bottomRight()))
    user.settle()
    if str(user.thrice.home) in user.reads():
        sys.exit(f"{file.name} was not made: it would show a path of this computer.")
    if not user.window.grab().save(str(file)):
        sys.exit(f"{file} cannot be written.")
    print(file)


def remake(home: Path, out: Path) -> None:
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
        make_a_file(user, out)
        ask_a_question(user, out)
    finally:
        user.quit()
        app.quit()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--out", type=Path, default=HERE, metavar="FOLDER")
    with tempfile.TemporaryDirectory() as home:
        remake(Path(home), parser.parse_args().out)
