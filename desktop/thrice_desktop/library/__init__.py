"""The Library page, and showing a cited passage in its file."""

from thrice_desktop.library.page import LibraryPage
from thrice_desktop.library.passage import PassageDialog
from thrice_desktop.library.watch import FolderWatch

__all__ = ["FolderWatch", "LibraryPage", "PassageDialog"]
