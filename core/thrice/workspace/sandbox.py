"""Running scripts and commands on a scratch copy."""

import os
import shutil
import sys
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from importlib import resources
from pathlib import Path
from typing import Any, Self

from thrice.errors import InputError, StorageError
from thrice.messages import msg
from thrice.stopping import StopSignal
from thrice.workspace import interpreters, probe, sight
from thrice.workspace.comparing import listed
from thrice.workspace.confinement import Bubblewrap, Confinement, Seatbelt, View
from thrice.workspace.path_entries import PathEntry, State, remove
from thrice.workspace.process import Limits, Outcome, run_process
from thrice.workspace.scratch import Workspace
from thrice.workspace.staging import Launch, environment, staged

_LONGEST_COMMAND = 100_000
_MOST_STARTS = 6
_PACKAGE = Path(__file__).resolve().parent.parent


class Sandbox:
    """`Sandbox.probe()` gives the best that works here. `Sandbox()` is unconfined."""

    def __init__(self, confinement: Confinement | None = None, why_not: str = "") -> None:
        self._confinement = confinement
        self._container: Any = None  # on Windows, for scripts on Thrice's own Python
        self.confined = confinement is not None  # for every script and command
        self.label = confinement.name if confinement else "unconfined"
        self.why_not = why_not  # why there is no sandbox, with the remedy
        self.limits = Limits()

    @classmethod
    def probe(cls) -> Self:
        candidates: list[Confinement] = []
        why_not = msg("This system has no sandbox that Thrice can use.")
        if sys.platform == "win32":
            return cls._on_windows()
        if sys.platform == "darwin":
            candidates = [Seatbelt()]
        elif sys.platform == "linux":
            why_not = msg(
                "bubblewrap is not installed. Install it with the system's package manager."
            )
            if program := shutil.which("bwrap"):
                # Many containers forbid mounting /proc, and most programs do without it.
                # Some have no seccomp either, and rely on the masks alone.
                choices = [(proc, rules) for rules in (True, False) for proc in (True, False)]
                candidates = [Bubblewrap(program, *choice) for choice in choices]
        for candidate in candidates:
            sandbox = cls(candidate)
            if not (problem := probe.problem_with(candidate.name, sandbox.run_python)):
                return sandbox
            why_not = f"{candidate.name} {problem}"
        return cls(why_not=why_not)

    if sys.platform == "win32":

        @classmethod
        def _on_windows(cls) -> Self:
            from thrice.workspace.windows.container import AppContainer

            sandbox = cls(
                why_not=msg("Windows confines only scripts that run on Thrice's own Python.")
            )
            sandbox.label = AppContainer.name
            try:
                sandbox._container = AppContainer([*interpreters.own().visible(), _PACKAGE])
                problem = probe.problem_with(sandbox.label, sandbox.run_python)
            except OSError as error:
                problem = f"cannot be set up: {error}"
            return cls(why_not=f"{sandbox.label} {problem}") if problem else sandbox

    def confines_script(self, workspace: Workspace, own_python: bool = False) -> bool:
        """Whether `run_python` would be confined, which on Windows it can be where `run` is not."""
        if self.confined or not self._container:
            return self.confined
        return own_python or interpreters.for_scripts(workspace) == interpreters.own()

    def run(
        self,
        command: str,
        workspace: Workspace,
        stop: StopSignal,
        seconds: float,
        extras: Mapping[str, bytes] | None = None,
        users_check: bool = False,
    ) -> Outcome:
        """Run a shell command in the copy. Python can import the files in `extras`.

        Only the `users_check` can read hidden files.
        """
        if not _can_be_passed_on(command):
            raise InputError(
                msg("The command is too long or is not text."), msg("Put it in a script.")
            )
        python = interpreters.for_commands(workspace)
        programs = interpreters.programs_named_in(command)
        launch = Launch(command, python, extras or {}, programs, users_check=users_check)
        return self._run(launch, workspace, stop, seconds)

    def run_python(
        self,
        script: str,
        workspace: Workspace,
        stop: StopSignal,
        seconds: float,
        extras: Mapping[str, bytes] | None = None,
        own_python: bool = False,
        users_check: bool = False,
    ) -> Outcome:
        """Run `script` in the copy. The files in `extras` are importable, from $THRICE_EXTRAS.

        `own_python` takes Thrice's interpreter even if the folder has its own, and puts its
        libraries before the folder's modules, where a numbers.py would break pandas. Such a
        script can import `thrice.helpers`.
        """
        python = interpreters.own() if own_python else interpreters.for_scripts(workspace)
        files = {
            **(extras or {}),
            "_runner.py": resources.files(__package__).joinpath("bootstrap.py").read_bytes(),
            "_package": os.fsencode(_PACKAGE),
            "_script": script.encode(errors="replace"),
        }
        if os.name == "nt":
            files["_windows.py"] = (_PACKAGE / "workspace/windows/inside.py").read_bytes()
            command = f'"{python.executable}" "%THRICE_EXTRAS%/_runner.py"'
        else:
            command = 'exec python "$THRICE_EXTRAS/_runner.py"'
        command += " --libraries-first" if own_python else ""
        packages = [_PACKAGE] if own_python else []
        launch = Launch(
            command, python, files, (), packages, is_script=True, users_check=users_check
        )
        contained = bool(self._container) and self.confines_script(workspace, own_python)
        return self._run(launch, workspace, stop, seconds, contained)

    def _run(
        self,
        launch: Launch,
        workspace: Workspace,
        stop: StopSignal,
        seconds: float,
        contained: bool = False,
    ) -> Outcome:
        """What has used a stand-in as if it had content is run again, with the real file."""
        missed: dict[str, PathEntry] = {}
        for number in range(_MOST_STARTS):
            start = workspace.prepare(launch.users_check or number > 1, launch.users_check)
            outcome = self._run_once(launch, workspace, stop, seconds, contained)
            touched = workspace.touched_stand_ins(outcome.stderr if outcome else "")
            if outcome and not touched:
                outcome = replace(outcome, read=(*outcome.read, *missed))
                return _accounted_for(outcome, launch, workspace, start.entries)
            launch = launch if outcome else replace(launch, sees_original=False)
            missed |= touched
            workspace.restore(start)
            if not workspace.fetch(missed.values(), self.limits.fetched_bytes):
                break
        exceeded = (
            f"needs copies of large files, for which there is no room ({listed(set(missed))})"
        )
        advice = " Python's own `open` reads them without one." if launch.is_script else ""
        return Outcome(1, stderr=f"It {exceeded}.{advice}\n", exceeded=exceeded)

    def _run_once(
        self,
        launch: Launch,
        workspace: Workspace,
        stop: StopSignal,
        seconds: float,
        contained: bool,
    ) -> Outcome | None:
        """None if something hidden turned up in the user's folder meanwhile, and had no mask."""
        moved = bool(self._confinement and self._confinement.moves_copy)
        try:
            with staged(launch, workspace, moved) as view:
                run = partial(self._container.run, view) if contained else run_process
                with workspace.stand_ins_locked():
                    outcome = run(
                        self._arguments(launch.command, view, workspace.size),
                        workspace.root,
                        environment(launch, view, workspace, moved),
                        stop,
                        seconds,
                        self.limits,
                    )
                outcome = replace(outcome, read=_reported(view.temporary / ".thrice-report"))
        except OSError as error:
            raise StorageError(
                msg("The sandbox cannot start: {error}.", error=error),
                msg("Free some space or memory, or repair the folder's Python environment."),
            ) from error
        if view.original and self.confined:
            differing = {path for path, _ in workspace.out_of_sight() ^ view.masked}
            rule = workspace.privacy.revealing(())  # with the ignore files as they are now
            if any(rule.hides(p) or not (view.original / p).is_file() for p in differing):
                remove(view.cache)
                return None
        # Short paths keep a traceback small, and the same from one run to the next.
        return replace(outcome, stderr=outcome.stderr.replace(f"{view.shown_at}{os.sep}", ""))

    def _arguments(self, command: str, view: View, folder_size: int) -> list[str] | str:
        if os.name == "nt":
            if (view.files / "_windows.py").exists():  # a script, and cmd fails in an AppContainer
                return command.replace("%THRICE_EXTRAS%", str(view.files))
            return f'cmd /d /s /c "{command}"'
        blocks = (self.limits.file_bytes + folder_size) // 512
        limited = f'ulimit -c 0; ulimit -f {blocks} 2>/dev/null; exec "$0" -c "$1"'
        prefix = self._confinement.prefix(view) if self._confinement else []
        return [*prefix, "/bin/sh", "-c", limited, _shell(), command]


def _accounted_for(outcome: Outcome, launch: Launch, workspace: Workspace, start: State) -> Outcome:
    """Tells the folders that it listed from the files that it read, and notes its inputs."""
    read = {path for path in outcome.read if not path.endswith("/")}
    folders = {path[:-1] for path in outcome.read if path not in read}
    outcome = replace(outcome, read=tuple(sorted(read)))
    if launch.users_check:
        return outcome
    if not launch.is_script or sight.EVERYWHERE in folders:
        folders.add(sight.EVERYWHERE)
        code = launch.extras.get("_script", b"").decode() or launch.command
        workspace.read_by_scripts.update(sight.named_in(code, start))
    hidden = workspace.hidden_paths(start)
    workspace.read_by_scripts.update(read)
    workspace.series_read.update(sight.series_read(start, hidden, folders, read))
    return replace(outcome, missed=sight.missed(start, hidden, folders))


def _reported(report: Path) -> tuple[str, ...]:
    if report.is_symlink() or not report.is_file():
        return ()
    paths = os.fsdecode(report.read_bytes()).replace(os.sep, "/").split("\0")
    return tuple(sorted(filter(None, paths)))


def _can_be_passed_on(command: str) -> bool:
    try:
        return "\0" not in command and len(os.fsencode(command)) <= _LONGEST_COMMAND
    except UnicodeEncodeError:
        return False


def _shell() -> str:
    return "/bin/bash" if Path("/bin/bash").exists() else "/bin/sh"
