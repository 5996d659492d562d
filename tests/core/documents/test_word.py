import io

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.core.documents.test_tables import rewritten


@pytest.fixture
def document():
    return docx.Document()


@pytest.fixture
def finished(document, read):
    def finish(change=lambda data: data):
        document.save(data := io.BytesIO())
        return read("a.docx", change(data.getvalue()))

    return finish


def add(document, inner):
    document.element.body.insert(-1, parse_xml(f"<w:p {nsdecls('w', 'm')}>{inner}</w:p>"))


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(inner):
    return f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData>{inner}</w:ffData></w:fldChar></w:r>'


def math(tag, **parts):
    inner = "".join(f"<m:{k}><m:r><m:t>{v}</m:t></m:r></m:{k}>" for k, v in parts.items())
    return f"<m:oMath><m:{tag}>{inner}</m:{tag}></m:oMath>"


@pytest.mark.parametrize(
    ("inner", "text"),
    [
        (run("30") + run("2", '<w:position w:val="-6"/>'), "30₂"),
        (run("5 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("l"), "5 µl"),
        (run("pH ") + '<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>' + run("7"), "pH ≥7"),
        (run("4 k") + run("W", '<w:rFonts w:ascii="Symbol"/>'), "4 kΩ"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>' + run(" Paid"), "☑ Paid"),
        (run("1", "<w:vanish/>") + run("25", '<w:vanish w:val="0"/>'), "25"),
        (run("CO") + run("2", '<w:vertAlign w:val="subscript"/>'), "CO₂"),
        (run("7", "<w:strike/>") + run("5", "<w:dstrike/>") + run("60"), "~~75~~ 60"),
        (f"<w:del>{run('8')}</w:del><w:ins>{run('9')}</w:ins>", "9"),
        (field('<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>') + run("A"), "☒A"),
        (field('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>'), "☐"),
        (
            field(
                '<w:ddList><w:result w:val="1"/><w:listEntry w:val="Tea"/>'
                '<w:listEntry w:val="Milk"/></w:ddList>'
            ),
            "Milk",
        ),
        (math("f", num="a+1", den="20"), "(a+1)/20"),
        (math("sSup", e="10", sup="3"), "10^3"),
        (math("rad", deg="", e="x"), "√(x)"),
    ],
)
def test_a_paragraph_reads_as_word_shows_it(document, finished, inner, text):
    add(document, inner)
    assert finished().text == text


def test_a_sign_with_no_known_character_is_marked_and_noted(document, finished):
    add(document, run("5") + '<w:r><w:sym w:font="Webdings" w:char="F061"/></w:r>' + run("0"))
    found = finished()
    assert (found.text, len(found.notes)) == ("5\ufffd0", 1)


def test_text_that_an_inherited_style_hides_stays_hidden(document, finished):
    secret = document.styles.add_style("Secret", WD_STYLE_TYPE.CHARACTER)
    secret.font.hidden = True
    document.styles.add_style("Heir", WD_STYLE_TYPE.CHARACTER).base_style = secret
    document.add_paragraph("Pay 3").add_run("00", "Heir")
    assert finished().text == "Pay 3"


def test_headers_and_footers_are_read_if_a_page_shows_them(document, finished):
    first = document.sections[0]
    first.header.paragraphs[0].text = "Ref 12"
    first.even_page_footer.paragraphs[0].text = "Switched off"
    document.add_paragraph("Body")
    second = document.add_section()
    second.footer.is_linked_to_previous = False
    second.footer.paragraphs[0].text = "Due in May"
    assert finished().text == "Ref 12\nBody\nDue in May"


def test_clauses_have_their_numbers(document, finished):
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (start, style, text) in enumerate(
            [(4, "upperRoman", "Art. %1"), (1, "lowerLetter", "%1(%2)")]
        )
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    for xml in (
        f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>',
        f'<w:num {nsdecls("w")} w:numId="90"><w:abstractNumId w:val="90"/></w:num>',
        f'<w:num {nsdecls("w")} w:numId="91"><w:abstractNumId w:val="90"/>{restart}</w:num>',
    ):
        document.part.numbering_part.element.append(parse_xml(xml))
    for items, depth in ((90, 0), (90, 1), (90, 1), (90, 0), (90, 1), (91, 0)):
        place = f'<w:ilvl w:val="{depth}"/><w:numId w:val="{items}"/>'
        add(document, f"<w:pPr><w:numPr>{place}</w:numPr></w:pPr>{run('x')}")
    document.add_paragraph("x", "List Number")
    numbers = finished().text.replace(" x", "").split("\n")
    assert numbers == ["Art. IV", "IV(a)", "IV(b)", "Art. V", "V(a)", "Art. I", "1."]


def test_a_comment_follows_its_paragraph(document, finished):
    document.add_comment(document.add_paragraph("Costs 40.").runs, "Now 55.", "Bo")
    document.add_paragraph("End")
    assert finished().text == "Costs 40.\n[Comment by Bo: Now 55.]\nEnd"


def test_each_passage_of_a_long_table_has_its_header_and_merged_cells_repeat(document, finished):
    table = document.add_table(0, 3)
    for cells in [("Shelf", "Depth", "Load"), *((f"S{n}", f"{n}", f"{n * 7}") for n in range(40))]:
        for cell, text in zip(table.add_row().cells, cells, strict=True):
            cell.text = text
    table.cell(2, 0).text = ""
    table.cell(1, 0).merge(table.cell(2, 0))
    passages = finished().passages(60)
    assert len(passages) > 3
    assert {passage.text.split("\n")[0] for passage in passages} == {"Shelf | Depth | Load"}
    assert "S0 | 1 | 7" in passages[0].text


def test_strict_open_xml_is_read(document, finished):
    document.add_paragraph("Strict")
    usual = rb"schemas.openxmlformats.org/(wordprocessingml|officeDocument)/2006"
    assert finished(lambda d: rewritten(d, usual, rb"purl.oclc.org/ooxml/\1")).text == "Strict"


def test_form_fields_that_cannot_be_read_are_noted(document, finished):
    add(document, run("Smoker: ") + '<w:r><w:object><w:control w:name="Box"/></w:object></w:r>')
    assert finished().notes
