"""What the user says to a task, and the runs that follow from it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from thrice.agent.learning.rules import checks_of
from thrice.errors import ThriceError
from thrice.feedback.teacher import Correction
from thrice.memory import SHARED
from thrice_desktop.languages import in_words
from thrice_desktop.widgets import Action
from thrice_desktop.work.runs.launching import Launch, draft_of, start_draft
from thrice_desktop.work.task.view import TaskView

# What a request can hold and the composer cannot.
BEYOND_A_DRAFT = ("earlier", "corrections", "job", "plan")


class Steering(QObject):
    launch_wanted = Signal(object)
    memory_wanted = Signal(str)

    def __init__(self, task: TaskView) -> None:
        super().__init__(task)
        self._task, self._thrice = task, task.thrice
        task.live.message_wanted.connect(partial(task.reply.open, "message"))
        task.footer.correct.connect(partial(task.reply.open, "correction"))
        task.footer.follow_up.connect(partial(task.reply.open, "follow_up"))
        task.footer.run_again.connect(self._run_again)
        task.footer.keep_trying.connect(self._keep_trying)
        task.footer.resume.connect(self._resume)
        task.header.rate.connect(self._rate)
        task.reply.sent.connect(self._send)
        task.tabs.approval.answered.connect(self._answer)

    def show_correction(self, correction: Correction) -> None:
        """On the task that redoes the corrected one. It asks one question at a time."""
        if (rule := correction.rule) is None:
            return
        thrice, question = self._thrice, ""
        actions: dict[str, Action] = {}

        def answer(work: Callable[[], object], rest: Correction) -> Action:
            return partial(self._task.errands.run, work, partial(self.show_correction, rest))

        if correction.conflicts:
            conflict, rest = (
                correction.conflicts[0],
                replace(correction, conflicts=correction.conflicts[1:]),
            )
            question = self.tr("Does it replace this earlier rule? {0}").format(
                conflict.older.text[:300]
            )
            resolve = partial(thrice.memory.resolve, conflict.id)
            actions[self.tr("Replace it")] = answer(partial(resolve, "newer"), rest)
            actions[self.tr("Keep both")] = answer(partial(resolve, "both"), rest)
        elif waiting := [each for each in correction.checks if checks_of(rule)[each] is None]:
            rest = replace(correction, checks=tuple(waiting[1:]))
            question = self.tr("Check this in each attempt from now on? {0}").format(
                in_words(waiting[0])
            )
            decide = partial(thrice.decide_checks, rule.id, only=waiting[:1])
            actions[self.tr("Check it")] = answer(partial(decide, True), rest)
            actions[self.tr("Do not check")] = answer(partial(decide, False), rest)
        everywhere = rule.namespace == SHARED
        title = (
            self.tr("Remembered everywhere: {0}")
            if everywhere
            else self.tr("Remembered for this project: {0}")
        )
        actions[self.tr("Show it in Memory")] = partial(self.memory_wanted.emit, rule.id)
        self._task.banner.say(title.format(rule.text[:300]), question, "accent", actions, "brain")

    def _answer(self, request_id: int, approved: bool, text: str) -> None:
        if run := self._task.run:
            reply = partial(run.reply, request_id, approved, text)
            self._task.bridge.call(self, reply, failed=self._not_taken)

    def _not_taken(self, error: ThriceError) -> None:
        self._task.errands.report(error)
        self._task.tabs.approval.allow_answer()

    def _rate(self, good: bool) -> None:
        task = self._task
        task.errands.run(partial(self._thrice.rate, task.run_id, good), task.catch_up)

    def _send(self) -> None:
        thrice, task, box = self._thrice, self._task, self._task.reply
        run_id, text = task.run_id, box.words.text
        scope: Any = box.scope.value
        sent = partial(box.finish_if_unchanged, text)
        if box.purpose == "correction":
            correct = partial(thrice.correct, run_id, text, scope, attended=True)
            self.launch_wanted.emit(Launch(lambda _: correct(), sent))
        elif box.purpose == "follow_up":
            follow_up = partial(thrice.follow_up, run_id, text)
            self.launch_wanted.emit(Launch(lambda options: follow_up(**options), sent))
        elif task.run and not task.errands.under_way:  # a second Ctrl+Enter would say it twice
            task.errands.run(partial(task.run.say, text), sent)

    def _run_again(self) -> None:
        task = self._task
        assert task.started is not None
        if task.changes == "conflict":  # the files have moved on, and the same script may do
            again = partial(self._thrice.run_again, task.started.run_id, attended=True)
            self.launch_wanted.emit(Launch(lambda _: again()))
            return
        if any(task.started.request.get(field) for field in BEYOND_A_DRAFT):
            self._keep_trying()
            return
        draft = draft_of(task.started).model_copy(update={"cache": False})
        start = partial(start_draft, self._thrice, draft, task.folder)
        namespace = task.started.namespace
        self.launch_wanted.emit(Launch(lambda given: start(given | {"namespace": namespace})))

    def _keep_trying(self) -> None:
        thrice, run_id = self._thrice, self._task.run_id
        self.launch_wanted.emit(Launch(lambda _: thrice.keep_trying(run_id, attended=True)))

    def _resume(self) -> None:
        thrice, run_id = self._thrice, self._task.run_id
        self.launch_wanted.emit(Launch(lambda _: thrice.resume(run_id, attended=True)))
