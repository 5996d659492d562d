"""From runs to candidate lessons, and testing those by replay."""

from collections.abc import Sequence

from pydantic import JsonValue

from thrice.errors import BadReply, StorageError
from thrice.events import Event
from thrice.memory import Entry, EntrySource, NewEntry, State, is_learned, needs_approval
from thrice.reflection.passes.cases import Case, case_of, is_too_long, is_worth_keeping
from thrice.reflection.passes.current import ReflectionPass, guidance
from thrice.reflection.passes.origins import origin_of
from thrice.reflection.records import Activity, TrialReport
from thrice.reflection.replaying.replays import NotReplayable, Replays
from thrice.reflection.replaying.trials import Trials
from thrice.reflection.scores.scoring import Scores
from thrice.thinking.concluding import abstract
from thrice.thinking.lists import gist
from thrice.thinking.refining import refine
from thrice.thinking.summarizing import summarize

_ADVICE = "The rule is one sentence of advice on what to do next time."
_MOST_STUDIED = 3  # in a pass
_LONGEST_QUEUE = 50
_MOST_REPLAY_TRIES = 3  # a replay that never fits into a pass must not hold up every pass
_FINDING_TOKENS = 150
_RETEST_TASKS = 2


class Learner:
    def __init__(self, current: ReflectionPass, scores: Scores, replays: Replays) -> None:
        self._current, self._scores, self._replays = current, scores, replays
        self._memory = current.memory

    def work(self) -> None:
        """A lesson a run at most: first the mended, which show what works, then the worst."""
        current, scores = self._current, self._scores
        for entry in guidance(self._memory, "quarantined"):
            if _awaits_replay(entry) and current.has_room(entry):
                self._what_if(entry)
        queue = scores.where("NOT reflected")
        scores.mark_reflected(run_id for run_id, _, _ in queue[_LONGEST_QUEUE:])
        ranked = [
            (not run.recovery, scores.score(run_id, run).total, run_id)
            for run_id, _, run in queue[:_LONGEST_QUEUE]
        ]
        studied = 0
        for *_, run_id in sorted(ranked):
            current.budget.stop.raise_if_set()
            events = current.journal.events_if_sound(run_id)
            lesson = None
            if events and (case := case_of(events)):
                if studied == _MOST_STUDIED or not current.has_room(new=1):
                    continue
                studied += 1
                lesson = self._study(case, events)
            scores.mark_reflected([run_id])
            current.note(runs=current.record.runs + 1)
            if lesson and _awaits_replay(lesson):
                self._what_if(lesson)

    def _study(self, case: Case, events: Sequence[Event]) -> Entry | None:
        current = self._current
        activity: Activity = "what_if" if case.right is None else "lessons"
        if not current.worth_trying(activity):
            return None
        spent = current.budget.meter()
        try:
            finding = summarize(current.mind, case.finding, _FINDING_TOKENS, "what went wrong")
            example = f'"{case.wrong}" failed with "{finding}"'
            example += "" if case.right is None else f' and was changed to "{case.right}"'
            texts = abstract(current.mind, [example], f"The task was: {case.goal}\n{_ADVICE}", 1)
            texts = [refine(current.mind, text, "", (), _wordiness, 1).text for text in texts]
        except BadReply:
            texts = []
        new = (text for text in texts if len(gist(text) - gist(case.goal)) > 1)
        text = next((text for text in new if is_worth_keeping(text, self._known(case))), None)
        with current.logged():
            # The run may have been deleted, or a part of it forgotten, while the model wrote.
            intact = current.journal.events_if_sound(case.run_id)[: len(events)] == events
            lesson = self._write(text, case, events) if text and intact else None
            entry_id = lesson.id if lesson else None
            current.payoffs.record(current.budget.name, activity, spent(False), entry_id=entry_id)
        return lesson

    def _known(self, case: Case) -> list[str]:
        """What the run recalled, and every rule and lesson, even those that were thrown out."""
        recalled = self._current.journal.database.query(
            "SELECT text FROM run_memories JOIN entries ON id = memory_id"
            " WHERE run_memories.run_id = ?",
            [case.run_id],
        )
        held = guidance(self._memory, namespace=case.namespace)
        return [*(row[0] for row in recalled), *(entry.text for entry in held)]

    def _write(self, text: str, case: Case, events: Sequence[Event]) -> Entry | None:
        origin = origin_of(text, case, events, self._current.journal)
        is_guess = case.right is None
        if is_guess and origin != "run":
            return None  # nothing speaks for it, so it is not worth the user's time
        details: dict[str, JsonValue] = {
            "when": " ".join(case.goal.split()),
            "evidence": [case.run_id],
            "finding": case.finding,
            "guess": is_guess,
        }
        if origin == "run":
            details["replay_tries"] = 0
        source = EntrySource(origin=origin, run_id=case.run_id)
        draft = NewEntry(text=text, details=details)
        [written] = self._memory.add([draft], case.namespace, "lesson", source)
        if written.outcome == "failed":
            raise StorageError(written.reason)
        if written.outcome != "stored" or not (entry := written.entry):
            return None
        if origin == "run":
            entry = self._memory.set_state(entry.id, "quarantined")  # until it has been replayed
        else:
            self._current.propose("rule", suggested=entry)
        self._current.wrote(entry, "learned")
        return entry

    def _what_if(self, entry: Entry) -> None:
        """Would the first attempt have passed with this lesson? A yes makes it a candidate and
        no more, since it was written with that very task in view."""
        current, tries = self._current, entry.details["replay_tries"]
        tries = tries + 1 if isinstance(tries, int) else 1
        self._memory.set_details(entry.id, {"replay_tries": tries})
        passed = self._replay(entry) if tries <= _MOST_REPLAY_TRIES else None
        with current.logged():
            if not self._memory.get(entry.id):
                return
            self._memory.set_details(entry.id, {"passed_replay": passed})
            if passed:
                current.move(entry, "candidate", "passed_replay")
            elif passed is None and not entry.details.get("guess"):
                current.move(entry, "candidate", "learned")
            else:
                current.move(entry, "archived", "did_not_help")

    def _replay(self, entry: Entry) -> bool | None:
        current, budget = self._current, self._current.budget
        task = next((t for t in self._replays.tasks(entry.namespace) if t.taught(entry)), None)
        if task is None:
            return None
        spent = budget.meter()
        try:
            with self._replays.staged(task) as staged:
                outcome = self._replays.play(
                    staged, budget, budget.stop, including=[entry.id], critique=False
                )
        except NotReplayable:
            return None
        finally:
            current.payoffs.add_cost(entry.id, spent(False))
        current.note(replays=current.record.replays + 1)
        return outcome.passed


def _wordiness(lesson: str) -> str | None:
    return "Say it in one short sentence." if is_too_long(lesson) else None


def _awaits_replay(entry: Entry) -> bool:
    untested = "replay_tries" in entry.details and "passed_replay" not in entry.details
    return untested and not (entry.uses or entry.downvotes)


def state_after_retest(entry: Entry, report: TrialReport) -> State:
    """Only a lead of two tasks puts it into prompts. With one it stays a candidate."""
    lead = report.helped - report.hurt
    movable = is_learned(entry) and entry.state in ("active", "candidate", "quarantined")
    if not movable or not lead or needs_approval(entry):
        return entry.state
    if lead < 0:
        return "quarantined"
    return "active" if lead > 1 or entry.state == "active" else "candidate"


def retest_one(current: ReflectionPass, trials: Trials) -> None:
    """A candidate gets a trial whenever the tasks have doubled, and a quarantine gets one: the
    lesson may have been blamed for hard tasks."""
    budget, tasks = current.budget, trials.available()
    for entry in guidance(current.memory, "quarantined", "candidate"):
        is_new = entry.state == "candidate" and entry.kind == "lesson" and tasks > _RETEST_TASKS
        is_blamed = (
            entry.state == "quarantined" and entry.failed and entry.downvotes <= entry.upvotes
        )
        subject = f"retest {entry.id} {entry.failed}" + f" {tasks.bit_length()}" * is_new
        is_due = (is_new or is_blamed) and is_learned(entry) and not needs_approval(entry)
        if is_due and current.has_room(entry) and not current.has_seen(subject):
            report = trials.run(
                "lesson", lesson=entry.id, limit=_RETEST_TASKS, stop=budget.stop, model=budget
            )
            current.note(replays=current.record.replays + 2 * len(report.pairs))
            if budget.ending not in ("gave_way", "stopped"):
                current.saw(subject)
            budget.stop.raise_if_set()
            if report.hurt > report.helped:
                current.move(entry, "archived", "failed_retest")
            else:
                current.move(entry, state_after_retest(entry, report), "passed_retest")
            return
