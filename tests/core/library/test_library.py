import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.folders import needs_links
from tests.sample_files import paper, pdf, saved_as, word
from thrice import Thrice
from thrice.errors import InputError, Stopped
from thrice.memory.library import LibraryReport, importing, scanning
from thrice.stopping import StopSignal


@pytest.fixture
def parts(start):
    return start()


@pytest.fixture
def library(parts):
    return parts[0]


@pytest.fixture
def memory(parts):
    return parts[1]


def texts(memory):
    return sorted(entry.text for entry in memory.entries())


def names(files):
    return sorted(Path(file.path).name for file in files)


def test_a_folder_is_imported_and_cited_and_its_bad_files_are_named(library, memory, folder, write):
    write("servers.md", "# Servers\n\nIntro.\n\n## Backups\n\nBackups run at midnight.\n")
    write("deep/lease.pdf", pdf("Cover", "The deposit is two months of rent"))
    write("rules.docx", word(Pets="No parrots."))
    write("note.txt", "会议改到周五".encode("gb18030"))
    write("empty.txt", "")
    write("scan.pdf", pdf(None))
    shown = []
    report = library.add([folder, folder / "missing.md"], on_progress=shown.append)
    assert report.imported == 4
    assert names(report.unreadable) == ["empty.txt", "missing.md", "scan.pdf"]
    assert shown[-1].done == shown[-1].total > 0
    lease, backups = (memory.recall(query)[0].source for query in ("deposit", "backups midnight"))
    assert (lease.path, lease.page) == (str(folder / "deep" / "lease.pdf"), 2)
    assert (backups.line, backups.heading) == (5, "Servers › Backups")
    assert memory.recall("周五")[0].text == "会议改到周五"
    (item,) = library.items()
    assert (item.imported, item.unreadable, item.passages, item.unfinished) == (4, 2, 6, False)
    assert "is a scan" in library.files(item, ["unreadable"])[1].reason
    again = library.add([folder])
    assert (again.imported, again.unchanged, memory.count()) == (0, 4, 6)


@needs_links
def test_private_and_ignored_files_stay_out_unless_asked_for(library, memory, folder, write):
    write(".gitignore", "*.log\nbuild/\n!\n")
    write("sub/.gitignore", "!kept.log\n")
    private = [".env", "passwords.txt", "a.log", "build/b.txt", "secrets/c.txt"]
    for name in [*private, "node_modules/d.js", "sub/kept.log", "open.txt"]:
        write(name, name)
    write("deploy.txt", "-----BEGIN " + "PRIVATE KEY-----\n" + "A" * 64)
    (folder / "link.txt").symlink_to(folder / ".env")
    report = library.add([folder, folder / ".env"])
    assert texts(memory) == ["open.txt", "sub/kept.log"]
    assert {"build", "deploy.txt", "link.txt", ".env"} <= set(names(report.left_out))
    library.add([folder, folder / ".env"], include_private=True)
    assert set(private) <= set(texts(memory))
    assert "node_modules/d.js" not in texts(memory)


def test_the_ignore_file_of_the_repository_around_a_folder_counts(library, memory, folder, write):
    write(".git/HEAD", "")
    write(".gitignore", "docs/draft.md\ndata/\n")
    for name in ("docs/draft.md", "docs/final.md", "data/chosen.md"):
        write(name, name)
    library.add([folder / "docs", folder / "data"])
    assert texts(memory) == ["data/chosen.md", "docs/final.md"]


@pytest.mark.parametrize(
    ("governed", "added", "imported"),
    [("docs", ".", ["open.txt"]), ("docs", "docs", []), (".", "docs", [])],
)
def test_a_folder_whose_ignore_file_cannot_be_read_is_left_out_until_it_can(
    library, memory, folder, write, governed, added, imported
):
    write(".git/HEAD", "")
    ignore = write(f"{governed}/.gitignore", b"draft.txt\n\0")
    for name in ("open.txt", "docs/draft.txt", "docs/final.txt"):
        write(name, name)

    (closed,) = library.add([folder / added], watch=True).unreadable

    assert (closed.path, texts(memory)) == (str(folder / "docs"), imported)
    assert f"{ignore} cannot be read" in closed.reason
    ignore.write_text("draft.txt\n")
    library.refresh()
    assert texts(memory) == ["docs/final.txt", *imported]
    ignore.write_bytes(b"draft.txt\n\0")
    assert library.refresh().unreadable
    assert texts(memory) == ["docs/final.txt", *imported]


def test_a_watched_folder_follows_edits_moves_and_deletions(library, memory, folder, write):
    write("a.md", "# One\nStays.\n# Two\nOld words.\n")
    write("b.txt", "It moves.")
    write("c.txt", "It goes.")
    write("d.txt", "It is ignored later.")
    library.add([folder], watch=True)
    ids = {entry.text: entry.id for entry in memory.entries()}
    assert library.refresh() == LibraryReport(unchanged=4)
    write("a.md", "\n\n# One\nStays.\n# Two\nNew words.\n")
    write("sub/new.txt", "It is new.")
    write(".thriceignore", "d.txt")
    (folder / "b.txt").rename(folder / "sub" / "moved.txt")
    (folder / "c.txt").unlink()
    report = library.refresh()
    assert (report.imported, report.moved, report.removed) == (2, 1, 1)
    assert texts(memory) == ["# One\nStays.", "# Two\nNew words.", "It is new.", "It moves."]
    assert memory.get(ids["# One\nStays."]).source.line == 3
    assert memory.get(ids["It moves."]).source.path == str(folder / "sub" / "moved.txt")
    write("c.txt", "It goes.")
    library.refresh()
    assert "It goes." in texts(memory)
    library.unwatch(folder)
    write("late.txt", "Not followed.")
    assert library.refresh() == LibraryReport()


def test_a_folder_that_is_away_keeps_its_passages(library, memory, folder, write):
    write("a.txt", "On a stick.")
    library.add([folder], watch=True)
    away = folder.rename(folder.with_name("away"))
    library.refresh()
    assert "cannot be opened" in library.items()[0].problem
    assert texts(memory) == ["On a stick."]
    away.rename(folder)
    library.refresh()
    assert library.items()[0].problem == ""


def test_a_forgotten_passage_stays_forgotten_whatever_happens_to_its_file(
    library, memory, folder, write
):
    text = " ".join(f"Sentence number {number} is about the garden." for number in range(60))
    path = write("a.txt", text)
    library.add([folder], watch=True)
    forgotten = next(entry for entry in memory.entries() if "number 30 " in entry.text)
    memory.forget(forgotten.id)

    def check():
        library.refresh()
        known = " ".join(texts(memory))
        assert "number 30 " not in known
        assert "number 59 " in known

    path.write_text("An opening that moves every cut. " * 5 + text)
    check()
    path = path.rename(folder / "b.txt")
    check()
    path.unlink()
    write("c.txt", text + " Moved and edited.")
    check()
    library.remove(folder)
    library.add([folder])
    assert "number 30 " in " ".join(texts(memory))


def test_removing_erases_and_a_removed_part_stays_out(library, memory, folder, write, home):
    write("keep.txt", "A plain note.")
    write("sub/diary.txt", "zanzibarquokka")
    write("sub two/other.txt", "A neighbour.")
    library.add([folder], watch=True)
    assert library.remove(folder / "sub") == 1
    library.refresh()
    library.add([folder])
    assert texts(memory) == ["A neighbour.", "A plain note."]
    assert not any(b"zanzibarquokka" in f.read_bytes() for f in home.rglob("*") if f.is_file())
    library.add([folder / "sub"])
    assert "zanzibarquokka" in texts(memory)
    assert library.remove(folder) == 3
    assert (library.items(), texts(memory)) == ([], [])
    assert (folder / "keep.txt").exists()
    with pytest.raises(InputError, match="not in the library"):
        library.remove(folder)


def test_an_erasure_that_was_cut_off_is_finished_later(start, folder, write, monkeypatch):
    library, memory = start()
    library.add([write("a.txt", "To be erased.")])
    monkeypatch.setattr(memory, "forget_files", lambda *_: sys.exit())
    with pytest.raises(SystemExit):
        library.remove(folder)
    library, memory = start()
    library.refresh()
    assert texts(memory) == []


def test_a_paused_import_waits_across_a_restart(start, folder, write):
    for number in range(6):
        write(f"{number}.txt", f"Note {number}.")
    library, _ = start()
    stop = StopSignal()
    with pytest.raises(Stopped):
        library.add([folder], watch=True, on_progress=lambda at: at.done and stop.set(), stop=stop)
    library, memory = start()
    library.refresh()
    (item,) = library.items()
    assert (item.unfinished, item.imported, item.waiting) == (True, 2, 4)
    assert library.resume().imported == 4
    assert (memory.count(), library.items()[0].unfinished) == (6, False)


def test_nested_items_share_no_file_and_projects_share_no_item(library, memory, folder, write):
    inner = write("sub/a.txt", "Inner.")
    write("b.txt", "Outer.")
    library.add([inner], "one")
    library.add([folder], "one", watch=True)
    library.add([folder / "sub"], "one")
    inner.write_text("Inner, edited.")
    library.refresh("one")
    assert texts(memory) == ["Inner, edited.", "Outer."]
    assert [item.imported for item in library.items("one")] == [1, 0, 1]
    assert library.items("two") == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_text_is_listed(library, folder, write):
    write("good.txt", "Fine.")
    write(os.fsdecode(b"caf\xe9.txt"), "Lost.")
    report = library.add([folder])
    assert (report.imported, names(report.unreadable)) == (1, [r"caf\udce9.txt"])


def test_nothing_to_import_and_too_much_are_explained(library, folder, write, monkeypatch):
    with pytest.raises(InputError, match="does not exist"):
        library.add([folder])
    monkeypatch.setattr(scanning, "MAX_FILES", 1)
    write("a.txt", "a")
    write("b.txt", "b")
    assert "more than 1 files" in library.add([folder]).unreadable[0].reason


def test_a_refresh_with_nothing_to_do_loads_nothing_heavy(library, folder, write, home):
    write("a.txt", "A note.")
    library.add([folder], watch=True)
    code = """
import sys
from pathlib import Path
from thrice.journal import Database
from thrice.memory import Memory
from thrice.memory.library import Library
from thrice.settings import Settings
home = Path(sys.argv[1])
database = Database(home / "journal.sqlite")
report = Library(database, Memory(database, home / "memory", None, Settings())).refresh()
print(report.unchanged, *{"lancedb", "torch", "numpy", "pathspec"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", code, home], text=True) == "1\n"


def test_a_drive_that_leaves_an_empty_mount_point_keeps_its_passages(
    library, memory, folder, write
):
    write("a.txt", "On a stick.")
    library.add([folder], watch=True)
    away = folder.rename(folder.with_name("away"))
    folder.mkdir()
    os.utime(folder, (0, 0))
    library.refresh()
    assert "passages are kept" in library.items()[0].problem
    assert texts(memory) == ["On a stick."]
    folder.rmdir()
    (away.rename(folder) / "a.txt").unlink()
    library.refresh()
    assert (texts(memory), library.items()[0].problem) == ([], "")


@needs_links
def test_a_data_folder_behind_a_link_is_not_imported(folder, write, tmp_path):
    write("a.txt", "A note.")
    write("data/jottings.txt", "Thrice's own.")
    (tmp_path / "link").symlink_to(folder / "data")
    with Thrice(tmp_path / "link", embedder="none") as thrice:
        report = thrice.library.add([folder])
        assert (texts(thrice.memory), report.unreadable) == (["A note."], [])


def test_a_forgotten_passage_stays_out_of_a_file_that_its_own_replaces(
    library, memory, folder, write
):
    draft, final = write("draft.txt", "The code is 4471."), write("final.txt", "To follow.")
    library.add([folder], watch=True)
    memory.forget(memory.passages(str(draft))[0].id)
    draft.replace(final)
    library.refresh()
    assert texts(memory) == []


def test_two_programs_may_erase_a_deleted_file_at_once(start, folder, write, monkeypatch):
    (library, memory), (other, _) = start(), start()
    note = write("a.txt", "Soon gone.")
    library.add([folder], watch=True)
    note.unlink()
    passages = memory.passages

    def overtaken(*place):
        found = passages(*place)
        other.refresh()
        return found

    monkeypatch.setattr(memory, "passages", overtaken)
    assert library.refresh().removed == 1
    assert texts(memory) == []


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe_does_not_hold_an_import_up(library, folder, write):
    write("a.txt", "A note.")
    os.mkfifo(folder / "pipe.txt")
    os.mkfifo(folder / ".gitignore")
    report = library.add([folder])
    assert (report.imported, names(report.unreadable)) == (1, ["pipe.txt"])


def test_a_photo_is_imported_and_erased_with_its_recognised_text(
    library, memory, folder, write, home, monkeypatch
):
    write("icon.png", saved_as(paper("", width=90), "png"))
    assert names(library.add(folder, watch=True).left_out) == ["icon.png"]
    write("bill.png", saved_as(paper("Rent 640", width=200), "png"))
    monkeypatch.setattr(importing, "_HURRIED_SECONDS", -1)
    assert library.refresh().imported == 0  # a task does not wait for it
    assert library.refresh(index=True).imported == 1
    assert texts(memory) == ["Rent 640"]
    assert any((home / "recognised").iterdir())
    library.remove(folder)
    assert not (home / "recognised").exists()
