import re
import runpy
import shlex
from pathlib import Path

import pytest

from tests import command_reference
from tests.runs import fenced, shown
from thrice.settings import Settings

ROOT = Path(__file__).parents[3]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def examples_in(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", text_of(page))


FIRST, SECOND = examples_in("docs/reference/python-api.md", "python")
MEDIAN = "def median(values):\n    return {}\n"


def printed_by(example, folder, monkeypatch, capsys):
    monkeypatch.chdir(folder)
    Path("example.py").write_text(example)
    runpy.run_path("example.py")
    return capsys.readouterr().out


def test_the_example_of_a_fix(ollama, model_says, folder, monkeypatch, capsys):
    right = MEDIAN.format("sorted(values)[len(values) // 2]")
    test = "from stats import median\nassert median([9, 1, 5]) == 5\n"
    project = folder({"stats.py": MEDIAN.format("values[1]"), "test_stats.py": test})
    model_says("reply", "ssh -p 2202 web2", fenced(right))

    printed = printed_by(FIRST, project.parent, monkeypatch, capsys)

    assert printed.startswith("Our servers take ssh on port 2202.\nssh -p 2202 web2\nrun_started")
    assert (project / "stats.py").read_text() == right


def test_the_example_of_a_correction(model_says, tmp_path, monkeypatch, capsys):
    model_says("reply", lambda body: "No lift." + "\nThe Caretaker" * ("Caretaker" in shown(body)))

    assert "The Caretaker" in printed_by(SECOND, tmp_path, monkeypatch, capsys)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)$", text_of(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_in_the_manual_leads_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", text_of(page))
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = text_of("README.md")
    assert not [page for page in MANUAL if f"({page.relative_to(ROOT).as_posix()})" not in readme]


def test_the_page_of_commands_is_current():
    remedy = "Run: python -m tests.command_reference"
    assert text_of(command_reference.PAGE) == command_reference.page(), remedy


def test_every_setting_is_described():
    page = text_of("docs/reference/settings.md")
    assert [name for name in Settings.model_fields if f"`{name}`" not in page] == ["version"]


def test_every_command_that_the_manual_shows_exists_with_its_options():
    lines = [
        line
        for page in PAGES
        for example in examples_in(page, "sh")
        for line in re.findall(r"(?m)(?:^|\| )thrice (.*)", example)
    ]
    assert lines
    for line in lines:
        words, command = shlex.split(line, comments=True), command_reference.THRICE
        while words and words[0] in getattr(command, "commands", {}):
            command = command.commands[words.pop(0)]
        flags = {flag for parameter in command.params for flag in parameter.opts}
        assert {word for word in words if word.startswith("--")} <= flags, line
        assert not (words and hasattr(command, "commands")) or words[0] in flags, line
