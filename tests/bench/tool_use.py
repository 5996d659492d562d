"""Whether the model picks the right one of 50 tools, and leaves other goals alone.

    python -m tests.bench.tool_use shortlist | choice | whole

`shortlist` needs no model. `choice` ends each run after the choice. The goals are model-labelled.
"""

import json
import sys
import tempfile
from pathlib import Path

from tests.many_tools import many_tools
from thrice import Thrice
from thrice.errors import Stopped
from thrice.events import StepFinished
from thrice.stopping import StopSignal

GOALS = {
    "Is it raining in Bergen right now?": "get_weather",
    "How many euros do I get for a dollar?": "exchange_rate",
    "Which bills has Acme not paid yet?": "unpaid_invoices",
    "Cancel order 5521.": "cancel_order",
    "How much vacation does Priya still have?": "days_off_left",
    "Did the build of main pass?": "build_status",
    "Is the server db2 running out of space?": "disk_usage",
    "Turn off the lamp in the kitchen.": "switch_light",
    "Is flight SK402 delayed?": "flight_status",
    "Text 555-0142 that I am late.": "send_sms",
    "卑尔根现在天气怎么样？": "get_weather",
    "How far is it by car from Graz to Linz?": "road_distance",
    "Why does the weather change with the seasons?": None,
    "Write a limerick about a printer.": None,
    "What is 17 times 23?": None,
    "Explain what a TLS certificate is.": None,
    "What is the capital of Peru?": None,
    "Draft a polite email that declines a meeting.": None,
    "How do I restart a loop in Python?": None,
    "Who wrote the book Emma?": None,
}


class UntilTheChoice:
    """Passes on the questions about tools, and stops the run at any other."""

    def __init__(self, model):
        self._model, self.said = model, []

    def __getattr__(self, name):
        return getattr(self._model, name)

    def chat(self, request, stop, on_text):
        if "none" not in (request.schema or {}).get("enum", ()):
            raise Stopped
        reply = self._model.chat(request, stop, on_text)
        self.said.append(json.loads(reply.text))
        return reply


def shortlist(thrice):
    for goal, wanted in GOALS.items():
        names = [t.name for t in thrice.tools.ranker.relevant(goal, many_tools(), StopSignal())]
        yield {"goal": goal, "got": names, "right": wanted in names if wanted else not names}


def choice(thrice):
    thrice.use_model(model := UntilTheChoice(thrice.model))
    for goal, wanted in GOALS.items():
        model.said = ["none"]
        seconds = thrice.ask(goal, memory=False).wait().seconds
        got = model.said[-1]
        yield {"goal": goal, "got": got, "right": got == (wanted or "none"), "seconds": seconds}


def whole(thrice):
    server = {"command": sys.executable, "args": [str(Path(__file__).parents[1] / "mcp_server.py")]}
    thrice.tools.servers.add({"mcpServers": {"depot": server}})
    thrice.tools.disable("track_parcel")  # its namesake on the server is the one to be called
    for goal, wanted in [("Where is my parcel ZX-4471?", "Tromso"), ("Cancel order 5521.", "731")]:
        run = thrice.ask(goal, memory=False, allow=["depot_track_parcel"])
        calls = [f"{e.summary} {e.script}" for e in run if isinstance(e, StepFinished)]
        answer, seconds = run.wait().answer, run.wait().seconds
        yield {"goal": goal, "calls": calls, "got": answer, "right": wanted in answer, "s": seconds}


if __name__ == "__main__":
    measure = {"shortlist": shortlist, "choice": choice, "whole": whole}[sys.argv[1]]
    with tempfile.TemporaryDirectory() as home, Thrice(home, tools=many_tools()) as app:
        for row in measure(app):
            print(json.dumps(row, ensure_ascii=False), flush=True)
