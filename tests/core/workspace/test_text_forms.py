import pytest

from tests.folders import fill, kept_of, picture
from thrice.workspace.text_forms import keep_text_forms

CHINESE, FRENCH = "这个月的预算已经用完了\r\n", "déjà vu, café crème\r\n"


def as_a_script_writes(text):
    return (text.replace("\r\n", "\n") + "more\n").encode()


def edited(folder, open_copy, before, after, script=""):
    (fill(folder, {"f.txt": before}) / "f.txt").chmod(0o750)
    workspace = open_copy()
    fill(workspace.path, {"f.txt": after})
    keep_text_forms(workspace, workspace.opened, script)
    mode, content = picture(workspace.path)["f.txt"]
    assert mode == kept_of(0o750)
    return content


@pytest.mark.parametrize(
    ("text", "encoding"),
    [*((CHINESE, e) for e in ("utf-8", "utf-8-sig", "utf-16", "gb18030")), (FRENCH, "cp1252")],
)
def test_an_edited_file_keeps_its_form(folder, open_copy, text, encoding):
    wanted = f"{text}more\r\n".encode(encoding)
    for written in (as_a_script_writes(text), f"{text}more\n".encode(encoding), wanted):
        assert edited(folder, open_copy, text.encode(encoding), written) == wanted


@pytest.mark.parametrize(
    ("before", "after", "kept"),
    [
        (b"a,b\n1,2\n", b"a,b\r\n1,3\r\n", b"a,b\n1,3\n"),
        (b'a\r\n"x\ny"\r\nb\r\n', b'a\n"x\ny"\nc', b'a\r\n"x\ny"\r\nc'),
        (b"a\rb\r", b"a\nc\n", b"a\rc\r"),
    ],
)
def test_each_line_keeps_its_end(folder, open_copy, before, after, kept):
    assert edited(folder, open_copy, before, after) == kept


@pytest.mark.parametrize(
    ("before", "after", "script"),
    [
        (b"a\r\nb\r\n", b"a\nb\n", ""),
        (b"a\r\nb\r\n", b"a\nc\n", r"text.replace('b', 'c').replace('\r\n', '\n')"),
        (FRENCH.encode("cp1252"), as_a_script_writes(FRENCH + CHINESE), ""),
        (b"\x89\0\r\n\1\2", b"\x89\0\n\1\3", ""),
    ],
)
def test_a_form_that_was_meant_or_needed_stays(folder, open_copy, before, after, script):
    assert edited(folder, open_copy, before, after, script) == after
