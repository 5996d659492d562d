import subprocess
import sys

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QTextEdit

from tests.desktop.replies import replying
from tests.scripted_ollama import ScriptedModel
from thrice.models.server import OllamaServer
from thrice.settings import Machine
from thrice_desktop.examples import examples, writable_copy
from thrice_desktop.theme import DARK, colours


def test_the_command_saves_its_first_picture_and_exits(ollama, tmp_path):
    picture = tmp_path / "first.png"
    code = "import sys; from thrice_desktop.main import main; sys.exit(main())"
    ended = subprocess.run([sys.executable, "-c", code, "--screenshot", picture], timeout=120)
    assert ended.returncode == 0
    assert QImage(str(picture)).width() >= 900


def test_the_status_bar_tells_where_and_how_fast_the_model_runs(user, ollama):
    ollama.gpu_share, ollama.responder = 0.5, replying("Hello to you. " * 10, kind="chat")
    user.type("Goal 1", "Hello")
    user.send()
    assert user.reads(user.window.status).split("\n") == [
        "scripted",
        "Split, 50% on the GPU",
        "20.0 tokens a second",
        "On this computer",
    ]


def test_a_remote_host_gets_a_warning(ollama, newcomer, monkeypatch):
    monkeypatch.setattr(OllamaServer, "is_local", lambda _: False)
    newcomer.start()
    assert "Your text leaves this computer" in newcomer.reads()
    assert "On this computer" not in newcomer.reads()


def test_keys_reach_every_page_and_its_controls_have_names(user):
    for key, title in [("2", "Memory"), ("3", "Library"), ("4", "Settings"), ("1", "What shall")]:
        user.press(f"Ctrl+{key}")
        user.settle()
        assert title in user.reads(user.window.page)
        kinds = (QAbstractButton, QAbstractSpinBox, QComboBox, QTextEdit)
        controls = [each for kind in kinds for each in user.visible(kind)]
        own = [each for each in controls if type(each).__module__.startswith("thrice_desktop")]
        assert own and all(each.accessibleName() for each in own)


def test_settings_take_effect_and_are_kept(user, ollama):
    ollama.models["other:latest"] = ScriptedModel()
    user.click("Settings")
    user.settle()
    page = user.window.page
    for rounds in range(4, 9):
        page.rounds.setValue(rounds)
    page.temperature.setValue(0)
    user.click("Dark")
    assert colours() is DARK
    page.model.choose("other")
    page.model.activated.emit(page.model.currentIndex())
    user.settle()
    assert user.thrice.model.name == Machine.current().model == "other"
    user.restart()
    settings = user.thrice.settings
    assert (settings.rounds, settings.temperature, settings.theme) == (8, 0, "dark")


def test_a_model_that_has_gone_leads_to_the_set_up(user, ollama):
    ollama.models["other:latest"] = ScriptedModel()
    user.click("Settings")
    user.settle()
    page = user.window.page
    del ollama.models["other:latest"]
    page.model.choose("other")
    page.model.activated.emit(page.model.currentIndex())
    user.wait_for("The model other is not installed.")
    buttons = {button.text(): button for button in user.visible(QAbstractButton, page.banner)}
    buttons["Set up…"].click()
    user.find("Close set-up")


def test_a_damaged_state_file_is_named_and_left_alone(ollama, newcomer, home):
    (home / "window.json").write_text("{broken")
    newcomer.start()
    assert "window.json" in newcomer.reads()
    newcomer.quit()
    assert (home / "window.json").read_text() == "{broken"


def test_an_example_that_was_changed_is_never_written_over(home):
    first = writable_copy(examples()[0], home)
    assert writable_copy(examples()[0], home) == first
    (first / "stats.py").write_text("mine")
    assert "def median" in (writable_copy(examples()[0], home) / "stats.py").read_text()
    assert (first / "stats.py").read_text() == "mine"
