"""Holding a result to the user's rules. A slip costs a round and leaves a doubt."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from thrice.agent.checks.evidence import Edit
from thrice.agent.checks.user.demand_reading import demands_in
from thrice.agent.checks.user.demands import Demand
from thrice.agent.context.brief import Brief
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.replies import unwrapped
from thrice.agent.goal.file_kinds import PROSE, suffix_of
from thrice.agent.goal.languages import in_another_language, is_chinese, names_a_language
from thrice.agent.learning.rules import accepted_demands
from thrice.agent.learning.topics import is_for_all_answers
from thrice.events import CheckResult
from thrice.messages import msg
from thrice.text import words

LANGUAGE = msg("In your language")
_SHORTEST_RECITAL = 3  # words of a rule besides those that it asks for


def demands_of(brief: Brief, path: str = "") -> list[Demand]:
    """For the answer, or for the file at `path`. Where two clash, the later rule's holds."""
    kept: list[Demand] = []
    for rule in sorted((m.entry for m in brief.memories), key=lambda e: e.updated_at, reverse=True):
        if rule.kind == "rule" and not (path and is_for_all_answers(rule.text)):
            kept += [d for d in accepted_demands(rule) if not any(map(d.clashes_with, kept))]
    return kept


def rules_checked(brief: Brief, answer: str, edits: Mapping[str, Edit]) -> list[CheckResult]:
    """Rules are about wording, so code is left alone."""
    texts = [edit for path, edit in edits.items() if _is_prose(path) and edit.after]
    if not (texts := texts + [Edit("", "added", "", answer)] * bool(answer)):
        return []
    problems: dict[str, list[str]] = defaultdict(list)
    for each in texts:
        for demand in demands_of(brief, each.path):
            problems[demand.describe()].append(demand.problem_with(_judged(demand, each)))
    results = [_result(name, found) for name, found in problems.items()]
    if any(_recites(rule, "\n".join(e.added_lines)) for rule in brief.rules for e in texts):
        results.append(
            _result(msg("Follows the rule"), [msg("It repeats the note. Do what the note says.")])
        )
    chosen = any(map(names_a_language, [*brief.rules, brief.role]))
    if not chosen and in_another_language(answer, brief.goal.text):
        chinese = is_chinese(brief.goal.text)
        wish = "请用中文回答。" if chinese else "Answer in the language of the question."
        results.append(_result(LANGUAGE, [wish]))
    return results


def mended(
    run: RunContext, brief: Brief, findings: Sequence[CheckResult], text: str, path: str = ""
) -> str:
    """Once the model has been told of a slip in vain, code adds the fixed words."""
    told = {finding.name for finding in findings if finding.source == "rule"}
    for demand in demands_of(brief, path) if _is_prose(path) else ():
        if demand.describe() in told and demand.problem_with(text):
            bare = unwrapped(text)
            if (better := demand.mended(bare)) != bare:
                run.recorder.step(
                    msg("Added what your rule asks for: {demand}", demand=demand.describe())
                )
            text = text if demand.problem_with(better) else better
    return text


def _is_prose(path: str) -> bool:
    return suffix_of(path) in PROSE - {"html", "htm", "tex"}


def _judged(demand: Demand, edit: Edit) -> str:
    """A banned word in a line that the attempt left alone is not its slip."""
    return "\n".join(edit.added_lines) if demand.kind == "lacks" else edit.after


def _recites(rule: str, text: str) -> bool:
    own = words(rule)
    asked_for = sum(len(words(demand.text)) for demand in demands_in(rule))
    return len(own) - asked_for >= _SHORTEST_RECITAL and " ".join(own) in " ".join(words(text))


def _result(name: str, problems: list[str]) -> CheckResult:
    happened = next(filter(None, problems), "")
    return CheckResult(
        name=name, source="rule", passed=not happened, expected=name, happened=happened
    )
