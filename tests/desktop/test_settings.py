import json
import sys
import zipfile

import keyring
import pytest
from keyring.backends.fail import Keyring as NoKeyring
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QFileDialog, QLineEdit, QTableView

from tests.scripted_ollama import ScriptedModel, ScriptedOllama
from tests.scripted_openai import ScriptedOpenAi
from thrice.errors import StorageError
from thrice.journal import Database
from thrice.settings import Machine
from thrice.tools.network_log import NetworkLog
from thrice_desktop.theme import DARK, colours


def open_settings(user, tab):
    user.press("Ctrl+,")
    user.open_tab(tab)
    user.settle()


def set_number(user, name, value):
    user.find(name, QDoubleSpinBox).setValue(value)


def test_settings_take_effect_and_are_kept(user):
    open_settings(user, "General")
    user.click("Advanced")
    for rounds in range(4, 9):
        set_number(user, "Rounds", rounds)
    set_number(user, "Temperature", 0)
    user.find("Approval", QComboBox).setFocus()
    user.press("Up")
    user.click("Dark")
    assert colours() is DARK
    open_settings(user, "Learning")
    user.click("Reflect in the background")
    set_number(user, "After a score below", 30)
    set_number(user, "Cost", 45)
    user.settle()
    user.restart()
    assert user.thrice.settings.model_dump(exclude_defaults=True) == {
        "rounds": 8,
        "temperature": 0,
        "approval": "each_step",
        "theme": "dark",
        "reflect": False,
        "reflect_below": 0.3,
        "score_weights": {"cost": 0.45},
    }
    open_settings(user, "Learning")
    user.click("Reset the weights")
    user.wait(lambda: not user.thrice.settings.score_weights)


def test_a_refused_value_is_put_back_though_another_change_follows(user, monkeypatch):
    def refuse_rounds(**values):
        if "rounds" in values:
            raise StorageError("The disk is full.", "Free some space.")
        configure(**values)

    configure = user.thrice.configure
    monkeypatch.setattr(user.thrice, "configure", refuse_rounds)
    open_settings(user, "General")
    user.click("Advanced")
    rounds, thinking = user.find("Rounds", QDoubleSpinBox), user.find("Thinking")
    rounds.setValue(7)
    thinking.click()
    user.settle()
    assert rounds.value() == user.thrice.settings.rounds != 7
    assert thinking.isChecked() and user.thrice.settings.thinking


def test_models_are_listed_driven_chosen_and_removed(user, ollama):
    ollama.models["other:latest"] = ScriptedModel(size=10**13)
    open_settings(user, "Models")
    assert "1.1 GB · Q4_K_M" in user.reads() and "Too large for this computer" in user.reads()
    ollama.say("one two", "I would rather not.")
    user.click("Test drive other")
    user.wait_for("other writes 20.0 tokens a second.\nIt does not follow a schema")
    user.click("Use other")
    user.settle()
    assert user.thrice.model.name == Machine.current().model == "other"
    user.find("More for other").menu().actions()[-1].trigger()
    user.click("Remove")
    user.settle()
    assert list(ollama.models) == ["scripted:latest"]
    assert user.reads(user.window.status).startswith("scripted")


def test_a_model_that_has_gone_leads_to_the_set_up(user, ollama):
    ollama.models["other:latest"] = ScriptedModel()
    open_settings(user, "Models")
    del ollama.models["other:latest"]
    user.click("Use other")
    user.wait_for("The model other is not installed.")
    user.click("Set up…")
    user.find("Close set-up")


def test_another_computer_needs_consent_and_its_notice_lasts(user):
    other, warning = ScriptedOllama(), "Your text leaves this computer, for 127.0.0.1"
    open_settings(user, "Models")
    user.type("Address of the server", other.url)
    user.click("Connect")
    user.find("Send it there")
    assert not other.calls
    user.click("Send it there")
    user.wait(lambda: warning in user.reads(user.window.status))
    other.close()
    user.restart()
    assert warning in user.reads(user.window.status) and "On this computer" not in user.reads()
    user.click("Where the model runs")
    user.click("Go back to this computer")
    user.wait_for("On this computer")


def test_a_server_that_runs_here_is_offered_and_gets_its_key(user, monkeypatch, request):
    served = ScriptedOpenAi("Jan")
    request.addfinalizer(served.close)
    served.key = "made-up-key"
    monkeypatch.setenv("THRICE_PORTS", served.url.rpartition(":")[2])
    monkeypatch.delenv("THRICE_MODEL")
    open_settings(user, "Models")
    user.click("Give its key")
    user.type("API key", served.key)
    user.click("Connect")
    user.click("Send it there")
    user.wait(lambda: user.reads(user.window.status).startswith("served"))
    assert "On this computer" in user.reads(user.window.status)
    user.click("Go back to Ollama")
    user.wait(lambda: user.reads(user.window.status).startswith("scripted"))
    assert Machine.current().host_key is None


@pytest.fixture
def tools(user, monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", NoKeyring())
    open_settings(user, "Tools")
    return user.thrice.tools


def test_a_tool_is_switched_off_and_a_key_is_never_shown(user, tools):
    user.click("read_table")
    user.wait(lambda: "read_table" in user.thrice.settings.disabled_tools)
    user.click("Add a key…")
    user.type("Name", "SHOP_KEY")
    user.type("The key itself", "made-up-secret")
    assert "secret" not in user.find("The key itself", QLineEdit).displayText()
    user.click("Add")
    user.wait_for("SHOP_KEY")
    assert tools.keys.get("SHOP_KEY") == "made-up-secret" not in user.reads()
    user.click("Remove SHOP_KEY")
    user.click("Remove")
    user.wait(lambda: "SHOP_KEY" not in user.reads())


def test_a_server_is_added_after_a_bad_try_and_says_why_it_fails(user, tools):
    user.click("Add a server…")
    user.type("The server's configuration", "{broken")
    user.click("Add")
    user.settle()
    assert "{broken" in user.reads() and not tools.servers.list()
    server = {"command": sys.executable, "args": ["-c", "pass"]}
    user.type("The server's configuration", json.dumps({"mcpServers": {"mute": server}}))
    user.click("Add")
    user.wait_for("Does not work")
    user.click("Remove mute")
    user.click("Remove")
    user.wait(lambda: "Does not work" not in user.reads())


def test_the_network_log_is_shown_and_cleared(user, home):
    database = Database(home / "journal.sqlite3")
    log = NetworkLog(database, user.thrice.tools.keys)
    log.end(log.begin(None, "read_page", "GET", "http://127.0.0.1/<b>"), "200", size=2000)
    database.close()
    open_settings(user, "Privacy")
    face = user.find("Network log", QTableView).face(0)
    assert face.title == "http://127.0.0.1/<b>" and "read_page · GET · 200 · 2.0 kB" in face.detail
    user.click("Clear the log")
    user.click("Clear")
    user.wait_for("No tool has used the network")


def test_a_backup_is_written_and_restoring_asks_first(user, qtbot, tmp_path):
    def pick(button):
        user.click(button)
        [picker] = user.visible(QFileDialog)
        picker.fileSelected.emit(str(tmp_path / "mine.zip"))
        picker.reject()

    user.thrice.memorize("Parcels go to the side door.")
    open_settings(user, "Your data")
    pick("Back up…")
    user.wait_for("Memories: 1.")
    assert zipfile.is_zipfile(tmp_path / "mine.zip")
    with qtbot.assertNotEmitted(user.window.restore_wanted):
        pick("Restore…")
    with qtbot.waitSignal(user.window.restore_wanted):
        user.click("Restore")


def test_the_web_s_switch_shows_that_one_of_its_tools_turned_it_on(user, tools):
    user.click(tools.web.tools[0].name)
    user.settle()
    assert user.thrice.settings.web and user.find("Search and read the web").isChecked()


def test_a_tool_that_could_not_be_switched_off_shows_as_on(user, tools, home):
    (home / "settings.json").write_text("{broken")
    user.click("read_table")
    user.wait_for("settings.json")
    user.settle()
    assert user.find("read_table").isChecked()
