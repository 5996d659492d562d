"""The plain contender: what a person gets by pasting files into a chat and using the reply."""

import re
from pathlib import Path

import openpyxl

from tests.bench import contest
from thrice.errors import ThriceError
from thrice.helpers import read_text

ROOM = 8000  # characters of all files together: more is not read in time on two cores
MOST_FILES = 100
TABLE_LINES = 6  # of a table that does not fit, and so needs a script anyway
INSTRUCTIONS = (
    "If you can answer from what is shown, reply with the short answer alone. "
    "To compute something or to change files, reply with one Python script in a code block: "
    "it is run in the folder, and what it prints is the answer. "
    "To write or rewrite a text or code file, reply with the file's name on a line of its own "
    "and its whole content in a code block."
)
BLOCK = re.compile(r"(?:^([^\n]*)\n\s*)?^(`{3,})(\w*)[^\n]*\n(.*?)^\2[ \t]*$", re.S | re.M)


def solve(goal, folder, chat):
    """The files in one prompt, one reply, and its script run."""
    reply = chat.ask([{"role": "user", "content": f"{shown(folder)}{goal}\n\n{INSTRUCTIONS}"}])
    blocks = BLOCK.findall(reply)
    if not blocks:
        return bool(reply.strip()), reply.strip()
    heading, _, language, code = blocks[0]
    if name := file_meant(heading, language, code, goal, folder):
        code = (
            f"from pathlib import Path\npath = Path({name!r})\n"
            f"path.parent.mkdir(parents=True, exist_ok=True)\npath.write_bytes({code.encode()!r})"
        )
    elif language in ("bash", "sh", "shell"):
        code = f"import subprocess\nsubprocess.run(['bash', '-c', {code!r}], check=True)"
    elif language not in ("python", "py", ""):
        return True, reply.strip()
    with contest.sandboxed(folder) as run_python:
        ran = run_python(code)
    return ran.ok, (ran.stdout if ran.ok else ran.stderr[-300:]).strip()


def shown(folder):
    """Short files whole, and the longer ones cut to equal shares of the room that is left."""
    names = contest.files_in(folder)
    texts = {name: text_of(folder / name) for name in names[:MOST_FILES]}
    room = ROOM
    for done, name in enumerate(sorted(texts, key=lambda name: len(texts[name]))):
        share = room // (len(texts) - done)
        if len(texts[name]) > share:
            is_table = name.lower().endswith((".csv", ".tsv", ".xlsx"))
            lines = texts[name][:share].splitlines()[: TABLE_LINES if is_table else None]
            texts[name] = "\n".join([*lines, "[cut]"])
        room = max(room - len(texts[name]), 0)
    more = f"There are {len(names) - len(texts)} more files.\n\n" if names[MOST_FILES:] else ""
    return "".join(f"File {name}:\n{text.rstrip()}\n\n" for name, text in texts.items()) + more


def text_of(path):
    if path.suffix.lower() == ".xlsx":
        return "\n".join(
            f"{sheet.title} row {number}: {', '.join(str('' if c is None else c) for c in row)}"
            for sheet in openpyxl.load_workbook(path)
            for number, row in enumerate(sheet.values, 1)
        )
    try:
        return read_text(path)
    except ThriceError:
        return f"[{path.stat().st_size} bytes]"


def file_meant(heading, language, code, goal, folder):
    """Where a person would paste the block, if it is no script to run.

    Small models often leave the name out, so a function goes to the file that it is from, or else
    to the new Python file that the goal names.
    """
    existing = contest.files_in(folder)
    named = re.findall(r"[\w./-]+\.\w+", goal)
    heading = heading.strip("*#`: ").removeprefix("File ").strip("`")
    is_python = language in ("python", "py")
    if heading in (*existing, *named) and (heading.endswith(".py") or not is_python):
        return heading
    if not (defined := definitions(code) - {"main"}):
        return None
    modules = [name for name in existing if name.endswith(".py")]
    homes = [name for name in modules if defined & definitions(text_of(folder / name))]
    new = [
        name for name in named if name.endswith(".py") and not any(folder.rglob(Path(name).name))
    ]
    return next(iter(homes or new), None)


def definitions(code):
    return set(re.findall(r"^(?:def|class) (\w+)", code, re.M))


if __name__ == "__main__":
    contest.main(solve)
