"""Every worked example that ships with Thrice is run, and must give what it says it gives.

Three keys of an example are for these tests alone: `setup` (Python that finishes the folder, for
dates, sizes and archives), `target` (where a text goes) and `posix` (not to be run on Windows).
"""

import contextlib
import csv
import gzip
import io
import json
import multiprocessing
import os
import re
import runpy
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from datetime import datetime
from importlib.resources import files as package_files
from pathlib import Path
from types import SimpleNamespace

import docx
import openpyxl
import pytest

from thrice.helpers import query, read_text
from thrice.helpers.preparing import prepare
from thrice.helpers.rows import cell_text

SHIPPED = package_files("thrice") / "agent" / "learning" / "shipped"
EXAMPLES = [
    example
    for topic in sorted(SHIPPED.iterdir(), key=str)
    for example in tomllib.loads(topic.read_text(encoding="utf-8"))["example"]
]


def typed(cell):
    for kind in (int, float):
        with contextlib.suppress(ValueError):
            return kind(cell)
    return datetime.fromisoformat(cell) if re.fullmatch(r"\d{4}-\d\d-\d\d", cell) else cell or None


def create(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    if name.endswith("/"):
        path.mkdir(exist_ok=True)
    elif isinstance(content, dict):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, table in content.items():
            sheet = book.create_sheet(title)
            for row in csv.reader(table.splitlines()):
                sheet.append([typed(cell) for cell in row])
        book.save(path)
    elif path.suffix == ".docx":
        document = docx.Document()
        for paragraph in content.splitlines():
            document.add_paragraph(paragraph)
        document.save(name)
    else:
        path.write_bytes(content.encode())


def text(name):
    if name.endswith(".docx"):
        return "\n".join(paragraph.text for paragraph in docx.Document(name).paragraphs)
    return read_text(name) if name.endswith(".pdf") else Path(name).read_text(encoding="utf-8-sig")


def cells(name, sheet=None):
    book = openpyxl.load_workbook(name)
    return [list(row) for row in (book[sheet] if sheet else book.active).values]


def printed(code):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exec(code, {})
    return out.getvalue()


def date_file(name, day):
    os.utime(name, (datetime.fromisoformat(day).timestamp(),) * 2)


# What `setup` and `check` may use.
TOOLS = {
    **{module.__name__: module for module in (docx, gzip, json, openpyxl, os, tarfile, zipfile)},
    "Path": Path,
    "date_file": date_file,
    "text": text,
    "cells": cells,
    "column": lambda name, n, sheet=None: [row[n - 1] for row in cells(name, sheet)],
    "lines": lambda name: text(name).splitlines(),
    "words": lambda name: re.findall(r"\w+", text(name)),
    "tree": lambda: {path.as_posix() for path in Path().rglob("*") if path.is_file()},
    "module": lambda name: SimpleNamespace(**runpy.run_path(name)),
    "output": lambda name: printed(text(name)),
    "raises": pytest.raises,
}


def selected(example):
    found = query(example["solution"], *example["files"])
    return "\n".join(", ".join(map(cell_text, row)) for row in found.rows)


def run_script(code, folder):
    with contextlib.chdir(folder):
        prepare(code)
        return printed(code)


@pytest.fixture(scope="module")
def scripts():
    """One other process for them all, since `prepare` changes the libraries for good."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONUTF8", "1")  # as in the sandbox
        pool = multiprocessing.get_context("spawn").Pool(1)
    with pool:
        yield pool


def quoted(example):
    quote, answer = re.fullmatch(r"Quote: (.+)\nAnswer: (.+)", example["solution"]).groups()
    assert (quote == "none") == (answer == "unknown")
    if quote != "none":
        for sentence in re.split(r"(?<=\.) ", quote):
            assert any(sentence in text(name) for name in example["files"])
    return answer


def written(example):
    if example["wants"] == "change":
        target = example["target"]
        assert (target in example["files"]) == (example["strategy"] == "edit")
        assert example["files"].get(target) != example["solution"]
        create(target, example["solution"])
    return example["solution"]


STRATEGIES = {"query": selected, "read": quoted, "edit": written, "write": written}


def snapshot():
    return {
        path: (path.lstat().st_mode, path.is_file() and path.read_bytes())
        for path in Path().rglob("*")
    }


def lay_out(example):
    for name, content in example["files"].items():
        create(name, content)
    exec(example.get("setup", ""), dict(TOOLS))


def judge(example, reply):
    if "answer" in example:
        assert re.sub(" +", " ", reply.strip()) == example["answer"]
    else:
        exec(example["check"], {**TOOLS, "reply": reply})


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["goal"][:50])
def test_the_solution_does_what_the_goal_asks(example, scripts, tmp_path, monkeypatch):
    if example.get("posix") and os.name != "posix":
        pytest.skip("needs links or permission bits")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    lay_out(example)

    if example["strategy"] == "script":
        before = snapshot()
        reply = scripts.apply_async(run_script, (example["solution"], tmp_path)).get(60)
        assert (snapshot() != before) == (example["wants"] == "change")
    else:
        reply = STRATEGIES[example["strategy"]](example)
    judge(example, reply)


@pytest.mark.skipif(os.name != "posix", reason="needs bash")
@pytest.mark.parametrize(
    "example", [e for e in EXAMPLES if "command" in e], ids=lambda example: example["goal"][:50]
)
def test_the_command_does_what_the_goal_asks(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lay_out(example)
    ran = subprocess.run(["bash", "-c", example["command"]], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
    judge(example, ran.stdout)


def test_examples_are_distinct_and_short_enough_for_a_prompt():
    assert len({example["goal"] for example in EXAMPLES}) == len(EXAMPLES)
    assert {example["strategy"] for example in EXAMPLES} == {"script", *STRATEGIES}
    assert {example["wants"] for example in EXAMPLES} == {"answer", "change"}
    for example in EXAMPLES:
        shown = example["goal"] + str(example["files"]) + example["solution"]
        assert len(shown) < 800, example["goal"]
