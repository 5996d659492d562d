"""What an import did, in plain words."""

from thrice.memory.library import LibraryReport
from thrice_desktop.languages import in_words
from thrice_desktop.theme import Tone
from thrice_desktop.widgets import counted, translate


def report_in_words(report: LibraryReport) -> tuple[str, str, Tone]:
    """A title, the reason if just one file needs it, and a tone."""
    troubled = [*report.unreadable, *report.partly_read]
    # Most folders hold something that is left out. That is news only if it is all there was.
    left_out = [] if troubled or report.imported or report.unchanged else report.left_out
    troubled += left_out
    counts = [
        (
            report.imported,
            translate("LibraryPage", "Imported 1 file."),
            translate("LibraryPage", "Imported {0} files."),
        ),
        (
            len(report.unreadable),
            translate("LibraryPage", "1 file could not be read."),
            translate("LibraryPage", "{0} files could not be read."),
        ),
        (
            len(report.partly_read),
            translate("LibraryPage", "1 file was read only in part."),
            translate("LibraryPage", "{0} files were read only in part."),
        ),
        (
            len(left_out),
            translate("LibraryPage", "1 file was left out."),
            translate("LibraryPage", "{0} files were left out."),
        ),
    ]
    title = " ".join(counted(count, one, many) for count, one, many in counts if count)
    reason = in_words(troubled[0].reason) if len(troubled) == 1 else ""
    title = title or translate("LibraryPage", "Everything is up to date.")
    return title, reason, "warn" if troubled else "good"
