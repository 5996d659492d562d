import os
from pathlib import Path

import pytest

from tests.folders import needs_posix
from thrice.errors import InputError
from thrice.files import expanded, write_export


def test_only_a_home_folder_is_expanded():
    assert expanded("~/notes") == Path.home() / "notes"
    assert expanded("~$notes.docx") == Path("~$notes.docx")


@needs_posix
def test_an_export_goes_through_a_link_or_a_pipe(tmp_path):
    (tmp_path / "link").symlink_to("real")
    write_export(tmp_path / "link", b"one")
    assert (tmp_path / "real").read_bytes() == b"one"
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_export(tmp_path / "pipe", b"two")
        assert reader.read() == b"two"


@pytest.mark.parametrize("name", [".", "absent/file"])
def test_an_export_that_cannot_be_written_is_explained(tmp_path, name):
    with pytest.raises(InputError, match="cannot be written"):
        write_export(tmp_path / name, b"")
