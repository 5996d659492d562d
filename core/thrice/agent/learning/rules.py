"""A correction as a memory: the user's words, and the goals on which they were given."""

from collections.abc import Callable

from thrice.agent.checks.user.demand_reading import demands_in
from thrice.agent.checks.user.demands import Demand
from thrice.agent.learning.topics import (
    fit_of,
    gist_of,
    is_about_another_thing,
    is_for_all_answers,
    topic_terms,
    without_files,
)
from thrice.matching import best_first
from thrice.memory import Entry, Memory, Recalled, Selection
from thrice.memory.entries import ids_in, occasions
from thrice.stopping import StopSignal
from thrice.text import cut_middle

_OCCASION_TOKENS = 80
_SHORTLIST = 5  # by meaning, and as many by words
_MOST_IN_A_PROMPT = 4
_NEAR_THE_BEST = 0.6  # a rule far behind the best is about a neighbouring topic


def occasion_for(goal: str) -> str:
    return " ".join(cut_middle(goal, _OCCASION_TOKENS).split())


def checks_of(rule: Entry) -> dict[str, bool | None]:
    """In words, each check that its text suggests: accepted, declined, or None if not yet asked."""
    decided = rule.details.get("checks")
    answers = decided if isinstance(decided, dict) else {}
    names = [demand.describe() for demand in demands_in(rule.text) if rule.kind == "rule"]
    return {name: bool(answers[name]) if name in answers else None for name in names}


def accepted_demands(rule: Entry) -> list[Demand]:
    checks = checks_of(rule)
    return [demand for demand in demands_in(rule.text) if checks.get(demand.describe())]


def runs_behind(entry: Entry) -> list[str]:
    """The runs that it was drawn from or given on."""
    source = [entry.source.run_id] if entry.source.run_id else []
    return [*source, *ids_in(entry, "evidence"), *ids_in(entry, "runs")]


def rules_for(
    memory: Memory,
    goal: str,
    namespace: str,
    stop: StopSignal | None = None,
    keep: Callable[[Entry], bool] = lambda _: True,
    most: int | None = _MOST_IN_A_PROMPT,
) -> list[Recalled]:
    """The corrections that apply to a goal, the best fitting first."""
    selection = Selection(namespace, ("active",), ("rule",))
    rules = [rule for rule in memory.entries(selection) if occasions(rule) and keep(rule)]
    # A project's rule may stand in for one that holds everywhere else.
    overridden = {other for rule in rules for other in ids_in(rule, "overrides")}
    rules = [rule for rule in rules if rule.id not in overridden]
    # "It is now …" may not say what it is about, but the rule that it replaced does.
    replaced = memory.entries(Selection(namespace, ("superseded",), ("rule",))) if rules else []
    cases = [
        (rule, wording.text, occasion)
        for rule in _shortlist(memory, goal, selection, rules, stop)
        for wording in _with_predecessors(rule, replaced)
        for occasion in occasions(wording)
    ]
    forms = [form for _, text, occasion in cases for form in _forms(text, occasion)]
    meanings = memory.closeness(without_files(goal) or goal, forms, stop) if forms else None
    best: dict[str, Recalled] = {}
    scores: dict[str, float] = {}
    for place, (rule, text, occasion) in enumerate(cases):
        meaning = max(meanings[3 * place : 3 * place + 3]) if meanings else None
        fit = fit_of(goal, text, occasion, meaning)
        if fit.score >= scores.get(rule.id, memory.settings.recall_threshold):
            scores[rule.id] = fit.score
            best[rule.id] = Recalled(entry=rule, relevance=round(min(fit.score, 1), 3), why=fit.why)
    ranked = sorted(best.values(), key=lambda r: (r.relevance, r.entry.updated_at), reverse=True)
    if not most:
        return ranked
    general = [each for each in ranked if is_for_all_answers(each.entry.text)]
    chosen = [*general, *_nearest([each for each in ranked if each not in general], goal)][:most]
    return _with_later_words(memory, chosen, rules)


def _with_predecessors(rule: Entry, replaced: list[Entry]) -> list[Entry]:
    line = [rule]
    for later in line:
        line += [old for old in replaced if old.superseded_by == later.id and old not in line]
    return line


def _with_later_words(memory: Memory, chosen: list[Recalled], rules: list[Entry]) -> list[Recalled]:
    """Each rule brings along the later one that may have taken it back."""
    found, usable = {each.entry.id: each for each in chosen}, {rule.id for rule in rules}
    for conflict in reversed(memory.conflicts()) if found else ():  # the oldest first, for chains
        if (older := found.get(conflict.older.id)) and conflict.newer.id in usable:
            found.setdefault(conflict.newer.id, older.model_copy(update={"entry": conflict.newer}))
    return [*found.values()]


def _nearest(ranked: list[Recalled], goal: str) -> list[Recalled]:
    close = [each for each in ranked if each.relevance >= _NEAR_THE_BEST * ranked[0].relevance]
    on_topic = [
        r for r in close if not is_about_another_thing(r.entry.text, occasions(r.entry), goal)
    ]
    return [r for r in close if r in on_topic or all(r.relevance > o.relevance for o in on_topic)]


def _forms(rule: str, occasion: str) -> tuple[str, str, str]:
    """The texts that a goal may be close to. A rule with no topic of its own is not among them."""
    then, gist = without_files(occasion) or occasion, gist_of(rule)
    return (then, gist, f"{then}\n{gist}") if topic_terms(gist) else (then, then, then)


def _shortlist(
    memory: Memory, goal: str, selection: Selection, rules: list[Entry], stop: StopSignal | None
) -> list[Entry]:
    if len(rules) <= _SHORTLIST:
        return rules
    by_words = best_first(goal, [f"{rule.details['when']}\n{rule.text}" for rule in rules])
    chosen = {rules[place].id for place in by_words[:_SHORTLIST]}
    chosen |= {found.entry.id for found in memory.search(goal, selection, _SHORTLIST, stop)}
    return [rule for rule in rules if rule.id in chosen or is_for_all_answers(rule.text)]
