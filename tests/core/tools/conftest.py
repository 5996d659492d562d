import keyring
import pytest
from keyring.backend import KeyringBackend

from tests.responders import narrow_answer, pass_the_test_drive
from thrice import Thrice
from thrice.models.base import ToolCall
from thrice.stopping import StopSignal
from thrice.tools import ToolContext


class KeyringInMemory(KeyringBackend):
    priority = 0

    def __init__(self):
        super().__init__()
        self.values = {}

    def get_password(self, service, username):
        return self.values.get(username)

    def set_password(self, service, username, password):
        self.values[username] = password

    def delete_password(self, service, username):
        del self.values[username]


@pytest.fixture(autouse=True)
def ring(monkeypatch):
    """No test opens the user's keyring."""
    monkeypatch.setattr(keyring.core, "_keyring_backend", backend := KeyringInMemory())
    return backend


@pytest.fixture
def thrice(ollama):
    def no_lookups(host):
        raise OSError(f"the test gave {host} no address")

    with Thrice() as app:
        app.tools.web.resolve, app.tools.web.duckduckgo = no_lookups, ""
        yield app


@pytest.fixture
def use(thrice, tmp_path):
    """Call an installed tool with no run around it."""

    def call(name, /, stop=None, **arguments):
        stop = stop or StopSignal()
        (tool,) = [each for each in thrice.tools.extras(None, stop) if each.name == name]
        context = ToolContext(tmp_path, stop, thrice.tools.keys.get)
        return thrice.tools.call(tool, ToolCall(name, arguments), context)

    return call


@pytest.fixture
def model_calls(ollama):
    """Script a small model: the tool that it chooses, its arguments in turn, and its answer."""

    def script(name, *arguments, answer="Done."):
        waiting = list(arguments)

        def respond(body):
            schema = body.get("format") or {}
            if word := narrow_answer(body, "reply", name):
                return word
            if "findings" in schema.get("properties", {}):
                return {"findings": []}
            if schema:
                return waiting.pop(0) if len(waiting) > 1 else waiting[0]
            return answer

        ollama.responder = respond

    return script


@pytest.fixture
def strong(ollama):
    pass_the_test_drive(ollama)
