"""The user's corrections and ratings."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, Unpack

from pydantic import JsonValue

from thrice.agent.checks.user.demand_reading import demands_in
from thrice.agent.execution.request import ResumeOptions, RunRequest
from thrice.agent.execution.services import Approve
from thrice.agent.learning.examples import blame_examples, keep_example
from thrice.agent.learning.rules import checks_of, occasion_for, rules_for
from thrice.agent.learning.topics import is_about_another_thing
from thrice.agent.loop.right_answer import gives
from thrice.agent.runs.recaps import recap
from thrice.agent.runs.run import Run
from thrice.agent.runs.runner import Runner
from thrice.errors import InputError, StorageError
from thrice.events import ChangesSettled, FeedbackGiven, Words
from thrice.feedback.checks import decide_checks
from thrice.feedback.credit import reworded, was_faulted, weigh
from thrice.memory import (
    SHARED,
    Entry,
    EntryConflict,
    EntrySource,
    Memory,
    NewEntry,
    Selection,
    State,
)
from thrice.memory.conflicts import may_replace
from thrice.memory.entries import check_choice, ids_in, occasions, when_for
from thrice.memory.language.statements import fingerprint
from thrice.memory.ledger.writing import check_namespace
from thrice.messages import msg
from thrice.text import storable

Scope = Literal["project", "everywhere", "once"]

LONGEST_CORRECTION = 2000  # characters


@dataclass(frozen=True)
class Correction:
    run: Run  # the task, done again
    rule: Entry | None  # None if it was for just once
    checks: tuple[Words, ...] = ()  # those that its words suggest, which bind once accepted
    conflicts: tuple[EntryConflict, ...] = ()  # with older rules, which only the user retires


@dataclass(frozen=True)
class Remembered:
    rule: Entry
    checks: tuple[Words, ...]
    conflicts: tuple[EntryConflict, ...]


class Teacher:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def correct(
        self,
        run_id: str,
        text: str,
        scope: Scope = "project",
        approve: Approve | None = None,
        *,
        namespace: str | None = None,
        accept_checks: bool = False,
        **options: Unpack[ResumeOptions],
    ) -> Correction:
        check_choice(scope, Scope)
        services = self._runner.services()
        text = services.toolbox.keys.redact(_usable(text))
        finished, request = services.journal.ending(run_id), self._runner.sequel_of(run_id)
        if request.mode == "review":
            raise InputError(
                msg("A review has no result to correct."), msg("Review it from another angle.")
            )
        if request.folder and not request.folder.is_dir():
            raise InputError(
                msg("The folder {folder} is gone.", folder=request.folder),
                msg("Put it back, and try again."),
            )
        if namespace is not None:
            check_namespace(namespace)
            request = request.model_copy(update={"namespace": namespace})
        redo = _redo(services.memory, request, text).going_on(options)
        # A small model copies an answer that it is shown, so a rule for all tasks goes without.
        if scope == "once" and finished.status != "failed" and not finished.files:
            redo = redo.model_copy(update={"earlier": recap(request.goals[-1], finished.answer)})
        weigh(services, request, run_id, good=False)
        rule = None
        if scope != "once":
            namespace = SHARED if scope == "everywhere" else request.namespace
            rule = _keep_rule(services.memory, request, run_id, text, namespace)
            if accept_checks:
                decide_checks(services.memory, rule.id, accept=True)
        run = self._runner.start(redo, approve)
        rule_id = rule.id if rule else None
        given = FeedbackGiven(kind="correction", memory_id=rule_id, redone_as=run.id)
        services.journal.append(run_id, given)
        if services.journal.run(run_id).changes == "pending":  # they can still be applied
            services.journal.append(run_id, ChangesSettled(changes="superseded"))
        if rule is None:
            return Correction(run, None)
        kept = _remembered(services.memory, rule, run_id, run.id)
        return Correction(run, kept.rule, kept.checks, kept.conflicts)

    def remember_reply(self, run_id: str, everywhere: bool) -> Remembered:
        """A correction after the fact: the reply has redone the task already."""
        services, reply = self._runner.services(), self._runner.request_of(run_id)
        if not (followed := reply.follows):
            raise InputError(
                msg("Run {run_id} is no follow-up.", run_id=run_id), msg("Correct it instead.")
            )
        text = services.toolbox.keys.redact(_usable(reply.goals[0]))
        request = first = self._runner.request_of(followed)
        with suppress(InputError):  # it may have been deleted
            first = self._runner.request_of(request.thread or followed)
        # After "shorter" and then "no greeting", the occasion is still the task itself.
        goals = tuple(dict.fromkeys([*first.goals, *request.goals]))
        namespace = SHARED if everywhere else reply.namespace
        about = request.model_copy(update={"goals": goals})
        rule = _keep_rule(services.memory, about, followed, text, namespace)
        given = FeedbackGiven(kind="correction", memory_id=rule.id, redone_as=run_id)
        services.journal.append(followed, given)
        return _remembered(services.memory, rule, followed, run_id)

    def rate(self, run_id: str, good: bool, answer: str | None = None) -> FeedbackGiven:
        services, request = self._runner.services(), self._runner.request_of(run_id)
        finished = services.journal.ending(run_id)  # refuses a run that is under way
        if answer is None:
            given = services.journal.append(run_id, FeedbackGiven(kind="up" if good else "down"))
            weigh(services, request, run_id, good=good)
            return given
        if good:
            raise InputError(msg("The right answer goes with a thumb down."), msg("Rate it down."))
        answer = services.toolbox.keys.redact(_usable(answer, msg("answer")))
        if (draft := reworded(services, request, run_id, answer)) and not draft.is_usable:
            raise InputError(
                msg("The text is too long to learn from."), msg("Give a typical part of it.")
            )
        # A result that says the same was turned down for its form, and no example is at fault.
        if draft or not gives(finished.answer, answer, request.goals[-1]):
            weigh(services, request, run_id, good=False)
            blame_examples(services, run_id, all_its_own=True)
        kept = draft and keep_example(services.memory, request, run_id, draft, None)
        given = FeedbackGiven(kind="down", answer=answer, memory_id=kept.id if kept else None)
        return services.journal.append(run_id, given)

    def settled(self, run_id: str, event: ChangesSettled) -> None:
        """Applying is approval, unless the user left files out or has said otherwise."""
        services, request = self._runner.services(), self._runner.request_of(run_id)
        if event.changes in ("rejected", "undone"):
            weigh(services, request, run_id, good=False)
        elif event.changes == "applied" and not was_faulted(services.journal, run_id):
            finished = services.journal.ending(run_id)
            whole = set(finished.files) <= set(event.files)
            if whole and finished.status != "failed" and not services.store.partly_applied(run_id):
                weigh(services, request, run_id, good=True)


def _usable(text: str, what: str = msg("correction")) -> str:
    text = storable(text).replace("\0", "").strip()
    if not text:
        raise InputError(
            msg("The {what} is empty.", what=what), msg("Say what should be different.")
        )
    if len(text) > LONGEST_CORRECTION:
        raise InputError(
            msg(
                "The {what} is longer than {limit:,} characters.",
                what=what,
                limit=LONGEST_CORRECTION,
            ),
            msg("Give one point at a time, or add long text to the library."),
        )
    return text


def _remembered(memory: Memory, rule: Entry, run_id: str, redo_id: str) -> Remembered:
    # A trial of the redo must not be helped by its own correction either.
    runs: list[JsonValue] = [*ids_in(rule, "runs")[-20:], run_id, redo_id]
    rule = memory.set_details(rule.id, {"runs": runs})
    conflicts = [c for c in memory.conflicts(entry_id=rule.id) if c.newer == rule]
    return Remembered(rule, tuple(checks_of(rule)), tuple(conflicts))


def _keep_rule(
    memory: Memory, request: RunRequest, run_id: str, text: str, namespace: str
) -> Entry:
    applying = {
        found.entry.id: found.entry
        for goal in request.goals
        for found in rules_for(memory, goal, request.namespace, most=None)
    }
    held = memory.entries(Selection(namespace, (), ("rule",)))
    said = [rule for rule in held if fingerprint(rule.text) == fingerprint(text)]
    goals = [occasion_for(goal) for goal in request.goals]
    source = EntrySource(origin="user", run_id=run_id)
    when = [*(goal for rule in said for goal in occasions(rule)), *goals]
    new = NewEntry(text=text, details={"when": "\n".join(goals)})
    (written,) = memory.add([new], namespace, "rule", source)
    if not (rule := written.entry):
        raise StorageError(msg("The rule could not be kept. {reason}", reason=written.reason))
    if written.outcome == "stored":  # a rule that is said again was asked about the first time
        about = "\n".join([*request.goals, text])
        older = [
            old
            for old in applying.values()
            if not is_about_another_thing(old.text, occasions(old), about)
        ]
        for old in _in_question(memory, text, older):
            memory.add_conflict(old.id, rule.id)
    return memory.set_details(rule.id, {"when": when_for(when)})


def _in_question(memory: Memory, text: str, older: list[Entry]) -> list[Entry]:
    def clashes(old: Entry) -> bool:
        return any(
            a.clashes_with(b) for a in demands_in(text) for b in demands_in(old.text) if a != b
        )

    older = sorted(older, key=lambda each: each.updated_at, reverse=True)
    texts = [each.text for each in older]
    return [*filter(clashes, older)] or [
        older[place] for place in may_replace(text, texts, memory.closeness(text, texts))
    ]


def _redo(memory: Memory, request: RunRequest, text: str) -> RunRequest:
    def rules(*states: State) -> set[str]:
        return {
            rule.text for rule in memory.entries(Selection(request.namespace, states, ("rule",)))
        }

    gone = {text} | (rules("superseded", "archived") - rules("active"))
    still = [each for each in request.corrections if each not in gone]
    changes: dict[str, object] = {"corrections": (*still, text)}
    changes |= {"job": None, "again_of": None, "cache": False, "yes": False, "replay": None}
    return request.model_copy(update=changes)
