import json

from typer.testing import CliRunner

from thrice.cli.library import commands


def run(*arguments, code=0):
    result = CliRunner().invoke(commands, [str(argument) for argument in arguments])
    assert result.exit_code == code, result.exception
    return json.loads(result.stdout) if "--json" in arguments else result.stdout


def test_watch_list_unwatch_and_remove(folder, write):
    write("a.md", "A note.")
    write("[b]empty.txt", "")
    write(".hidden", "Not this.")
    assert "The library is empty" in run("list")
    said = run("watch", folder, "--namespace", "work")
    assert "Imported 1 file (1 passage), 1 could not be read, 1 left out." in said
    assert "[b]empty.txt is empty." in said
    assert run("list", "--json") == []
    (item,) = run("list", "--files", "--namespace", "work", "--json")
    assert item["watched"]
    assert [file["state"] for file in item["files"]] == ["left_out", "unreadable", "imported"]
    run("unwatch", folder, "--namespace", "work")
    assert "watched" not in run("list", "--namespace", "work").split("\n")[1]
    assert run("resume", "--json")["imported"] == 0
    assert run("remove", folder, "--namespace", "work", "--json") == {"removed": 1}


def test_an_import_of_nothing_readable_is_bad_input(write):
    assert "binary" in run("add", write("a.txt", bytes(range(256))), code=2)
