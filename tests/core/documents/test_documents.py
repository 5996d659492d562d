import os
import threading

import docx
import psutil
import pytest
from docx.oxml import OxmlElement
from hypothesis import given
from hypothesis import strategies as st

from tests.sample_files import pdf, word, zipped
from thrice.documents import (
    DocumentReader,
    Passage,
    limits,
    read_document,
    split_text,
)
from thrice.errors import Stopped, UnreadableFile
from thrice.stopping import StopSignal
from thrice.text import estimate_tokens

SLOW_PAGE = "<p>word</p>" * 2_000_000


def test_markdown_is_split_at_headings_and_not_at_comments_in_code():
    text = "---\ntitle: x\n---\n# Guide\n\n## Start\nRun it.\n```sh\n# a comment\n```\n"
    text += "\n## Stop\nEnd it."
    found = [(p.line, p.heading, p.text.split("\n")[-1]) for p in split_text(text, 100, "a.MD")]
    assert found == [(1, "", "---"), (4, "Guide › Start", "```"), (12, "Guide › Stop", "End it.")]


def test_code_is_split_between_definitions():
    body = "    total = total + 1\n\n" * 15
    found = split_text(f"def first():\n{body}def second(x):\n{body}", 500, "a.py")
    assert [(p.line, p.heading) for p in found] == [(1, "def first()"), (32, "def second(x)")]


@given(
    st.lists(st.sampled_from(["word ", "。", "中文", "\n", "\n\n", "# h\n", "x" * 70, ". ", "12"])),
    st.integers(5, 80),
    st.sampled_from(["a.txt", "a.md", "a.py"]),
)
def test_passages_fit_lose_nothing_and_know_their_line(parts, max_tokens, name):
    text = "".join(parts)
    passages = split_text(text, max_tokens, name)
    assert "".join("".join(p.text for p in passages).split()) == "".join(text.split())
    for passage in passages:
        assert estimate_tokens(passage.text) <= max_tokens
        assert passage.text.split("\n")[0] in text.split("\n")[passage.line - 1]


def test_a_pdf_gives_pages_and_names_those_that_are_scans(saved):
    document = read_document(saved("a.PDF", pdf("First page", None, "Third page")))
    assert document.passages(50) == [Passage("First page", 1), Passage("Third page", 3)]
    assert "Page 2" in document.notes[0]


def test_a_docx_gives_headings_paragraphs_and_tables(saved):
    found = read_document(saved("a.docx", word(Rent="It is due.", Pets="没有宠物。"))).passages(50)
    assert found == [
        Passage("Rent\nIt is due.", None, 1, "Rent"),
        Passage("Pets\n没有宠物。\nKey | Value", None, 3, "Pets"),
    ]


def test_a_docx_keeps_the_cells_of_a_form_and_hyphens_that_do_not_break(saved):
    document = docx.Document()
    label, field = document.add_table(1, 2).rows[0].cells
    label.text = "Balance"
    field.paragraphs[0].add_run()._r.append(OxmlElement("w:noBreakHyphen"))
    field.paragraphs[0].add_run("5")
    control, content = OxmlElement("w:sdt"), OxmlElement("w:sdtContent")
    label._tc.addnext(control)
    control.append(content)
    content.append(field._tc)
    document.save(path := saved("form.docx", b""))
    assert read_document(path).text == "Balance | -5"


@pytest.mark.parametrize("odd", ["<![x]>", "<![ 1]>", "<![if !supportLists]>"])
def test_html_with_a_strange_declaration_is_read(saved, odd):
    assert read_document(saved("a.html", f"<p>One{odd}<p>Two")).text == "One\nTwo"


def test_an_empty_cell_of_an_html_table_keeps_its_place(saved):
    html = "<table><tr><th><th>In<th>Out<tr><td> <td><td>5<tr><td><td><td></table>"
    assert read_document(saved("a.html", html)).text == "| In | Out\nOut: 5"


def test_html_gives_what_the_page_shows_with_its_source_line(saved):
    html = (
        "<style>p {}</style><nav>Menu</nav>\n<script>var a = '<p>no';</script>\n<h1>Café</h1>\n"
        "<p>Soup &amp;\n <b>bread</b><table><tr><td><p>Tea<td>2 €</table>\n<h2>Hours</h2><li>9–5"
    )
    assert read_document(saved("a.html", html.encode("cp1252"))).passages(50) == [
        Passage("Café\nSoup & bread\nTea | 2 €", None, 3, "Café"),
        Passage("Hours\n9–5", None, 6, "Café › Hours"),
    ]


def test_each_row_of_a_table_names_its_columns_and_a_ragged_one_is_still_read(saved):
    last = read_document(saved("a.csv", "Stock\n\nitem;n\npen;1,5\n")).passages(12)[-1]
    assert last == Passage("item: pen | n: 1,5", None, 4)
    assert "pen | 1 | 5" in read_document(saved("b.csv", "item,n\npen,1,5\nink,2\n")).text


BAD_FILES = {
    "empty.md": (b"", "is empty"),
    "blank.txt": (b" \n\n", "holds no text"),
    "photo.txt": (bytes(range(256)), "binary"),
    "cut.pdf": (pdf("text")[:40], "damaged"),
    "locked.pdf": (pdf("text", encrypted=True), "encrypted"),
    "scan.pdf": (pdf(None), "is a scan"),
    "cut.docx": (word(A="b")[:500], "damaged"),
    "other.docx": (zipped({"a": "b"}), "damaged"),
    "other.xlsx": (zipped({"a": "b"}), "damaged"),
    "locked.xlsx": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    "old.doc": (b"\xd0\xcf\x11\xe0", "Save it as DOCX"),
}


def test_each_bad_file_is_named_with_its_cause_and_the_reader_goes_on(saved, tmp_path):
    with DocumentReader() as reader:
        for name, (content, cause) in BAD_FILES.items():
            with pytest.raises(UnreadableFile, match=f"{name} .*{cause}"):
                reader.read(saved(name, content))
        with pytest.raises(UnreadableFile, match="does not exist"):
            reader.read(tmp_path / "missing.txt")
        good = saved("好 file.md", "# Title\n你好\n")
        assert reader.read(good).passages(50) == read_document(good).passages(50)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.txt")
    with pytest.raises(UnreadableFile, match="not an ordinary file"):
        read_document(tmp_path / "pipe.txt")


def test_oversized_files_are_refused_unread(saved, monkeypatch):
    path = saved("big.txt", "")
    os.truncate(path, limits.TEXT_BYTES + limits.MEGABYTE)
    with pytest.raises(UnreadableFile, match=r"51 MB.*50 MB"):
        read_document(path)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(UnreadableFile, match="unpacks to 3 MB"):
        read_document(saved("big.docx", zipped({"a": "0" * 3 * limits.MEGABYTE})))


@pytest.mark.parametrize(
    ("limit", "cause"),
    [({"seconds": 0.2}, "more than 0.2 seconds"), ({"memory_bytes": 1}, "memory")],
)
def test_the_reader_gives_up_past_its_limits(saved, limit, cause):
    with DocumentReader(**limit) as reader, pytest.raises(UnreadableFile, match=cause):
        reader.read(saved("slow.html", SLOW_PAGE))


def test_the_reader_survives_a_crash_and_a_stop_and_leaves_no_process(saved):
    before = set(psutil.Process().children())
    slow, good, stop = saved("slow.html", SLOW_PAGE), saved("a.txt", "fine"), StopSignal()
    with DocumentReader() as reader:
        reader.read(good)
        (child,) = set(psutil.Process().children()) - before
        threading.Timer(0.2, child.kill).start()
        with pytest.raises(UnreadableFile, match="crashed the reader"):
            reader.read(slow)
        threading.Timer(0.1, stop.set).start()
        with pytest.raises(Stopped):
            reader.read(slow, stop)
        assert reader.read(good).text == "fine"
    assert set(psutil.Process().children()) <= before


def test_raised_and_struck_digits_do_not_join_their_neighbours(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Rent 1200")
    paragraph.add_run("1").font.superscript = True
    paragraph.add_run(", fee ").font.strike = False
    paragraph.add_run("100").font.strike = True
    paragraph.add_run("80")
    document.save(tmp_path / "a.docx")
    assert read_document(tmp_path / "a.docx").sections[0].text == "Rent 1200¹, fee ~~100~~ 80"
