"""Photos and scans that are files of their own, or stand in a document."""

import io
import warnings
from contextlib import suppress

from PIL import Image, ImageOps

from thrice.documents import limits
from thrice.documents.document import Block, Doubt, Section
from thrice.documents.formats.source import Source
from thrice.documents.pages.lines import Layout
from thrice.documents.pages.scans import scanned_section, show_progress
from thrice.errors import UnreadableFile
from thrice.messages import msg

_FORMATS = ("PNG", "JPEG", "TIFF", "HEIF", "WEBP", "BMP", "GIF")
_PIXELS = 9_000_000  # A4 at 300 dots an inch
_ICON_SIDE = 130
_LOGO_PIXELS = 60_000

with suppress(ImportError):  # it is not built for every Python
    import pi_heif

    pi_heif.register_heif_opener()


def read_picture(data: bytes, source: Source) -> list[Section]:
    layout, sections = Layout(source.note), []
    with _opened(data, source.name) as file:
        if max(file.size) < _ICON_SIDE:
            return []
        pages = getattr(file, "n_frames", 1) if file.format == "TIFF" else 1
        for number in range(1, pages + 1):
            show_progress(source, number, pages)
            sections.append(scanned_section(_page(file, number), number, layout, source))
    return [section for section in sections if section.text]


def picture_page(data: bytes, name: str, number: int) -> Image.Image:
    with _opened(data, name) as file:
        return _page(file, number)


def picture_blocks(data: bytes, source: Source) -> list[Block]:
    """The text of a picture inside a document."""
    try:
        with limits.parsing(source.name), _opened(data, source.name) as file:
            if file.width * file.height < _LOGO_PIXELS:
                return []
            if source.pictures_read >= limits.PICTURES:
                source.note(
                    msg(
                        "Only its first {limit} pictures were searched for text.",
                        limit=limits.PICTURES,
                    )
                )
                return []
            source.pictures_read += 1
            picture = _page(file, 1)
    except UnreadableFile:
        source.note(msg("A picture or a drawing in it was not read."))
        return []
    show_progress(source)
    inner = Source("a picture", source.parse, cache=source.cache)
    section = scanned_section(picture, 1, Layout(inner.note), inner)
    for figure, _, _ in inner.doubts:
        text = msg(
            "{figure} in a picture in {name} was hard to read. Check it there.",
            figure=figure,
            name=source.name,
        )
        source.doubts.append(Doubt(figure, None, text))
    source.note(msg("A picture in it has writing that could not be made out.") * bool(inner.notes))
    return [Block(line, 0) for line in section.text.split("\n") if line]


def _opened(data: bytes, name: str) -> Image.Image:
    Image.init()
    if "HEIF" not in Image.OPEN and data[4:8] == b"ftyp":
        raise UnreadableFile(
            msg("{name} is HEIC, which this install cannot read.", name=name),
            msg("Save it as JPEG."),
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            return Image.open(io.BytesIO(data), formats=[f for f in _FORMATS if f in Image.OPEN])
    except Image.DecompressionBombError as error:
        raise UnreadableFile(
            msg("{name} has too many pixels.", name=name), msg("Save a smaller copy.")
        ) from error


def _page(file: Image.Image, number: int) -> Image.Image:
    if file.format == "TIFF":
        file.seek(number - 1)
    across, down = (float(dots) for dots in file.info.get("dpi", (1, 1)))
    picture = ImageOps.exif_transpose(file)
    if picture.mode.startswith("I"):  # 16 bits, which converting would clip to white
        picture = picture.point(lambda value: value / 256).convert("L")
    if picture.has_transparency_data:
        paper = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(paper, picture.convert("RGBA"))
    stretch = across / down if down and 1.5 < across / down < 2.5 else 1  # a fax
    scale = min(1, (_PIXELS / (picture.width * picture.height * stretch)) ** 0.5)
    size = max(1, round(picture.width * scale)), max(1, round(picture.height * stretch * scale))
    return picture.convert("RGB").resize(size, Image.Resampling.BICUBIC, reducing_gap=2)
