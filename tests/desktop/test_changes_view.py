"""Moves, losses and changed inputs in the Changes tab."""

import os

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QTableView

from tests.desktop.replies import replying
from tests.fixed_script import meet_goals_with
from tests.folders import fill, picture
from tests.runs import fenced
from thrice_desktop.work.changes.diff_lines import parse_unified
from thrice_desktop.work.changes.move_group import MoveGroup, MoveRow

TIDY = """for name in os.listdir():
    if os.path.isfile(name): os.renames(name, f'{name[-3:]}/{name}')"""


@pytest.fixture
def folder(tmp_path):
    folder = fill(tmp_path / "Downloads", {"bill.pdf": "1", "lease.pdf": "2", "notes.txt": "3"})
    photo = QImage(400, 300, QImage.Format.Format_RGB32)
    photo.fill(QColor("teal"))
    photo.save(str(folder / "beach.jpg"))
    return folder


@pytest.fixture
def show(user, folder, monkeypatch):
    def show(script):
        meet_goals_with(monkeypatch, script)
        user.window.open_task(user.thrice.run("Tidy this folder", folder).wait().run_id)
        user.find("Apply selected")
        user.settle()
        return user.task.tabs.files

    return show


def test_a_move_is_one_row_and_an_unticked_file_stays(user, folder, show):
    before, files = picture(folder), show(TIDY)
    groups = user.visible(MoveGroup)
    assert [[row.moved.old for row in group.rows] for group in groups] == [
        ["beach.jpg"],
        ["bill.pdf", "lease.pdf"],
        ["notes.txt"],
    ]
    assert [row.thumbnail.isVisible() for row in user.visible(MoveRow)] == [True, *[False] * 3]
    user.click("Move lease.pdf to pdf/lease.pdf")
    assert files.count(files.selected) == 3
    user.click("Apply selected")
    user.wait(lambda: user.finds("Undo"))
    assert sorted(os.listdir(folder)) == ["jpg", "lease.pdf", "pdf", "txt"]  # noqa: PTH208
    user.click("Undo")
    user.wait(lambda: not user.finds("Undo"))
    assert picture(folder) == before


def test_losses_come_first_and_a_folder_is_one_row(user, folder, show):
    fill(folder, {"site/a.html": "a", "site/css/b.css": "b"})
    files = show("open('a new', 'w'); os.remove('notes.txt'); os.renames('site', 'archive/site')")
    lost, group, new = files.cards
    assert (lost.change.path, len(group.rows), new.change.path) == ("notes.txt", 1, "a new")
    user.click("Move site to archive/site")
    assert files.selected == ["a new", "notes.txt"]


def test_a_move_onto_a_name_says_so_though_the_old_content_has_a_copy(user, folder, show):
    fill(folder, {"copy of lease": "2"})
    files = show("os.replace('bill.pdf', 'lease.pdf')")
    assert [row.moved.overwrites for row in user.visible(MoveRow)] == [True]
    files.show_changes(files.changes, staying=12)
    assert "12" in user.reads(files)


def test_a_workbook_s_cells_are_named_as_in_the_workbook(user, folder, show):
    book = openpyxl.Workbook()
    book.active["B3"], book.active["C3"], book.active["C4"] = "Item", "Cost", 1
    book.save(folder / "a.xlsx")
    show(
        "import openpyxl; b = openpyxl.load_workbook('a.xlsx')\n"
        "b.active['C4'] = 2; b.save('a.xlsx')"
    )
    model = user.find("a.xlsx", QTableView).model()
    (cell,) = model.match(model.index(1, model.columnCount() - 1), 0, "1 → 2")
    assert model.headerData(cell.column(), Qt.Orientation.Horizontal) == "C"
    assert model.headerData(cell.row(), Qt.Orientation.Vertical) == "4"


def test_a_changed_input_can_be_applied_anyway(user, folder, show):
    show("open('copy', 'w').write(open('notes.txt').read() * 2)")
    fill(folder, {"notes.txt": "4"})
    user.click("Apply selected")
    user.find("Run again")
    assert not (folder / "copy").exists()
    user.click("Apply anyway")
    user.wait(lambda: (folder / "copy").exists())
    user.settle()


def test_a_changed_input_is_worked_out_again_without_the_model(user, ollama, tmp_path):
    folder = fill(tmp_path / "costs", {"costs.csv": "kind,cost\nFood,2\nRent,3\n"})
    script = """import pandas
total = pandas.read_csv('costs.csv').cost.sum()
open('total.txt', 'w').write(str(total))"""
    ollama.responder = replying(fenced(script), kind="process")
    user.window.projects.switch(folder)
    user.click("Quick")
    user.type("Goal 1", "Put the total cost of costs.csv into total.txt")
    user.send()
    fill(folder, {"costs.csv": "kind,cost\nFood,2\nRent,30\n"})
    user.click("Apply selected")
    user.find("Run again")
    user.settle()
    ollama.responder = replying(fenced("raise SystemExit(1)"), kind="process")
    user.send("Run again")
    user.click("Apply selected")
    user.find("Undo")
    assert (folder / "total.txt").read_text() == "32"


def test_one_file_one_move_and_one_folder_are_undone_and_the_rest_stays(user, folder, show):
    before, files = picture(folder), show(f"{TIDY}\nopen('new', 'w').write('4')")
    assert not user.finds("Undo new")
    user.click("Apply selected")
    steps = {"new": "new", "jpg/beach.jpg": "jpg", "pdf/": "pdf"}
    for part, gone in steps.items():
        user.wait((folder / gone).exists)
        user.click(f"Undo {part}")
        user.settle()
        assert not (folder / gone).exists() and (folder / "txt/notes.txt").exists()
        assert not files.selected and not user.finds(f"Undo {part}")
    assert "Partly applied" in user.reads(user.task.header)
    user.click("Move bill.pdf to pdf/bill.pdf")
    user.click("Apply selected")
    user.find("Undo pdf/bill.pdf")
    assert (folder / "lease.pdf").exists() and not (folder / "bill.pdf").exists()
    user.click("Undo")
    user.wait(lambda: not user.finds("Undo"))
    assert picture(folder) == before


@pytest.mark.parametrize("doubts", [(), ("Odd.",)])
def test_it_says_why_changes_were_held_back_until_they_are_applied(
    user, folder, monkeypatch, doubts
):
    meet_goals_with(monkeypatch, "os.remove('notes.txt')", doubts)
    end = user.thrice.run("Tidy this folder", folder, approval="continuous").wait()
    user.window.open_task(end.run_id)
    assert end.held_back and "--" not in end.held_back
    user.wait_for(end.held_back)
    user.click("Apply selected")
    user.find("Undo")
    assert end.held_back not in user.reads()


def test_the_cells_of_a_workbook_are_lines():
    diff = (
        "--- a/x.xlsx\n+++ b/x.xlsx\n@@ Costs @@\n--- 5\n+B2: 6\n--- a/y\n+++ b/y\n\\ Empty file\n"
    )
    assert [line.sign for line in parse_unified(diff)] == ["@", "-", "+", "@"]
