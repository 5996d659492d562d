import re
import runpy
from pathlib import Path

import pytest

from tests.runs import fenced, shown

ROOT = Path(__file__).parents[3]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FIRST, SECOND = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/python-api.md").read_text())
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
    headings = re.findall(r"(?m)^#+ (.+)$", page.read_text())
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_in_the_manual_leads_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text())
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
