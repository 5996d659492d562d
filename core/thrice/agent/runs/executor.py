"""A whole run: one scratch copy, its goals in order, and an honest last event."""

import logging
from typing import Any

from thrice.agent.execution.calls import Caller
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.external import ExternalCalls
from thrice.agent.execution.finished_steps import FinishedSteps
from thrice.agent.execution.history import History
from thrice.agent.execution.inbox import Inbox
from thrice.agent.execution.interruptions import Refused
from thrice.agent.execution.meter import Meter
from thrice.agent.execution.recorder import Publish, Recorder
from thrice.agent.execution.request import RunRequest
from thrice.agent.execution.secrets import Secrets
from thrice.agent.execution.services import Services
from thrice.agent.execution.user import User
from thrice.agent.learning.recalling import recall_for
from thrice.agent.learning.remembering import learn_from
from thrice.agent.runs.agenda import Agenda
from thrice.agent.runs.attachments import attach
from thrice.agent.runs.cache import cache_key
from thrice.agent.runs.resuming import kept_of
from thrice.agent.runs.unattended import why_held_back
from thrice.documents import DocumentReader
from thrice.errors import (
    Conflict,
    InputError,
    OllamaUnavailable,
    ReadOnlyFile,
    Stopped,
    StorageError,
    ThriceError,
)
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
from thrice.folders import recognised_folder
from thrice.messages import msg
from thrice.stopping import StopSignal
from thrice.text import storable
from thrice.workspace import ChangeSet, Workspace

_log = logging.getLogger(__name__)


class RunExecutor:
    def __init__(
        self,
        services: Services,
        request: RunRequest,
        run_id: str,
        history: History,
        publish: Publish,
        stop: StopSignal,
        inbox: Inbox,
    ) -> None:
        self._services, self._request, self._history = services, request, history
        self._stop, self._inbox = stop, inbox
        self._meter = Meter(request, services.settings, stop)
        self._secrets = Secrets(services.toolbox.keys, request)
        redact = self._secrets.redact
        self._recorder = Recorder(
            services.journal, run_id, publish, self._meter, redact, history.events
        )
        self._steps = FinishedSteps(services.journal.database, run_id, lambda t: redact(t) != t)
        self._caller = Caller(
            services.model,
            services.settings,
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
        self._inbox.hang_up()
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
            self._remember(self._recorder.as_stored(finished))
        finally:
            self._recorder.record(finished)

    def _work_to_an_end(self) -> None:
        try:
            self._work()
        except Stopped:
            limit = self._meter.limit_reached
            why = msg("Stopped at its limit of {limit}.", limit=limit) if limit else msg("Stopped.")
            self._result |= {
                "status": "stopped",
                "answer": msg("{why} Your files are unchanged.", why=why),
            }
        except Refused as refused:
            self._result |= {"status": "failed", "answer": str(refused)}
        except ThriceError as error:
            self._fail(error)
            if isinstance(error, OllamaUnavailable) and self._caller.has_begun:
                self._result["status"] = "stopped"  # the server hung or went away
        except Exception as error:
            _log.debug("A run failed unexpectedly.", exc_info=True)
            self._fail(
                ThriceError(
                    msg("Thrice met an internal error: {error!r}.", error=error), msg("Try again.")
                )
            )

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
                model=self._services.model.name,
                checks=tuple(check.describe() for check in request.done_when),
                request=request.model_dump(mode="json"),
            )
        )

    def _work(self) -> None:
        services, request, stop = self._services, self._request, self._stop
        recorder, meter, history = self._recorder, self._meter, self._history
        user = User(services, request, recorder, self._inbox, meter, history, stop)
        self._calls_out = ExternalCalls(request, user, recorder, meter, history)
        self._changes = kept_of(services.store, history)[1]  # still on offer if it gets no further
        if request.needs_model:
            _ = self._caller.info  # a missing model is reported before the folder is copied
        recognised = recognised_folder(services.home)
        with (
            Workspace.open(request.folder, services.scratch, stop, allow_large=True) as workspace,
            DocumentReader(cache=recognised, on_progress=recorder.recognising) as reader,
        ):
            run = RunContext(
                request=request,
                settings=services.settings,
                workspace=workspace,
                sandbox=services.sandbox(),
                reader=reader,
                caller=self._caller,
                recorder=recorder,
                stop=stop,
                services=services,
                user=user,
                calls_out=self._calls_out,
                meter=meter,
                steps=self._steps,
                secrets=self._secrets,
            )
            self._secrets.guard(workspace)
            self._lay_pending_changes(workspace)
            attached = attach(run)
            memories = [recall_for(run, goal) for goal in request.goals]
            key = cache_key(run, memories)
            if not (request.cache and key and self._answer_from_cache(run, key)):
                self._pursue(Agenda(run, memories, history, attached), workspace)
            self._key = None if user.has_steered or run.calls_out.made else key

    def _base_changes(self) -> Changes:
        base = self._request.builds_on
        return self._services.journal.changes_of(base) if base else "none"

    def _lay_pending_changes(self, workspace: Workspace) -> None:
        """Those of the run that this one follows up."""
        if (base := self._request.builds_on) and (state := self._base_changes()) in UNAPPLIED:
            remedy = msg("Reject the changes of the earlier task, and follow up again.")
            try:
                workspace.lay(self._services.store.load(base), remedy)
            except Conflict:
                if state != "superseded":  # or else the folder has them, as part of a later run
                    raise

    def _supersede(self) -> None:
        base, is_trial = self._request.builds_on, self._request.replay
        if base and not is_trial and self._base_changes() in ("pending", "conflict"):
            self._services.journal.append(base, ChangesSettled(changes="superseded"))

    def _pursue(self, agenda: Agenda, workspace: Workspace) -> None:
        try:
            self._result = agenda.work_through()
        finally:
            quoted = (source.path for source in self._result.get("sources", ()) if source.path)
            inputs = workspace.inputs(quoted)
            self._changes = agenda.changes.changed(inputs=inputs)
            self._result["read"] = sorted(map(storable, inputs))

    def _answer_from_cache(self, run: RunContext, key: str) -> bool:
        journal = self._services.journal
        if run.user.mode == "each_step" or not (earlier := journal.cached_run(key)):
            return False
        finished = next(e for e in journal.events(earlier) if isinstance(e, RunFinished))
        try:
            changes = self._services.store.load(earlier) if finished.files else ChangeSet()
        except (InputError, StorageError):
            return False  # its changes have been cleared away, or are damaged
        with self._inbox.held():
            if run.user.has_steered:
                return False
            self._inbox.hang_up()
        self._changes = changes
        self._result = dict(finished) | {"cached_from": finished.cached_from or earlier}
        del self._result["at"], self._result["held_back"]
        total = len(run.workspace.files())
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
            self._services.store.keep(run_id, folder, self._changes)
            self._result["files"], state = self._changes.paths, "pending"
            met = self._result["status"] in ("verified", "unverified")
            if met:
                self._supersede()
            if met and self._applies_by_itself():
                doubts = self._result.get("doubts", ())
                if why := why_held_back(self._request, self._changes, doubts):
                    self._result["held_back"] = storable(why)
                else:
                    self._services.store.apply(run_id)
                    state = "applied"
        except ReadOnlyFile as error:
            self._result["held_back"] = storable(error.cause)
        except Conflict as error:
            self._result["doubts"] = (*self._result["doubts"], str(error))
            state = "conflict"
        except ThriceError as error:
            self._fail(error)
        return state

    def _applies_by_itself(self) -> bool:
        request = self._request
        continuous = request.approval_under(self._services.settings) == "continuous"
        return request.yes or (continuous and not self._history.turned_down)

    def _remember(self, finished: RunFinished) -> None:
        if finished.can_resume:
            return  # an outage says nothing about the task or the memories
        run_id, failed = self._recorder.run_id, finished.status == "failed"
        if self._key and not failed and not finished.doubts:
            self._services.journal.set_cache_key(run_id, self._key)
        learn_from(self._services, self._request, run_id, finished)
