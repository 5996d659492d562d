"""The window's languages. English is the source; each other has a `thrice_<code>.qm` here."""

from importlib.resources import files

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from thrice_desktop.languages.composing import guard_composition
from thrice_desktop.languages.core_words import (
    answer_in_words,
    goal_in_words,
    in_words,
    message_in_words,
    request_in_words,
    result_in_words,
    shipped_in_words,
)

__all__ = [
    "LANGUAGES",
    "answer_in_words",
    "goal_in_words",
    "guard_composition",
    "in_words",
    "install_language",
    "language_for",
    "message_in_words",
    "request_in_words",
    "result_in_words",
    "shipped_in_words",
]

# Each in its own words, so that it can be found from any other.
LANGUAGES = {"en": "English", "zh_CN": "简体中文"}

_installed: list[QTranslator] = []


def language_for(choice: str) -> str:
    """`choice` is a key of `LANGUAGES`. Anything else follows the system."""
    if choice in LANGUAGES:
        return choice
    known = {code.partition("_")[0]: code for code in LANGUAGES}
    preferred = (name.partition("-")[0] for name in QLocale.system().uiLanguages())
    return next((known[name] for name in preferred if name in known), "en")


def install_language(choice: str = "system") -> str:
    """Returns the language's code. Only widgets that are made afterwards speak it."""
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    code, system = language_for(choice), QLocale.system()
    # The system's locale also knows the country, which decides how dates and numbers look.
    QLocale.setDefault(system if system.language() == QLocale(code).language() else QLocale(code))
    for name, folder in (
        ("qtbase", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)),
        ("thrice", str(files("thrice_desktop.languages"))),
    ):
        translator = QTranslator()
        if translator.load(f"{name}_{code}.qm", folder):
            QCoreApplication.installTranslator(translator)
            _installed.append(translator)
    return code
