import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from tests.desktop.pages import press, words_on
from tests.sample_files import pdf
from thrice.documents import Document, DocumentReader
from thrice.documents.formats.plain import text_sections
from thrice.events import Source
from thrice_desktop.library.excerpt import find_excerpt
from thrice_desktop.library.page import LibraryPage
from thrice_desktop.library.passage import PassageDialog
from thrice_desktop.library.watch import FolderWatch
from thrice_desktop.widgets import Dialog


@pytest.fixture
def page(qtbot, thrice, bridge, settle):
    page = LibraryPage(thrice, bridge)
    qtbot.addWidget(page)
    page.resize(980, 700)
    page.show()
    page.refresh()
    settle()
    return page


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.md").write_text("😀 Start\n# One\nFirst.\n# Two\nSecond.\n", encoding="utf-8")
    (tmp_path / "b.pdf").write_bytes(pdf("Cover", "The deposit"))
    (tmp_path / "scan.pdf").write_bytes(pdf(None))
    (tmp_path / "passwords.txt").write_text("open sesame")
    return tmp_path.resolve()


@pytest.fixture
def cite(page, thrice, bridge, settle, folder):
    """The dialog's heading, its marked text and all its words."""

    def cite(**source):
        kind = "memory" if "memory_id" in source else "file"
        dialog = PassageDialog(page, thrice, bridge, Source(kind=kind, **source), folder)
        dialog.open()
        settle()
        (mark,) = dialog.view.extraSelections()
        marked = mark.cursor.selection().toPlainText()
        return dialog.heading.text(), marked, words_on(dialog) + dialog.view.toPlainText()

    return cite


def last_dialog(page):
    return page.findChildren(Dialog)[-1]


def test_a_dropped_folder_is_imported_and_its_bad_file_explained(page, thrice, folder, settle):
    assert "Give Thrice something to read" in words_on(page)
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(folder)])
    keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    page.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, *keys))
    press(last_dialog(page), "Add")
    settle()
    assert page.banner.title.text() == "Imported 2 files. 1 file could not be read."
    assert page.list.face(0).detail == "Watched · 2 files · 1 unreadable"
    page.pane.tabs.setCurrentIndex(1)
    settle()
    assert "scan" in page.pane.reason.text()
    page.pane.watch.click()
    settle()
    assert not thrice.library.items()[0].watched


def test_a_file_that_was_left_out_can_be_added_on_purpose(page, thrice, folder, settle):
    press(page.offer([folder]), "Add")
    settle()
    page.pane.tabs.setCurrentIndex(2)
    settle()
    press(page, "Add…")
    last_dialog(page).private.setChecked(True)
    press(last_dialog(page), "Add")
    settle()
    assert thrice.recall("sesame")[0].text == "open sesame"


def test_removing_a_file_and_then_the_folder(page, thrice, folder, settle):
    thrice.library.add([folder])
    page.refresh()
    settle()
    for button, passages_left in (("Remove", 2), ("Remove from the library", 0)):
        press(page.pane, button)
        press(last_dialog(page), "Remove")
        settle()
        assert thrice.memory.count() == passages_left
    assert "Give Thrice something to read" in words_on(page)


def test_pause_and_resume(page, thrice, folder, qtbot, settle, monkeypatch):
    def slowly(_reader, _path, stop, *_):
        stop.wait(60)
        stop.raise_if_set()

    with monkeypatch.context() as patch:
        patch.setattr(DocumentReader, "read", slowly)
        press(page.offer([folder]), "Add")
        qtbot.waitUntil(lambda: any(item.waiting for item in thrice.library.items()))
        press(page, "Pause")
        settle()
    assert "Paused · 3 files to go" in words_on(page)
    press(page, "Resume")
    settle()
    assert (thrice.library.items()[0].imported, page.imports.isVisible()) == (2, False)


def test_a_watched_folder_is_live_while_the_window_is_open(page, thrice, bridge, folder, qtbot):
    thrice.library.add([folder], watch=True)
    FolderWatch(page, thrice, bridge, seconds=0.05)
    (folder / "new.txt").write_text("Just written.")
    qtbot.waitUntil(lambda: page.summary.text() == "3 files · 6 passages", timeout=30_000)


def test_a_citation_opens_at_its_line_or_page(cite):
    assert cite(path="a.md", line=3)[:2] == ("a.md, line 3", "First.")
    assert cite(path="b.pdf", page=2)[:2] == ("b.pdf, page 2", "— Page 2 —")
    assert "gone.md does not exist." in cite(path="gone.md")[2]


def test_a_passage_is_found_where_it_is_now_or_shown_as_it_was(cite, thrice, folder):
    thrice.library.add([path := folder / "a.md"])
    passage = thrice.memory.passages(str(path))[-1]
    assert cite(memory_id=passage.id)[:2] == ("a.md, line 4", "# Two\nSecond.")
    path.write_text("# Two\nSecond.\n")
    assert cite(memory_id=passage.id)[:2] == ("a.md, line 1", "# Two\nSecond.")
    path.write_text("Rewritten.")
    words = cite(memory_id=passage.id)[2]
    assert "The file has changed since." in words
    assert "Second." in words
    thrice.memory.forget(passage.id)
    assert cite(memory_id=passage.id)[0] == "Erased"


def test_an_import_that_took_nothing_in_says_so(page, folder, settle):
    (folder / "only").mkdir()
    (folder / "passwords.txt").rename(folder / "only" / "passwords.txt")
    press(page.offer([folder / "only"]), "Add")
    settle()
    assert page.banner.title.text() == "1 file was left out."


def test_a_file_that_was_read_in_part_is_not_passed_off_as_whole(page, folder, settle):
    (folder / "half.pdf").write_bytes(pdf("Cover", None))
    press(page.offer([folder / "half.pdf"]), "Add")
    settle()
    assert page.banner.title.text() == "Imported 1 file. 1 file was read only in part."
    assert page.banner.detail.text()


def test_a_drop_never_tells_the_file_manager_to_move(page, folder):
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(folder)])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    drop = QDropEvent(
        QPointF(), Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, dropped, *keys
    )
    assert drop.dropAction() == Qt.DropAction.MoveAction
    page.dropEvent(drop)
    assert drop.dropAction() == Qt.DropAction.CopyAction


def test_a_citation_of_a_pdf_shows_its_page_with_the_passage_marked(
    page, thrice, bridge, settle, folder
):
    thrice.library.add(folder / "b.pdf")
    entry = next(entry for entry in thrice.memory.entries() if entry.source.page == 2)
    dialog = PassageDialog(page, thrice, bridge, Source(kind="memory", memory_id=entry.id), None)
    dialog.open()
    settle()
    sheet = dialog.page.sheet
    (mark,) = sheet.marks()
    assert mark.contains(60 / 612 * sheet.width(), 88 / 792 * sheet.height())
    assert dialog.page.isVisible() and not dialog.view.isVisible()
    dialog.choice.choose("text")
    assert dialog.view.isVisible() and not dialog.page.isVisible()


def test_rows_that_were_cited_under_their_table_s_header_are_found():
    text = "| Bin | Kg |\n|---|---|\n" + "".join(f"| b{n} | {n} |\n" for n in range(50))
    document = Document("a.md", text_sections(text, "a.md"))
    last = document.passages(50)[-1]
    found = find_excerpt(document, last.text, None, last.line, "")
    assert f"| Bin | Kg |\n{found.cited}" == last.text
