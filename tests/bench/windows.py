"""What the window's benchmarks share. They need a display, such as Xvfb's, and no real model."""

import os
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import psutil

from tests.scripted_ollama import MODEL, ScriptedOllama


@contextmanager
def isolated(folder):
    """A data folder and a scripted Ollama of its own, for this process and those that it starts."""
    ollama = ScriptedOllama()
    variables = {
        "THRICE_HOME": str(Path(folder, "home").absolute()),
        "THRICE_MACHINE": str(Path(folder, "machine").absolute()),
        "THRICE_MODEL": MODEL,
        "THRICE_EMBEDDER": "none",
        "OLLAMA_HOST": ollama.url,
    }
    try:
        with mock.patch.dict(os.environ, variables):
            yield ollama
    finally:
        ollama.close()


@contextmanager
def at_the_window():
    from PySide6.QtWidgets import QApplication

    from tests.desktop.driving import User
    from thrice_desktop.collector import Collector
    from thrice_desktop.theme import apply_theme

    if not QApplication.instance():
        Collector(QApplication([]))
    apply_theme("light")
    user = User(patience=1800)
    user.start()
    try:
        yield user
    finally:
        user.quit()


def load():
    return f"Load average: {psutil.getloadavg()[0]:.1f}, with {os.cpu_count()} cores."
