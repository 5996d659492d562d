"""Two versions of a file, compared by what they hold, whatever code made the change."""

from collections.abc import Callable
from pathlib import PurePath

from thrice.comparison.report import Loss, Report
from thrice.documents import is_packed
from thrice.messages import msg

__all__ = ["Loss", "content_diff", "losses"]

_LARGEST = 16 * 2**20


def losses(path: str, before: bytes | None, after: bytes | None) -> list[Loss]:
    """What an edit destroyed beside the words and the rows that it changed."""
    if not before or after is None or before == after or max(len(before), len(after)) > _LARGEST:
        return []
    if compare := _office_comparer(path):
        report = _attempt(compare, path, before, after)
        if report is None and _attempt(compare, path, before, None):
            return [Loss(msg("{path} can no longer be opened.", path=path), certain=True)]
    elif is_packed(path):
        return []
    else:
        from thrice.comparison.text_diff import compare_texts

        report = _attempt(compare_texts, path, before, after)
    return report.losses() if report else []


def content_diff(path: str, before: bytes | None, after: bytes | None) -> str | None:
    """For a workbook or a Word file that can be read, in the lines of a unified diff."""
    compare = _office_comparer(path)
    if not compare or max(len(before or b""), len(after or b"")) > _LARGEST:
        return None
    report = _attempt(compare, path, before, after)
    return report.diff() if report else None


_Comparer = Callable[[Report, bytes | None, bytes | None], None]


def _office_comparer(path: str) -> _Comparer | None:
    ending = PurePath(path).suffix.lower()
    if ending in (".xlsx", ".xlsm"):
        from thrice.comparison.workbook_diff import compare_workbooks

        return compare_workbooks
    if ending in (".docx", ".docm"):
        from thrice.comparison.word_diff import compare_documents

        return compare_documents
    return None


def _attempt(
    compare: _Comparer, path: str, before: bytes | None, after: bytes | None
) -> Report | None:
    report = Report(path)
    try:
        compare(report, before, after)
    except Exception:  # a damaged file can make openpyxl raise anything
        return None
    return report
