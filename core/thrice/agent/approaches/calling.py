"""One call of an installed tool, for a model too small to take its own steps."""

from dataclasses import replace

from thrice.agent.approaches.base import Draft, Turn, implausible, save
from thrice.agent.context.brief import Brief
from thrice.agent.context.ranking import best_first
from thrice.agent.execution.context import CannotDo, RunContext
from thrice.agent.execution.prompts import prompt
from thrice.agent.execution.replies import finished_text, unwrapped
from thrice.agent.execution.tooling import arguments_of, call_tool, filled_call
from thrice.agent.learning.following import mended
from thrice.agent.tool_choice import ToolUse
from thrice.documents import split_text
from thrice.errors import BadReply
from thrice.memory.terms import terms_of
from thrice.models.base import Message, Request
from thrice.text import cut_middle, estimate_tokens
from thrice.tools import Tool
from thrice.tools.schemas import in_words, shorten
from thrice.tools.waiting import MAY_HAVE_ACTED

_MOST_CALLS = 3
_ARGUMENT_TOKENS = 400
_ANSWER_TOKENS = 400
_SMALL_MODEL_TOKENS = 450  # of a result
_PASSAGE_TOKENS = 90


def answer_from_tool(run: RunContext, brief: Brief, turn: Turn) -> Draft:
    use = _used(run, brief, turn)
    if use.tool.effect == "scratch" and run.workspace.changes(brief.folder.start):
        return _changed_by_tool(run, brief)
    window = run.caller.info.context_tokens
    room = window // 3 if run.caller.is_strong else min(_SMALL_MODEL_TOKENS, window // 3)
    result = _fitted(use.result or "", brief.goal, room)
    if result != use.result:
        run.recorder.step("Showed the model only a part of the result", output=result)
    shown = prompt("tool_result", call=cut_middle(use.call, 80), result=result)
    closing = prompt("prose" if brief.route.new else "tool_answer")
    request = turn.request([brief.task(closing, turn.feedback, material=[shown])], _ANSWER_TOKENS)
    answer = unwrapped(finished_text(run.caller.ask("answer", request)))
    run.recorder.step("Answered from the result", output=answer)
    news = set(terms_of(result)) - set(terms_of(brief.goal))
    ignored = bool(news) and news.isdisjoint(terms_of(answer))
    draft = _delivered(run, brief, use, mended(run, brief, turn, answer))
    return replace(draft, suspicions=implausible("It ignores the tool's result.") * ignored)


def show_result(run: RunContext, brief: Brief, turn: Turn) -> Draft:
    """Where the model garbles the result, the result itself is the better answer."""
    use = _used(run, brief, turn)
    if use.tool.effect == "scratch" and run.workspace.changes(brief.folder.start):
        return _changed_by_tool(run, brief)
    result = use.result or ""
    draft = _delivered(run, brief, use, result if brief.route.new else cut_middle(result, 1000))
    return replace(draft, sources=(), doubts=(f"This is what {use.tool.name} returned, as it is.",))


def _changed_by_tool(run: RunContext, brief: Brief) -> Draft:
    return Draft(may_change=tuple(run.workspace.changes(brief.folder.start).paths))


def _delivered(run: RunContext, brief: Brief, use: ToolUse, text: str) -> Draft:
    if not brief.route.new:
        return Draft(
            text, sources=(use.call, use.result or "", *(n.entry.text for n in brief.notes))
        )
    save(run, brief, brief.route.new[0], text)
    return Draft(may_change=brief.route.new)


def _used(run: RunContext, brief: Brief, turn: Turn) -> ToolUse:
    """A failure goes back to the model, which may mend its arguments."""
    use = brief.route.tool_use
    assert use
    if use.result is not None and use.tool.effect != "scratch":  # the copy was restored since
        return use
    messages, tried, problem = [_asking_for_arguments(brief, use.tool)], [], ""
    for seed in range(turn.seed, turn.seed + _MOST_CALLS):
        try:
            call = filled_call(run, use.tool, Request(tuple(messages), _ARGUMENT_TOKENS, 0, seed))
        except BadReply as error:
            problem = problem or error.cause
            messages.append(Message("user", prompt("tool_retry", problem=error.cause)))
            continue
        if call in tried:
            break
        tried.append(call)
        result = call_tool(run, use.tool, call)
        if result.ok:
            use.call, use.result = f"{call.name} {arguments_of(call)}", result.text
            return use
        problem = cut_middle(result.text, 150)
        if MAY_HAVE_ACTED in result.text:
            break
        messages.append(Message("assistant", arguments_of(call)))
        messages.append(Message("user", prompt("tool_retry", problem=problem)))
    raise CannotDo(f"The tool {use.tool.name} gave no result.", problem)


def _asking_for_arguments(brief: Brief, tool: Tool) -> Message:
    described = prompt(
        "tool_described",
        tool=tool.name,
        description=shorten(tool.description, 100),
        arguments=cut_middle(in_words(tool.parameters), 400),
    )
    keys = shorten(", ".join(tool.parameters.get("properties", ())), 100)
    closing = prompt("tool_arguments", tool=tool.name, keys=keys)
    return brief.task(closing, material=[described, *brief.material])


def _fitted(text: str, goal: str, tokens: int) -> str:
    """The passages that share most with the goal, and then the first, in their order."""
    if estimate_tokens(text) <= tokens:
        return text
    passages = [passage.text for passage in split_text(text, _PASSAGE_TOKENS)]
    chosen = []
    for place in dict.fromkeys([*best_first(goal, passages, 0.5), *range(len(passages))]):
        if (tokens := tokens - estimate_tokens(passages[place]) - 2) < 0:
            break
        chosen.append(place)
    return "\n".join(passages[place] for place in sorted(chosen))
