"""Small things that tests of whole runs share."""

from tests.scripted_ollama import Scripted
from thrice.events import AttemptJudged, InputRequested

# No change in one place mends it, so only the model can.
BUGGY = {
    "shapes.py": "def area(w, h):\n    return 2 * (w + h)\n",
    "test_shapes.py": "from shapes import area\nassert area(2, 5) == 10\n",
}
STORED_BUG = "def area(w, h):\n    return w + h\n"  # in the data of every release
CHECK = "python test_shapes.py"
RIGHT = "def area(w, h):\n    return w * h\n"
WRONG = "def area(w, h):\n    return w - h\n"


def fenced(text, language="python"):
    return f"Here it is:\n```{language}\n{text}\n```\nDone."


def call(name, /, **arguments):
    return Scripted(tool_calls=[(name, arguments)])


def of_type(run, kind):
    return [event for event in run if isinstance(event, kind)]


def findings(run):
    """The names of what each attempt failed."""
    judged = of_type(run, AttemptJudged)
    return [[result.name for result in each.results if not result.passed] for each in judged]


def shown(body):
    return "\n".join(message["content"] for message in body["messages"])


def attend(run, *replies):
    """Answer the run's requests in order, and then approve the rest. A text refuses a step with
    that feedback, or answers a question. Returns the requests."""
    waiting, asked = list(replies), []
    for event in run:
        if isinstance(event, InputRequested):
            asked.append(event)
            reply = waiting.pop(0) if waiting else True
            if isinstance(reply, str):
                run.reply(event.request_id, event.kind == "question", reply)
            else:
                run.reply(event.request_id, reply)
    return asked


def next_request(run):
    return next(event for event in run if isinstance(event, InputRequested))
