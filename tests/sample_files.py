"""Small PDF and DOCX files, made on the spot."""

import io
import zipfile

import docx
from PIL import Image, ImageDraw, ImageFont


def pdf(*pages: str | None, encrypted: bool = False) -> bytes:
    """A page of None is a picture with no text."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for index, text in enumerate(pages):
        drawing = f"BT /F 12 Tf 50 700 Td ({text}) Tj ET"
        if text is None:
            drawing = "q 500 0 0 700 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources{font}"
            f"/Contents {4 + 2 * index} 0 R>>",
            f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>"
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{lock * encrypted}>>\n%%EOF".encode()


def word(**chapters: str) -> bytes:
    """A heading and a paragraph for each chapter, and a table at the end."""
    document = docx.Document()
    for heading, text in chapters.items():
        document.add_heading(heading)
        document.add_paragraph(text)
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("Key", "Value"), strict=True):
        cell.text = text
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(members: dict[str, str | bytes]) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def paper(*lines: str, width: int = 520, turn: float = 0) -> Image.Image:
    """A picture of printed lines. What follows a tab stands at the right."""
    page = Image.new("RGB", (width, 40 + 44 * len(lines)), "white")
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(26)
    for index, line in enumerate(lines):
        left, _, right = line.partition("\t")
        pen.text((20, 24 + 44 * index), left, "black", font)
        pen.text((width - 20, 24 + 44 * index), right, "black", font, anchor="ra")
    return page.rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor="white")


def saved_as(picture: Image.Image, kind: str, **options) -> bytes:
    picture.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()
