"""A comparison is worth something only if the rivals' right replies count."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.bench import contest, plain
from tests.folders import fill
from tests.scripted_ollama import MODEL
from thrice.workspace import Sandbox

COMMANDS = Path(plain.__file__).parent / "bin"
FILES = {"a.csv": "n\n2\n5\n", "lib.py": "def f():\n    return 0\n", "note.txt": "helo\n"}
MENDED = "def f():\n    return 1\n"


@pytest.fixture
def folder(tmp_path):
    if not Sandbox.probe().confined:
        pytest.skip("a rival's code runs only in the sandbox")
    return fill(tmp_path / "folder", FILES)


def contents(folder):
    return {name: (folder / name).read_text() for name in contest.files_in(folder)}


def command(name, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    words = ["run", "Go", "--folder", folder, "--yes", "--json", "--check", "make it"]
    out = subprocess.check_output([COMMANDS / name, *words], env={**os.environ, "PATH": path})
    return json.loads(out.splitlines()[-1])


@pytest.mark.parametrize(
    ("reply", "outcome", "changed"),
    [
        ("7", (True, "7"), {}),
        ("```text\nseven\n```", (True, "```text\nseven\n```"), {}),
        ("a.csv\n```python\nprint(len(open('a.csv').read()))\n```", (True, "6"), {}),
        ("```python\ndef main():\n    print(1)\nmain()\n```", (True, "1"), {}),
        ("```python\nraise SystemExit('no')\n```", (False, "no"), {}),
        ("```bash\necho x > b.txt\n```", (True, ""), {"b.txt": "x\n"}),
        ("Sure.\n\n**note.txt**\n\n```\nhello\n```\nDone.", (True, ""), {"note.txt": "hello\n"}),
        (f"Here:\n```python\n{MENDED}```", (True, ""), {"lib.py": MENDED}),
        ("```python\nclass G: ...\n```", (True, ""), {"new.py": "class G: ...\n"}),
    ],
)
def test_a_plain_reply_is_used_as_a_person_would(ollama, folder, reply, outcome, changed):
    ollama.say(reply)
    assert plain.solve("See lib.py and new.py.", folder, contest.Chat(MODEL)) == outcome
    assert contents(folder) == FILES | changed


def test_long_files_leave_room_for_short_ones(tmp_path):
    fill(tmp_path, {"a.txt": "long\n" * 9000, "b.csv": "7,8\n" * 9000, "z.txt": "all of it"})
    prompt = plain.shown(tmp_path)
    assert plain.ROOM / 3 < len(prompt) < plain.ROOM + 200
    assert prompt.count("7,8") == plain.TABLE_LINES
    assert "all of it" in prompt


def test_the_plain_command_answers_a_scorer(ollama, folder):
    ollama.say("```python\nimport os\nos.renames('a.csv', 'old/a.csv')\nprint('moved')\n```")
    result = command("plain", folder)
    assert (result["status"], result["answer"]) == ("unverified", "moved")
    assert result["usage"]["calls"] == 1
    assert set(contents(folder)) == {"old/a.csv", "lib.py", "note.txt"}
    prompt = ollama.requests[0]["messages"][0]["content"]
    assert all(part.strip() in prompt for part in (*FILES.values(), "make it"))


def test_the_peer_keeps_its_imports_and_variables_between_steps(ollama, folder):
    pytest.importorskip("smolagents")
    ollama.say(
        "<code>\nimport pandas as pd\ndf = pd.read_csv('a.csv')\nprint(df.n.max() * 1111)\n</code>",
        "<code>\ndf[1:].to_csv('b.csv', index=False)\nfinal_answer(pd.eval('3+4'))\n</code>",
    )
    result = command("smolagents", folder)
    assert (result["status"], result["answer"]) == ("unverified", "7")
    assert "5555" in ollama.requests[1]["messages"][-1]["content"]
    assert contents(folder) == FILES | {"b.csv": "n\n5\n"}
