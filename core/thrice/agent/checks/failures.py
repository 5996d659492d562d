"""Saying why a script or a command failed, in few enough words for a small model to use."""

import re

from thrice.messages import joined, msg
from thrice.text import cut_middle
from thrice.workspace import Outcome

_TOKENS = 160
_TRACEBACK = "Traceback (most recent call last):\n"
_FRAME = re.compile(r'  File "(?P<file>[^"\n]+)", line (?P<line>\d+).*\n(?P<code>(?:    .*\n)*)')
_LIBRARY = re.compile(
    r"site-packages|dist-packages|[/\\][Ll]ib[/\\](python|\w+\.py|unittest)|^<frozen"
)


def explain_failure(outcome: Outcome) -> str:
    if outcome.exceeded:
        return msg(
            "It {exceeded} and was ended. Look for a loop that never ends.",
            exceeded=outcome.exceeded,
        )
    told = _pytest(outcome.stdout) or _unittest(outcome.stderr) or _traceback(outcome.stderr)
    if told and outcome.stdout.strip() and told.rstrip().endswith("AssertionError"):
        told = f"{cut_middle(outcome.stdout.strip(), 40)}\n{told}"
    printed = told or outcome.output.strip()
    return cut_middle(
        printed
        or msg("It exited with code {exit_code} and printed nothing.", exit_code=outcome.exit_code),
        _TOKENS,
    )


def _traceback(text: str) -> str:
    """The error, after the last two places in the user's own code."""
    text = text.rpartition(_TRACEBACK)[2] + "\n"
    frames = list(_FRAME.finditer(text))
    if not frames:
        return ""
    places = []
    for frame in frames:
        if not _LIBRARY.search(frame["file"]):
            code = [line.strip() for line in frame["code"].splitlines() if line.strip(" ^~")]
            place = f"{frame['file'].removeprefix('./')} line {frame['line']}"
            places += [f"{place}: {' '.join(code)}"] if code else []
    error = re.sub(r"  \[Previous line repeated.*\n", "", text[frames[-1].end() :]).strip()
    return "\n".join([*list(dict.fromkeys(places))[-2:], error])


def _unittest(text: str) -> str:
    failures = re.findall(
        r"(?ms)^={20,}\n(?:FAIL|ERROR): (\w+).*?\n-{20,}\n(.*?)\n(?=[=-]{20,})", text
    )
    if not failures:
        return ""
    name, details = failures[0]
    return _others(name, len(failures)) + "\n" + (_traceback(details) or details.strip())


def _pytest(text: str) -> str:
    sections = re.split(r"(?m)^_{3,} (.+?) _{3,}\n", text)
    if len(sections) < 3:
        return ""
    lines = re.findall(r"(?m)^[>E] +(?!Use -v)(\S.*)", sections[2])
    return joined("\n", [_others(sections[1], len(sections) // 2), *lines[:6]]) if lines else ""


def _others(name: str, failures: int) -> str:
    return (
        msg("{name} failed, and {failures} more:", name=name, failures=failures - 1)
        if failures > 1
        else msg("{name} failed:", name=name)
    )
