"""A whole run: one scratch copy, its goals in order, and an honest last event."""

import logging
import time
from typing import Any

from thrice.agent.agenda import Agenda
from thrice.agent.attachments import attach
from thrice.agent.cache import cache_key
from thrice.agent.calls import Caller
from thrice.agent.desk import Desk
from thrice.agent.learning.recalling import recall_for
from thrice.agent.learning.remembering import learn_from
from thrice.agent.parts import Parts
from thrice.agent.recorder import Recorder
from thrice.agent.request import RunRequest
from thrice.agent.run import Publish
from thrice.documents import DocumentReader
from thrice.errors import Conflict, InputError, Stopped, ThriceError
from thrice.events import (
    ContextChosen,
    GoalFinished,
    GoalStarted,
    RunFinished,
    RunStarted,
    Usage,
)
from thrice.stopping import StopSignal
from thrice.workspace import ChangeSet, Workspace

__all__ = ["Conductor", "Parts"]

_log = logging.getLogger(__name__)


class Conductor:
    def __init__(
        self, parts: Parts, request: RunRequest, run_id: str, publish: Publish, stop: StopSignal
    ) -> None:
        self._parts, self._request, self._stop = parts, request, stop
        self._recorder = Recorder(parts.journal, run_id, publish)
        self._caller: Caller | None = None
        self._result: dict[str, Any] = {}
        self._changes = ChangeSet()  # of the goals that were met
        self._key = ""

    def run(self) -> None:
        started = time.monotonic()
        self._announce()
        try:
            self._work()
        except Stopped:
            self._result |= {"status": "stopped", "answer": "Stopped. Your files are unchanged."}
        except ThriceError as error:
            self._fail(error)
        except Exception as error:
            _log.debug("A run failed unexpectedly.", exc_info=True)
            self._fail(ThriceError(f"Thrice met an internal error: {error!r}.", "Try again."))
        changes = self._offer_changes()
        usage = self._caller.usage if self._caller else Usage()
        ending = {"changes": changes, "usage": usage, "seconds": time.monotonic() - started}
        finished = RunFinished.model_validate(self._result | ending)
        try:
            self._remember(finished)
        finally:
            self._recorder.record(finished)

    def _announce(self) -> None:
        request = self._request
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
        self._caller = Caller(parts.model, parts.settings, self._recorder, stop)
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
                recorder=self._recorder,
                stop=stop,
                approve=parts.approve,
                parts=parts,
            )
            attach(desk)
            memories = [recall_for(desk, goal) for goal in request.goals]
            self._key = cache_key(desk, memories)
            if not (request.cache and self._answer_from_cache(desk)):
                self._pursue(Agenda(desk, memories))

    def _pursue(self, agenda: Agenda) -> None:
        try:
            self._result = agenda.work_through()
        finally:
            self._changes = agenda.changes

    def _answer_from_cache(self, desk: Desk) -> bool:
        journal = self._parts.journal
        if not (earlier := journal.cached_run(self._key)):
            return False
        finished = next(e for e in journal.events(earlier) if isinstance(e, RunFinished))
        try:
            self._changes = self._parts.store.load(earlier) if finished.files else ChangeSet()
        except InputError:
            return False  # its changes have been cleared away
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
            if self._request.yes and self._result["status"] in ("verified", "unverified"):
                self._parts.store.apply(run_id)
                state = "applied"
        except Conflict as error:
            self._result["doubts"] = (*self._result["doubts"], str(error))
            state = "conflict"
        except ThriceError as error:
            self._fail(error)
        return state

    def _remember(self, finished: RunFinished) -> None:
        if finished.status == "stopped" or finished.problem:
            return  # an outage says nothing about the task or the memories
        run_id, failed = self._recorder.run_id, finished.status == "failed"
        if not failed and not finished.doubts:
            self._parts.journal.set_cache_key(run_id, self._key)
        learn_from(self._parts, self._request, run_id, finished)
