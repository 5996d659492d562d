import asyncio
import sys
import threading
from datetime import date
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field

from tests.fake_embedder import FakeEmbedder
from tests.folders import fill
from tests.many_tools import many_tools
from thrice.errors import InputError, ModelUnavailable, Stopped
from thrice.stopping import StopSignal
from thrice.tools import Tool, ToolContext, ToolResult, tool
from thrice.tools.schemas import for_grammar, in_words

PLUGIN = 'from thrice.tools import tool\n\n@tool\ndef {0}() -> str:\n    "Hi."\n    return "{0}!"\n'


class Guest(BaseModel):
    name: str


@tool
def book(
    title: str,
    day: date,
    guests: list[Guest],
    context: ToolContext,
    json: Annotated[str, Field(pattern=r"^\d+$", description="A code.")] = "1",
    size: Literal["small", "large"] = "small",
) -> dict:
    """Book a room.

    Args:
        title: What the meeting is about.
    """
    return {"title": title, "weekday": day.weekday(), "first": guests[0].name, "json": json}


def test_the_schema_comes_from_annotations_and_the_docstring(thrice, use):
    thrice.tools.add(book)
    info = thrice.tools.installed()[-1]
    assert (info.description, info.effect, info.source) == ("Book a room.", "external", "program")
    assert info.parameters["required"] == ["title", "day", "guests"]
    assert in_words(info.parameters).splitlines() == [
        "- title (string): What the meeting is about.",
        "- day (date as YYYY-MM-DD)",
        "- guests (list of object with name)",
        "- json (string, optional): A code.",
        '- size ("small" or "large", optional)',
    ]
    assert for_grammar(info.parameters)["properties"]["json"] == {"type": "string"}
    assert "title" in for_grammar(info.parameters)["properties"]
    result = use("book", title="茶", day="2030-01-02", guests=[{"name": "Ida"}])
    assert result == ToolResult('{"title": "茶", "weekday": 2, "first": "Ida", "json": "1"}')
    assert "day" in Tool(book).problem_with({"title": "x", "day": "soon", "guests": []})


def test_classes_keep_their_state_on_one_event_loop(thrice, use):
    @tool(effect="read")
    class Tally:
        def __init__(self):
            self.loops = []

        async def bump(self) -> int:
            self.loops.append(asyncio.get_running_loop())
            return len(self.loops)

        def loop_count(self) -> int:
            return len(set(self.loops))

        def _hidden(self): ...

    class GreetGuest:
        """Say hello."""

        def __call__(self, name: str) -> str:
            return f"Hello {name}"

    class Partly:
        @tool(name="shown")
        def marked(self) -> None: ...

        def unmarked(self) -> None: ...

    names = thrice.tools.add(Tally, GreetGuest(), Partly())
    assert names == ["bump", "loop_count", "greet_guest", "shown"]
    assert [use(name).text for name in ("bump", "bump", "loop_count")] == ["1", "2", "1"]
    assert use("greet_guest", name="Al").text == "Hello Al"


def test_what_cannot_be_a_tool_is_refused_with_a_reason(thrice):
    def untyped(x): ...
    def starred(*xs: int): ...
    def locked(lock: threading.Event): ...
    def read_file(): ...

    class Needy:
        def __init__(self, url): ...

    for thing in (untyped, starred, locked, read_file, Needy, lambda: 1, 7):
        with pytest.raises(InputError):
            thrice.tools.add(book, thing)
    assert thrice.tools.missing(["book", "read_file", "delegate"]) == ["book"]


def test_exceptions_and_timeouts_become_results(thrice, use):
    cancelled = threading.Event()

    def divide(by: int) -> float:
        return 1 / by

    async def leave() -> None:
        sys.exit(3)

    @tool(seconds=0.1)
    async def slow() -> None:
        try:
            await asyncio.sleep(60)
        finally:
            cancelled.set()

    thrice.tools.add(divide, leave, slow)
    assert use("divide", by=0) == ToolResult("ZeroDivisionError: division by zero", ok=False)
    assert use("leave") == ToolResult("SystemExit: 3", ok=False)
    late = use("slow")
    assert not late.ok and "0.1" in late.text
    assert cancelled.wait(5)


def test_stop_does_not_wait_for_a_tool_that_blocks(thrice, use):
    stop, release = StopSignal(), threading.Event()

    def block() -> None:
        stop.set()
        release.wait(600)

    thrice.tools.add(block)
    with pytest.raises(Stopped):
        use("block", stop=stop)
    release.set()


def test_plugins_and_entry_points_load_and_broken_ones_are_reported(
    thrice, use, tmp_path, monkeypatch
):
    points = "[thrice.tools]\nkit = some_kit\ngone = no_such_module:x\n"
    package = {"kit-1.dist-info/entry_points.txt": points, "kit-1.dist-info/METADATA": "Name: kit"}
    monkeypatch.syspath_prepend(fill(tmp_path, package | {"some_kit.py": PLUGIN.format("wave")}))
    broken = {
        "bad.py": "def (",
        "exits.py": "raise SystemExit(1)",
        "empty.py": "",
        "_aid.py": "1/0",
    }
    working = {"good.py": PLUGIN.format("nod"), "twin.py": PLUGIN.format("nod")}
    fill(thrice.tools.plugin_folder, broken | working)
    assert (use("wave").text, use("nod").text) == ("wave!", "nod!")
    assert {p.source: p.cause.split()[0] for p in thrice.tools.problems()} == {
        "package gone": "ModuleNotFoundError:",
        "plugin bad.py": "SyntaxError:",
        "plugin empty.py": "It",
        "plugin exits.py": "SystemExit:",
        "plugin twin.py": "There",
    }
    fill(thrice.tools.plugin_folder, {"bad.py": PLUGIN.format("mended")})
    thrice.tools.reload()
    assert use("mended").ok


def test_a_tool_is_found_by_meaning_and_by_words_if_the_embedder_fails(thrice):
    def first(goal):
        return [t.name for t in thrice.tools.ranker.relevant(goal, many_tools(), StopSignal())][:1]

    assert first("automobile") == []
    thrice.memory.use_embedder(embedder := FakeEmbedder())
    assert first("automobile") == ["car_charge"]
    embedder.error = ModelUnavailable("Gone.")
    assert first("Cancel order 12") == ["cancel_order"]
