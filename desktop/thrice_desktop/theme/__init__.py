"""Colours, type and icons."""

from thrice_desktop.theme.icons import icon, paint_icon
from thrice_desktop.theme.palette import DARK, LIGHT, Colours, Tone
from thrice_desktop.theme.scheme import apply_theme, colours, monospace

__all__ = [
    "DARK",
    "LIGHT",
    "Colours",
    "Tone",
    "apply_theme",
    "colours",
    "icon",
    "monospace",
    "paint_icon",
]
