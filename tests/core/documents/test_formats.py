"""Web pages, mail, slides, OpenDocument, RTF and EPUB."""

from email.message import EmailMessage

import pytest

from tests.sample_files import pdf, zipped
from thrice.documents import split_text
from thrice.errors import UnreadableFile

LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<s>80</s>65 per m<sup>2</sup> of H<sub>2</sub>O", "~~80~~ 65 per m² of H₂O"),
        ("<style>.was{text-decoration:line-through}</style><b class=was>9</b>7", "~~9~~ 7"),
        ("<p hidden>a<p>b<span style='DISPLAY: none'>c<b>d</b></span>e", "be"),
        ("<style>#x, p.y {display:none}</style><p id=x>a<p class='z y'>b<p>c", "c"),
        ("<style>@media print{.a{display:none}}</style><p class=a>a", "a"),
        ("<style>.t{display:none} .t.on{display:block}</style><p class='t on'>a", "a"),
        ("<ol start=3 type=a><li>x<li><p>y</ol>", "c. x\nd. y"),
        (
            "<input type=checkbox checked>Yes <input value=12><input type=hidden value=3>",
            "☒ Yes 12",
        ),
        ("<table><tr><td>a<td rowspan=2>b<td>1<tr><td>c<td>2</table>", "a | b | 1\nc | b | 2"),
        (
            "<table><tr><th rowspan=2>Who<th colspan=2>Paid<tr><th>in<th>out"
            "<tr><td>Bo<td><td>4</table>",
            "Who | Paid in | Paid out\nWho: Bo | Paid out: 4",
        ),
        ("<table><tr><td><table><tr><td>a<td>1</table><p>b</table>", "a | 1\nb"),
        ("<html><body>a</body></html><p>b", "a\nb"),
        (
            "<style>.sale .was{text-decoration:line-through}"
            "</style><p class=sale><b class=was>9</b>7 <p><b class=was>5",
            "~~9~~ 7\n5",
        ),
        (
            "<style>.e{display:none} .e.on,a:hover+i{display:block} i{display:none}"
            "</style><p class=e>a<p>b<i>c",
            "b",
        ),
        (
            "<style>[data-off],li:first-child{display:none!important}"
            "</style><p data-off style='display:block'>a<ul><li>b<li>c",
            "c",
        ),
        (
            "<style>body,.w{display:none} @media (min-width:9em){.w{display:block}}"
            "</style><p class=w>a",
            "a",
        ),
        ("<style>p::before{display:none} p:odd(,{display:none}</style><p>a", "a"),
        (
            "20 <font face=Symbol>m</font>m <span style='font-family:\"Wingdings\"'>þ</span>",
            "20 µm ☑",
        ),
        ("<dialog>Declined</dialog><dialog open>Paid</dialog>", "Paid"),
        (
            "<math><semantics><mrow><mfrac><mn>1</mn><mn>2</mn>"
            "</mfrac><msup><mi>x</mi><mn>3</mn></msup></mrow><annotation>tex</annotation></semantics></math>",
            "1/2 x^3",
        ),
        ("<table><tr><td rowspan=0>a<td>1<tr><td>2</table>", "a | 1\na | 2"),
        ("<font>" * 1500 + "deep", "deep"),
    ],
    ids=range(22),
)
def test_a_page_reads_as_a_browser_shows_it(read, html, text):
    assert read("a.html", html).text == text


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [("ISO-8859-2", "iso8859-2", "Śląsk"), ("latin1", "cp1252", "5 €"), ("gb2312", "gbk", "喆")],
)
def test_a_page_is_read_in_the_charset_that_it_declares(read, label, encoding, text):
    meta = f'<meta http-equiv="Content-Type" content="text/html; charset={label}">'
    found = read("a.html", f"{meta}<p>{text}".encode(encoding))
    assert (found.text, found.notes) == (text, [])


def test_a_page_that_would_lose_its_end_is_refused(read):
    with pytest.raises(UnreadableFile):
        read("a.html", "<p>start" + "<b>" * 3000 + "end")


def test_each_passage_of_a_markdown_table_has_its_header():
    text = "| Bin | Kg |\n|---|---|\n" + "".join(f"| b{n} | {n} |\n" for n in range(50))
    assert {p.text.split("\n")[0] for p in split_text(text, 50, "a.md")} == {"| Bin | Kg |"}


def message(subject, text):
    mail = EmailMessage()
    mail["Subject"], mail["From"] = subject, "Zoë <z@example.org>"
    mail.set_content(text, charset="iso-8859-2", cte="quoted-printable")
    return mail


def test_mail_gives_its_text_once_and_reads_or_names_each_attachment(read):
    mail = message("Grüße", "Opłata")
    mail.add_alternative("<p>Opłata</p>", subtype="html")
    mail.add_attachment(pdf("Owed: 77"), "application", "pdf", filename="bill.pdf")
    mail.add_attachment(bytes(99), "application", "zip", filename="more.zip")
    mail.add_attachment(b"sesame", "text", "plain", filename="passwords.txt")
    mail.add_attachment(message("Earlier", "Forwarded"))
    found = read("a.eml", mail.as_bytes())
    assert found.text.startswith("Grüße\nFrom: Zoë <z@example.org>\nOpłata\nAttachment: bill.pdf")
    assert "Forwarded" in found.text and "sesame" not in found.text
    assert any("bill.pdf" in p.heading and "Owed: 77" in p.text for p in found.passages(50))
    assert "more.zip" in found.notes[0] and "passwords.txt" in found.notes[1]


@pytest.mark.parametrize("name", ["a.mbox", "Inbox"])
def test_a_mailbox_has_a_section_for_each_message(read, name):
    start = b"From z@example.org Mon Jan  5 10:00:00 2026\n"
    mails = (message(subject, ">From here on") for subject in ("One", "Two"))
    found = read(name, b"".join(start + mail.as_bytes() + b"\n" for mail in mails))
    assert [section.heading for section in found.sections] == ["One", "Two"]
    assert found.text.endswith("\nFrom here on")


def links(**targets):
    listed = (
        f'<Relationship Id="{key}" Type="{LINKS}/{kind}" Target="{target}"/>'
        for key, (kind, target) in targets.items()
    )
    return f"<Relationships>{''.join(listed)}</Relationships>"


def test_slides_come_in_their_order_with_tables_charts_and_notes(read):
    def shape(kind, runs):
        place = f'<nvSpPr><nvPr><ph type="{kind}"/></nvPr></nvSpPr>'
        return f"<sp>{place}<txBody><p>{runs}</p></txBody></sp>"

    cell = "<tc><txBody><p><r><t>{}</t></r></p></txBody></tc>".format
    raised = '<r><t>40</t></r><r><rPr baseline="30000"/><t>1</t></r>'
    points = '<cat><pt idx="0"><v>May</v></pt></cat><val><formatCode>0%</formatCode>'
    parts = {
        "_rels/.rels": links(a=("officeDocument", "ppt/p.xml")),
        "ppt/p.xml": f'<p xmlns:r="{LINKS}"><sldIdLst><sldId r:id="b"/><sldId r:id="a"/>'
        "</sldIdLst></p>",
        "ppt/_rels/p.xml.rels": links(a=("slide", "s1.xml"), b=("slide", "/ppt/s2.xml")),
        "ppt/s2.xml": f"<s>{shape('body', raised)}{shape('title', '<r><t>Plan</t></r>')}</s>",
        "ppt/_rels/s2.xml.rels": links(n=("notesSlide", "n.xml")),
        "ppt/n.xml": f"<n>{shape('body', '<r><t>Slowly</t></r>')}</n>",
        "ppt/s1.xml": f'<s xmlns:r="{LINKS}"><tbl><tr>{cell("a")}{cell(1)}</tr></tbl>'
        '<chart r:id="c"/></s>',
        "ppt/_rels/s1.xml.rels": links(c=("chart", "c.xml")),
        "ppt/c.xml": f'<c><ser><tx><v>Share</v></tx>{points}<pt idx="0"><v>0.25</v></pt></val>'
        "</ser></c>",
    }
    assert [(p.page, p.heading, p.text) for p in read("a.pptx", zipped(parts)).passages(50)] == [
        (1, "Plan", "Plan\n40¹\n[Notes: Slowly]"),
        (2, "", "a | 1\nChart Share: May 25%"),
    ]


def test_an_opendocument_text_has_its_numbers_marks_notes_and_margins(read):
    content = """<d xmlns="o" xmlns:t="t"><automatic-styles>
    <style t:name="up"><text-properties t:text-position="super 58%"/></style>
    <style t:name="no"><text-properties t:display="none"/></style>
    <style t:name="old"><text-properties t:text-line-through-style="solid"/></style>
    <list-style t:name="L"><l t:level="1" t:num-format="1" t:num-suffix="."/>
    <l t:level="2" t:num-format="a" t:display-levels="2"/></list-style></automatic-styles>
    <body><text><tracked-changes><p>gone</p></tracked-changes><h t:outline-level="1">Terms</h>
    <p><span t:style-name="old">9</span><span t:style-name="no">1</span>8<s/>m<span
    t:style-name="up">2</span><annotation><creator>Bo</creator><p>Check</p></annotation></p>
    <list t:style-name="L"><list-item><p>x</p></list-item><list-item><p>y</p>
    <list><list-item><p>z<note><note-citation>1</note-citation><note-body><p>n</p></note-body>
    </note></p></list-item></list></list-item></list>
    <table><table-row><table-cell t:number-rows-spanned="2"><p>a</p></table-cell>
    <table-cell><p>1</p></table-cell></table-row><table-row><covered-table-cell/>
    <table-cell><p>2</p></table-cell></table-row></table></text></body></d>"""
    styles = "<s><master-page><footer><p>Ref 4</p></footer></master-page></s>"
    found = read("a.odt", zipped({"content.xml": content, "styles.xml": styles}))
    assert found.text.split("\n") == [
        *("Terms", "~~9~~ 8 m²", "[Comment by Bo: Check]", "1. x", "2. y", "2.a z¹", "¹ n"),
        *("a | 1", "a | 2", "Ref 4"),
    ]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"caf\'e9 \u8364? \{5\}\par next", "café € {5}\nnext"),
        (r"{\f1 \'c4\'e3\'ba\'c3} 5 {\f2 m}g \u-10179?\u-8704?", "你好 5 µg 😀"),
        (r"{\strike 49}39{\super 1}{\v 7}{\deleted 8}", "~~49~~ 39¹"),
        (r"{\header Ref}a{\super\chftn}{\footnote\chftn  b}", "Ref\na¹\n¹ b"),
        (r"\intbl a\cell 1\cell\row\intbl b\par c\cell 2\cell\row\pard d", "a | 1\nb c | 2\nd"),
        (
            r"\trowd\clvmgf\cellx1\cellx2\intbl a\cell 1\cell\row"
            r"\trowd\clvmrg\cellx1\cellx2\cell 2\cell\row\pard",
            "a | 1\na | 2",
        ),
        (r"{\*\x y}{\field{\*\fldinst PAGE}{\fldrslt 3}}{\info{\title t}}", "3"),
    ],
)
def test_rich_text_reads_as_it_is_shown_whatever_the_file_is_called(read, body, text):
    fonts = r"{\fonttbl{\f0 Arial;}{\f1\fcharset134 Song;}{\f2\fcharset2 Symbol;}}"
    assert read("a.doc", rf"{{\rtf1\ansi\ansicpg1252\deff0{fonts}{body}}}").text == text


def test_a_book_is_read_in_the_order_of_its_spine_unless_it_is_locked(read):
    page = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>{}</body></html>'
    book = {
        "META-INF/container.xml": '<c><rootfile full-path="b/p.opf"/></c>',
        "b/p.opf": '<p><item id="a" href="a%201.xhtml"/><item id="b" href="b.xhtml"/>'
        '<itemref idref="b"/><itemref idref="a"/></p>',
        "b/a 1.xhtml": page.format("<h1>Two</h1><p>End&nbsp;caf&eacute;</p>"),
        "b/b.xhtml": page.format("<h1>One</h1><p>Zoë</p>"),
    }
    assert read("a.epub", zipped(book)).text == "One\nZoë\nTwo\nEnd café"
    book["META-INF/encryption.xml"] = '<e><CipherReference URI="b/b.xhtml"/></e>'
    with pytest.raises(UnreadableFile, match="DRM"):
        read("a.epub", zipped(book))


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        ("iso-8859-1", "cp1252", "It’s 5 €"),
        ("gb2312", "gbk", "喆"),
        ("iso-2022-jp", "iso2022_jp", "会議"),
        ("us-ascii", "utf-8", "Zoë"),
        ("unknown-8bit", "utf-8", "Zoë"),
        ("utf-8", "cp1252", "café"),
    ],
)
def test_mail_is_read_in_the_charset_that_its_label_means_or_has_a_note(
    read, label, encoding, text
):
    head = f"From: a@b.example\nSubject: s\nContent-Type: text/plain; charset={label}\n\n"
    found = read("a.eml", head.encode() + text.encode(encoding))
    assert (found.text.endswith(text), bool(found.notes)) == (label != "utf-8", label == "utf-8")


@pytest.mark.parametrize("name", ["original.txt", "1699.M1.host", "4.emlx"])
def test_mail_is_known_whatever_it_is_called(read, name):
    mail = EmailMessage()
    mail["From"] = "a@b.example"
    mail.set_content("The code is 4471", cte="base64")
    data = bytes(mail)
    if name.endswith(".emlx"):
        data = b"%d  \n%s<plist/>" % (len(data), data)
    assert read(name, data).text.endswith("The code is 4471")
