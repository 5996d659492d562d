"""A cited passage, shown in its file."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from thrice.app import Thrice
from thrice.documents import DocumentReader, is_packed, is_picture
from thrice.errors import ThriceError, UnreadableFile
from thrice.events import Source
from thrice.folders import recognised_folder
from thrice.memory import Entry
from thrice.stopping import StopSignal
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import in_words
from thrice_desktop.library.excerpt import Excerpt, find_excerpt
from thrice_desktop.library.page_view import PageView
from thrice_desktop.library.places import place_in_words
from thrice_desktop.theme import colours
from thrice_desktop.widgets import (
    Banner,
    Button,
    CodeView,
    Dialog,
    ElidedLabel,
    Segments,
    open_outside,
    restyle,
    translate,
)

# Opening any other kind of file could run it.
_SAFE_TO_OPEN = {".pdf", ".docx", ".xlsx", ".pptx", ".odt", ".ods", ".epub", ".txt", ".md"}
_PROSE = {"", ".txt", ".md", ".html", ".htm"}


class _Cited(NamedTuple):
    entry: Entry | None = None
    path: Path | None = None
    excerpt: Excerpt | None = None
    problem: ThriceError | None = None
    picture: bytes = b""  # of the cited page


def _look_up(
    thrice: Thrice, source: Source, folder: Path | None, page_title: str, stop: StopSignal
) -> _Cited:
    entry = thrice.memory.get(source.memory_id) if source.memory_id else None
    place = entry.source if entry else source
    if not place.path or (source.memory_id and not entry):
        return _Cited(entry)
    path = (folder or Path()) / place.path
    quote = entry.text if entry and entry.kind == "passage" else ""
    try:
        with DocumentReader(cache=recognised_folder(thrice.home)) as reader:
            document = reader.read(path, stop)
            excerpt = find_excerpt(document, quote, place.page, place.line, page_title)
            page, picture = excerpt.page or is_picture(path), b""
            if page and any(section.boxes for section in document.sections):
                picture = reader.picture(path, int(page), excerpt.turn, stop)
    except UnreadableFile as error:
        return _Cited(entry, path, problem=error)
    return _Cited(entry, path, excerpt, picture=picture)


class PassageDialog(Dialog):
    def __init__(
        self, parent: QWidget, thrice: Thrice, bridge: Bridge, source: Source, folder: Path | None
    ) -> None:
        super().__init__(parent, translate("PassageDialog", "Source"))
        self.where = ElidedLabel(self.tr("Opening…"), "small")
        self.banner = Banner(closable=False)
        self.view: QPlainTextEdit = CodeView(self.tr("Passage"), max_lines=None)
        for widget in (self.where, self.banner):
            self.body.addWidget(widget)
        self.body.addWidget(self.view, 1)
        self.buttons.addWidget(Button(self.tr("Close"), self.accept, kind="primary"))
        self.resize(min(760, parent.window().width() - 60), min(600, parent.window().height() - 90))
        title = self.tr("— Page {0} —")
        job = bridge.start(
            self,
            lambda _, stop: _look_up(thrice, source, folder, title, stop),
            self._show,
            self.banner.show_error,
        )
        self.finished.connect(lambda _: job.stop())

    def _show(self, cited: _Cited) -> None:
        entry, path, excerpt, problem, picture = cited
        stored = Excerpt("", "", entry.text if entry else "")
        if path is None:
            self.heading.setText(self.tr("From memory") if entry else self.tr("Erased"))
            self.where.say("" if entry else self.tr("This memory has been erased since."))
            self._fill(stored, Path())
            return
        shown = excerpt or stored
        self.heading.setText(place_in_words(str(path), shown.page, shown.line))
        heading = entry.source.heading if entry else None
        self.where.setText(" · ".join(filter(None, [str(path.parent), heading])))
        as_imported = self.tr("This is the passage as it was imported.")
        if problem:
            self.banner.say(
                in_words(problem.cause), as_imported if entry else in_words(problem.remedy), "warn"
            )
        elif entry and entry.kind == "passage" and not shown.cited:
            self.banner.say(self.tr("The file has changed since."), as_imported, "warn")
            shown = stored
        self._fill(shown, path)
        if picture and shown is excerpt:
            self._offer_page(PageView(self.tr("Page"), picture, shown.boxes))
        self.buttons.insertWidget(
            0, Button(self.tr("Show folder"), lambda: open_outside(path.parent), icon="folder-open")
        )
        if (path.suffix.lower() in _SAFE_TO_OPEN or is_picture(path)) and not problem:
            opener = Button(self.tr("Open file"), lambda: open_outside(path), icon="external-link")
            self.buttons.insertWidget(0, opener)

    def _offer_page(self, page: PageView) -> None:
        def show(choice: str) -> None:
            page.setVisible(choice == "page")
            self.view.setVisible(choice == "text")

        self.page = page
        self.choice = Segments(self.tr("Show"), {"page": self.tr("Page"), "text": self.tr("Text")})
        self.choice.changed.connect(show)
        self.body.insertWidget(self.body.indexOf(self.view), page, 1)
        self.buttons.insertWidget(0, self.choice)
        show("page")

    def _fill(self, excerpt: Excerpt, path: Path) -> None:
        is_prose = path.suffix.lower() in _PROSE or is_packed(path)
        text = excerpt.before + excerpt.cited + excerpt.after
        view = CodeView(self.tr("Passage"), text, "" if is_prose else path.name, max_lines=None)
        if is_prose:
            restyle(view, role="")
            view.setFont(self.font())
        view.document().setDocumentMargin(10)
        self.body.replaceWidget(self.view, view)
        self.view.hide()
        self.view = view
        cursor = view.textCursor()
        cursor.setPosition(_qt_length(excerpt.before))
        view.setTextCursor(cursor)
        cursor.setPosition(
            _qt_length(excerpt.before + excerpt.cited), QTextCursor.MoveMode.KeepAnchor
        )
        mark = QTextEdit.ExtraSelection()
        mark.cursor = cursor
        marker = colours().of("accent")
        marker.setAlpha(60)
        mark.format.setBackground(marker)
        view.setExtraSelections([mark])
        # Only once it has its size can the view tell where its middle is.
        QTimer.singleShot(0, view, view.centerCursor)


def _qt_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
