import json
import os

import pytest
from typer.testing import CliRunner

from thrice.cli.memory import commands
from thrice.errors import InputError, ModelUnavailable


def run(*arguments):
    return CliRunner().invoke(commands, [*map(str, arguments)], catch_exceptions=False)


def ask(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def test_add_search_list_and_forget():
    entry_id = ask("add", "Our servers take ssh on port 2202")["id"]
    ask("add", "[bold]Only here[/bold] ssh \x1b[2J", "--namespace", "p")
    [found] = ask("search", "ssh")
    assert found.keys() >= {"id", "text", "kind", "state", "namespace", "source", "why"}
    assert len(ask("search", "ssh", "--namespace", "p", "--limit", 1)) == 1
    assert "[bold]Only here[/bold] ssh \\x1b[2J" in run("list", "--all").stdout
    run("forget", entry_id)
    assert ask("list") == []
    assert "I found nothing" in run("search", "ssh").stdout


def test_bad_input_names_its_cause():
    with pytest.raises(InputError, match="empty"):
        run("add", " ")
    with pytest.raises(InputError, match="no memory"):
        run("show", "nonsense")


def test_correcting_entries():
    old = ask("add", "The port is 2202")["id"]
    assert ask("add", "The port is now 2203")["conflicts_with"] == [old]
    run("resolve", ask("conflicts")[0]["id"], "newer")
    assert ask("undo", old)["state"] == "active"
    assert "conflicts" in run("add", "The port is 2204").stdout
    assert "2204" in run("conflicts").stdout
    run("resolve", ask("conflicts")[0]["id"], "older")
    run("edit", old, "The port is 22")
    assert "edited from: The port is 2202" in run("show", old).stdout
    assert (ask("pin", old)["pinned"], ask("unpin", old)["pinned"]) == (True, False)
    assert ask("vote", old, "down")["downvotes"] == 1
    run("disable", old)
    assert ask("search", "port") == []
    assert [each["id"] for each in ask("search", "port", "--state", "archived")] == [old]
    assert ask("restore", old)["state"] == "active"
    assert ask("rebuild")["waiting"] == 0


def test_deciding_on_checks():
    rule = ask("add", "Use at most 9 words and end with 'Bo'.", "--kind", "rule")["id"]
    first, second = ask("checks")[0]["checks"]
    assert ask("checks", rule, "--accept", "--only", first)[0]["checks"] == {
        first: True,
        second: None,
    }
    assert ask("checks", rule, "--decline")[0]["checks"] == {first: False, second: False}
    for wrong in (["--accept"], ["nonsense"], [rule, "--accept", "--only", "other"]):
        with pytest.raises(InputError):
            run("checks", *wrong)


def test_import_takes_documents_and_exports(tmp_path, monkeypatch):
    run("add", "The key is in the shed")
    run("export", tmp_path / "old.jsonl")
    (tmp_path / "notes.md").write_text("# Bees\n\nThe hive swarms in May.\n")
    (tmp_path / "empty.md").touch()
    monkeypatch.setenv("THRICE_HOME", str(tmp_path / "new"))
    result = run("import", *(tmp_path / name for name in ("old.jsonl", "notes.md", "empty.md")))
    assert (result.exit_code, "empty.md" in result.stdout) == (0, True)
    assert {entry["kind"] for entry in ask("list")} == {"fact", "passage"}
    assert ask("search", "hive")[0]["source"]["path"].endswith("notes.md")
    assert run("import", tmp_path / "empty.md").exit_code == 2


def test_an_embedder_is_kept_only_if_it_works(ollama):
    name = f"ollama:{os.environ['THRICE_MODEL']}"
    run("add", "A note")
    assert ask("embedder", name)["embedder"] == name
    with pytest.raises(ModelUnavailable):
        run("embedder", "ollama:absent")
    assert ask("status") == {
        "entries": 1,
        "conflicts": 0,
        "embedder": name,
        "waiting": 0,
        "problem": "",
    }
    assert ask("embedder", "none")["embedder"] is None


def test_a_journal_that_was_lost_is_reported(home):
    run("add", "The port is 2202")
    run("search", "port")
    (home / "journal.sqlite3").unlink()
    assert "was missing" in run("list").stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ("resolve", 10**20, "newer"),
        ("list", "--limit", 10**20),
        ("list", "--offset", 10**20),
        ("search", "port", "--limit", 10**20),
        ("search", "port", "--namespace", "\udcff"),
        ("list", "--namespace", "\udcff"),
        ("conflicts", "--namespace", "\udcff"),
        ("export", "out.jsonl", "--namespace", "\udcff"),
        ("show", "\udcff"),
        ("vote", "\udcff", "up"),
    ],
)
def test_an_absurd_argument_gets_an_answer_or_a_message(arguments, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    run("add", "The port is 2202")
    result = CliRunner().invoke(commands, [*map(str, arguments)])
    assert result.exception is None or isinstance(result.exception, InputError)
    assert caplog.messages == []
