"""The two colour schemes. Every text colour has a contrast of 4.5:1 on every ground."""

from dataclasses import dataclass
from typing import Literal

from PySide6.QtGui import QColor

Tone = Literal["text", "muted", "accent", "good", "warn", "bad", "on_fill"]


@dataclass(frozen=True)
class Colours:
    surface: str
    sidebar: str
    card: str
    sunken: str
    hover: str
    border: str
    outline: str  # of controls
    text: str
    muted: str
    accent: str
    good: str
    warn: str
    bad: str
    accent_soft: str
    good_soft: str
    warn_soft: str
    bad_soft: str
    fill: str = "#5145d8"
    fill_hover: str = "#6156e4"
    on_fill: str = "#ffffff"

    def of(self, tone: Tone) -> QColor:
        return QColor(getattr(self, tone))

    def behind(self, tone: Tone) -> QColor:
        """The tinted ground that goes with a tone."""
        return QColor(getattr(self, f"{tone}_soft", self.sunken))


LIGHT = Colours(
    surface="#fcfcfd",
    sidebar="#f2f3f7",
    card="#ffffff",
    sunken="#f3f4f7",
    hover="#e7e9f0",
    border="#e1e3ea",
    outline="#c6cad6",
    text="#1a1c24",
    muted="#5a6072",
    accent="#4a3ed0",
    good="#126e3e",
    warn="#875200",
    bad="#b4232f",
    accent_soft="#ebe9fd",
    good_soft="#dff4e7",
    warn_soft="#fdf1d8",
    bad_soft="#fde6e7",
)

DARK = Colours(
    surface="#17181e",
    sidebar="#111217",
    card="#1e2028",
    sunken="#14151a",
    hover="#2a2d38",
    border="#2c2f3a",
    outline="#444959",
    text="#e9eaf0",
    muted="#a0a6b8",
    accent="#aca5ff",
    good="#62d394",
    warn="#efbb5c",
    bad="#ff9098",
    accent_soft="#29264d",
    good_soft="#173527",
    warn_soft="#3a2e15",
    bad_soft="#422026",
)
