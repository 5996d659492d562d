"""Reading a goal once: which work it is, and what the files that are not there mean."""

from collections.abc import Sequence
from dataclasses import replace

from thrice.agent.context.brief import Brief
from thrice.agent.context.example import Example
from thrice.agent.context.questions import GOAL_TOKENS, role_of, turns
from thrice.agent.context.search import searchable
from thrice.agent.context.tool_choice import chosen_tool
from thrice.agent.execution.context import CannotDo, RunContext
from thrice.agent.execution.interruptions import missing_file
from thrice.agent.execution.tooling import may_write
from thrice.agent.goal.goal import ANSWERS, CHANGES, Goal, is_question
from thrice.agent.learning import shipped_examples
from thrice.agent.learning.showing import with_learned
from thrice.agent.strategies.present import with_form
from thrice.events import GoalRead, Work
from thrice.messages import msg
from thrice.models.base import Message
from thrice.text import cut_middle, words

WHICH_WORK = (
    "Name the work with one word. find: a fact from a text. calculate: a figure. reply: talk."
    " process: change files with a script. edit: change a text or code. write: a new file."
)
# With these odds the model is not asked, the lower where it reads few tokens a second.
_SURE, _SURE_ENOUGH, _QUICK = 0.85, 0.72, 100
_MAY_SAVE = 0.15  # the odds of a change at which a further name is taken for the result
_TRUST = 0.8  # in the model, where the examples have 1
_OPEN = 0.01  # no work is ruled out before the model is heard


def guessed(goal: Goal, brief: Brief) -> Brief:
    """By the nearest worked examples alone, which costs no model call."""
    files = brief.folder.visible
    return replace(
        brief,
        goal=shipped_examples.guessed(goal, files),
        examples=tuple(shipped_examples.nearest(goal, files)),
    )


def understood(run: RunContext, brief: Brief, *, must_change: bool) -> Brief:
    """`must_change` is a fact: a command of the user's fails."""
    brief = with_learned(run, guessed(brief.goal, brief))
    possible = _possible(run, brief.goal, must_change)
    goal = brief.goal.limited_to(possible)
    if len(words(goal.text)) < 3:  # or else the files alone would decide
        goal = goal.with_odds(dict.fromkeys(possible, 1))
    if not (must_change or run.request.work) and (tool := chosen_tool(run, brief)):
        brief = _with_tool(run, replace(brief, tool=tool), possible)
    else:
        if goal.new and (goal.files or goal.folders) and goal.change_odds > _MAY_SAVE:
            # It has its inputs, so the name that is not there is the result's.
            goal = goal.limited_to([work for work in possible if work in CHANGES])
        goal = goal if _is_sure(run, goal) else _with_the_models_view(run, goal, brief.examples)
        brief = replace(brief, goal=goal)
        brief = brief if must_change or run.request.work in CHANGES else _with_new_files(run, brief)
        brief = with_form(run, brief) if "process" in possible else brief
    goal = brief.goal
    run.recorder.record(
        GoalRead(
            goal=run.recorder.goal,
            work=goal.work,
            odds=round(goal.odds[goal.work], 2),
            files=goal.files,
            new_files=goal.new,
        )
    )
    return brief


def _possible(run: RunContext, goal: Goal, must_change: bool) -> Sequence[Work]:
    request = run.request
    if request.mode == "do" and request.folder and may_write(run):
        return [request.work] if request.work else CHANGES if must_change else (*ANSWERS, *CHANGES)
    if request.mode == "do" and goal.new and goal.wants_change:
        if request.folder:
            raise CannotDo(
                msg("This task has no tool that writes a file."), msg("Give it write_file.")
            )
        raise CannotDo(
            msg("There is no folder for {new_path}.", new_path=goal.new[0]),
            msg("Open a folder, and try again."),
        )
    return [request.work] if request.work in ANSWERS else ANSWERS


def _is_sure(run: RunContext, goal: Goal) -> bool:
    """Finding and calculating count as one, since their strategies stand in for each other."""
    if len(goal.odds) == 1:
        return True
    lumped = goal.odds.get("find", 0) + goal.odds.get("calculate", 0)
    is_quick = (run.caller.info.profile.reading_speed or 0) > _QUICK
    # An order that is wrongly answered in words fails no check, so that guess must be surer.
    may_be_an_order = not (goal.wants_change or is_question(goal.text))
    bar = _SURE if is_quick or may_be_an_order else _SURE_ENOUGH
    return max(*goal.odds.values(), lumped) >= bar


def _with_the_models_view(run: RunContext, goal: Goal, examples: Sequence[Example]) -> Goal:
    """It is shown the nearest example of each work, the nearest of all last."""
    first = {example.work: example for example in reversed(examples) if example.work in goal.odds}
    shown = sorted(first.values(), key=examples.index, reverse=True)
    asked = {cut_middle(example.text, 50): example.work for example in shown}
    messages = [
        Message("system", WHICH_WORK),
        *turns(asked),
        Message("user", cut_middle(goal.text, GOAL_TOKENS)),
    ]
    view = run.caller.weigh("route", messages, [*goal.odds, "read"])
    view["find"] = view.get("find", 0) + view["read"]  # a model's own word for it
    return goal.with_odds({w: (odds + _OPEN) * view[w] ** _TRUST for w, odds in goal.odds.items()})


def _with_new_files(run: RunContext, brief: Brief) -> Brief:
    """A named file that is not there is to be made, is a missing input, or is just talked of."""
    goal = brief.goal
    if not goal.new:
        return brief
    first = goal.new[0]
    if goal.wants_change:
        has_inputs = (
            goal.files or goal.folders or (len(goal.new) == 1 and goal.odds.get("write", 0) > 0.5)
        )
        if not has_inputs and role_of(run, brief, first)["read"] > 0.7:
            raise missing_file(first, brief.folder.files)
        return brief
    remembered = (f"{each.entry.source.path} {each.entry.text}" for each in brief.memories)
    is_known = run.request.folder is None or any(
        first.casefold() in text.casefold()
        for text in (*remembered, *searchable(brief.folder, first).values())
    )
    role = {} if is_known else role_of(run, brief, first)
    if goal.change_odds and role.get("create", 0) > (0.4 if goal.files or goal.folders else 0.8):
        return replace(brief, goal=goal.limited_to(CHANGES))
    if role.get("read", 0) > (0.6 if goal.work == "reply" or goal.folders else 0.25):
        raise missing_file(first, brief.folder.files)
    return brief


def _with_tool(run: RunContext, brief: Brief, possible: Sequence[Work]) -> Brief:
    """A file that is not there is where the result goes, or only an argument of the tool."""
    goal, can_save = brief.goal, "write" in possible
    saves = can_save and goal.new and role_of(run, brief, goal.new[-1])["read"] < 0.5
    changes = saves or (can_save and brief.tool and brief.tool.effect == "scratch")
    goal = replace(goal, new=goal.new[-1:] if saves else ())
    return replace(brief, goal=goal.limited_to(["process"] if changes else ["find"]))
