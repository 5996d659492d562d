"""A made Word file is shown as a page, and a scan is read in sight."""

import io

import docx
import pytest
from PIL import Image

from tests.desktop.replies import replying
from thrice.errors import UnreadableFile
from thrice.rendering import render_document
from thrice_desktop.widgets import ProseView
from thrice_desktop.work.result.word_page import word_page

REPORT = """# Status

All is **on time**, and `<img src="x">` is text.

3. Sign
4. Launch

- Photos
  - Shop

| Item | Cost |
|---|--:|
| Hosting | 240 |
"""


def blocks_of(document):
    block, found = document.begin(), {}
    while block.isValid():
        found[" ".join(block.text().split())] = block.blockFormat()
        block = block.next()
    return found


def test_a_made_word_file_keeps_its_headings_lists_and_tables(user, ollama, tmp_path):
    ollama.responder = replying(REPORT, kind="write")
    user.window.projects.switch(tmp_path)
    user.click("Quick")
    user.type("Goal 1", "Write a status report as status.docx")
    user.send()
    document = user.find("status.docx", ProseView).document()
    blocks = blocks_of(document)
    assert blocks["Status"].headingLevel() == 1
    assert {"3. Sign", "4. Launch", 'All is on time, and <img src="x"> is text.'} <= set(blocks)
    assert blocks["• Shop"].leftMargin() > blocks["• Photos"].leftMargin() > 0
    table = document.find("Hosting").currentTable()
    assert (table.rows(), table.columns()) == (2, 2)
    assert document.find("on time").charFormat().font().bold()


def test_a_picture_is_shown_a_long_file_is_cut_and_a_broken_one_is_refused():
    document, picture, content = docx.Document(), io.BytesIO(), io.BytesIO()
    Image.new("RGB", (30, 20)).save(picture, "PNG")
    document.add_picture(picture)
    document.save(content)
    page = word_page(content.getvalue(), "a.docx")
    assert [each.width() for each in page.pictures.values()] == [30] and not page.is_cut
    assert word_page(render_document(f"{'word ' * 400}\n\n" * 50, "docx"), "b.docx").is_cut
    with pytest.raises(UnreadableFile):
        word_page(b"no archive", "c.docx")


def test_a_scan_shows_its_pages_and_can_be_stopped(user, ollama, tmp_path):
    first, *rest = (Image.effect_noise((600, 800), 20 + page) for page in range(40))
    first.save(tmp_path / "lease.tif", save_all=True, append_images=rest)
    ollama.responder = replying("Never said.", kind="find")
    user.window.projects.switch(tmp_path)
    user.type("Goal 1", "When does lease.tif end?")
    user.click("Start")
    user.wait(lambda: user.task and user.task.live.pages.isVisible())
    assert "lease.tif" in user.reads(user.task.live) and "40" in user.reads(user.task.live)
    user.click("Stop")
    user.wait(lambda: user.task.end)
    events = user.thrice.events(user.task.run_id)
    assert user.task.end.status == "stopped" and user.finds("Resume")
    assert 0 < sum(bool(getattr(event, "pages", None)) for event in events) < 40
