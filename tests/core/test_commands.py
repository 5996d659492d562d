import io
import json
import os
import subprocess
import sys
from importlib.metadata import version
from types import SimpleNamespace

import pytest
import typer

from tests.folders import fill, needs_links
from tests.responders import replying
from tests.runs import BUGGY, CHECK, RIGHT, WRONG, fenced, shown
from tests.sample_files import pdf
from thrice.cli import app, interactive_session, main


@pytest.fixture
def command(capsys):
    def run(*words):
        with pytest.raises(SystemExit) as ended:
            main([str(word) for word in words])
        return ended.value.code, *capsys.readouterr()

    return run


def test_the_version_is_that_of_the_package(command):
    assert command("--version") == (0, f"thrice {version('thrice')}\n", "")


def test_an_answer_names_its_run_so_that_it_can_be_rated(command, ollama):
    ollama.responder = replying("reply", "Good morning.")
    _, out, err = command("ask", "Greet me politely", "--quick")
    (run,) = json.loads(command("runs", "--json")[1])
    assert (out, run["id"] in err) == ("Good morning.\n", True)


def test_run_then_apply_undo_and_reject(command, ollama, tmp_path):
    fill(tmp_path, BUGGY)
    ollama.responder = replying("edit", fenced(RIGHT))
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
    ollama.responder = replying(
        "edit", fenced("\n".join(["First.", *lines[1:-1], "Last."]), "text")
    )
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
    ollama.responder = replying("edit", fenced(WRONG), fenced(RIGHT))
    assert command("run", "Fix shapes.py", "--check", CHECK, "--no-critique")[0] == 1
    assert command("run", "Fix shapes.py", "--check", CHECK, "--yes")[0] == 0
    assert command("run", "")[0] == command("apply", "nothing")[0] == command("fly")[0] == 2
    code, _, err = command("ask", "Hello?", "--model", "absent")
    assert (code, "absent" in err, "Traceback" in err) == (3, True, False)


def test_an_answer_is_printed_alone_and_literally(command, ollama):
    ollama.responder = replying("reply", "[bold]List<int>[/bold] \x1b[2J")
    assert command("ask", "Hello?")[:2] == (0, "[bold]List<int>[/bold] \\x1b[2J\n")


def test_printed_text_keeps_its_tabs(command, ollama):
    ollama.responder = replying("reply", "all:\n\tmake\tdocs")
    assert command("ask", "Hello?")[1] == "all:\n\tmake\tdocs\n"


def test_what_the_output_cannot_encode_is_escaped(command, ollama, monkeypatch):
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    ollama.say('"你é"')
    assert command("think", "select", "Which?", "你é", "tea")[0] == 0
    assert out.buffer.getvalue().strip() == b"\\u4f60\xe9"


def test_only_a_newline_ends_a_line_of_a_diff(command, ollama, tmp_path):
    fill(tmp_path, BUGGY | {"shapes.py": BUGGY["shapes.py"].replace("h)\n", "h)  # \x0c+two\n")})
    ollama.responder = replying("edit", fenced(RIGHT))
    out = command("run", "Fix shapes.py", "--folder", tmp_path, "--check", CHECK)[1]
    assert "\n-    return 2 * (w + h)  # \\x0c+two\n" in out


def test_the_help_lists_every_command_uncut(command):
    code, out, _ = command("--help")
    assert (code, "...\n" in out.partition("Options:")[2]) == (0, False)
    assert all(f"\n  {name} " in out for name in typer.main.get_command(app).commands)


@pytest.mark.parametrize("words", ["fly", "ask", "run --nope", "runs --limit 0", "apply nothing"])
def test_every_refusal_has_its_line_of_json(command, words):
    code, out, err = command(*words.split(), "--json")
    problem = json.loads(out)["problem"]
    assert (code, problem["exit_code"], problem["cause"] in err) == (2, 2, True)


def test_options_before_a_subcommand_count(command, tmp_path):
    plan = json.loads(command("plan", "Tidy up", "--empty", "--json")[1])
    assert json.loads(command("plans", "--json", "show", plan["id"])[1]) == plan
    assert plan["id"] not in command("plans", "--folder", tmp_path, "list")[1]
    assert plan["id"] in command("plans", "list")[1]
    assert command("reflect", "--json", "log")[1] == "[]\n"


@pytest.mark.parametrize(
    "group", ["runs", "plans", "agents", "tools", "tools servers", "tools proposals"]
)
def test_a_group_lists_with_or_without_the_word(command, group):
    assert command(*group.split(), "list")[:2] == (0, command(*group.split())[1])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("review --diff - --folder .", "The diff is empty"),
        ("think summarize -", "The text is empty"),
        ("tools keys set SHOP", "A key is one line"),
        ("agents import ~$clerk.json", "does not exist"),
        ("agents export writer ~nobody-here/a.json", "cannot be written"),
    ],
)
def test_bad_input_is_explained(command, ollama, monkeypatch, tmp_path, words, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", None)
    code, _, err = command(*words.split())
    assert (code, cause in err) == (2, True)


@pytest.mark.skipif(os.name == "nt", reason="the current folder cannot be removed there")
def test_an_unexpected_refusal_of_the_system_is_a_message(command, tmp_path, monkeypatch):
    monkeypatch.chdir(gone := fill(tmp_path / "gone", {}))
    gone.rmdir()
    code, _, err = command("run", "Tidy up")
    assert (code, "Check the current folder" in err) == (1, True)


def test_a_pdf_is_summarized(command, ollama, tmp_path):
    (file := tmp_path / "report.pdf").write_bytes(pdf("It rained all week. " * 3))
    ollama.say("Much rain.")
    assert command("think", "summarize", file, "--tokens", 10)[:2] == (0, "Much rain.\n")
    assert "It rained all week." in shown(ollama.requests[0])


@needs_links
def test_an_export_goes_through_a_link(command, tmp_path):
    plan = json.loads(command("plan", "Tidy up", "--empty", "--json")[1])["id"]
    (link := tmp_path / "link").symlink_to(file := tmp_path / "file")
    for words, text in [
        (("plans", "export", plan), "# Tidy"),
        (("agents", "export", "writer"), "{"),
    ]:
        assert command(*words, link)[0] == 0
        assert (link.is_symlink(), file.read_text().startswith(text)) == (True, True)


def test_settings_are_stored_and_bad_ones_refused(command):
    assert command("settings", "rounds=5")[0] == 0
    assert command("settings", "rounds=0")[0] == command("settings", "runds=2")[0] == 2
    assert json.loads(command("settings", "--json")[1])["rounds"] == 5


def test_a_run_with_an_empty_memory_imports_nothing_heavy(ollama):
    ollama.responder = replying("reply", "Hello.")
    code = (
        "import sys, thrice; assert 'pydantic' not in sys.modules\n"
        "with thrice.Thrice() as t: assert t.ask('Hello?').wait().answer == 'Hello.'\n"
        "assert not {'torch', 'lancedb', 'pandas', 'PySide6'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("system", "typed", "names"),
    [
        ("win32", r'C:\Users\me\a.py "src\my notes.md"', ["C:/Users/me/a.py", "src/my notes.md"]),
        ("darwin", r"my\ notes.md", ["my notes.md"]),
    ],
)
def test_the_prompt_takes_paths_as_the_system_writes_them(monkeypatch, system, typed, names):
    monkeypatch.setattr(interactive_session, "sys", SimpleNamespace(platform=system))
    assert interactive_session._words(typed) == names
