"""smolagents' CodeAgent, with its own interpreter run inside Thrice's sandbox."""

import json
import time

import ollama
from smolagents import ChatMessage, CodeAgent, Model, TokenUsage
from smolagents.local_python_executor import CodeOutput, InterpreterError, PythonExecutor
from smolagents.models import get_clean_message_list, tool_role_conversions

from tests.bench.contenders import BARE_OPTIONS, sandboxed, usage_of

MOST_STEPS = 3
MOST_SECONDS = 240

# Each step is a new process, so variables travel pickled. Only the sandbox unpickles them.
STEP = """
import contextlib, json, pickle, step
from smolagents import FinalAnswerTool
from smolagents.local_python_executor import LocalPythonExecutor
executor = LocalPythonExecutor(["*"], additional_functions={"open": open})
executor.send_tools({"final_answer": FinalAnswerTool()})
executor.send_variables({k: pickle.loads(bytes.fromhex(v)) for k, v in step.STATE.items()})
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

    def send_tools(self, tools):
        """final_answer is the only tool, and each step makes its own."""

    def send_variables(self, variables):
        """No task passes any."""

    def __call__(self, code_action):
        step = f"CODE = {code_action!r}\nSTATE = {self._variables!r}\n"
        outcome = self._run_python(STEP, extras={"step.py": step.encode()}, own_python=True)
        if not outcome.ok:
            raise InterpreterError(outcome.stderr[-500:])
        result, self._variables = json.loads(outcome.stdout.splitlines()[-1])
        if "error" in result:
            raise InterpreterError(result["error"])
        return CodeOutput(**result)


class NativeOllama(Model):
    """The same route, window and temperature as the bare call."""

    def __init__(self, model):
        super().__init__(model_id=model)
        self.usage = [0, 0, 0]
        self._deadline = time.monotonic() + MOST_SECONDS

    def generate(self, messages, stop_sequences=None, **_):
        turns = get_clean_message_list(
            messages, tool_role_conversions, flatten_messages_as_text=True
        )
        client = ollama.Client(timeout=max(self._deadline - time.monotonic(), 0.001))
        options = BARE_OPTIONS | {"stop": [*(stop_sequences or []), "<|im_end|>"]}
        reply = client.chat(self.model_id, turns, options=options)
        used = [1, reply.prompt_eval_count or 0, reply.eval_count or 0]
        self.usage = [total + more for total, more in zip(self.usage, used, strict=True)]
        return ChatMessage("assistant", reply.message.content, token_usage=TokenUsage(*used[1:]))


def solve(task, folder, model):
    native = NativeOllama(model)
    files = ", ".join(list(task.files)[:20])
    goal = "\n".join([*task.goals, f"Files in the current folder: {files}" if files else ""])
    with sandboxed(folder) as run_python:
        agent = CodeAgent(
            [],
            native,
            max_steps=MOST_STEPS,
            additional_authorized_imports=["*"],
            executor=SandboxedExecutor(run_python),
            verbosity_level=0,
        )
        try:
            status, answer = "unverified", str(agent.run(goal))
        except Exception as error:
            status, answer = "failed", str(error)
    return {"status": status, "answer": answer, "usage": usage_of(*native.usage)}
