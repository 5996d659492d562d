"""smolagents' CodeAgent, with its own interpreter run inside Thrice's sandbox."""

import ast
import json
from contextlib import suppress

from smolagents import AgentError, ChatMessage, CodeAgent, LogLevel, Model
from smolagents.local_python_executor import CodeOutput, InterpreterError, PythonExecutor
from smolagents.models import get_clean_message_list, tool_role_conversions

from tests.bench import contest

MOST_FILES = 100
DEFINITION = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef

# Each step is a new process, so variables travel pickled, and imports and definitions are run
# again. Only the sandbox unpickles anything.
STEP = """
import contextlib, json, pickle, step
from smolagents import FinalAnswerTool
from smolagents.local_python_executor import LocalPythonExecutor
executor = LocalPythonExecutor(["*"], additional_functions={"open": open})
executor.send_tools({"final_answer": FinalAnswerTool()})
executor.send_variables({k: pickle.loads(bytes.fromhex(v)) for k, v in step.STATE.items()})
for definition in step.DEFINITIONS:
    with contextlib.suppress(Exception):
        executor(definition)
try:
    ran = executor(step.CODE)
    result = {"output": str(ran.output), "logs": ran.logs, "is_final_answer": ran.is_final_answer}
except Exception as error:
    result = {"error": str(error)}
state = {}
for name, value in executor.state.items():
    with contextlib.suppress(Exception):
        if not name.startswith("_"):
            state[name] = pickle.dumps(value).hex()
print()
print(json.dumps([result, state]))
"""


class SandboxedExecutor(PythonExecutor):
    def __init__(self, run_python):
        self._run_python = run_python
        self._variables = {}
        self._definitions = []

    def send_tools(self, tools):
        """final_answer is the only tool, and each step makes its own."""

    def send_variables(self, variables):
        """No task passes any."""

    def __call__(self, code_action):
        step = f"CODE = {code_action!r}\nSTATE = {self._variables!r}\n"
        step += f"DEFINITIONS = {self._definitions!r}\n"
        with suppress(SyntaxError):
            statements = ast.parse(code_action).body
            self._definitions += [ast.unparse(s) for s in statements if isinstance(s, DEFINITION)]
        outcome = self._run_python(STEP, extras={"step.py": step.encode()})
        if not outcome.ok:
            raise InterpreterError(outcome.stderr[-500:])
        result, self._variables = json.loads(outcome.stdout.splitlines()[-1])
        if "error" in result:
            raise InterpreterError(result["error"])
        return CodeOutput(**result)


class SharedModel(Model):
    """The same route, window and sampling as the plain contender."""

    def __init__(self, chat):
        super().__init__(model_id=chat.model)
        self._chat = chat

    def generate(self, messages, stop_sequences=None, **_):
        turns = get_clean_message_list(
            messages, tool_role_conversions, flatten_messages_as_text=True
        )
        return ChatMessage("assistant", self._chat.ask(turns, stop_sequences))


def solve(goal, folder, chat):
    """smolagents' CodeAgent, with its own prompt and its own limit of steps."""
    if files := ", ".join(contest.files_in(folder)[:MOST_FILES]):
        goal += f"\nFiles in the current folder: {files}"
    with contest.sandboxed(folder) as run_python:
        # Or else every step would fail, and the score would blame the peer.
        if not run_python("import smolagents").ok:
            raise SystemExit("The sandbox cannot import smolagents. Run: pip install '.[bench]'")
        agent = CodeAgent(
            [],
            SharedModel(chat),
            additional_authorized_imports=["*"],
            executor=SandboxedExecutor(run_python),
            verbosity_level=LogLevel.OFF,
        )
        try:
            return True, str(agent.run(goal))
        except AgentError as error:
            return False, str(error)


if __name__ == "__main__":
    contest.main(solve)
