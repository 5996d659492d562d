from contextlib import nullcontext

import pytest

from tests.folders import fill, needs_posix
from thrice.errors import ChangedInput

FILES = {"2023/p.jpg": "winter", "2024/p.jpg": "summer", "draft": "d", "final": "f", "twin": "f"}


@pytest.fixture
def after(confined, open_copy, folder, stop):
    def after(script):
        workspace = open_copy(fill(folder, FILES))
        outcome = confined.run_python(
            f"from os import *; import shutil\n{script}", workspace, stop, 30
        )
        assert outcome.ok, outcome.output
        return workspace.changes()

    return after


@pytest.mark.parametrize(
    ("script", "moves", "lost"),
    [
        ("rename('draft', 'new')", [("draft", "new")], []),
        ("remove('draft'); remove('twin')", [], [("draft", "deleted")]),
        ("rename('final', 'draft')", [("final", "draft")], [("draft", "overwritten")]),
        ("shutil.copy('final', 'draft')", [], [("draft", "overwritten")]),
        ("truncate('draft', 0)", [], [("draft", "overwritten")]),
        ("shutil.copy('draft', 'backup'); truncate('draft', 0)", [], []),
        (
            "rename('final', 'old'); rename('draft', 'final')",
            [("draft", "final"), ("final", "old")],
            [],
        ),
        (
            "rename('2023/p.jpg', 'p.jpg'); rename('2024/p.jpg', 'p.jpg')",
            [("2024/p.jpg", "p.jpg")],
            [("2023/p.jpg", "overwritten")],
        ),
    ],
)
def test_moves_and_losses(after, script, moves, lost):
    changes = after(script)
    assert (changes.moves, changes.lost) == (moves, lost)


def test_a_script_says_which_files_it_read(confined, open_copy, stop):
    script = "import json, pathlib; pathlib.Path('src/b.py').read_text(); open('a.txt', 'w'); 1 / 0"
    assert confined.run_python(script, open_copy(), stop, 30).read == ("src/b.py",)


@needs_posix
def test_writing_makes_folders_and_keeps_the_mode(open_copy, folder):
    (folder / "a.txt").chmod(0o555)
    workspace = open_copy()
    workspace.write("new/c.txt", b"three")
    workspace.write("a.txt", b"")
    assert [workspace.size_of(path) for path in ("new/c.txt", "a.txt", "src")] == [5, 0, 0]
    assert workspace.size_of("a.txt", workspace.opened) == 4
    assert workspace.changes()[0].after_mode & 0o777 == 0o555


SETTINGS = {"a.ini": "host = x\nport = 80\n", "b.ini": "host = x\nport = 81\n", "yes": "1"}


@pytest.mark.parametrize(
    ("script", "lost"),
    [
        ("p = Path('a.ini'); p.write_text(p.read_text().replace('80', '81'))", []),
        ("p = Path('yes'); p.write_text(p.read_text().replace('1', 'd'))", []),
        ("system('sed s/80/81/ a.ini > new; mv new a.ini')", []),
        ("shutil.copy('b.ini', 'a.ini')", [("a.ini", "overwritten")]),
        ("rename('b.ini', 'a.ini')", [("a.ini", "overwritten")]),
        ("system('cp draft a.ini')", [("a.ini", "overwritten")]),
    ],
)
@needs_posix
def test_an_edit_that_ends_up_like_another_file_overwrites_nothing(after, folder, script, lost):
    fill(folder, SETTINGS)
    assert after(f"from pathlib import Path\n{script}").lost == lost


@pytest.mark.parametrize(
    ("script", "meanwhile", "is_stale"),
    [
        ("text = [open(p).read() for p in glob.glob('*.txt')]", "new.txt", True),
        ("text = [open(p).read() for p in glob.glob('*.txt')]", "new.md", False),
        ("text = open('a.txt').read()", "new.txt", False),
        pytest.param("text = os.popen('head ./a.txt').read()", "a.txt", True, marks=needs_posix),
    ],
)
def test_apply_notices_what_a_script_would_now_read(
    confined, folder, open_copy, stop, store, script, meanwhile, is_stale
):
    workspace = open_copy()
    script = f"import glob, os\n{script}\nopen('all.txt', 'w').write(str(text))"
    assert confined.run_python(script, workspace, stop, 30).ok
    store.keep("run", folder, workspace.changes().changed(inputs=workspace.inputs()))
    fill(folder, {meanwhile: "other"})
    with pytest.raises(ChangedInput) if is_stale else nullcontext():
        store.apply("run")
    assert (folder / "all.txt").exists() != is_stale
