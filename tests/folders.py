"""Making and reading folders in tests."""

import os
import stat
from pathlib import Path

import pytest

needs_posix = pytest.mark.skipif(os.name == "nt", reason="It needs a POSIX shell, modes or pipes.")
needs_links = pytest.mark.skipif(os.name == "nt", reason="On Windows a link needs a privilege.")


def fill(folder: Path, files: dict[str, str | bytes | None]) -> Path:
    """Write each file. None deletes it, and a name that ends in / is an empty folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            path.mkdir(exist_ok=True)
        elif content is None:
            path.unlink()
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def picture(folder: Path) -> dict[str, object]:
    """All that is in a folder, read without Thrice's help."""
    seen: dict[str, object] = {}
    for parent, folders, files in os.walk(folder):
        for path in (Path(parent, name) for name in folders + files):
            name = path.relative_to(folder).as_posix()
            if path.is_symlink():
                seen[name] = ("link", str(path.readlink()))
            elif path.is_file():
                seen[name] = (stat.S_IMODE(path.stat().st_mode), path.read_bytes())
            else:
                seen[name] = "folder" if path.is_dir() else "special"
    return seen


def kept_of(mode: int) -> int:
    """What a writable file's mode reads as once it is set. Windows keeps only "read-only"."""
    return 0o666 if os.name == "nt" else mode
