"""What the user chose: `Settings` for one data folder, `Machine` for the whole computer."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from thrice.errors import InputError, StorageError, reason_of
from thrice.files import write_atomically
from thrice.folders import default_home as default_home
from thrice.folders import machine_folder as machine_folder
from thrice.messages import msg

FORMAT_VERSION = 1


class StoredChoices(BaseModel):
    # Keys that this release does not know are written back unchanged.
    model_config = ConfigDict(frozen=True, extra="allow")

    version: int = FORMAT_VERSION

    @classmethod
    def load(cls, path: Path) -> Self:
        remedy = msg("Correct the file, or delete it to go back to the defaults.")
        try:
            stored = json.loads(path.read_bytes())
            version = stored.get("version") if isinstance(stored, dict) else None
            if isinstance(version, int) and version > FORMAT_VERSION:
                raise StorageError(
                    msg("{source} is from a newer Thrice.", source=path), msg("Upgrade Thrice.")
                )
            return cls.model_validate(cls._upgraded(stored) if isinstance(stored, dict) else stored)
        except FileNotFoundError:
            return cls()
        except ValidationError as error:
            raise InputError(
                msg("{path} has a bad value: {problem}.", path=path, problem=first_problem(error)),
                remedy,
            ) from error
        except (OSError, ValueError, RecursionError) as error:
            raise InputError(
                msg("{path} cannot be read: {reason}.", path=path, reason=error), remedy
            ) from error

    @classmethod
    def _upgraded(cls, stored: dict[str, Any]) -> dict[str, Any]:
        return stored

    def save(self, path: Path) -> None:
        """Only what differs from the defaults is stored, so that better defaults reach users."""
        chosen = {"version": self.version} | self.model_dump(mode="json", exclude_defaults=True)
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            write_atomically(path, json.dumps(chosen, indent=2).encode())
        except OSError as error:
            raise StorageError(
                msg("{path} cannot be written: {reason}.", path=path, reason=reason_of(error)),
                msg("Free some space or correct the folder's permissions."),
            ) from error

    def changed(self, **values: Any) -> Self:
        if values.get("version") == self.version:  # it comes along in a dump of all the settings
            del values["version"]
        names = [name for name in type(self).model_fields if name != "version"]
        if unknown := values.keys() - names:
            known = ", ".join(names)
            raise InputError(
                msg("There is no setting {name!r}.", name=min(unknown)),
                msg("Choose from: {choices}.", choices=known),
            )
        try:
            return self.model_validate(self.model_dump() | values)
        except ValidationError as error:
            raise InputError(
                msg("Bad value: {problem}.", problem=first_problem(error)), msg("Choose another.")
            ) from error


def first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    return ": ".join([*map(str, problem["loc"]), problem["msg"]])


class Settings(StoredChoices):
    context_tokens: int | None = Field(default=None, ge=1024)  # None suits model and computer
    temperature: float | None = Field(default=None, ge=0, le=2)  # None follows the kind of task
    thinking: bool = False
    rounds: int = Field(default=3, ge=1, le=20)
    sampling_seconds: float = Field(default=200, ge=0)  # a goal's time for extra samples
    max_steps: int = Field(default=20, ge=1)
    max_output_tokens: int = Field(default=12_000, ge=100)
    max_goal_seconds: float = Field(default=900, gt=0)
    script_seconds: float = Field(default=60, gt=0)
    check_seconds: float = Field(default=120, gt=0)
    review_rewrites: bool = False  # whether the model's opinion alone starts another attempt
    strategy: Literal["auto", "narrow", "steps"] = "auto"
    recall_threshold: float = Field(default=0.5, ge=0, le=1)
    recall_tokens: int = Field(default=400, ge=0)
    episodes_kept: float = Field(default=0.15, ge=0, le=1)
    embedder: str | None = None  # None is the machine's
    theme: Literal["system", "light", "dark"] = "system"
    language: Literal["system", "en", "zh_CN"] = "system"
    approval: Literal["each_step", "final_diff", "continuous"] = "final_diff"
    continuous_steps: int = Field(default=100, ge=1)
    continuous_seconds: float = Field(default=3600, gt=0)
    reflect: bool = True  # whether reflection starts by itself
    reflect_below: float = Field(default=0.5, ge=0, le=1)  # a run's score
    reflect_every_runs: int = Field(default=10, ge=1)
    reflect_every_hours: float = Field(default=24, gt=0)
    reflect_seconds: float = Field(default=300, gt=0)
    reflect_tokens: int = Field(default=4000, ge=0)
    score_weights: dict[str, Annotated[float, Field(ge=0.05, le=0.5)]] = Field(default_factory=dict)
    web: bool = False
    search_engine: Literal["duckduckgo", "searxng"] = "duckduckgo"
    searxng_url: str | None = None
    allowed_private_hosts: tuple[str, ...] = ()
    disabled_tools: tuple[str, ...] = ()
    tool_seconds: float = Field(default=60, gt=0)
    undo_days: int = Field(default=30, ge=1)

    @classmethod
    def _upgraded(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """Google's search is gone, and no words go to another engine until the user says so."""
        if stored.get("search_engine") != "google":
            return stored
        stored = stored | {"search_engine": "duckduckgo"}
        disabled = [*cls.model_validate(stored).disabled_tools, "search_web"]
        return stored | {"disabled_tools": disabled}


class Machine(StoredChoices):
    ollama: str | None = None  # the program's path
    model: str | None = None
    embedder: str | None = None
    host: str | None = None  # a model server that the user chose
    host_key: str | None = Field(default=None, repr=False)  # its API key, sent to it alone
    host_is_local: bool = False
    library_mirror: str | None = None  # of Ollama's library
    hub_mirror: str | None = None  # of Hugging Face

    @classmethod
    def current(cls) -> Self:
        return cls.load(machine_folder() / "machine.json")

    @classmethod
    def update(cls, **values: Any) -> None:
        cls.current().changed(**values).save(machine_folder() / "machine.json")
