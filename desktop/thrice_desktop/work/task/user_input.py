"""What the user says to a task, and the runs that follow from it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from thrice.agent.execution.request import RunOptions, RunRequest
from thrice.agent.learning.rules import checks_of
from thrice.agent.runs.reruns import Revision
from thrice.agent.runs.run import Run
from thrice.errors import ThriceError
from thrice.events import AttemptJudged
from thrice.feedback.teacher import Remembered
from thrice.memory import SHARED
from thrice_desktop.languages import in_words
from thrice_desktop.widgets import Action
from thrice_desktop.work.runs.launching import Launch
from thrice_desktop.work.task.view import TaskView
from thrice_desktop.work.thread.dialogs import GoalDialog, ScriptDialog


class Steering(QObject):
    launch_wanted = Signal(object)
    memory_wanted = Signal(str)

    def __init__(self, task: TaskView) -> None:
        super().__init__(task)
        self._task, self._thrice = task, task.thrice
        task.reply.sent.connect(self._send)
        task.approval.answered.connect(self._answer)
        task.timeline.change_wanted.connect(self._change_goal)
        task.timeline.edit_wanted.connect(self._edit_script)
        task.timeline.use_wanted.connect(self._use_attempt)
        task.tabs.result.use_wanted.connect(self._use_attempt)
        task.ending.run_again.connect(self._run_again)
        task.settling.again_wanted.connect(self._run_again)
        task.ending.keep_trying.connect(self._keep_trying)
        task.ending.resume.connect(self._resume)
        task.ending.rating.rated.connect(self._rate)
        task.ending.remember.connect(self._remember)

    def _remember(self, everywhere: bool) -> None:
        task, thrice, run_id = self._task, self._thrice, self._task.run_id
        kept: list[Remembered] = []
        if not task.errands.under_way:
            task.errands.run(
                lambda: kept.append(thrice.remember_reply(run_id, everywhere)),
                lambda: self._show_rule(kept[0]),
            )

    def _show_rule(self, correction: Remembered) -> None:
        """It asks one question at a time."""
        thrice, rule, question = self._thrice, correction.rule, ""
        self._task.ending.offer.hide()
        actions: dict[str, Action] = {}

        def answer(work: Callable[[], object], rest: Remembered) -> Action:
            return partial(self._task.errands.run, work, partial(self._show_rule, rest))

        if correction.conflicts:
            conflict, rest = (
                correction.conflicts[0],
                replace(correction, conflicts=correction.conflicts[1:]),
            )
            question = self.tr("It may contradict this older rule: {0}").format(
                conflict.older.text[:300]
            )
            resolve = partial(thrice.memory.resolve, conflict.id)
            actions[self.tr("Keep newer")] = answer(partial(resolve, "newer"), rest)
            actions[self.tr("Keep both")] = answer(partial(resolve, "both"), rest)
        elif waiting := [each for each in correction.checks if checks_of(rule)[each] is None]:
            rest = replace(correction, checks=tuple(waiting[1:]))
            question = self.tr("Check this in each attempt from now on? {0}").format(
                in_words(waiting[0])
            )
            decide = partial(thrice.decide_checks, rule.id, only=waiting[:1])
            actions[self.tr("Accept")] = answer(partial(decide, True), rest)
            actions[self.tr("Decline")] = answer(partial(decide, False), rest)
        everywhere = rule.namespace == SHARED
        title = (
            self.tr("Remembered everywhere: {0}")
            if everywhere
            else self.tr("Remembered for this project: {0}")
        )
        actions[self.tr("Show it in Memory")] = partial(self.memory_wanted.emit, rule.id)
        self._task.banner.say(title.format(rule.text[:300]), question, "accent", actions, "brain")

    def _answer(self, request_id: int, approved: bool, text: str) -> None:
        task = self._task
        if run := task.run:
            reply = partial(run.reply, request_id, approved, text)
            task.errands.run(reply, partial(task.reply.clear_if_unchanged, text), self._not_taken)

    def _not_taken(self, error: ThriceError) -> None:
        self._task.errands.report(error)
        self._task.approval.allow_answer()

    def _rate(self, good: bool, answer: str) -> None:
        task = self._task
        rate = partial(self._thrice.rate, task.run_id, good, answer=answer or None)
        task.errands.run(rate, task.catch_up)

    def _send(self) -> None:
        task, text = self._task, self._task.reply.words.text
        sent = partial(task.reply.clear_if_unchanged, text)
        if task.approval.request:
            task.approval.send_words()
        elif task.end or not task.job:
            files = task.reply.unsent.files if task.reply.unsent else ()
            given: RunOptions = {"files": files} if files else {}
            follow_up = partial(self._thrice.follow_up, task.run_id, text)
            self.launch_wanted.emit(Launch(lambda options: follow_up(**options | given), sent))
        elif task.run and not task.errands.under_way:  # a second Enter would say it twice
            task.errands.run(partial(task.run.say, text), sent)

    def _change_goal(self, number: int) -> None:
        task, section = self._task, self._task.timeline.goals[number]
        assert task.started is not None and section.read is not None
        goals = list(task.started.goals)
        outside = RunRequest.model_validate(task.started.request).attachments
        files = [str(outside.get(name, name)) for name in section.files]
        work = section.read.work if len(goals) == 1 else None
        dialog = GoalDialog(task, goals[number - 1], work, files, task.folder)

        def start_over() -> None:
            is_reworded = dialog.words.text != goals[number - 1]
            goals[number - 1] = dialog.words.text
            revision = Revision(goals=goals, script=None)
            # What was read from the old words must not overrule the new ones.
            if work and (dialog.work.value != work or not is_reworded):
                chosen: Any = dialog.work.value
                revision["work"] = chosen
            if work and dialog.files.files != files:
                revision["files"] = dialog.files.files
            self._revise(revision)

        dialog.accepted.connect(start_over)
        dialog.open()

    def _edit_script(self, script: str) -> None:
        dialog = ScriptDialog(self._task, script)
        dialog.accepted.connect(lambda: self._revise({"script": dialog.script.toPlainText()}))
        dialog.open()

    def _revise(self, revision: Revision) -> None:
        self._replace(partial(self._thrice.revise, self._task.run_id, attended=True, **revision))

    def _use_attempt(self, judged: AttemptJudged) -> None:
        place = (self._task.run_id, judged.attempt, judged.goal)
        self._replace(partial(self._thrice.use_attempt, *place, attended=True))

    def _replace(self, begin: Callable[[], Run]) -> None:
        self._task.is_replaced = True
        self._launch(begin)

    def _run_again(self) -> None:
        # After a conflict the files have moved on, and the same script may do.
        again = self._thrice.run_again if self._task.changes == "conflict" else self._thrice.revise
        self._launch(partial(again, self._task.run_id, attended=True))

    def _keep_trying(self) -> None:
        self._launch(partial(self._thrice.keep_trying, self._task.run_id, attended=True))

    def _resume(self) -> None:
        self._launch(partial(self._thrice.resume, self._task.run_id, attended=True))

    def _launch(self, begin: Callable[[], Run]) -> None:
        self.launch_wanted.emit(Launch(lambda _: begin()))
