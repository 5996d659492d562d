import base64
import json
import os
from urllib.parse import quote

import keyring
import pytest
from keyring.backends import fail

from tests.folders import fill
from tests.runs import fenced
from tests.scripted_ollama import Scripted
from thrice.errors import InputError
from thrice.tools import ToolContext

KEY = "zq8/Xv+4471 plum'"


def test_the_environment_wins_then_the_file_then_the_keyring(thrice, ring, monkeypatch):
    keys = thrice.tools.keys

    def found():
        return keys.get("SHOP"), {key.name: key.place for key in keys.list()}["SHOP"]

    keys.set("SHOP", "in-keyring")
    assert (found(), ring.values) == (("in-keyring", "keyring"), {"SHOP": "in-keyring"})
    keys.set("SHOP", KEY, "file")
    assert found() == (KEY, "file")
    monkeypatch.setenv("SHOP", "in-environment")
    assert found() == ("in-environment", "environment")
    monkeypatch.delenv("SHOP")
    keys.delete("SHOP")
    assert ring.values == {}
    for wrong in (keys.get, keys.delete, lambda name: keys.set(name, "two\nlines")):
        with pytest.raises(InputError):
            wrong("SHOP")


def test_with_no_keyring_a_key_goes_into_a_private_file(thrice, monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", fail.Keyring())
    assert thrice.tools.keys.set("SHOP", KEY).place == "file"
    assert os.name == "nt" or (thrice.home / ".env").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_of_keys_is_read_and_added_to_as_windows_saves_it(thrice, encoding):
    (thrice.home / ".env").write_bytes("SHOP=first-value\r\n".encode(encoding))
    assert thrice.tools.keys.get("SHOP") == "first-value"
    thrice.tools.keys.set("BANK", KEY, "file")
    assert [thrice.tools.keys.get(name) for name in ("SHOP", "BANK")] == ["first-value", KEY]


def leaks(thrice, run, ollama, *more):
    stored = b"".join(file.read_bytes() for file in thrice.home.glob("journal.sqlite3*"))
    exports = [thrice.export_run(run.id, form) for form in ("json", "markdown") if run]
    texts = [stored.decode(errors="ignore"), json.dumps(ollama.requests), *exports, *more]
    marks = ("Xv+4471", "Xv%2B4471", base64.b64encode(KEY.encode()).decode()[:12])
    return [place for place, text in enumerate(texts) if any(mark in text for mark in marks)]


@pytest.mark.parametrize("place", ["environment", "file", "keyring"])
def test_a_key_that_a_tool_echoes_goes_nowhere(thrice, model_calls, ollama, monkeypatch, place):
    if place == "environment":
        monkeypatch.setenv("SHOP", KEY)
    else:
        thrice.tools.keys.set("SHOP", KEY, place)

    def shop_status(fail: bool, context: ToolContext) -> str:
        key = context.key("SHOP")
        if fail:
            raise ValueError(f"401 for ?key={quote(key)}")
        return f"Open. {key} {base64.b64encode(key.encode()).decode()}"

    thrice.tools.add(shop_status)
    model_calls("shop_status", {"fail": True}, {"fail": False}, answer="Open.")
    run = thrice.ask("What is the shop's status?", allow=["shop_status"])
    assert run.wait().answer == "Open."
    assert "[key SHOP]" in json.dumps(ollama.requests[-1])
    assert leaks(thrice, run, ollama) == []


def test_a_key_in_a_goal_or_a_file_goes_nowhere(thrice, strong, ollama, tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", KEY)
    thrice.configure(strategy="steps")
    ollama.say(Scripted(tool_calls=[("read_file", {"path": "a.txt"})]), "Yes.")
    run = thrice.ask(f"Is {KEY} in a.txt?", fill(tmp_path, {"a.txt": KEY}), quick=True, work="find")
    assert run.wait().answer == "Yes."
    assert leaks(thrice, run, ollama) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_rewritten_file_keeps_its_key(thrice, ollama, tmp_path, monkeypatch, encoding):
    monkeypatch.setenv("SHOP_TOKEN", KEY)
    fill(tmp_path, {"shop.txt": f"token: {KEY}\nport: 80\n".encode(encoding)})
    ollama.say(fenced("token: [key SHOP_TOKEN]\nport: 81", "text"))
    run = thrice.run("Make the port 81 in shop.txt", tmp_path, work="edit", yes=True)
    assert run.wait().changes == "applied"
    assert (tmp_path / "shop.txt").read_text(encoding) == f"token: {KEY}\nport: 81\n"
    assert leaks(thrice, run, ollama) == []


def test_a_weak_key_in_a_folders_name_does_not_lose_the_run(thrice, ollama, tmp_path):
    thrice.tools.keys.set("DB_PASSWORD", "orchard")
    folder = fill(tmp_path / "orchard", {"a.txt": "port: 80\n"})
    ollama.say(fenced("port: 81", "text"))
    first = thrice.run("Make the port 81 in a.txt", folder, work="edit").wait()
    assert thrice.journal.run(first.run_id).folder == str(folder)
    assert thrice._runner.request_of(first.run_id).folder == folder


def test_a_key_stays_out_of_thinking_plans_and_agents(thrice, ollama, monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", KEY)
    ollama.say("Use [key SHOP_TOKEN] now.", "1. Sign in with [key SHOP_TOKEN].\n2. Count orders.")
    assert thrice.refine(f"You could use {KEY} now.", "Be brief.").text == f"Use {KEY} now."
    plan = thrice.plans.make(f"Audit the shop with {KEY}", depth=1, memory=False)
    thrice.agents.save({"name": "Clerk", "constraints": [f"Sign in with {KEY} only."]})
    exports = (thrice.plans.markdown(plan.id), json.dumps(thrice.agents.export("Clerk")))
    assert leaks(thrice, None, ollama, *exports) == []
