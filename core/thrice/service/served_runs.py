"""The runs that the service may start and see."""

import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import cast

from thrice.agent.execution.request import RunOptions
from thrice.agent.runs.run import Run
from thrice.app import Thrice
from thrice.errors import InputError
from thrice.events import RunFinished, RunStarted
from thrice.journal import RunSummary
from thrice.service.bodies import NewRun, RunState
from thrice.service.fence import Fence
from thrice.service.refusals import Refusal

MOST_AT_ONCE = 8  # each has a scratch copy, and they all wait for one model


class ServedRuns:
    def __init__(self, thrice: Thrice, fence: Fence) -> None:
        self._thrice, self._fence = thrice, fence
        self._lock = threading.Lock()
        self._live: dict[str, Run] = {}

    def start(self, asked: NewRun) -> RunState:
        thrice, fence = self._thrice, self._fence
        agent = thrice.agents.get(asked.agent) if asked.agent is not None else None
        mode = asked.mode or (agent.mode if agent else "do")
        reads_no_folder = (mode == "ask" and not agent) or bool(asked.diff) or not fence.folders
        folder = None
        if asked.folder is not None or not reads_no_folder:
            folder = fence.inside(asked.folder or ".")
        given = asked.model_dump(exclude={"goals", "mode", "folder", "agent"})
        files = [fence.inside(name, folder) for name in asked.files]
        options = cast(RunOptions, given | {"files": files})
        if agent:
            chosen = agent.changed(mode=mode)
            return self.admit(lambda: thrice.agents.run(chosen, asked.goals, folder, **options))
        if mode == "do":
            return self.admit(lambda: thrice.run(asked.goals, folder, **options))
        if len(asked.goals) != (mode == "ask"):
            raise InputError("A question is one goal, and a review has none.", "Correct `goals`.")
        if mode == "ask":
            return self.admit(lambda: thrice.ask(asked.goals[0], folder, **options))
        return self.admit(lambda: thrice.review(folder, **options))

    def admit(self, start: Callable[[], Run]) -> RunState:
        with self._lock:
            self._live = {run_id: run for run_id, run in self._live.items() if not run.ended}
            if len(self._live) >= MOST_AT_ONCE:
                cause = f"{MOST_AT_ONCE} runs are under way."
                raise Refusal(429, cause, "Wait for one to end, or stop one.")
            run = start()
            self._live[run.id] = run
        next(iter(run))  # from its first event on, it is in the journal
        return self.state(run.id)

    def visible(self, run_id: str) -> RunSummary:
        """A run that read anything beyond the fence does not exist for a client."""
        with suppress(InputError):
            if self._is_inside(run := self._thrice.journal.run(run_id)):
                return run
        raise Refusal(404, f"There is no run {run_id!r}.", "GET /runs lists them.")

    def latest(self, limit: int) -> list[RunSummary]:
        found = (run for run in self._thrice.runs(10_000) if self._is_inside(run))
        return list(islice(found, limit))

    def state(self, run_id: str) -> RunState:
        summary, live = self.visible(run_id), self._live.get(run_id)
        events = self._thrice.events(run_id) if summary.status else []
        result = next((e for e in reversed(events) if isinstance(e, RunFinished)), None)
        return RunState(**dict(summary), waiting_for=live.pending if live else None, result=result)

    def live(self, run_id: str) -> Run:
        if self.visible(run_id).status is not None:
            raise Refusal(409, f"Run {run_id} has ended.", "Resume it, or start another.")
        if not (run := self._live.get(run_id)):
            raise Refusal(409, f"Run {run_id} was started elsewhere.", "Steer it from there.")
        return run

    def stop(self, run_id: str) -> RunState:
        """Stopping what has ended is no error, as a client cannot know which comes first."""
        if run := self._live.get(run_id):
            run.stop()
            run.wait()
        elif self.visible(run_id).status is None:
            self.live(run_id)
        return self.state(run_id)

    def _is_inside(self, run: RunSummary) -> bool:
        if run.folder is not None and not self._fence.holds(run.folder):
            return False
        rows = self._thrice.journal.database.query(
            "SELECT body FROM events WHERE run_id = ? AND seq = 1", [run.id]
        )
        if not rows:  # it was deleted a moment ago
            return False
        try:
            files = RunStarted.model_validate_json(rows[0][0]).request.get("files")
        except ValueError:  # damaged, so nothing shows that its files are inside
            return False
        paths = [Path(str(file)) for file in files] if isinstance(files, list) else []
        return all(self._fence.holds(path) for path in paths if path.is_absolute())
