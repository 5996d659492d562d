"""What the user asked for, as data that can be stored and run again."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Self, TypedDict

from pydantic import ConfigDict, Field, ValidationError

from thrice.agent.checks import Check, CommandPasses, load_check, parse_check
from thrice.errors import InputError
from thrice.events import Approval, Frozen, Mode, Offer, Work
from thrice.messages import msg
from thrice.settings import Settings, first_problem
from thrice.text import storable

LONGEST_GOAL = 20_000  # characters
_LONGEST_SCRIPT = 1_000_000


class RunOptions(TypedDict, total=False):
    check: str | None  # a shell command that must pass
    done_when: Sequence[Check | str | Mapping[str, Any]]
    protect: Sequence[str]
    files: Sequence[str | Path]
    angles: Sequence[str]
    diff: str | None
    script: str | None  # Python source, to run as the only attempt
    work: Work | None  # what the goal asks for, if the user says so
    namespace: str | None
    yes: bool
    allow_delete: bool  # `yes` may delete files that the goal does not name
    quick: bool
    critique: bool
    memory: bool
    cache: bool
    temperature: float | None
    allow_large: bool
    approval: Approval | None
    allow: Sequence[str]  # external tools that need no approval
    attended: bool  # somebody will answer each `InputRequested` with `Run.reply`
    max_steps: int | None  # for the whole run
    max_seconds: float | None


class ResumeOptions(TypedDict, total=False):
    """What may differ when a stored task goes on."""

    attended: bool
    approval: Approval | None
    allow: Sequence[str]
    yes: bool
    allow_delete: bool
    max_steps: int | None
    max_seconds: float | None


class Persona(Frozen):
    """What a saved agent adds to a run."""

    name: str
    role: str = ""
    constraints: tuple[str, ...] = ()
    model: str | None = None


class Replay(Frozen):
    """A stored task, run again: by itself it teaches nothing, and it calls nothing external."""

    of_run: str  # whatever was learned from this run is withheld
    without: tuple[str, ...] = ()  # memories to leave out
    including: tuple[str, ...] = ()  # memories to put in, whatever their state
    answer: str = ""  # the right one, as the user gave it
    openings: tuple[str, ...] = ()  # how a query that gives it may begin
    only: tuple[str, ...] = ()  # the strategies that may be tried, by name


class Chosen(Frozen):
    """An attempt of another run, which the user takes as the result of the first goal."""

    run_id: str
    goal: int
    attempt: int
    offer: Offer


class RunRequest(Frozen):
    model_config = ConfigDict(extra="forbid")

    goals: tuple[str, ...]
    mode: Mode = "do"
    folder: Path | None = None
    namespace: str = Field(min_length=1)
    done_when: tuple[Check, ...] = ()
    protect: tuple[str, ...] = ()
    files: tuple[str, ...] = ()  # as if the goal named them; absolute if outside the folder
    angles: tuple[str, ...] = ()
    diff: str | None = None  # what a review reads in place of files
    script: str | None = None
    work: Work | None = None
    yes: bool = False
    allow_delete: bool = False
    quick: bool = False
    critique: bool = True
    memory: bool = True
    cache: bool = True
    temperature: float | None = Field(default=None, ge=0, le=2)
    allow_large: bool = False
    earlier_attempts: int = 0  # "Keep trying" must not draw the same samples again
    approval: Approval | None = None  # None is the setting's
    allow: tuple[str, ...] = ()
    attended: bool = False
    max_steps: int | None = Field(default=None, ge=1)
    max_seconds: float | None = Field(default=None, gt=0)
    tool_names: tuple[str, ...] | None = None  # the only ones that may be used
    persona: Persona | None = None
    thread: str | None = None  # the first run of the task that this one goes on with
    follows: str | None = None  # the run that this one is a reply to
    chosen: Chosen | None = None
    earlier: str = ""  # the task that this one follows up, with its answer
    carried: tuple[str, ...] = ()  # the files that that task was about
    builds_on: str | None = None  # the run whose pending changes the copy starts with
    resumes: tuple[str, ...] = ()  # the stopped runs whose remaining goals these are
    corrections: tuple[str, ...] = ()  # what the user asked for this once
    job: str | None = None  # the saved job whose script is tried first
    again_of: str | None = None  # the run whose script is tried first
    lineage: tuple[str, ...] = ()  # the runs that delegated this one, the outermost first
    plan: str | None = None  # the plan that it works on
    plan_steps: tuple[str, ...] = ()  # the id of each goal's step
    plan_goal: str = ""  # a step that names no file is about those named here
    replay: Replay | None = None
    spare: tuple[Literal["repair", "agreement", "review"], ...] = ()  # critique that has not paid

    @classmethod
    def of(cls, goals: Sequence[str], mode: Mode, folder: Path | None, options: RunOptions) -> Self:
        """Raises `InputError` for whatever cannot be used."""
        given: dict[str, Any] = dict(options)
        for name in ("done_when", "protect", "files", "angles", "allow"):
            if isinstance(given.get(name), str | Path):
                given[name] = [given[name]]
        checks = [_check(each) for each in given.pop("done_when", ())]
        if (command := given.pop("check", None)) is not None:
            if not command.strip():
                raise InputError(
                    msg("The check is empty."), msg("Give a command, or leave it out.")
                )
            checks.insert(0, CommandPasses(command=storable(command)))
        if diff := given.get("diff"):
            given["diff"] = storable(diff)
        if (script := given.get("script")) is not None:
            given["script"] = _only_attempt(script, goals)
        files = [_located(Path(file), folder) for file in given.pop("files", ())]
        outside = [Path(file).name for file in set(files) if Path(file).is_absolute()]
        if len(set(outside)) < len(outside):
            raise InputError(
                msg("Two of the files have the same name."), msg("Open their common folder.")
            )
        if any(storable(name) != name for name in [str(folder), *files]):
            raise InputError(
                msg("The name of the folder or a file is not UTF-8."), msg("Rename it.")
            )
        given |= {"goals": _usable(goals), "done_when": [*dict.fromkeys(checks)], "files": files}
        try:
            return cls(mode=mode, folder=folder, **given)
        except ValidationError as error:
            raise InputError(
                msg("Bad option: {problem}.", problem=first_problem(error)), msg("Correct it.")
            ) from error

    def going_on(self, options: ResumeOptions) -> Self:
        """Whoever attended the stored run may not be there now."""
        given: dict[str, Any] = {k: v for k, v in options.items() if v is not None}
        allow = given.pop("allow", ())
        given["allow"] = (*self.allow, *([allow] if isinstance(allow, str) else allow))
        try:
            return self.model_validate(dict(self) | {"attended": False} | given)
        except ValidationError as error:
            raise InputError(
                msg("Bad option: {problem}.", problem=first_problem(error)), msg("Correct it.")
            ) from error

    def approval_under(self, settings: Settings) -> Approval:
        return "final_diff" if self.replay else self.approval or settings.approval

    @property
    def needs_model(self) -> bool:
        return not (self.job or self.script or self.chosen)

    @property
    def careful(self) -> bool:
        return self.critique and not self.quick

    @property
    def attachments(self) -> dict[str, Path]:
        """The files from outside the folder, by the name that they have in the scratch copy."""
        return {Path(file).name: Path(file) for file in self.files if Path(file).is_absolute()}

    @property
    def chosen_files(self) -> tuple[str, ...]:
        inside = (file for file in self.files if not Path(file).is_absolute())
        return (*inside, *self.attachments)


def _usable(goals: Sequence[str]) -> list[str]:
    if not goals or not all(goal.strip() for goal in goals):
        raise InputError(msg("The goal is empty."), msg("Say in a sentence what you want done."))
    if any(len(goal) > LONGEST_GOAL for goal in goals):
        raise InputError(
            msg("The goal is longer than {limit:,} characters.", limit=LONGEST_GOAL),
            msg("Put the long text into a file, and name that file."),
        )
    return [storable(goal.strip()) for goal in goals]


def _only_attempt(script: str, goals: Sequence[str]) -> str:
    if not script.strip():
        raise InputError(msg("The script is empty."), msg("Give Python code, or leave it out."))
    if len(script) > _LONGEST_SCRIPT:
        raise InputError(
            msg("The script is longer than {limit:,} characters.", limit=_LONGEST_SCRIPT),
            msg("Put its data in a file."),
        )
    if len(goals) > 1:
        raise InputError(
            msg("A script is the attempt at one goal."), msg("Give each goal its own run.")
        )
    return storable(script)


def _check(given: Check | str | Mapping[str, Any]) -> Check:
    if isinstance(given, str):
        return parse_check(storable(given))
    return load_check(given) if isinstance(given, Mapping) else given


def _located(file: Path, folder: Path | None) -> str:
    try:
        path = ((folder or Path.cwd()) / file.expanduser()).resolve(strict=True)
    except (OSError, RuntimeError, ValueError) as error:
        raise InputError(
            msg("There is no file {path}.", path=file), msg("Correct its name.")
        ) from error
    if not path.is_file():
        raise InputError(msg("{file} is not a file.", file=file), msg("Name a file."))
    if folder and path.is_relative_to(folder):
        return path.relative_to(folder).as_posix()
    if folder and (folder / path.name).exists():
        raise InputError(
            msg("The folder has a {name} of its own.", name=path.name),
            msg("Rename one of the two."),
        )
    return str(path)
