"""The one place where the parts are wired together."""

import os
import threading
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any, Self, Unpack, overload

from thrice import upkeep
from thrice.agent.checks import Check, propose_checks
from thrice.agent.execution.request import ResumeOptions, RunOptions
from thrice.agent.execution.services import Approve, Services
from thrice.agent.runs import follow_ups as sequels
from thrice.agent.runs.decisions import Decisions
from thrice.agent.runs.reports import Form, export_run
from thrice.agent.runs.reruns import Revision, revise, use_attempt
from thrice.agent.runs.run import Run
from thrice.agent.runs.runner import Folder, Runner
from thrice.agents.agents import Agents
from thrice.events import ChangesSettled, Event, FeedbackGiven, Mode
from thrice.feedback.checks import decide_checks
from thrice.feedback.teacher import Correction, Remembered, Scope, Teacher
from thrice.jobs.jobs import Jobs
from thrice.jobs.schedules import Schedules
from thrice.journal import Journal, RunSummary
from thrice.memory import SHARED, Entry, Memory, WriteResult
from thrice.memory.library import Library
from thrice.messages import msg
from thrice.models.base import Model
from thrice.models.client import ServedModel
from thrice.models.embedder import Embedder, open_embedder
from thrice.models.profiles.idle import IdleDriver
from thrice.models.serving.model_server import ModelServer
from thrice.models.setup import Setup
from thrice.plans.plans import Plans
from thrice.progress import OnProgress, ignore_progress
from thrice.reflection.reflection import Reflection
from thrice.settings import Settings, default_home
from thrice.shell_path import adopt_shell_path
from thrice.stopping import StopSignal
from thrice.thinking import Thinker
from thrice.tools.outside_memory import JoinedMemory, MemorySource
from thrice.tools.toolbox import Toolbox
from thrice.workspace import ChangeSet, ChangeStore, Sandbox
from thrice.workspace.selection import Hunks
from thrice.workspace.survey import existing_folder, survey


class Thrice(Thinker):
    """One data folder, with its model and memory. Any thread may call it."""

    def __init__(
        self,
        home: Folder = None,
        model: str | Model | None = None,
        *,
        namespace: str | None = None,
        embedder: str | Embedder | None = None,
        tools: Iterable[object] = (),
        memory: MemorySource | None = None,
    ) -> None:
        adopt_shell_path()
        self.home = Path(home).expanduser().absolute() if home else default_home()
        self.namespace = SHARED if namespace is None else namespace
        self._chosen_embedder = embedder
        self._lock = threading.Lock()
        self._folder = upkeep.DataFolder(self.home)
        self._database, self.settings = self._folder.database, self._folder.settings
        with ExitStack() as on_failure:
            on_failure.callback(self._folder.close)
            self._open(model, memory, tools)
            self._add_services(namespace)
            self.notices = self._recover()  # what opening had to mend
            on_failure.pop_all()

    def _open(
        self, model: str | Model | None, source: MemorySource | None, tools: Iterable[object]
    ) -> None:
        self.server = ModelServer()
        self.setup = Setup(self.server)
        self._driver: IdleDriver | None = None
        self.use_model(model)
        self.journal = Journal(self._database)
        stored = self._database, self.home / "memory", self._embedder(), self.settings
        self.memory = Memory(*stored) if source is None else JoinedMemory(*stored, source=source)
        self.library = Library(self._database, self.memory)
        self._store = ChangeStore(self.home / "changes", lambda: self.settings.undo_days)
        self._decisions = Decisions(self.journal, self._store)
        self.tools = Toolbox(
            self.home,
            self._database,
            self.memory,
            lambda: self.settings,
            tools,
            configure=self.configure,
        )
        self._keys = self.tools.keys  # the thinking operations keep them out of prompts

    def _add_services(self, namespace: str | None) -> None:
        self._runner = Runner(self._services, namespace)
        self._teacher = Teacher(self._runner)
        self._decisions.on_settled.append(self._teacher.settled)
        self.jobs = Jobs(self._runner)
        self.schedules = Schedules(self._runner, self.jobs)
        self.agents = Agents(self._runner)
        self.plans = Plans(self._runner)
        self.reflection = Reflection(self._runner)
        self.trials, self.practice = self.reflection.trials, self.reflection.practice

    def _recover(self) -> list[str]:
        self.journal.close_abandoned_runs()
        mended = [*self._folder.notices, *self._decisions.recover()]
        return [*mended, *upkeep.finish_upgrade(self._services())]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop what is running, and the Ollama that Thrice started."""
        if self._driver:
            self._driver.close()
        self.reflection.close()
        self._runner.end()
        self.tools.close()
        self.memory.close()
        self.server.close()
        self._folder.close()

    def start_background(self) -> None:
        """From now on, use idle time to reflect, to practise, and to test a new model."""
        self.reflection.start_background()
        self._driver = self._driver or IdleDriver(self.server, lambda: self.model)

    @cached_property
    def sandbox(self) -> Sandbox:
        return Sandbox.probe()

    def use_model(self, model: str | Model | None) -> None:
        """For later runs of this instance. `setup.choose` changes the machine's default."""
        self._chosen_model = model
        if model is None or isinstance(model, str):
            model = ServedModel(self.server, model, self.settings.context_tokens)
        self.model: Model = model

    def configure(self, **changes: Any) -> Settings:
        """Change settings and store them. Running tasks keep the old ones."""
        with self._lock:
            path = self.home / "settings.json"
            Settings.load(path).changed(**changes).save(path)
            self.settings = self.memory.settings = self.settings.changed(**changes)
            if "context_tokens" in changes:
                self.use_model(self._chosen_model)
            if "embedder" in changes:
                self._chosen_embedder = None
                self.memory.use_embedder(self._embedder())
            return self.settings

    def fetch_embedder(
        self, on_progress: OnProgress = ignore_progress, stop: StopSignal | None = None
    ) -> None:
        """Download the embedder, and recall by meaning from now on."""
        self.setup.fetch_embedder(on_progress, stop or StopSignal())
        self.memory.use_embedder(self._embedder())

    def run(
        self,
        goals: str | Sequence[str],
        folder: Folder = None,
        *,
        approve: Approve | None = None,
        **options: Unpack[RunOptions],
    ) -> Run:
        """Try the goals in order on a scratch copy. `approve` is asked about each script, but only
        where there is no sandbox."""
        goals = [goals] if isinstance(goals, str) else goals
        return self._runner.start(self._runner.request(goals, "do", folder, options), approve)

    def ask(
        self,
        question: str,
        folder: Folder = None,
        *,
        approve: Approve | None = None,
        **options: Unpack[RunOptions],
    ) -> Run:
        """Answer from memory, the folder or the model's knowledge, and change nothing."""
        return self._runner.start(self._runner.request([question], "ask", folder, options), approve)

    def review(
        self,
        folder: Folder = None,
        *,
        approve: Approve | None = None,
        **options: Unpack[RunOptions],
    ) -> Run:
        """Review `files`, a `diff` or the whole folder from each of `angles`."""
        names = ", ".join(Path(file).name for file in options.get("files", ()))
        whole = msg("Review the diff") if options.get("diff") else msg("Review the folder")
        goal = f"Review {names}" if names else whole
        return self._runner.start(self._runner.request([goal], "review", folder, options), approve)

    def keep_trying(
        self, run_id: str, approve: Approve | None = None, **options: Unpack[ResumeOptions]
    ) -> Run:
        """A new run of the same task, with a new budget and samples not yet drawn."""
        return self._runner.keep_trying(run_id, approve, **options)

    def run_again(
        self, run_id: str, approve: Approve | None = None, **options: Unpack[ResumeOptions]
    ) -> Run:
        """A new run of the same task on the files as they are now. Its script is tried first."""
        again = {"again_of": run_id, "cache": False, "yes": False}
        request = self._runner.sequel_of(run_id).model_copy(update=again)
        return self._runner.start(request.going_on(options), approve)

    def revise(self, run_id: str, *, attended: bool = False, **revision: Unpack[Revision]) -> Run:
        """The task afresh, with other goals, work, files or a script. It stops the run first."""
        return revise(self._runner, run_id, attended, **revision)

    def use_attempt(
        self, run_id: str, attempt: int, goal: int = 1, *, attended: bool = False
    ) -> Run:
        """A new run with this attempt of an attended run as its result. It stops that run first."""
        return use_attempt(self._runner, run_id, attempt, goal, attended)

    def resume(
        self,
        run_id: str,
        *,
        approve: Approve | None = None,
        model: str | None = None,
        **options: Unpack[ResumeOptions],
    ) -> Run:
        """Go on with a run that was cut short, from its last finished step."""
        return sequels.resume(self._runner, run_id, approve, model, **options)

    def follow_up(
        self,
        run_id: str,
        text: str,
        *,
        approve: Approve | None = None,
        mode: Mode | None = None,
        **options: Unpack[RunOptions],
    ) -> Run:
        """A new task that knows a finished one, and builds on its pending changes."""
        return sequels.follow_up(self._runner, run_id, text, approve, mode, **options)

    def correct(
        self,
        run_id: str,
        text: str,
        scope: Scope = "project",
        *,
        approve: Approve | None = None,
        namespace: str | None = None,
        accept_checks: bool = False,
        **options: Unpack[ResumeOptions],
    ) -> Correction:
        """Do the task again with a correction, which is kept as a rule unless it is for once."""
        return self._teacher.correct(
            run_id,
            text,
            scope,
            approve,
            namespace=namespace,
            accept_checks=accept_checks,
            **options,
        )

    def remember_reply(self, run_id: str, everywhere: bool = False) -> Remembered:
        """Keep the words of a follow-up as a rule for tasks like the one that it followed."""
        return self._teacher.remember_reply(run_id, everywhere)

    def decide_checks(self, rule_id: str, accept: bool, only: Iterable[str] | None = None) -> Entry:
        """Accept or decline the checks that a rule suggests: all, or those in `only`."""
        return decide_checks(self.memory, rule_id, accept, only)

    def rate(self, run_id: str, good: bool, answer: str | None = None) -> FeedbackGiven:
        """`answer` is the right one, which becomes the task's check, or a draft reworded."""
        given = self._teacher.rate(run_id, good, answer)
        if given.answer and not given.memory_id:
            self.reflection.keep_files(run_id)
        return given

    def propose_checks(self, goal: str, folder: Folder = None) -> list[Check]:
        """Checks that the goal implies. They count only if passed back as `done_when`."""
        if folder is None:
            return propose_checks(goal, [])
        found = survey(existing_folder(Path(folder), writable=False), [], True, StopSignal())
        return propose_checks(goal, found.copied)

    def runs(
        self, limit: int = 50, search: str = "", needing_user: bool = False
    ) -> list[RunSummary]:
        return self.journal.runs(limit, search, needing_user)

    def thread(self, run_id: str) -> list[RunSummary]:
        """The task's first run and all that went on from it, the oldest first."""
        return self.journal.thread(run_id)

    def events(self, run_id: str) -> list[Event]:
        return self.journal.events(self.journal.run(run_id).id)

    def export_run(self, run_id: str, form: Form = "markdown") -> str:
        return export_run(self._services(), run_id, form)

    def prompt(self, prompt_id: int) -> str | None:
        return self.journal.prompt(prompt_id)

    def is_partly_applied(self, run_id: str) -> bool:
        return self._decisions.is_partly_applied(run_id)

    def changes(self, run_id: str) -> ChangeSet:
        return self._decisions.changes(run_id)

    def apply(
        self,
        run_id: str,
        only: Iterable[str] | None = None,
        hunks: Hunks | None = None,
        *,
        force: bool = False,
    ) -> ChangesSettled:
        """`force` goes ahead where it would raise `ChangedInput` or `ReadOnlyFile`."""
        return self._decisions.apply(run_id, only, hunks, force)

    def applied(self, run_id: str) -> dict[str, list[int]]:
        """The files that are applied, each with its hunks."""
        return self._decisions.applied(run_id)

    def reject(self, run_id: str) -> ChangesSettled:
        return self._decisions.reject(run_id)

    def undo(self, run_id: str, only: Iterable[str] | None = None) -> ChangesSettled:
        return self._decisions.undo(run_id, only)

    def delete_run(self, run_id: str) -> None:
        """Erase its record and its undo data. The user's files stay as they are."""
        upkeep.delete_run(self._runner, run_id)

    def backup(self, file: str | os.PathLike[str], overwrite: bool = False) -> upkeep.Backup:
        return upkeep.back_up(self._database, self._store, Path(file), overwrite)

    restore = staticmethod(upkeep.restore)  # nothing may have the data folder open

    @overload
    def memorize(self, text: str, namespace: str | None = None) -> WriteResult: ...  # type: ignore[overload-overlap]
    @overload
    def memorize(self, text: Sequence[str], namespace: str | None = None) -> list[WriteResult]: ...
    def memorize(
        self, text: str | Sequence[str], namespace: str | None = None
    ) -> WriteResult | list[WriteResult]:
        results = self.memory.add(text, namespace or self.namespace)
        return results[0] if isinstance(text, str) else results

    def recall(self, query: str, limit: int = 10, namespace: str | None = None) -> list[Entry]:
        self.library.refresh(namespace or self.namespace)
        return self.memory.recall(query, namespace or self.namespace, limit)

    def forget(self, *entry_ids: str) -> None:
        """Erase the entries from disk, and from the runs that used them."""
        upkeep.forget(self._runner, entry_ids)

    def _embedder(self) -> Embedder | None:
        chosen = (
            self._chosen_embedder or os.environ.get("THRICE_EMBEDDER") or self.settings.embedder
        )
        if chosen is None or isinstance(chosen, str):
            return open_embedder(chosen, self.server)
        return chosen

    def _services(self) -> Services:
        return Services(
            model=self.model,
            model_named=lambda name: ServedModel(self.server, name, self.settings.context_tokens),
            settings=self.settings,
            journal=self.journal,
            memory=self.memory,
            library=self.library,
            sandbox=lambda: self.sandbox,
            store=self._store,
            toolbox=self.tools,
            home=self.home,
        )
