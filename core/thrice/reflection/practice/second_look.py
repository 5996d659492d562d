"""Whether a solution that passed did so by working on the data, and not by luck or by heart."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from thrice.agent.checks.figures import numbers_in
from thrice.agent.context.file_cache import FileCache
from thrice.agent.context.outlines import shapes
from thrice.agent.execution.request import RunRequest
from thrice.agent.execution.services import Services
from thrice.agent.goal.file_kinds import mentions
from thrice.agent.goal.goal import Goal
from thrice.agent.learning.solutions.scripts import figures_in, literals_of
from thrice.agent.learning.worked import Worked
from thrice.documents import DocumentReader, is_packed, is_table
from thrice.errors import InputError
from thrice.helpers.sql import Database
from thrice.helpers.sql_names import literals_in
from thrice.reflection.practice.openings import openings
from thrice.stopping import StopSignal
from thrice.workspace import Workspace

Cut = Callable[[Sequence[Any]], list[Any]]
_PARTS: tuple[Cut, ...] = (
    lambda rows: [*rows[: len(rows) // 2]],
    lambda rows: [*rows[len(rows) // 2 :]],
    lambda rows: [*rows[::2]],
    lambda rows: [*rows[1::2]],
)


class SecondLook:
    """A task's files, on a scratch copy."""

    def __init__(self, services: Services, workspace: Workspace, files: FileCache) -> None:
        self._services, self._workspace, self._files = services, workspace, files

    @classmethod
    @contextmanager
    def at(
        cls, services: Services, request: RunRequest, stop: StopSignal
    ) -> Iterator["SecondLook"]:
        with (
            Workspace.open(request.folder, services.scratch, stop, allow_large=True) as workspace,
            DocumentReader() as reader,
        ):
            for name, path in request.attachments.items():
                workspace.write(name, path.read_bytes())
            yield cls(services, workspace, FileCache(workspace, reader, stop))

    def openings(self, goal: str, answer: str, paths: Sequence[str]) -> tuple[str, ...]:
        files = self._files
        with suppress(InputError):
            tables = [path for path in paths if is_table(path)]
            values = shapes(files, Goal.of(goal, files.files), tables, 10**6).values
            return openings(files.database(tables), goal, values, answer, lambda: files.stop.is_set)
        return ()

    def behaviour(self, worked: Worked, answer: str) -> tuple[str, ...] | None:
        """What it gives on parts of the data. None if it holds the answer itself, gives the same
        on every part, or is a query whose answer hangs on the order of the rows."""
        if _holds(worked, answer):
            return None
        if not worked.inputs or worked.method not in ("query", "script"):
            return ()  # an edit or a chore, which the user's check has judged on the files
        result = self._queried if worked.method == "query" else self._scripted
        whole = result(worked, list)
        if (
            worked.method == "query"
            and answer
            and result(worked, lambda rows: [*rows][::-1]) != whole
        ):
            return None
        parts = tuple(result(worked, cut) for cut in _PARTS)
        return parts if any(part != whole for part in parts) else None

    def _queried(self, worked: Worked, cut: Cut) -> str:
        database, stop = Database(), self._files.stop
        try:
            for path in worked.inputs:
                tables = self._files.tables(path)
                database.add(path, [replace(each, rows=cut([*each.rows])) for each in tables])
            seconds = self._services.settings.script_seconds
            rows = database.run(worked.solution, seconds, lambda: stop.is_set)[1]
        except InputError:
            stop.raise_if_set()
            return ""
        return "\n".join(sorted(set(str(rows).splitlines())))

    def _scripted(self, worked: Worked, cut: Cut) -> str:
        workspace, files, sandbox = self._workspace, self._files, self._services.sandbox()
        if not sandbox.confines_script(workspace, own_python=True):
            return ""  # nobody is there to approve it
        workspace.restore(files.start)
        for path in worked.inputs if cut is not list else ():
            lines = files.content(path).splitlines(keepends=True)
            head = lines[: is_table(path)]
            if is_packed(path):
                workspace.delete(path)  # it cannot be cut, but the script must at least need it
            else:
                workspace.write(path, b"".join([*head, *cut(lines[len(head) :])]))
        start, seconds = workspace.snapshot(), self._services.settings.script_seconds
        ran = sandbox.run_python(worked.solution, workspace, files.stop, seconds, own_python=True)
        return ran.stdout.strip() + workspace.changes(start).unified() if ran.ok else ""


def _holds(worked: Worked, answer: str) -> bool:
    """0, 1 and 2 stand in many a query for other reasons."""
    if not answer or mentions(worked.goal, answer):
        return False
    is_query = worked.method == "query"
    texts = (literals_in if is_query else literals_of)(worked.solution)
    code = f"x = {worked.solution!r}" if is_query else worked.solution
    figures = {abs(float(number)) for number in numbers_in(answer)} - {0, 1, 2}
    if figures & figures_in(code, set(worked.inputs)):
        return True
    return any(text.strip("% ").casefold() == answer.casefold() for text in texts)
