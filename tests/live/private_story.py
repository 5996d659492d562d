"""The main story in the real window, with the real embedder and a scripted Ollama.

test_live_privacy.py plays it where there is no network. It prints the one address that it may use.
"""

import os
import sys
from pathlib import Path

import docx
from PySide6.QtWidgets import QApplication

from tests.desktop.driving import User
from tests.desktop.replies import RIGHT_MEDIAN, WRONG_MEDIAN, replying
from tests.scripted_ollama import MODEL, ScriptedOllama
from thrice_desktop.theme import apply_theme


def play(user, ollama, folder):
    ollama.responder = replying(WRONG_MEDIAN, RIGHT_MEDIAN)
    user.click("Fix a bug")
    user.wait_for("Done when")
    user.send()
    user.click("Apply selected")
    user.wait_for("Changed 1 file of yours")
    user.click("Undo")
    user.wait_for("Undone")

    letter = docx.Document()
    letter.add_paragraph("The ferry to the island leaves at noon.")
    letter.save(folder / "letter.docx")
    user.thrice.library.add([folder / "letter.docx"])
    assert "ferry" in user.thrice.recall("渡轮几点开?")[0].text  # only the embedder can find it
    ollama.responder = replying("At noon.", kind="find")
    assert user.thrice.ask("When does the ferry leave?").wait().sources
    user.thrice.reflection.reflect()
    for page in ("Memory", "Library", "Progress", "Settings"):
        user.click(page)
        user.settle()


if __name__ == "__main__":
    server = ScriptedOllama()
    os.environ |= {"OLLAMA_HOST": server.url, "THRICE_MODEL": MODEL, "THRICE_PORTS": ""}
    application = QApplication([])
    apply_theme()
    person = User(patience=180)
    person.start()
    try:
        play(person, server, Path(sys.argv[1]))
    finally:
        person.quit()
        server.close()
    print(server.url)
