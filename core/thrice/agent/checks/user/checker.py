"""Running the user's own checks on a scratch copy."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib import resources
from textwrap import shorten

from thrice.agent.checks.evidence import text_of
from thrice.agent.checks.failures import explain_failure
from thrice.agent.checks.user import protection
from thrice.agent.checks.user.audit import Audit, Files, Findings
from thrice.agent.checks.user.file_checks import problem_with
from thrice.agent.checks.user.kinds import Check, CommandPasses
from thrice.agent.goal.file_kinds import mentions, stem_of
from thrice.errors import InputError
from thrice.events import CheckResult
from thrice.messages import msg
from thrice.privacy import Masker
from thrice.stopping import StopSignal
from thrice.workspace import FileChange, Outcome, Sandbox, Workspace

_SHELL = r"(?m)^\S*sh: (?:line )?(?:\d+: )?"
_NO_PROGRAM = re.compile(rf"{_SHELL}([^/\n]+?): (?:command )?not found|'(.+)' is not recognized")
_BAD_SYNTAX = re.compile(r"(?m)^\S*sh: (?:-c: line )?\d+: ((?:[Ss]yntax error|unexpected EOF).*)")
_NOT_RUNNABLE = re.compile(rf"{_SHELL}(.+?): (?:Permission denied|Is a directory)")
_NO_FILE = re.compile(
    rf"{_SHELL}(.+?): (?:No such file|not found)|can't open file '(.+?)'"
    r"|python[\d.]*(?:\.exe)?: No module named (\S+)|ERROR: file or directory not found: ([^:\n]+)"
)


class UserChecks:
    """Make it before the first attempt: protected files and inputs count as they are then.

    `goal` lets a check whose own file is missing be told from one whose file is yet to be written.
    """

    def __init__(
        self,
        checks: Sequence[Check],
        protect: Sequence[str],
        workspace: Workspace,
        sandbox: Sandbox,
        stop: StopSignal,
        seconds: float,
        approve_unconfined: Callable[[str], bool],
        goal: str = "",
    ) -> None:
        self._checks = list(dict.fromkeys(checks))
        self._workspace = workspace
        self._sandbox = sandbox
        self._stop = stop
        self._seconds = seconds
        # Once for each attempt, however often the audit runs the command.
        self._is_approved = cache(lambda command, _state: approve_unconfined(command))
        self._masker = Masker(workspace.privacy)
        self._doubts: dict[str, tuple[str, ...]] = {}
        self._goal = goal
        self._start = workspace.snapshot()
        self._commands = [check.command for check in checks if isinstance(check, CommandPasses)]
        self._files = files = workspace.files(self._start)
        self._chosen = {path for pattern in protect for path in self._matching(pattern, files)}
        self.protected = set(self._chosen)
        if self._commands and not protect:
            self.protected = protection.by_default("\n".join(self._commands), files, self._read)
        self.check_text = protection.source_of(self._commands, self.protected, self._read)

    def run(self, answer: str = "") -> list[CheckResult]:
        """Put back what the checks demand, then judge each. Nothing that a check writes stays.

        Lines added to a test stay in the copy, and a command must pass with and without them.
        """
        if not (self._checks or self.protected):
            return []
        changes = self._workspace.changes(self._start)
        touched = [change for change in changes if self._is_guarded(change)]
        additions = dict.fromkeys(change.path for change in touched if self._only_adds(change))
        if tampered := [change.path for change in touched if change.path not in additions]:
            self._workspace.restore(self._start, tampered)
        problems = self._problems(answer, additions, untouched=not changes)
        doubts: list[str] = []
        if changes and not any(problems):
            put_back, doubts = self._audit()
            if put_back:
                tampered += put_back
                problems = self._problems(answer, additions, untouched=False)
        self._doubts[self._state()] = tuple(doubts)
        note = (
            msg("\nWhat {path} demands was put back: leave it as it is.", path=tampered[0])
            if tampered
            else ""
        )
        return [
            CheckResult(
                name=check.describe(),
                source="user_check",
                passed=not problem,
                expected=check.describe(),
                happened=problem and problem + note,
            )
            for check, problem in zip(self._checks, problems, strict=True)
        ]

    def doubts(self) -> tuple[str, ...]:
        """Why passing the checks would not verify the copy as it stands."""
        if self._commands and self._state() not in self._doubts:  # as after a resume
            self._doubts[self._state()] = tuple(self._audit()[1])
        return self._doubts.get(self._state(), ())

    def _state(self) -> str:
        return self._workspace.changes(self._start).fingerprint

    def _problems(self, answer: str, additions: Files, *, untouched: bool) -> list[str]:
        def problem(check: Check) -> str:
            if not isinstance(check, CommandPasses):
                return self._masker.mask(problem_with(check, self._workspace, self._start, answer))
            found = self._command_problem(check.command, additions, untouched)
            return found or (self._command_problem(check.command, {}) if additions else "")

        return [problem(check) for check in self._checks]

    def _audit(self) -> tuple[list[str], list[str]]:
        """The files whose demands had to be put back, and the doubts that remain."""
        put_back: list[str] = []
        doubts = []
        others = [path for path in self._files if path not in self.protected]
        for command in self._commands:
            passes = partial(self._passes, command)
            changes = [c for c in self._workspace.changes(self._start) if not self._is_guarded(c)]
            audit = Audit(command, self._goal, self.check_text, others, self._read, passes)
            found = audit.of(changes)
            if self._chosen:  # the user has said what may not change
                found = Findings(suspects=dict.fromkeys(found.originals) | found.suspects)
            self._write(found.originals)
            put_back += found.originals
            if found.suspects and not passes(found.suspects):
                names = shorten(", ".join(found.suspects), 200)
                doubts.append(
                    msg(
                        "`{command}` passes only with the change to {names},"
                        " which may be part of the check, or only silence it.",
                        command=command,
                        names=names,
                    )
                )
        return put_back, doubts

    def _passes(self, command: str, files: Files) -> bool:
        return not self._command_problem(command, files)

    def _write(self, files: Files) -> None:
        if files:
            self._workspace.restore(self._start, files)
        for path, content in files.items():
            if content is not None:
                self._workspace.write(path, content)

    def _matching(self, pattern: str, files: Sequence[str]) -> set[str]:
        inside = self._workspace.resolve(pattern).relative_to(self._workspace.root).as_posix()
        if found := protection.matching(inside, files):
            return found
        raise InputError(
            msg("There is no {pattern} to protect.", pattern=pattern),
            msg("Name a file in the folder."),
        )

    def _read(self, path: str) -> str:
        return text_of(self._workspace.read(path, self._start)) or ""

    def _is_guarded(self, change: FileChange) -> bool:
        is_new = change.kind == "added" and bool(self._commands)
        return change.path in self.protected or (
            is_new and protection.steers_the_runner(change.path)
        )

    def _only_adds(self, change: FileChange) -> bool:
        """The goal may well be to add a test."""
        if change.path in self._chosen or change.after is None or not change.is_file:
            return False
        remaining = iter(change.after.splitlines())
        return all(line in remaining for line in (change.before or b"").splitlines())

    def _command_problem(self, command: str, files: Files, untouched: bool = False) -> str:
        if not (self._sandbox.confined or self._is_approved(command, self._state())):
            if untouched:
                raise InputError(
                    msg(
                        "The check `{command}` was not approved, and there is no sandbox for it.",
                        command=command,
                    ),
                    self._sandbox.why_not or msg("Approve it, or leave it out."),
                )
            return msg("It was not run, because it was not approved.")
        helper = resources.files(__package__).joinpath("assert_values.py").read_bytes()
        attempt, extras = self._workspace.snapshot(), {"sitecustomize.py": helper}
        try:
            self._write(files)
            outcome = self._sandbox.run(
                command, self._workspace, self._stop, self._seconds, extras, users_check=True
            )
        finally:
            self._workspace.restore(attempt)
        if outcome.ok:
            return ""
        if untouched:  # later, it may be the attempt that broke it
            self._refuse_if_it_cannot_start(command, outcome)
        if outcome.timed_out:
            return msg(
                "It did not end within {seconds:g} s. Look for a loop that never ends,"
                " or raise the check_seconds setting if the check is just slow.",
                seconds=self._seconds,
            )
        self._masker.learn_anew()
        mask = self._masker.mask_output  # before a cut can split a secret
        return explain_failure(
            replace(outcome, stdout=mask(outcome.stdout), stderr=mask(outcome.stderr))
        )

    def _refuse_if_it_cannot_start(self, command: str, outcome: Outcome) -> None:
        def refuse(why: str, remedy: str) -> InputError:
            return InputError(
                msg("The check `{command}` cannot start: {why}.", command=command, why=why), remedy
            )

        if (found := _NO_PROGRAM.search(outcome.stderr)) and _first(found) in command:
            raise refuse(
                msg("{found} was not found", found=_first(found)),
                msg("Correct its name, or install it."),
            )
        if outcome.exit_code in (1, 2) and (found := _BAD_SYNTAX.match(outcome.stderr)):
            raise refuse(found[1], msg("Correct the command."))
        if found := _NO_FILE.search(outcome.stderr) or _NOT_RUNNABLE.search(outcome.stderr):
            name = _first(found)
            its_own = name in command and outcome.exit_code in (1, 2, 4, 126, 127)
            is_runner = name in ("pytest", "mypy", "ruff")
            is_promised = not self._goal or mentions(self._goal, stem_of(name))
            if its_own and is_runner:
                raise refuse(
                    msg("its Python has no {name}", name=name),
                    msg("Install it, or use another command."),
                )
            if its_own and outcome.exit_code == 126 and not is_promised:
                raise refuse(
                    msg("{name} cannot be run", name=name),
                    msg("Make it executable, or try `sh {name}`.", name=name),
                )
            if its_own and not is_promised:
                raise refuse(
                    msg("there is no {name} in the folder", name=name),
                    msg("Correct its name. If the goal is to create it, name it in the goal."),
                )


def _first(match: re.Match[str]) -> str:
    return next(group for group in match.groups() if group)
