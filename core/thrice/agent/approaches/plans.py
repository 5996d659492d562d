"""Which approaches suit a goal, in the order in which they are tried."""

import math
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from thrice.agent.approaches import (
    answering,
    calling,
    coding,
    moving,
    querying,
    scripting,
    stepping,
    totalling,
    writing,
)
from thrice.agent.approaches.base import Approach
from thrice.agent.context.brief import Brief
from thrice.agent.execution.context import CannotDo, RunContext
from thrice.agent.execution.interruptions import Unclear
from thrice.agent.execution.replies import numbers_in
from thrice.agent.goal.languages import is_chinese
from thrice.agent.goal.names import quotations
from thrice.agent.routing import is_prose
from thrice.documents import is_packed, is_table

REPLY = Approach("Answer", answering.reply, temperature=0.2)
LOOK_UP = Approach("Look it up", partial(answering.look_up, instruction="lookup"))
SAY_FROM_TEXT = Approach(
    "Answer from the text", partial(answering.look_up, instruction="lookup_sentence")
)
SOLVE = Approach("Work it out", answering.solve)
REASON = Approach("Reason it out", answering.reason)
SCRIPT = Approach("Script", partial(scripting.script, style="plain"))
OTHER_SCRIPT = Approach("Another script", partial(scripting.script, style="loaded"))
PATTERN = Approach("Search by pattern", partial(scripting.script, style="pattern"))
EACH_FILE = Approach("Go through the files", partial(scripting.script, style="listed"))
QUERY = Approach("Query", querying.query)
TOTAL = Approach("Total it", totalling.total, once=True, rescue=True)
COMPOSE = Approach("Write it", writing.compose)
PROSE = Approach("Write it freely", partial(writing.compose, freely=True), temperature=0.3)
REWRITE = Approach("Edit the text", writing.rewrite)
CODE = Approach("Write the code", partial(coding.code, style="plain"))
REPAIR = Approach("Repair", partial(coding.code, style="informed"), temperature=0.6)
FRESH_CODE = Approach("Start afresh", partial(coding.code, style="fresh"), temperature=0.6)
MOVES = {
    "rename": Approach("Rename it", partial(moving.move, keep_original=False), once=True),
    "copy": Approach("Copy it", partial(moving.move, keep_original=True), once=True),
}
USE_TOOL = Approach("Use a tool", calling.answer_from_tool)
TOOL_RESULT = Approach("Show the tool's result", calling.show_result, once=True)
RENAMING_SCRIPT = Approach("Script", moving.rename_by_script)
STEPS = Approach("Step by step", stepping.steps, temperature=0.2)

_SHORT_SUM = 80  # characters: no story to follow, so a script needs no reasoning beside it


@dataclass(frozen=True)
class Plan:
    approaches: tuple[Approach, ...]
    computed: bool = False  # there is one right result, so two attempts can be compared
    most_opinions: int = 5
    most_attempts: float = math.inf  # where more of them would only be more guesses


WORD_PROBLEM = Plan((SOLVE, SCRIPT, REASON), computed=True, most_opinions=4)


def plan_for(run: RunContext, brief: Brief) -> Plan:
    if brief.saved:
        names = ("Saved script", "Saved second solution")
        saved = tuple(
            Approach(name, partial(scripting.saved, code=code), once=True)
            for name, code in zip(names, brief.saved, strict=False)
        )
        return Plan(saved, computed=len(saved) > 1, most_attempts=len(saved))
    plan = _narrow_plan(run, brief)
    if _may_be_a_move(brief) and (move := MOVES.get(brief.route.follow_ups.operation())):
        # The model's choice may be wrong, so scripts still get their say.
        plan = Plan((move, RENAMING_SCRIPT if move is MOVES["rename"] else SCRIPT), computed=True)
    explores = run.caller.is_strong and run.settings.strategy == "auto" and run.request.folder
    if explores and STEPS not in plan.approaches:
        return replace(plan, approaches=(plan.approaches[0], STEPS, *plan.approaches[1:]))
    return plan


def nothing_found(goal: str = "") -> CannotDo:
    if is_chinese(goal):
        return CannotDo("没有找到相关内容。", "请指明所在的文件，或把它加入记忆。")
    remedy = "Name the file that has it, or add it to the memory."
    return CannotDo("I found nothing about that.", remedy)


def informed(approach: Approach) -> Approach:
    """Its counterpart that is shown the findings."""
    return REPAIR if approach in (CODE, FRESH_CODE) else approach


def _narrow_plan(run: RunContext, brief: Brief) -> Plan:
    targets = brief.route.new or brief.targets
    match brief.route.kind:
        case "explore":
            return Plan((STEPS,))
        case "tool":
            return Plan((USE_TOOL, TOOL_RESULT), most_attempts=3)
        case "chat":
            return Plan((REPLY,))
        case "lookup":
            return _lookup_plan(brief)
        case "calculate" | "script" if brief.pattern:
            return Plan((EACH_FILE, SCRIPT), computed=True)
        case "calculate" | "script" | "compose" if _suits_a_query(brief):
            by_code = [TOTAL] if totalling.query_for(run, brief) else []
            return Plan((QUERY, *by_code, SCRIPT, OTHER_SCRIPT), computed=True)
        case "calculate" if not brief.inputs and len(brief.goal) > _SHORT_SUM:
            return WORD_PROBLEM
        case "calculate" if brief.views and not is_table(brief.inputs[0]):
            # "How many" may ask for a count, or for a figure that the text states.
            if is_packed(brief.inputs[0]):
                return Plan((LOOK_UP, SCRIPT, OTHER_SCRIPT))
            return Plan((SCRIPT, OTHER_SCRIPT, LOOK_UP), computed=True)
        case "script" if len(brief.route.named) == 1 and is_prose(*brief.inputs, *brief.route.new):
            return Plan((SCRIPT, OTHER_SCRIPT, PATTERN), computed=True)
        case "calculate" | "script":
            return Plan((SCRIPT, OTHER_SCRIPT), computed=True)
        case "compose" | "edit" if len(targets) == 1 and targets[0].endswith(".py"):
            return Plan((CODE, FRESH_CODE, REPAIR))
        case "compose" if brief.inputs and any(map(is_table, [*brief.inputs, *targets])):
            return Plan((SCRIPT, OTHER_SCRIPT, COMPOSE), computed=True)
        case "compose" if len(targets) <= 1 and is_prose(*targets):
            return Plan((PROSE, SCRIPT) if brief.inputs else (COMPOSE, PROSE, SCRIPT))
        case "compose":
            return Plan((COMPOSE, SCRIPT))
        case "edit" if targets and len(list(quotations(brief.goal))) > 1:
            return Plan((SCRIPT, REWRITE))  # one exact text for another
        case "edit" if targets:
            return Plan((REWRITE, SCRIPT))
    raise Unclear(
        "I found no file that this goal is about.",
        "Name the file in the goal.",
        question="Which file is this about?",
        options=tuple(path for path in brief.folder.files if path not in brief.folder.unread)[:5],
    )


def _may_be_a_move(brief: Brief) -> bool:
    route = brief.route
    if route.kind != "script" or not len(route.named) == len(route.new) == 1:
        return False
    return Path(route.named[0]).suffix == Path(route.new[0]).suffix and not is_table(route.new[0])


def _suits_a_query(brief: Brief) -> bool:
    """A table goes in, and an answer or new files of rows come out."""
    if not (brief.views and brief.folder.tables(brief.views[0].sources[0].path or "")):
        return False
    saves_rows = all(path.lower().endswith(querying.SAVED_FORMATS) for path in brief.route.new)
    return saves_rows and bool(brief.route.new) == brief.route.wants_changes


def _lookup_plan(brief: Brief) -> Plan:
    if brief.material and (brief.route.named or not brief.notes):
        # Where the goal names no file, a sentence has room to say which one it is.
        looks = (LOOK_UP, SAY_FROM_TEXT) if brief.route.named else (SAY_FROM_TEXT, LOOK_UP)
        return Plan(looks, most_attempts=3)
    if len(numbers_in(brief.goal)) > 2 and not brief.notes:
        return WORD_PROBLEM  # it brings its own facts
    told = brief.notes or brief.earlier or brief.corrections or brief.constraints
    if told or brief.route.follow_ups.is_general_knowledge():
        return Plan((REPLY,))
    raise nothing_found(brief.goal)
