"""What Thrice's rivals share: the model, the sandbox, and a command line like `thrice run`'s."""

import argparse
import json
import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from thrice.stopping import StopSignal
from thrice.workspace import ChangeStore, Sandbox, Workspace

OPTIONS = {"temperature": 0, "seed": 0, "presence_penalty": 0, "num_predict": 1500}
CONTEXT_TOKENS = 8192
MOST_SECONDS = 300
SCRIPT_SECONDS = 30


class Chat:
    """One task's calls of the model, with their cost."""

    def __init__(self, model, context_tokens=CONTEXT_TOKENS):
        self.model = model
        self.usage = {"calls": 0, "prompt_tokens": 0, "output_tokens": 0}
        self._options = OPTIONS | {"num_ctx": context_tokens}
        self._deadline = time.monotonic() + MOST_SECONDS

    def ask(self, messages, stop=()):
        if (left := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError(f"The task has had its {MOST_SECONDS} seconds.")
        host = os.environ.get("OLLAMA_HOST", "127.0.0.1:11434")
        url = f"{'' if '://' in host else 'http://'}{host}/api/chat"
        options = self._options | ({"stop": list(stop)} if stop else {})
        body = {"model": self.model, "messages": messages, "think": False, "options": options}
        reply = httpx.post(url, json=body, timeout=left, trust_env=False)
        parts = [json.loads(line) for line in reply.content.splitlines()]
        if error := parts[-1].get("error"):
            raise RuntimeError(error)
        self.usage["calls"] += 1
        self.usage["prompt_tokens"] += parts[-1].get("prompt_eval_count", 0)
        self.usage["output_tokens"] += parts[-1].get("eval_count", 0)
        return "".join(part["message"]["content"] for part in parts)


def files_in(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def with_check(goal, check):
    return f"{goal}\nThis command must pass afterwards: {check}" if check else goal


@contextmanager
def sandboxed(folder):
    """Runs a rival's code in the sandbox, without Thrice's helpers, and applies what it changed."""
    sandbox, stop = Sandbox.probe(), StopSignal()
    assert sandbox.confined, sandbox.why_not
    with (
        tempfile.TemporaryDirectory() as home,
        Workspace.open(folder, Path(home) / "scratch", stop) as workspace,
    ):

        def run_python(script, extras=None):
            return sandbox.run_python(script, workspace, stop, SCRIPT_SECONDS, extras)

        yield run_python
        if changes := workspace.changes():
            store = ChangeStore(Path(home) / "changes")
            store.keep("rival", folder, changes)
            store.apply("rival")


def outcome_of(solve, goal, folder, check, chat):
    """`solve` returns whether it finished, and its answer. No rival runs the check."""
    finished, answer = solve(with_check(goal, check), folder, chat)
    return {"status": "unverified" if finished else "failed", "answer": answer, "usage": chat.usage}


def main(solve):
    parser = argparse.ArgumentParser(description=solve.__doc__)
    parser.add_argument("command", choices=["run"])
    parser.add_argument("goal")
    parser.add_argument("--folder", type=Path, required=True, help="it is changed without asking")
    parser.add_argument("--check")
    model = os.environ.get("THRICE_MODEL")
    parser.add_argument("--model", default=model, required=not model)
    parser.add_argument("--context-tokens", type=int, default=CONTEXT_TOKENS)
    for given_by_scorers in ("--yes", "--json"):
        parser.add_argument(given_by_scorers, action="store_true", help="always so")
    parser.add_argument("--namespace", help="ignored: a rival remembers nothing")
    args = parser.parse_args()
    chat = Chat(args.model, args.context_tokens)
    print(json.dumps(outcome_of(solve, args.goal, args.folder, args.check, chat)))
