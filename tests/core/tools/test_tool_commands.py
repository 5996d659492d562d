import io
import json

import pytest

from thrice.cli import main


@pytest.fixture
def command(capsys, monkeypatch):
    def run(*words, given=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        with pytest.raises(SystemExit) as ended:
            main(["tools", *words])
        out = capsys.readouterr().out
        return ended.value.code, json.loads(out) if "--json" in words else out

    return run


def test_tools_are_listed_and_switched(command):
    def off():
        return [each["name"] for each in command("--json")[1]["tools"] if not each["enabled"]]

    assert off() == ["search_web", "read_page"]
    assert command("disable", "run_shell")[0] == command("enable", "search_web")[0] == 0
    assert off() == ["run_shell", "read_page"]
    assert "append_file" in command("list")[1]
    assert command("log", "--json") == command("proposals", "--json") == (0, [])
    assert command("log", "--limit", "9" * 30)[0] == 0
    for wrong in (["enable", "fly"], ["proposals", "accept", "1"], ["servers", "add", "no.json"]):
        assert command(*wrong)[0] == 2


def test_keys_and_servers_never_show_a_secret(command):
    assert command("keys", "set", "SHOP", given="very-secret\n")[0] == 0
    assert {"name": "SHOP", "place": "keyring"} in command("keys", "--json")[1]
    server = {"command": "shop", "args": ["--token", "also-secret"], "disabled": True}
    assert command("servers", "add", "-", given=json.dumps({"mcpServers": {"s": server}}))[0] == 0
    assert command("servers")[1] == "s: shop --token [key token]\n  Off.\n"
    assert command("servers", "remove", "s")[0] == command("keys", "delete", "SHOP")[0] == 0
    assert command("servers", "--json") == (0, [])
