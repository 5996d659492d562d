"""Saving, listing and running jobs."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import Unpack

from thrice.agent.execution.request import RunOptions
from thrice.agent.execution.services import Approve
from thrice.agent.learning.solutions.job import Job, find_job, no_such_job, parse_job
from thrice.agent.learning.solutions.portable import renamed_check
from thrice.agent.learning.solutions.solution import Solution, solution_of, with_names
from thrice.agent.runs.run import Run
from thrice.agent.runs.runner import Folder, Runner
from thrice.errors import InputError, NameTaken, reason_of
from thrice.files import expanded, write_export
from thrice.journal import Database, erasing
from thrice.messages import msg
from thrice.text import storable

File = str | os.PathLike[str]
_LONGEST_NAME = 100
_LARGEST_FILE = 2**20
_PIECE = re.compile(r"\d+|[^\W\d_]+|.")


class Jobs:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    @property
    def _database(self) -> Database:
        return self._runner.services().journal.database

    def can_save(self, run_id: str) -> bool:
        try:
            return bool(self._solution(run_id))
        except InputError:
            return False

    def save(self, run_id: str, name: str, replace: bool = False) -> Job:
        """Keep the run's goal, script and checks, with its input files as parameters."""
        solution, request = self._solution(run_id), self._runner.request_of(run_id)
        job = Job(
            name=name,
            mode=request.mode,
            folder=str(request.folder) if request.folder else None,
            protect=request.protect,
            corrections=request.corrections,
            created_at=datetime.now(UTC),
            from_run=run_id,
            solution=_naming_its_results(solution),
        )
        return self._store(job, name, replace)

    def list(self) -> list[Job]:
        """By name. One from a newer Thrice is left out; `get` says so."""
        jobs = []
        for name, body in self._database.query("SELECT * FROM jobs ORDER BY name COLLATE NOCASE"):
            with suppress(InputError):
                jobs.append(parse_job(body, name))
        return jobs

    def get(self, name: str) -> Job:
        return find_job(self._database, name)

    def delete(self, name: str) -> None:
        """Erase it, even if it can no longer be read."""
        with self._database.transaction() as connection:
            sql = "DELETE FROM jobs WHERE name = ?"
            if not connection.execute(sql, [storable(name.strip())]).rowcount:
                raise no_such_job(self._database, name)
        erasing.scrub(self._database)

    def export(self, name: str, path: File) -> None:
        """Without its folder and its run, which mean nothing elsewhere."""
        body = self.get(name).model_dump_json(indent=2, exclude={"folder", "from_run"})
        write_export(path, body.encode())

    def load(self, path: File, name: str | None = None, replace: bool = False) -> Job:
        """Its script and its commands run in the sandbox, like any others."""
        try:
            with expanded(path).open("rb") as file:
                job = parse_job(file.read(_LARGEST_FILE), str(path))
        except OSError as error:
            cause = msg("{path} cannot be read: {reason}.", path=path, reason=reason_of(error))
            raise InputError(cause, msg("Choose a file that a job was exported to.")) from error
        job = job.model_copy(update={"folder": None, "from_run": None})
        return self._store(job, job.name if name is None else name, replace)

    def run(
        self,
        name: str,
        inputs: Sequence[File] | File = (),
        folder: Folder = None,
        *,
        outputs: Sequence[str] = (),
        approve: Approve | None = None,
        **options: Unpack[RunOptions],
    ) -> Run:
        """`inputs` stand for the job's, in their order. The model is asked only if the script does
        not fit them or a check fails."""
        job = self.get(name)
        files = [inputs] if isinstance(inputs, str | os.PathLike) else inputs or job.inputs
        outputs = [outputs] if isinstance(outputs, str) else outputs
        _require_as_many(job, msg("reads"), job.inputs, files)
        _require_as_many(job, msg("writes"), job.outputs, outputs or job.outputs)
        given: RunOptions = {"protect": job.protect, **options, "files": [Path(f) for f in files]}
        request = self._runner.request([job.goal], job.mode, folder or job.folder, given)
        read = [Path(file).name if Path(file).is_absolute() else file for file in request.files]
        names = dict(zip(job.inputs, read, strict=True))
        written = outputs or [_name_like(output, names) for output in job.outputs]
        names |= dict(zip(job.outputs, map(_inside, written), strict=True))
        if len(set(names.values())) < len(names):
            raise InputError(
                msg("One file is given for two of the job's."), msg("Give each its own.")
            )
        checks = [*(renamed_check(check, names) for check in job.checks), *request.done_when]
        changes = {
            "goals": (with_names(job.goal, job.solution.names, names),),
            "done_when": tuple(dict.fromkeys(checks)),
            "corrections": job.corrections,
            "job": job.name,
            "cache": False,
        }
        return self._runner.start(request.model_copy(update=changes), approve)

    def _solution(self, run_id: str) -> Solution:
        finished = self._runner.services().journal.ending(run_id)
        if finished.status not in ("verified", "unverified"):
            raise InputError(
                msg("Run {run_id} did not meet its goal.", run_id=run_id), msg("Save one that did.")
            )
        if solution := solution_of(self._database, finished.cached_from or run_id):
            return solution
        raise InputError(
            msg("Run {run_id} has no script to keep.", run_id=run_id),
            msg("A job is made from a single goal that a script met by reading files."),
        )

    def _store(self, job: Job, name: str, replace: bool) -> Job:
        name = name.strip()
        if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()):
            remedy = msg("Use up to {limit} visible characters.", limit=_LONGEST_NAME)
            raise InputError(msg("{name!r} cannot name a job.", name=storable(name[:120])), remedy)
        job = job.model_copy(update={"name": name})
        with self._database.transaction() as connection:
            # An update in place, so that its schedule stays.
            taken = "UPDATE SET body = excluded.body" if replace else "NOTHING"
            insert = f"INSERT INTO jobs VALUES (?, ?) ON CONFLICT (name) DO {taken}"
            stored = connection.execute(insert, [name, job.model_dump_json()]).rowcount
        if not stored:
            raise NameTaken(
                msg("There is a job {name!r} already.", name=name),
                msg("Replace it, or use another name."),
            )
        return job


def _naming_its_results(solution: Solution) -> Solution:
    """A run is told its files by its goal, so a name that Thrice chose has to stand there too."""
    unnamed = [path for path in solution.outputs if path not in solution.names]
    goal = solution.goal + "".join(f' → "{path}"' for path in unnamed)
    return solution.model_copy(update={"goal": goal, "names": (*solution.names, *unnamed)})


def _require_as_many(job: Job, verb: str, own: Sequence[str], given: Sequence[object]) -> None:
    if len(given) != len(own):
        raise InputError(
            msg(
                "The job {name!r} {verb} {count:file|files}, not {given}.",
                name=job.name,
                verb=verb,
                count=len(own),
                given=len(given),
            ),
            msg("Give one for each of: {paths}.", paths=", ".join(own))
            if own
            else msg("Leave it out."),
        )


def _inside(output: str) -> str:
    path = PurePosixPath(output.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or not path.suffix or not output.isprintable():
        raise InputError(
            msg("{output!r} cannot name a result.", output=output),
            msg("Name a file inside the folder."),
        )
    return path.as_posix()


def _name_like(output: str, inputs: dict[str, str]) -> str:
    """If bank-jan.csv gave totals-jan.xlsx, then bank-feb.csv gives totals-feb.xlsx."""
    path, swaps = PurePosixPath(output), dict[str, str]()
    for old, new in inputs.items():
        old, new = PurePosixPath(old).stem, PurePosixPath(new).stem
        if old != new and re.search(rf"(?<![^\W_]){re.escape(old)}(?![^\W_])", path.stem):
            return path.with_stem(path.stem.replace(old, new)).as_posix()
        before = _PIECE.findall(old)
        if len(before) == len(after := _PIECE.findall(new)):
            swaps |= {a: b for a, b in zip(before, after, strict=True) if a.isalnum()}
    return path.with_stem("".join(swaps.get(p, p) for p in _PIECE.findall(path.stem))).as_posix()
