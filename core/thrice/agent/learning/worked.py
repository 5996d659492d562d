"""A goal with the solution that met it: read from a run's record, and kept as a memory."""

import re
from collections.abc import Sequence
from typing import Self

from pydantic import Field, ValidationError

from thrice.agent.context.example import Method
from thrice.agent.goal.file_kinds import mentions
from thrice.agent.learning.solutions.scripts import literals_of, queries_in
from thrice.agent.learning.solutions.solution import Solution
from thrice.events import (
    AttemptJudged,
    AttemptStarted,
    Event,
    Frozen,
    GoalAmended,
    GoalFinished,
    GoalRead,
    GoalStarted,
    StepFinished,
    ToolCalled,
    Work,
)
from thrice.helpers.sql_names import literals_in
from thrice.journal.erasing import ERASED
from thrice.memory import Entry
from thrice.text import estimate_tokens

_MOST_TOKENS = 700  # a longer one costs more to read than it saves
_GAPS = re.compile(rf"{re.escape(ERASED)}|\[secret \d+\]|characters left out …\]")
_NUMBER = re.compile(r"(?<![\w.])\d+(?:\.\d+)?")


class Worked(Frozen):
    goal: str
    solution: str
    method: Method
    work: Work
    inputs: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # each with its form, if known
    path: str = ""  # of the text that was edited or written
    before: str = ""  # the passage that was edited

    @classmethod
    def of(cls, entry: Entry) -> Self | None:
        """Goal and solution come from the text, which the user may have edited."""
        goal, _, solution = entry.text.partition("\n\n")
        stored = entry.details.get("worked")
        try:
            if isinstance(stored, dict):
                found = cls.model_validate(stored | {"goal": goal, "solution": solution})
            else:
                found = cls.scripted(Solution.model_validate(entry.details.get("solution")))
        except ValidationError:  # the user's own note, or a newer Thrice's
            return None
        return found if found.is_usable and ERASED not in entry.text else None

    @classmethod
    def scripted(cls, solution: Solution, ran: Sequence[str] = ()) -> Self:
        """`ran` is each step's code, where a query has its near misses mended."""
        script = solution.scripts[0]
        queries = list(queries_in(script))
        is_query = len(queries) == 1 and script.count("\n") == 1
        mended = [code for code in ran if code.upper().startswith(("SELECT", "WITH"))]
        return cls(
            goal=" ".join(solution.goal.split()),
            solution=[*queries, *mended][-1] if is_query else script,
            method="query" if is_query else "script",
            work="process" if solution.changes_files else "calculate",
            inputs={shape.path: shape.form for shape in solution.inputs},
        )

    @property
    def text(self) -> str:
        return f"{self.goal}\n\n{self.solution}"

    @property
    def is_usable(self) -> bool:
        whole = f"{self.text}\n{self.before}"
        fits = estimate_tokens(whole) <= _MOST_TOKENS
        return bool(self.solution.strip()) and fits and not _GAPS.search(whole)

    @property
    def values(self) -> list[str]:
        """What its code took from the goal, such as the name of a customer."""
        if self.method not in ("query", "script"):
            return []
        found = (literals_in if self.method == "query" else literals_of)(self.solution)
        columns = {name.casefold() for form in self.inputs.values() for name in form}
        texts = {text.strip("%") for text in found if text.casefold() not in columns}
        return [text for text in texts if mentions(self.goal, text)]

    @property
    def skeleton(self) -> str:
        """Its solution without the goal's values, and without the names of its files."""
        code = self.solution.casefold()
        stems = [re.sub(r"\W+", "_", path.rpartition(".")[0]) for path in self.inputs]
        names = [*self.inputs, *stems] if len(self.inputs) == 1 else []
        for value in sorted([*self.values, *names, *_NUMBER.findall(self.goal)], key=len)[::-1]:
            code = re.sub(rf"(?<!\w){re.escape(value.casefold())}(?!\w)", "?", code)
        return "".join(code.split()).rstrip(";")


def worked_in(events: Sequence[Event], solution: Solution | None) -> Worked | None:
    """The best attempt at a run's only goal. A look-up or a tool's answer is no example."""
    ends = [event for event in events if isinstance(event, GoalFinished)]
    if len(ends) != 1 or any(isinstance(event, ToolCalled) for event in events):
        return None
    goal, approach, diff, ran, work = "", "", "", list[str](), None
    for event in events:
        match event:
            case GoalStarted() | GoalAmended():
                goal, ran = " ".join(event.text.split()), []
            case GoalRead():
                work = event.work
            case AttemptStarted() if event.attempt == ends[0].best_attempt:
                approach = event.approach
            case StepFinished() if event.attempt == ends[0].best_attempt and event.ok:
                ran += filter(None, [event.script])
            case AttemptJudged() if event.attempt == ends[0].best_attempt:
                diff = event.diff
    files, common = ends[0].files, {"goal": goal}
    if solution:
        return Worked.scripted(solution, ran)
    if ran:  # a chore reads no file, and so has no saved solution
        chore = {"solution": ran[-1], "method": "script", "work": "process"}
        return Worked.model_validate(common | chore) if approach == "Script" and files else None
    inputs = {"inputs": {s.path: () for s in ends[0].sources if s.path and s.path not in files}}
    if not files and work == "reply":
        reply = {"solution": ends[0].answer, "method": "write", "work": "reply"}
        return Worked.model_validate(common | reply | inputs)
    if len(files) != 1 or _GAPS.search(diff):
        return None
    lines = [line for line in diff.partition("\n@@")[2].splitlines()[1:] if line[:1] in " +-"]
    before, after = ("\n".join(line[1:] for line in lines if line[:1] != s) for s in "+-")
    kind = "edit" if before else "write"
    text = {"solution": after, "method": kind, "work": kind, "path": files[0], "before": before}
    return Worked.model_validate(common | text | inputs)
