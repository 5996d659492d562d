"""The three kinds of benchmark data, as tasks that any contender can be given."""

import importlib.util
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from tests.bench.goal_files import files_of
from tests.bench.results import read_lines


@dataclass(frozen=True)
class Task:
    id: str
    goals: list[str]
    judge: Callable[[Path, str, str], bool]  # folder, answer, status
    files: dict[str, bytes] = field(default_factory=dict)
    check: str | None = None


def goals(path, scorer):
    """`scorer` is the suite's own score_goals.py, which judges the result."""
    spec = importlib.util.spec_from_file_location("score_goals", scorer)
    suite = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(suite)
    for row in read_lines(path):
        files = files_of(row)

        def judge(folder, answer, status, row=row, files=files):
            kept = all(
                (folder / name).is_file() and (folder / name).read_bytes() == content
                for name, content in files.items()
                if name not in row["may_change"]
            )
            return kept and suite.judge(row, folder, answer, status)

        yield Task(row["id"], [row["goal"], *row.get("then", [])], judge, files, row.get("check"))


def mbpp(path):
    for row in read_lines(path):
        tests = "\n".join(["from solution import *", row["visible_test"], *row["hidden_tests"]])
        visible = f"from solution import *\n{row['visible_test']}\n"
        yield Task(
            id=row["id"],
            goals=[f"{row['task']} Put it in solution.py."],
            judge=lambda folder, _answer, _status, tests=tests: passes(tests, folder),
            files={"test_solution.py": visible.encode()},
            check="python test_solution.py",
        )


def gsm8k(path):
    for row in read_lines(path):
        right = last_number(row["answer"])
        yield Task(
            id=str(row["id"]),
            goals=[row["question"]],
            judge=lambda _folder, answer, _status, right=right: last_number(answer) == right,
        )


def last_number(text):
    numbers = re.findall(r"-?\d+(?:\.\d+)?", text.replace(",", ""))
    return round(float(numbers[-1]), 4) if numbers else None


def passes(code, folder):
    try:
        command = [sys.executable, "-B", "-c", code]
        return subprocess.run(command, cwd=folder, capture_output=True, timeout=10).returncode == 0
    except subprocess.TimeoutExpired:
        return False
