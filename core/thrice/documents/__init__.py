"""Reading files as people save them: text, tables and documents."""

from thrice.documents.decoding import Decoded, decode_text, read_text
from thrice.documents.document import Box, Document, Doubt, Passage
from thrice.documents.reader import DocumentReader
from thrice.documents.reading import is_packed, is_picture, read_document, split_text
from thrice.documents.tables.parsing import (
    is_table,
    parse_table,
    parse_tables,
    read_table,
    read_tables,
)
from thrice.documents.tables.table import AsideRow, Caution, Table
from thrice.documents.values.dates import ENGLISH_MONTH, Date, parse_date
from thrice.documents.values.numbers import Number, parse_number

__all__ = [
    "ENGLISH_MONTH",
    "AsideRow",
    "Box",
    "Caution",
    "Date",
    "Decoded",
    "Document",
    "DocumentReader",
    "Doubt",
    "Number",
    "Passage",
    "Table",
    "decode_text",
    "is_packed",
    "is_picture",
    "is_table",
    "parse_date",
    "parse_number",
    "parse_table",
    "parse_tables",
    "read_document",
    "read_table",
    "read_tables",
    "read_text",
    "split_text",
]
