import os
from functools import cached_property

import pytest
from hypothesis import settings

pytest_plugins = ["tests.scripted_ollama"]

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees or changes the user's data, defaults or Ollama."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("THRICE_HOME", str(folder))
    monkeypatch.setenv("THRICE_MACHINE", str(tmp_path_factory.mktemp("machine")))
    for name in ("THRICE_MODEL", "THRICE_EMBEDDER", "OLLAMA_HOST"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture(autouse=os.name == "nt")
def commands_run_unasked(monkeypatch):
    """Windows asks before each command or check. Tests of that asking bring their own sandbox."""
    from thrice import Thrice
    from thrice.workspace import Sandbox

    def trusted(_):
        sandbox = Sandbox.probe()
        sandbox.confined = True
        return sandbox

    monkeypatch.setattr(Thrice, "sandbox", found := cached_property(trusted))
    found.__set_name__(Thrice, "sandbox")
