"""A scripted model that solves a small task only when it is given the right hint."""

from itertools import count

from tests.folders import fill
from tests.responders import narrow_answer
from tests.runs import BUGGY, CHECK, RIGHT, WRONG, fenced, shown
from thrice.memory import EntrySource, NewEntry

GOOD_LESSON = "To fix an area, multiply both sides."
BAD_LESSON = "To fix the area in shapes.py, subtract one side."
GOAL = "Fix the area in shapes.py"


class Pupil:
    """`skill` is what it does unaided: "right", "wrong", or "second" (right at its second try)."""

    def __init__(self, ollama, root):
        self.skill, self.lesson = "second", lambda: GOOD_LESSON
        self.forgetful = False  # it then overlooks a good hint
        self._root, self._numbers = root, count()
        ollama.responder = self.respond

    def respond(self, body):
        last = body["messages"][-1]["content"]
        if word := narrow_answer(body, "edit"):
            return word
        if "general rule" in last:
            lesson = self.lesson()
            return f"- {lesson}" if isinstance(lesson, str) else lesson
        if "subtract one side" in shown(body):
            return fenced(WRONG)
        retried = self.skill == "second" and body["options"]["seed"] > 0
        hinted = "multiply" in shown(body) and not self.forgetful
        right = hinted or self.skill == "right" or retried
        return fenced(RIGHT if right else WRONG)

    def task(self, thrice, files=BUGGY, goal=GOAL, **options):
        """Each in a folder of its own."""
        self.folder = fill(self._root / f"task{next(self._numbers)}", files)
        return thrice.run(goal, self.folder, **{"check": CHECK, "quick": True} | options).wait()


def plant(thrice, text, state="active", origin="run", **details):
    draft = NewEntry(text=text, kind="lesson", source=EntrySource(origin=origin), details=details)
    entry = thrice.memory.add([draft], thrice.namespace)[0].entry
    return thrice.memory.set_state(entry.id, state)
