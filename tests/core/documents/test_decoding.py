import codecs
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from thrice.documents import decode_text, parse_table
from thrice.errors import InputError, UnreadableFile

WESTERN = [
    "Café opens at 9.", "Müller", "Größe: 5 m²", "AÇÃO urgente", "informações",
    "It’s “fine” – really…", "Señor, ¿qué tal?", "20 °C", "Übergröße", "« été »", "12,50\xa0€",
    "Smørrebrød på én time", "créée", "The rent is £450 a month.",
    "£5", "item,price\ntea,£5\nmilk,£2", "Dose 50 µg",
]  # fmt: skip
CHINESE = [
    "服务器的端口是2202。",
    "你好",
    "会议改到周五",
    "张伟,35",
    "备份在NAS上",
    "饕餮是一种神兽",
]
SAVED = [(note, "cp1252") for note in WESTERN] + [(note, "gb18030") for note in CHINESE]


@pytest.mark.parametrize(("note", "legacy"), SAVED)
def test_a_one_line_note_is_simply_read(note, legacy):
    for encoding in (legacy, "utf-8", "utf-8-sig", "utf-16", "utf-32"):
        for text in (note, note + "\n"):
            assert decode_text(text.encode(encoding)).text == text, encoding


@pytest.mark.parametrize("note", ["π", "é", "5 Ω", "да", "ș in Romanian", "°", "ł"])
def test_a_lone_letter_in_utf8_is_not_taken_for_chinese(note):
    assert decode_text(note.encode()).text == note


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("note", ["Café opens at 9.\n", "name\tcity\n张伟\t北京\n"])
def test_utf16_needs_no_mark(note, encoding):
    assert decode_text(note.encode(encoding)).text == note


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Сервер перезапускается каждую ночь, поэтому сохраните свою работу заранее.", "cp1251"),
        ("サーバーは毎晩再起動しますので、作業を保存してください。", "cp932"),
        ("miasto,osoby\nBiałystok,3\nŚwinoujście,8\nCzęstochowa,2\n", "cp1250"),
        ("imię;miasto\nMałgorzata;Świdnica\nPaweł;Dąbrowa Górnicza\n", "iso8859-2"),
        ("name,city\nRenée,Zürich\nJosé,Málaga\nFrançois,Besançon\n", "mac_roman"),
        ("서버는 매일 밤 다시 시작되므로 작업을 미리 저장해 주시기 바랍니다.", "cp949"),
    ],
)
def test_other_encodings_are_detected_from_a_sentence(text, encoding):
    assert decode_text(text.encode(encoding)).text == text


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "gb18030"])
def test_an_edit_keeps_encoding_mark_and_line_ends(encoding, newline):
    word = "会议改到周五" if encoding == "gb18030" else "café"
    decoded = decode_text(f"one{newline}{word}{newline}".encode(encoding))
    assert decoded.text == f"one\n{word}\n"
    edited = decoded.encode(decoded.text.replace("one", "two"))
    assert edited == f"two{newline}{word}{newline}".encode(encoding)


@given(st.text(st.sampled_from("aé中 \r\n\t"), min_size=1))
def test_decoding_and_encoding_change_no_byte(text):
    data = text.encode()
    decoded = decode_text(data)
    assert decoded.encode(decoded.text) == data


def test_a_character_that_the_encoding_lacks_is_named():
    with pytest.raises(InputError, match="中"):
        decode_text("café".encode("cp1252")).encode("中")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "binary"),
        (random.Random(1).randbytes(4000), "binary"),
        (bytes(64), "binary"),
        (b"a long first line\nsecond\0 line\n", "zero byte, on line 2"),
        ("第一行\n第二行的文字".encode()[:-1], "line 2 is cut off"),
        (codecs.BOM_UTF16_LE + b"a\0b", "cut off"),
    ],
    ids=range(6),
)
def test_what_is_not_text_is_refused_with_the_cause(data, cause):
    with pytest.raises(UnreadableFile, match=f"note.txt .*{cause}"):
        decode_text(data, "note.txt")


def test_a_weak_guess_names_its_encoding():
    mixed = decode_text("Zoë and Müller\n".encode() + "café\n".encode("cp1252"))
    assert mixed.encoding in mixed.note
    assert not decode_text("Zoë".encode()).note


def test_an_edit_keeps_a_character_that_has_two_codes():
    line = "サーバーは毎晩再起動しますので、作業を保存してください。".encode("cp932") + b"\xfb\xfc"
    decoded = decode_text(b"one\r\n" + line + b"\r\n")
    assert decoded.encode(decoded.text.replace("one", "two")) == b"two\r\n" + line + b"\r\n"


def test_a_log_with_colours_is_text():
    assert "ok" in decode_text(b"\x1b[32mok\x1b[0m\n").text


@pytest.mark.parametrize(
    ("note", "encoding"),
    [
        *((each, "cp1252") for each in ("à Noël", "naïve", "déjà vu", "½ cup")),
        *((each, "gb18030") for each in ("用Python写", "A区")),
    ],
)
def test_a_note_too_short_to_tell_names_its_encoding_and_survives_an_edit(note, encoding):
    decoded = decode_text(data := note.encode(encoding))
    assert decoded.text == note or decoded.encoding in decoded.note
    assert decoded.encode(decoded.text + "!") == data + b"!"


def test_pounds_are_amounts_though_nothing_else_tells_the_encoding():
    table = parse_table("item,price\ntea,£5\nmilk,£2\n".encode("cp1252"), "a.csv")
    assert [row[1] for row in table.rows] == [5, 2]


@pytest.mark.parametrize("data", [b"", b"plain", b"one\x0ctwo", b"a,b\r\n\x1a"])
def test_ascii_is_edited_as_utf8(data):
    decoded = decode_text(data)
    assert (decoded.encode(decoded.text + "中"), decoded.note) == (data + "中".encode(), "")
