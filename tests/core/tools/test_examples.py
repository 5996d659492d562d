"""Each example runs as its reader would run it."""

import os
import subprocess
import sys
from pathlib import Path

from tests.folders import fill
from tests.responders import replying
from tests.runs import shown

EXAMPLES = Path(__file__).parents[3] / "resources" / "examples"


def run(example, *words, cwd=None, **variables):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path} | variables
    command = [sys.executable, EXAMPLES / example, *words]
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)


def test_a_custom_tool_and_a_run_take_fifteen_lines(model_calls):
    assert len((EXAMPLES / "custom_tool.py").read_text().splitlines()) <= 15
    model_calls("stock_level", {"item": "washers"}, answer="87 are in stock.")
    assert run("custom_tool.py").stdout == "87 are in stock.\n"


def test_the_review_step_has_an_exit_code_for_each_outcome(ollama, tmp_path):
    def git(*words):
        who = ["-c", "user.name=T", "-c", "user.email=t@example.test", "-c", "commit.gpgsign=0"]
        subprocess.run(["git", *who, *words], cwd=tmp_path, check=True, capture_output=True)

    git("init")
    for text in ("x = 1\n", "x = 1 / 0\n"):
        fill(tmp_path, {"a.py": text})
        git("add", "a.py")
        git("commit", "-m", "Change")
    ollama.say({"findings": [{"quote": "x = 1 / 0", "problem": "It divides by zero."}]})
    found = run("review_step.py", "HEAD~1", cwd=tmp_path)
    assert (found.returncode, "It divides by zero." in found.stdout) == (1, True)
    ollama.say({"findings": []})
    assert run("review_step.py", "HEAD~1", cwd=tmp_path).returncode == 0
    absent = run("review_step.py", "HEAD~1", cwd=tmp_path, THRICE_MODEL="absent")
    assert (absent.returncode, "thrice setup" in absent.stdout) == (2, True)


def test_research_writes_a_ranking_and_a_cited_summary(ollama, tmp_path):
    def respond(body):
        return "Frost forms on the coil." if "frost" in shown(body) else "The radiators are small."

    ollama.responder = replying("find", respond)
    question = "Why do heat pumps lose efficiency in winter?"
    done = run("research/research.py", question, EXAMPLES / "research" / "reports", tmp_path)
    assert done.returncode == 0, done.stderr
    ranking, summary = ((tmp_path / name).read_text() for name in ("ranking.md", "summary.md"))
    number = next(line[0] for line in ranking.splitlines() if "field-trial.md" in line)
    assert f"- Frost forms on the coil. [{number}]" in summary
    assert f"[{number}] field-trial.md, line " in summary
    assert ("radiators" in summary, "noise-survey" in summary) == (True, False)
