"""The command: its first picture, one instance, a folder that will not open, and closing."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication, QLocale
from PySide6.QtGui import QImage

from tests.desktop.replies import replying
from tests.folders import fill
from tests.scripted_ollama import Scripted
from thrice import Thrice
from thrice_desktop.instance import Instance
from thrice_desktop.languages import install_language

COMMAND = """
import sys
from thrice_desktop.main import main
code = main()
print(*sys.modules)
sys.exit(code)
"""


def desktop(*arguments):
    command = [sys.executable, "-c", COMMAND, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_the_first_picture_does_not_wait_for_the_core(ollama, tmp_path):
    ended = desktop("--screenshot", tmp_path / "first.png")
    assert (ended.returncode, QImage(str(tmp_path / "first.png")).width() >= 900) == (0, True)
    assert not {"thrice.app", "pydantic", "markdown_it", "pygments.lexers"} & {
        *ended.stdout.split()
    }


def test_a_picture_when_ready_fails_with_the_data_folder(home, tmp_path):
    (home / "settings.json").write_text("{broken")
    ended = desktop("--screenshot", tmp_path / "ready.png", "--when-ready")
    assert ended.returncode == 2
    assert "settings.json" in ended.stderr and "Traceback" not in ended.stderr
    assert (tmp_path / "ready.png").exists()


def test_a_second_start_brings_the_first_forward(qtbot, home, tmp_path):
    first, elsewhere = Instance(home), Instance(tmp_path)
    assert first.claim() and elsewhere.claim()
    with qtbot.waitSignal(first.knocked):
        second = desktop()
    assert (second.returncode, "open already" in second.stderr) == (0, True)
    first.release()
    later = Instance(home)
    assert later.claim()
    for instance in (later, elsewhere):
        instance.release()


def test_what_is_typed_and_chosen_while_the_core_opens_is_kept(ollama, start):
    person = start()
    person.type("Your task", "Total the receipts")
    person.click("Library")
    person.open_core()
    assert "Give Thrice something to read" in person.reads()
    assert person.composer.draft().goals == ("Total the receipts",)


@pytest.mark.parametrize("unsent", ["", "Delete everything"])
def test_files_show_and_a_goal_is_sent_before_the_core_is_open(
    ollama, start, home, tmp_path, unsent
):
    folder = fill(tmp_path / "post", {"lease.txt": "It ends in May."})
    state = {"folder": str(folder), "drafts": {str(folder): {"goals": [unsent]}}}
    fill(home, {"window.json": json.dumps(state)})
    ollama.responder = replying("In May.", kind="reply")
    person = start()
    person.window.list_files(lambda: None)
    person.click("Use lease.txt")
    person.type("Your task", "When does it end?")
    person.click("Start")
    person.open_core()
    if unsent:  # which nobody has seen since the last start
        assert not person.window.thrice.runs() and person.finds("Use lease.txt")
    else:
        assert person.task.started.goals == ("When does it end?",)
        assert person.task.started.request["files"] == ["lease.txt"]


def test_a_usable_page_loads_neither_the_agent_nor_a_task_s_view():
    script = "import sys, thrice_desktop.frame.pages; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    late = {"numpy", "thrice.agent.runs.executor", "thrice_desktop.work.task.view"}
    assert not late & {*loaded}


def test_what_is_typed_is_kept_if_the_window_closes_before_the_core_is_open(ollama, start):
    for words in ("Total the receipts", "by month"):
        person = start()
        person.type("Your task", words)
        person.launcher.close()
    for _ in range(2):
        person = start()
        person.open_core()
        assert person.composer.draft().goals == ("Total the receipts\nby month",)
        person.launcher.close()


def test_a_folder_that_cannot_be_opened_is_explained_and_tried_again(ollama, start, home):
    (home / "settings.json").write_text('{"version": 99}')
    person = start()
    person.open_core()
    assert "is from a newer Thrice" in person.reads()
    (home / "settings.json").unlink()
    person.click("Try again")
    person.find("Options")
    assert person.launcher.failure is None


def test_the_language_is_the_first_step_and_is_kept(start):
    person = start()
    earlier = person.window
    person.click("简体中文")
    person.launcher.open_core()
    person.wait(lambda: person.window is not earlier)
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "取消"
    assert person.find("简体中文").isChecked()
    person.launcher.close()
    install_language("en")
    start()
    assert QLocale().language() == QLocale.Language.Chinese


def test_a_backup_is_restored_and_a_bad_one_changes_nothing(ollama, start, tmp_path):
    person = start()
    person.open_core()
    person.window.thrice.memorize("The van is due for service in May.")
    person.window.thrice.backup(tmp_path / "good.zip")
    person.window.thrice.memorize("Parcels go to the side door.")
    (tmp_path / "bad.zip").write_text("no archive")
    for name, words, left in [("bad.zip", "Nothing was changed", 2), ("good.zip", "restored", 1)]:
        person.window.restore_wanted.emit(tmp_path / name)
        person.wait_for(words)
        assert person.window.thrice.memory.count() == left


def test_closing_mid_run_exits_cleanly_and_the_task_can_be_resumed(ollama):
    ollama.responder = replying(Scripted("Once upon", ending="hang"), kind="reply")
    command = [sys.executable, "-m", "tests.desktop.closing", "Tell me a story"]
    pipes = dict.fromkeys(["stdin", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], text=True, **pipes) as process:
        has_begun = ollama.hanging.wait(60)
        _, said = process.communicate("\n", timeout=60)
    assert has_begun and ollama.disconnected.wait(5)
    assert (process.returncode, "Traceback" in said) == (0, False)
    ollama.responder = replying("Once upon a time there was a fox.", kind="reply")
    with Thrice() as thrice:
        [run] = thrice.runs()
        assert run.status == "stopped"
        end = thrice.resume(run.id).wait()
    assert "fox" in end.answer


def test_a_fault_in_a_callback_is_shown_with_a_remedy(ollama, start):
    person = start()
    person.launcher.show_fault(KeyError("column"))
    person.wait_for("Thrice met a fault of its own: KeyError('column')\nTry again.")


BUSY_COMMAND = """
import signal, sys
from tests.desktop.pages import press
from thrice_desktop import main

class Busy(main.Launcher):
    def open_core(self):
        self.window.bridge.start(self, lambda _, stop: stop.wait(60), label="Backing up")
        {ending}

main.Launcher = Busy
sys.exit(main.main([]))
"""


@pytest.mark.parametrize(
    "ending",
    [
        "self.window.windowHandle().close(); press(self.window, 'Stop and close')",
        "signal.raise_signal(signal.SIGTERM)",
    ],
)
def test_long_work_holds_up_neither_a_confirmed_closing_nor_a_signal(ending):
    command = [sys.executable, "-c", BUSY_COMMAND.format(ending=ending)]
    ended = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, timeout=45)
    assert (ended.returncode, b"Traceback" in ended.stderr) == (0, False)
