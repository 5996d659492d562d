"""Dresses the application in the light or the dark scheme, and follows the system's."""

from dataclasses import asdict
from string import Template

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontInfo, QPalette
from PySide6.QtWidgets import QApplication

from thrice_desktop.languages.fonts import chinese_families
from thrice_desktop.resources import asset
from thrice_desktop.theme.palette import DARK, LIGHT, Colours

_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


class _Theme(QObject):
    """One for the application, as the palette and the style sheet are."""

    current: "_Theme | None" = None

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self.app = app
        self.choice = "system"
        self.colours: Colours | None = None
        app.setStyle("Fusion")
        for path in asset("fonts").glob("*.otf"):
            QFontDatabase.addApplicationFont(str(path))
        font = QFont(["Inter", *chinese_families(), app.font().family()])
        font.setPixelSize(13)
        font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
        app.setFont(font)
        # The signal comes before the platform's own palette does, which would overwrite ours.
        app.styleHints().colorSchemeChanged.connect(self.dress, Qt.ConnectionType.QueuedConnection)

    def dress(self) -> None:
        scheme = _SCHEMES.get(self.choice, self.app.styleHints().colorScheme())
        wanted = DARK if scheme == Qt.ColorScheme.Dark else LIGHT
        if wanted is self.colours:
            return
        self.colours = wanted
        self.app.setPalette(_palette(wanted))
        sheet = Template(asset("style.qss").read_text(encoding="utf-8"))
        controls, mono = asset("controls").as_posix(), monospace().family()
        self.app.setStyleSheet(sheet.substitute(asdict(wanted), controls=controls, mono=mono))


def apply_theme(choice: str = "system") -> None:
    """`choice` is "system", "light" or "dark"."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    theme = _Theme.current = _Theme.current or _Theme(app)
    theme.choice = choice
    app.styleHints().setColorScheme(_SCHEMES.get(choice, Qt.ColorScheme.Unknown))
    theme.dress()


def colours() -> Colours:
    """Ask at paint time, so that a change of scheme shows at once."""
    return (_Theme.current and _Theme.current.colours) or LIGHT


def monospace() -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setFamilies([QFontInfo(font).family(), *chinese_families()])
    font.setPixelSize(12)
    return font


def _palette(scheme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(scheme.card), QColor(scheme.surface))
    for roles, colour in [
        ([role.WindowText, role.Text, role.ButtonText, role.ToolTipText], scheme.text),
        ([role.HighlightedText], scheme.text),
        ([role.Base, role.ToolTipBase], scheme.card),
        ([role.AlternateBase], scheme.sunken),
        ([role.PlaceholderText], scheme.muted),
        ([role.Highlight], scheme.accent_soft),
        ([role.Link, role.LinkVisited, role.Accent], scheme.accent),
    ]:
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(scheme.muted))
    return palette
