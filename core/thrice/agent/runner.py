"""Starts runs, and knows which are under way."""

import os
import secrets
import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from thrice.agent.conductor import Conductor
from thrice.agent.parts import Approve, Parts
from thrice.agent.request import RunOptions, RunRequest
from thrice.agent.run import Publish, Run
from thrice.errors import ThriceError
from thrice.events import AttemptStarted, Mode, RunStarted
from thrice.memory import SHARED, namespace_for
from thrice.stopping import StopSignal
from thrice.workspace import Workspace

Folder = str | os.PathLike[str] | None
Listener = Callable[[str, RunRequest], None]


class Runner:
    def __init__(self, parts: Callable[[], Parts], namespace: str | None) -> None:
        self.parts = parts  # with the model and the settings of the moment
        self.on_start: list[Listener] = []
        self.on_end: list[Listener] = []  # called on the run's thread, after its last event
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
            large, home = options.get("allow_large", False), self.parts().home
            path = Workspace.inspect(Path(folder), large, writable=mode == "do", home=home)
        default = self._namespace or (namespace_for(path) if path else SHARED)
        return RunRequest.of(
            goals, mode, path, options | {"namespace": options.get("namespace") or default}
        )

    def request_of(self, run_id: str) -> RunRequest:
        journal = self.parts().journal
        events = journal.events(journal.run(run_id).id)
        started = next(event for event in events if isinstance(event, RunStarted))
        return RunRequest.model_validate(started.request)

    def start(
        self, request: RunRequest, approve: Approve | None = None, parts: Parts | None = None
    ) -> Run:
        chosen = parts or self.parts()
        if approve:
            chosen = replace(chosen, approve=approve)
        run_id = secrets.token_hex(4)

        def work(publish: Publish, stop: StopSignal) -> None:
            Conductor(chosen, request, run_id, publish, stop).run()
            for listener in self.on_end:
                listener(run_id, request)

        for listener in self.on_start:
            listener(run_id, request)
        run = Run(run_id, work)
        with self._lock:
            self._runs = [*self.active, run]
        return run

    def keep_trying(self, run_id: str, approve: Approve | None) -> Run:
        request, events = self.request_of(run_id), self.parts().journal.events(run_id)
        tried = request.earlier_attempts + sum(isinstance(e, AttemptStarted) for e in events)
        again = {"earlier_attempts": tried, "cache": False, "critique": True, "quick": False}
        return self.start(request.model_copy(update=again | {"yes": False}), approve)

    def end(self, run_ids: Collection[str] | None = None) -> None:
        """Stop these runs, or all, and wait for them."""
        runs = [run for run in self.active if run_ids is None or run.id in run_ids]
        for run in runs:
            run.stop()
        for run in runs:
            with suppress(ThriceError):
                run.wait()
