import io
import json

import pytest

from thrice.cli import main


@pytest.fixture
def thrice_says(capsys, ollama):
    """The exit code is checked. With --json, the last line comes back parsed."""

    def call(*words, code=0):
        with pytest.raises(SystemExit) as ended:
            main([*map(str, words)])
        out, err = capsys.readouterr()
        assert ended.value.code == code, err
        return json.loads(out.splitlines()[-1]) if "--json" in words else out + err

    return call


def test_a_plan_from_its_making_to_its_end(thrice_says, ollama, folder, model_says, tmp_path):
    ollama.say(
        "1. Choose a theme.\n2. Write a poem to poem.txt.", "1. List ideas.\n2. Pick one idea."
    )
    made = thrice_says("plan", "Make a booklet", "--depth", 1, "--folder", folder(), "--json")
    plan = made["id"]
    assert "1.2 Pick one idea." in thrice_says("plans", "expand", plan, "1")
    thrice_says("plans", "add", plan, "Print it", "--at", 1)
    thrice_says("plans", "edit", plan, "1", "Bind it")
    assert "3 Bind it" in thrice_says("plans", "move", plan, "1", 3)
    thrice_says("plans", "remove", plan, "3")
    thrice_says("plans", "tick", plan, "1")
    assert "2/3" in thrice_says("plans")
    model_says("write", "Rain falls softly.")
    failing = ("--check", "false", "--no-critique")
    assert f"thrice plans replan {plan}" in thrice_says("plans", "run", plan, *failing, code=1)
    ollama.say("1. Write a song to song.txt.")
    thrice_says("plans", "replan", plan)
    assert thrice_says("plans", "run", plan, "--json", code=4)["files"] == ["song.txt"]
    assert "thrice apply" in thrice_says("plans", "show", plan)
    thrice_says("plans", "export", plan, file := tmp_path / "plan.md")
    assert "- [x] 2. Write a song to song.txt." in file.read_text()
    thrice_says("plans", "export", plan, tmp_path / "no" / "plan.md", code=2)
    thrice_says("plans", "delete", plan)
    assert thrice_says("plans", "--json") == []


def test_an_agent_is_saved_exported_imported_and_run(thrice_says, folder, model_says, tmp_path):
    thrice_says("agents", "save", "Poet", "--like", "writer", "--goal", "Write a poem to poem.txt")
    poet = thrice_says("agents", "save", "poet", "--role", "You write verse.", "--json")
    assert (poet["name"], poet["role"], len(poet["goals"])) == ("Poet", "You write verse.", 1)
    thrice_says("agents", "save", "Poet", "--mode", "fly", code=2)
    thrice_says("agents", "export", "Poet", file := tmp_path / "poet.json")
    thrice_says("agents", "delete", "Poet")
    model_says("write", "Rain falls softly.")
    finished = thrice_says("run", "--agent", file, "--folder", folder(), "--json", code=4)
    assert finished["files"] == ["poem.txt"]
    assert "Poet" not in thrice_says("agents")
    thrice_says("agents", "import", file)
    assert thrice_says("agents", "show", "Poet", "--json") == poet


def test_trusting_shows_what_is_trusted(thrice_says, folder, thrice):
    thrice_says("agents", "trust", folder(), code=2)
    assert "Use tabs." in thrice_says("agents", "trust", folder({"AGENTS.md": "Use tabs."}))
    assert thrice.agents.instructions(folder()).trusted
    thrice_says("agents", "distrust", folder())
    assert not thrice.agents.instructions(folder()).trusted


@pytest.mark.parametrize(
    ("words", "reply", "printed"),
    [
        (["refine", "-", "Be brief."], "Rain.", "Rain.\n"),
        (["summarize", "-", "--tokens", 10], "Much rain.", "Much rain.\n"),
        (["abstract", "3 kg is 3000 g"], "- Use grams.", "Use grams.\n"),
        (
            ["infer", "Cats purr.", "Tom is a cat."],
            "From 1, 2: Tom purrs.",
            "Tom purrs.\n",
        ),
        (["condition", "Is it dry?"], '"no"', "no\n"),
        (["select", "Which?", "tea", "rum"], '"rum"', "rum\n"),
    ],
)
def test_each_operation_has_a_command(thrice_says, ollama, monkeypatch, words, reply, printed):
    ollama.responder = lambda _: reply
    for flags in ([], ["--json"]):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"It rains a lot. " * 9)))
        said = thrice_says("think", *words, *flags)
        assert said if flags else said.startswith(printed)
