"""Starts runs, and knows which are under way."""

import os
import secrets
import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from pydantic import ValidationError

from thrice.agent.execution.history import History
from thrice.agent.execution.inbox import Inbox
from thrice.agent.execution.recorder import Publish
from thrice.agent.execution.request import ResumeOptions, RunOptions, RunRequest
from thrice.agent.execution.services import Approve, Services
from thrice.agent.runs.run import Run
from thrice.events import AttemptStarted, Mode, RunStarted
from thrice.journal.runs import DamagedRun
from thrice.memory import SHARED, namespace_for
from thrice.stopping import StopSignal
from thrice.workspace import Workspace

Folder = str | os.PathLike[str] | None
Listener = Callable[[str, RunRequest], None]


class Runner:
    def __init__(self, services: Callable[[], Services], namespace: str | None) -> None:
        self.services = services  # with the model and the settings of the moment
        self.on_start: list[Listener] = []
        self.on_end: list[Listener] = []  # called on the run's thread, after its last event
        self.advise: Callable[[RunRequest, Services], RunRequest] = lambda request, _: request
        self._namespace = namespace
        self._lock = threading.Lock()
        self._runs: list[Run] = []

    @property
    def active(self) -> list[Run]:
        return [run for run in self._runs if not run.ended]

    def request(
        self, goals: Sequence[str], mode: Mode, folder: Folder, options: RunOptions
    ) -> RunRequest:
        path = None
        if folder is not None:
            large, home = options.get("allow_large", False), self.services().home
            path = Workspace.inspect(Path(folder), large, writable=mode == "do", home=home)
        default = self._namespace or (namespace_for(path) if path else SHARED)
        return RunRequest.of(
            goals, mode, path, options | {"namespace": options.get("namespace") or default}
        )

    def request_of(self, run_id: str) -> RunRequest:
        journal = self.services().journal
        events = journal.events(journal.run(run_id).id)
        started = next(event for event in events if isinstance(event, RunStarted))
        try:
            return RunRequest.model_validate(started.request)
        except ValidationError as error:
            raise DamagedRun.of(run_id) from error

    def sequel_of(self, run_id: str) -> RunRequest:
        """The same request, for a new run in the same thread."""
        request = self.request_of(run_id)
        return request.model_copy(update={"thread": request.thread or run_id, "chosen": None})

    def start(
        self, request: RunRequest, approve: Approve | None = None, services: Services | None = None
    ) -> Run:
        chosen = services or self.services()
        if not services and request.persona and request.persona.model:
            chosen = replace(chosen, model=chosen.model_named(request.persona.model))
        return self.launch(self.advise(request, chosen), chosen, approve, History())

    def launch(
        self, request: RunRequest, services: Services, approve: Approve | None, history: History
    ) -> Run:
        """A history with events is that of a reopened run, whose id is kept."""
        chosen = replace(services, approve=approve) if approve else services
        run_id = history.events[0].run_id if history.events else secrets.token_hex(4)

        def work(publish: Publish, stop: StopSignal, inbox: Inbox) -> None:
            try:
                # Not at the top: most of the agent comes with it, and many commands run nothing.
                from thrice.agent.runs.executor import RunExecutor

                RunExecutor(chosen, request, run_id, history, publish, stop, inbox).run()
            finally:
                for listener in self.on_end:
                    listener(run_id, request)

        for listener in self.on_start:
            listener(run_id, request)
        with self._lock:  # `end` must not miss a run whose thread has begun
            run = Run(run_id, work)
            self._runs = [*self.active, run]
        return run

    def keep_trying(
        self, run_id: str, approve: Approve | None, **options: Unpack[ResumeOptions]
    ) -> Run:
        request, events = self.sequel_of(run_id), self.services().journal.events(run_id)
        tried = request.earlier_attempts + sum(isinstance(e, AttemptStarted) for e in events)
        again = {"earlier_attempts": tried, "cache": False, "critique": True, "quick": False}
        request = request.model_copy(update=again | {"yes": False, "script": None})
        return self.start(request.going_on(options), approve)

    def end(self, run_ids: Collection[str] | None = None) -> None:
        """Stop these runs, or all, and wait for them."""
        with self._lock:
            runs = [run for run in self.active if run_ids is None or run.id in run_ids]
        for run in runs:
            run.stop()
        for run in runs:
            with suppress(Exception):  # whoever waits for the run gets it
                run.wait()
