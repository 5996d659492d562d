import json
import subprocess
import sys

import pytest

from tests.folders import fill
from tests.runs import BUGGY, CHECK, RIGHT, WRONG, fenced, shown
from thrice.cli import main


@pytest.fixture
def command(capsys):
    def run(*words):
        with pytest.raises(SystemExit) as ended:
            main([str(word) for word in words])
        return ended.value.code, *capsys.readouterr()

    return run


def test_run_then_apply_undo_and_reject(command, ollama, tmp_path):
    fill(tmp_path, BUGGY)
    ollama.say(fenced(RIGHT))
    code, out, _ = command("run", "Fix shapes.py", "--folder", tmp_path, "--check", CHECK, "--json")
    events = [json.loads(line) for line in out.splitlines()]
    last = events[-1]
    assert all({"v", "seq", "type"} <= event.keys() for event in events)
    assert (code, last["type"], last["status"]) == (4, "run_finished", "verified")
    assert (last["changes"], last["answer"]) == ("pending", "Changed shapes.py.")
    assert last["usage"].keys() == {"calls", "prompt_tokens", "output_tokens"}
    for verb, state, text in [
        ("apply", "applied", RIGHT),
        ("undo", "undone", BUGGY["shapes.py"]),
        ("reject", "rejected", BUGGY["shapes.py"]),
    ]:
        assert command(verb, last["run_id"])[0] == 0
        assert (tmp_path / "shapes.py").read_text() == text
        assert json.loads(command("runs", "--json")[1])[0]["changes"] == state
    assert "+    return w * h" in command("runs", "show", last["run_id"])[1]
    assert command("runs", "delete", last["run_id"])[0] == 0
    assert json.loads(command("runs", "--json")[1]) == []


def test_an_agent_from_a_file_and_its_changes_hunk_by_hunk(command, ollama, tmp_path):
    lines = [f"Line {number}." for number in range(20)]
    project, agent = fill(tmp_path / "work", {"a.txt": "\n".join(lines)}), tmp_path / "clerk.json"
    clerk = {"name": "Clerk", "role": "You are tidy.", "goals": ["Mend the ends of a.txt"]}
    start = ("run", "--agent", agent, "--folder", project, "--quick", "--json")
    agent.write_text(json.dumps(clerk | {"tools": ["write_file", "fax"]}))
    code, _, err = command(*start)
    assert (code, "not installed: fax" in err) == (2, True)
    agent.write_text(json.dumps(clerk))
    ollama.say('"edit"', fenced("\n".join(["First.", *lines[1:-1], "Last."]), "text"))
    code, out, _ = command(*start)
    run_id = json.loads(out.splitlines()[-1])["run_id"]
    assert (code, "You are tidy." in shown(ollama.requests[-1])) == (4, True)

    def ends():
        return (project / "a.txt").read_text().splitlines()[::19]

    for wrong in ("a.txt", "a.txt:2", "b.txt:0"):
        assert command("apply", run_id, "--hunk", wrong)[0] == 2
    assert (command("apply", run_id, "--hunk", "a.txt:1")[0], ends()) == (0, ["Line 0.", "Last."])
    assert "a.txt:1 (applied)" in command("diff", run_id)[1]
    (described,) = json.loads(command("diff", run_id, "--json")[1])
    assert [hunk["applied"] for hunk in described["hunks"]] == [False, True]
    assert (command("apply", run_id)[0], ends()) == (0, ["First.", "Last."])
    assert (command("undo", run_id)[0], ends()) == (0, ["Line 0.", "Line 19."])


def test_exit_codes(command, ollama, tmp_path, monkeypatch):
    monkeypatch.chdir(fill(tmp_path, BUGGY))
    ollama.say(fenced(WRONG), fenced(RIGHT))
    assert command("run", "Fix shapes.py", "--check", CHECK, "--no-critique")[0] == 1
    assert command("run", "Fix shapes.py", "--check", CHECK, "--yes")[0] == 0
    assert command("run", "")[0] == command("apply", "nothing")[0] == command("fly")[0] == 2
    code, _, err = command("ask", "Hello?", "--model", "absent")
    assert (code, "absent" in err, "Traceback" in err) == (3, True, False)


def test_an_answer_is_printed_alone_and_literally(command, ollama):
    ollama.say('"chat"', "[bold]List<int>[/bold] \x1b[2J")
    assert command("ask", "Hello?")[:2] == (0, "[bold]List<int>[/bold] \\x1b[2J\n")


def test_settings_are_stored_and_bad_ones_refused(command):
    assert command("settings", "rounds=5")[0] == 0
    assert command("settings", "rounds=0")[0] == command("settings", "runds=2")[0] == 2
    assert json.loads(command("settings", "--json")[1])["rounds"] == 5


def test_a_run_with_an_empty_memory_imports_nothing_heavy(ollama):
    ollama.say('"chat"', "Hello.")
    code = (
        "import sys, thrice; assert 'pydantic' not in sys.modules\n"
        "with thrice.Thrice() as t: assert t.ask('Hello?').wait().answer == 'Hello.'\n"
        "assert not {'torch', 'lancedb', 'pandas', 'PySide6'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
