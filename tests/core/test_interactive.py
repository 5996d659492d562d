"""The commands that talk to a person, in a real pseudo-terminal."""

import json
import os
import re
import select
import sys
import time

import psutil
import pytest

from tests.folders import fill
from tests.responders import narrow_answer
from tests.runs import fenced
from tests.scripted_ollama import Scripted
from thrice.cli import main

pty = pytest.importorskip("pty")
_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")
_AS_ITS_TERMINAL = "import os; os.login_tty(os.dup(0)); from thrice.cli import main; main()"
NOTE = "Write a greeting into note.txt"


class Screen:
    def __init__(self, folder, *words):
        self._keys, theirs = pty.openpty()
        self.process = psutil.Popen(
            [sys.executable, "-c", _AS_ITS_TERMINAL, *words],
            cwd=folder,
            stdin=theirs,
            env=os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
        )
        os.close(theirs)
        self._unread = ""

    def sees(self, text):
        deadline = time.monotonic() + 120
        while text not in (plain := _ESCAPES.sub("", self._unread)):
            assert time.monotonic() < deadline, plain
            if select.select([self._keys], [], [], 0.1)[0]:
                self._unread += os.read(self._keys, 65536).decode(errors="replace")
        self._unread = plain.partition(text)[2]

    def types(self, keys, *, after):
        self.sees(after)
        os.write(self._keys, keys.encode())

    def close(self):
        if self.process.poll() is None:
            self.process.kill()
        self.process.wait()
        os.close(self._keys)


@pytest.fixture
def screen(tmp_path):
    opened = []
    yield lambda *words: opened.append(Screen(fill(tmp_path, {}), *words)) or opened[-1]
    for each in opened:
        each.close()


@pytest.fixture
def model_writes(ollama):
    def script(*replies):
        waiting = list(replies)

        def respond(body):
            is_new = "note.txt" in body["messages"][-1]["content"]
            if word := narrow_answer(body, "write" if is_new else "edit"):
                return word
            reply = waiting.pop(0)
            return fenced(reply, "text") if isinstance(reply, str) else reply

        ollama.responder = respond

    return script


def test_a_conversation(screen, model_writes, ollama, tmp_path):
    model_writes("Hello", Scripted(ending="hang"), "Salut", "Salut, Ada")
    user, note = screen(), tmp_path / "note.txt"
    user.types("/aply\r", after="thrice>")
    user.sees("Did you mean /apply?")
    user.types("/approval each_step\r", after="thrice>")
    user.types(f"{NOTE}\r", after="Approval: each_step")
    user.sees("+Hello")
    user.types("In French\r", after="what to do instead:")
    assert ollama.hanging.wait(60)
    user.types("Be informal\r", after="planned again")
    user.types("\x03", after="You added: Be informal")
    user.sees("To go on from here: /resume")
    assert ollama.disconnected.wait(5)
    user.types("/resume\r", after="thrice>")
    user.sees("+Salut")
    user.types("y\r", after="what to do instead:")
    user.sees("Next: /apply")
    assert "In French.\nBe informal." in ollama.requests[-1]["messages"][-1]["content"]
    user.types("/follow-up Greet Ada by name\r", after="thrice>")
    user.sees("+Salut, Ada")
    user.types("y\r", after="what to do instead:")
    user.sees("Next: /apply")
    user.types("/diff\r", after="thrice>")
    user.types("/apply\r", after="+Salut, Ada")
    user.sees("Applied.")
    assert note.read_text() == "Salut, Ada\n"
    user.types("/undo\r", after="thrice>")
    user.sees("Undone.")
    user.types("\x04", after="thrice>")
    assert (user.process.wait(60), note.exists()) == (0, False)


def test_the_check_judges_a_plan_too(screen, model_writes):
    model_writes(Scripted("1. Write a greeting into note.txt"), *["Hello"] * 9)
    user = screen()
    user.types("/check test -f note.txt\r", after="thrice>")
    user.types("/plan Welcome the guests\r", after="Check: test")
    user.types("/go\r", after="/go runs it")
    user.sees("Verified")


def test_a_single_command_asks_in_a_terminal(screen, model_writes, tmp_path):
    model_writes("Hello", "Salut")
    user = screen("run", NOTE, "--approval", "each_step", "--quick", "--no-memory", "--yes")
    user.types("In French\n", after="what to do instead:")
    user.types("y\n", after="what to do instead:")
    user.sees("Applied.")
    assert (user.process.wait(60), (tmp_path / "note.txt").read_text()) == (0, "Salut\n")


def test_without_a_terminal_nothing_waits(model_writes, tmp_path, capsys):
    def command(*words):
        with pytest.raises(SystemExit) as ended:
            main([str(word) for word in words])
        return ended.value.code, *capsys.readouterr()

    assert "Usage: thrice" in command()[2]
    model_writes("Hello")
    options = ("--folder", tmp_path, "--quick", "--no-memory", "--json")
    code, out, _ = command("run", NOTE, "--approval", "each_step", *options)
    run_id = json.loads(out.splitlines()[-1])["run_id"]
    assert (code, "Nobody is there" in out) == (1, True)
    assert command("resume", run_id, "--approval", "continuous")[0] == 0
    assert (tmp_path / "note.txt").read_text() == "Hello\n"
    assert run_id in command("runs", "--search", "GREETING")[1]
    assert "**Resumed**" in command("runs", "export", run_id)[1]
    assert command("runs", "export", run_id, tmp_path / "run.json")[0] == 0
    assert json.loads((tmp_path / "run.json").read_text())["run"]["changes"] == "applied"
    assert command("runs", "export", run_id, tmp_path / "no" / "run.md")[0] == 2
