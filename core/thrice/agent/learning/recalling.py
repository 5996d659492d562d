"""The memories that a goal is shown."""

from thrice.agent.execution.context import RunContext
from thrice.agent.execution.request import RunRequest
from thrice.agent.learning.rules import rules_for, runs_behind
from thrice.memory import Entry, Recalled
from thrice.memory.entries import occasions
from thrice.messages import msg
from thrice.text import estimate_tokens


def recall_for(run: RunContext, goal: str) -> tuple[Recalled, ...]:
    request, memory, stop = run.request, run.services.memory, run.stop
    if not request.memory or request.mode == "review":
        return _included(run)
    run.services.library.refresh(request.namespace, stop=stop)

    def allowed(entry: Entry) -> bool:
        return not is_withheld(entry, request)

    def is_note(entry: Entry) -> bool:
        """A correction goes by its occasion, and a worked example or a term is chosen later."""
        is_learned = not entry.details.keys().isdisjoint(("worked", "solution", "term"))
        apart = (occasions(entry) and not entry.pinned) or is_learned
        return allowed(entry) and not apart

    found, tokens = list(_included(run)), run.settings.recall_tokens
    for rule in rules_for(memory, goal, request.namespace, stop, allowed):
        if (cost := estimate_tokens(rule.entry.text)) <= tokens:
            found.append(rule)
            tokens -= cost
    found += memory.for_prompt(goal, request.namespace, tokens, stop=stop, keep=is_note)
    run.secrets.spare(each.entry.text for each in found if each.entry.source.origin == "user")
    return tuple({each.entry.id: each for each in found}.values())


def is_withheld(entry: Entry, request: RunRequest) -> bool:
    """A replayed task gets no help from what it taught."""
    if not (replay := request.replay):
        return False
    return entry.id in replay.without or replay.of_run in runs_behind(entry)


def _included(run: RunContext) -> tuple[Recalled, ...]:
    wanted = run.request.replay.including if run.request.replay else ()
    entries = filter(None, map(run.services.memory.get, wanted))
    return tuple(Recalled(entry=entry, relevance=1, why=msg("on trial")) for entry in entries)
