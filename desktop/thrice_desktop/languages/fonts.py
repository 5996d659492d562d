"""Left to itself, Qt may draw Chinese with a Japanese font, whose characters look wrong."""

from PySide6.QtGui import QFontDatabase

_CHINESE = ("PingFang SC", "Microsoft YaHei UI", "Noto Sans CJK SC", "Source Han Sans SC")


def chinese_families() -> list[str]:
    """Those that are installed, to go after a font's own family."""
    return [family for family in _CHINESE if QFontDatabase.hasFamily(family)]
