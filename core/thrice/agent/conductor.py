"""A whole run: one scratch copy, its goals in order, and an honest last event."""

import logging
from typing import Any

from thrice.agent.agenda import Agenda
from thrice.agent.attachments import attach
from thrice.agent.cache import cache_key
from thrice.agent.calls import Caller
from thrice.agent.desk import Desk
from thrice.agent.human import Refused
from thrice.agent.human.external import ExternalCalls
from thrice.agent.human.human import Human
from thrice.agent.human.line import Line
from thrice.agent.learning.recalling import recall_for
from thrice.agent.learning.remembering import learn_from
from thrice.agent.meter import Meter
from thrice.agent.parts import Parts
from thrice.agent.recorder import Recorder
from thrice.agent.request import RunRequest
from thrice.agent.resuming.history import History
from thrice.agent.resuming.laying import lay
from thrice.agent.resuming.standing import kept_of
from thrice.agent.resuming.steps import FinishedSteps
from thrice.agent.run import Publish
from thrice.documents import DocumentReader
from thrice.errors import Conflict, InputError, Stopped, StorageError, ThriceError
from thrice.events import (
    UNAPPLIED,
    Changes,
    ChangesSettled,
    ContextChosen,
    GoalFinished,
    GoalStarted,
    RunFinished,
    RunStarted,
)
from thrice.stopping import StopSignal
from thrice.workspace import ChangeSet, Workspace

__all__ = ["Conductor", "Parts"]

_log = logging.getLogger(__name__)


class Conductor:
    def __init__(
        self,
        parts: Parts,
        request: RunRequest,
        run_id: str,
        history: History,
        publish: Publish,
        stop: StopSignal,
        line: Line,
    ) -> None:
        self._parts, self._request, self._history = parts, request, history
        self._stop, self._line = stop, line
        self._meter = Meter(request, parts.settings, stop)
        redact = parts.toolbox.keys.redact_within
        self._recorder = Recorder(
            parts.journal, run_id, publish, self._meter, redact, history.events
        )
        self._steps = FinishedSteps(parts.journal.database, run_id, lambda t: redact(t) != t)
        self._caller = Caller(
            parts.model,
            parts.settings,
            self._recorder,
            stop,
            self._meter,
            self._steps,
            history.usage,
        )
        self._result: dict[str, Any] = {}
        self._changes = ChangeSet()  # of the goals that were met
        self._key: str | None = None
        self._calls_out: ExternalCalls | None = None

    def run(self) -> None:
        self._announce()
        with self._meter.running():
            self._work_to_an_end()
        self._line.hang_up()
        if self._calls_out:
            self._result["doubts"] = (*self._result.get("doubts", ()), *self._calls_out.doubts)
        ending = {
            "changes": self._offer_changes(),
            "usage": self._caller.usage,
            "seconds": self._history.seconds + self._meter.now(),
            "peak_memory": self._meter.peak_memory,
        }
        finished = RunFinished.model_validate(self._result | ending)
        try:
            self._remember(finished)
        finally:
            self._recorder.record(finished)

    def _work_to_an_end(self) -> None:
        try:
            self._work()
        except Stopped:
            limit = self._meter.limit_reached
            why = f"Stopped at its limit of {limit}." if limit else "Stopped."
            self._result |= {"status": "stopped", "answer": f"{why} Your files are unchanged."}
        except Refused as refused:
            self._result |= {"status": "failed", "answer": str(refused)}
        except ThriceError as error:
            self._fail(error)
        except Exception as error:
            _log.debug("A run failed unexpectedly.", exc_info=True)
            self._fail(ThriceError(f"Thrice met an internal error: {error!r}.", "Try again."))

    def _announce(self) -> None:
        request = self._request
        if self._history.events:
            self._recorder.show(self._history.events[-1])  # `RunResumed`
            return
        self._recorder.record(
            RunStarted(
                goals=request.goals,
                mode=request.mode,
                folder=str(request.folder) if request.folder else None,
                namespace=request.namespace,
                model=self._parts.model.name,
                checks=tuple(check.describe() for check in request.done_when),
                request=request.model_dump(mode="json"),
            )
        )

    def _work(self) -> None:
        parts, request, stop = self._parts, self._request, self._stop
        recorder, meter, history = self._recorder, self._meter, self._history
        human = Human(parts, request, recorder, self._line, meter, history, stop)
        self._calls_out = ExternalCalls(request, human, recorder, meter, history)
        self._changes = kept_of(parts.store, history)[1]  # still on offer if it gets no further
        if not request.job:
            _ = self._caller.info  # a missing model is reported before the folder is copied
        with (
            Workspace.open(request.folder, parts.scratch, stop, allow_large=True) as workspace,
            DocumentReader() as reader,
        ):
            desk = Desk(
                request=request,
                settings=parts.settings,
                workspace=workspace,
                sandbox=parts.sandbox(),
                reader=reader,
                caller=self._caller,
                recorder=recorder,
                stop=stop,
                parts=parts,
                human=human,
                calls_out=self._calls_out,
                meter=meter,
                steps=self._steps,
            )
            self._lay_pending_changes(workspace)
            attached = attach(desk)
            memories = [recall_for(desk, goal) for goal in request.goals]
            key = cache_key(desk, memories)
            if not (request.cache and key and self._answer_from_cache(desk, key)):
                self._pursue(Agenda(desk, memories, history, attached))
            self._key = None if human.has_steered or desk.calls_out.made else key

    def _base_changes(self) -> Changes:
        base = self._request.builds_on
        return self._parts.journal.changes_of(base) if base else "none"

    def _lay_pending_changes(self, workspace: Workspace) -> None:
        """Those of the run that this one follows up."""
        if (base := self._request.builds_on) and (state := self._base_changes()) in UNAPPLIED:
            remedy = "Reject the changes of the earlier task, and follow up again."
            try:
                lay(workspace, self._parts.store.load(base), remedy)
            except Conflict:
                if state != "superseded":  # or else the folder has them, as part of a later run
                    raise

    def _supersede(self) -> None:
        base, is_trial = self._request.builds_on, self._request.replay
        if base and not is_trial and self._base_changes() in ("pending", "conflict"):
            self._parts.journal.append(base, ChangesSettled(changes="superseded"))

    def _pursue(self, agenda: Agenda) -> None:
        try:
            self._result = agenda.work_through()
        finally:
            self._changes = agenda.changes

    def _answer_from_cache(self, desk: Desk, key: str) -> bool:
        journal = self._parts.journal
        if desk.human.mode == "each_step" or not (earlier := journal.cached_run(key)):
            return False
        finished = next(e for e in journal.events(earlier) if isinstance(e, RunFinished))
        try:
            changes = self._parts.store.load(earlier) if finished.files else ChangeSet()
        except (InputError, StorageError):
            return False  # its changes have been cleared away, or are damaged
        with self._line.held():
            if desk.human.has_steered:
                return False
            self._line.hang_up()
        self._changes = changes
        self._result = dict(finished) | {"cached_from": finished.cached_from or earlier}
        del self._result["at"]
        total = len(desk.workspace.files())
        self._recorder.record(ContextChosen(goal=1, sources=finished.sources, total_files=total))
        for event in journal.events(earlier):
            if isinstance(event, GoalStarted | GoalFinished):
                self._recorder.record(event)
        return True

    def _fail(self, error: ThriceError) -> None:
        self._result |= {"status": "failed", "answer": str(error), "problem": error.as_problem()}

    def _offer_changes(self) -> str:
        folder, run_id, state = self._request.folder, self._recorder.run_id, "none"
        if not (self._changes and folder):
            return state
        try:
            self._parts.store.keep(run_id, folder, self._changes)
            self._result["files"], state = self._changes.paths, "pending"
            met = self._result["status"] in ("verified", "unverified")
            if met:
                self._supersede()
            if met and self._applies_by_itself():
                self._parts.store.apply(run_id)
                state = "applied"
        except Conflict as error:
            self._result["doubts"] = (*self._result["doubts"], str(error))
            state = "conflict"
        except ThriceError as error:
            self._fail(error)
        return state

    def _applies_by_itself(self) -> bool:
        request = self._request
        continuous = request.approval_under(self._parts.settings) == "continuous"
        return request.yes or (continuous and not self._history.turned_down)

    def _remember(self, finished: RunFinished) -> None:
        if finished.can_resume:
            return  # an outage says nothing about the task or the memories
        run_id, failed = self._recorder.run_id, finished.status == "failed"
        if self._key and not failed and not finished.doubts:
            self._parts.journal.set_cache_key(run_id, self._key)
        learn_from(self._parts, self._request, run_id, finished)
