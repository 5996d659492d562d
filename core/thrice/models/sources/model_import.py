"""Importing a GGUF file, a folder of weights or a Hugging Face repository into Ollama."""

import itertools
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from thrice.errors import InputError
from thrice.messages import msg
from thrice.models.serving.inventory import Inventory
from thrice.models.serving.model_server import ModelServer
from thrice.models.sources import creating, weights
from thrice.models.sources.hub import find_repository
from thrice.models.sources.pre_tokenizers import mend_pre_tokenizer
from thrice.models.sources.templates import mend_template
from thrice.progress import OnProgress
from thrice.settings import StoredChoices, machine_folder
from thrice.stopping import StopSignal

FALLBACK_REPOSITORY = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
FALLBACK_NAME = "smollm2-1.7b"


class Origins(StoredChoices):
    """The repository of each imported model, since many owners use the same names."""

    repositories: dict[str, str] = {}  # noqa: RUF012

    @classmethod
    def current(cls) -> Self:
        return cls.load(machine_folder() / "imports.json")

    @classmethod
    def note(cls, model: str, repository: str) -> None:
        repositories = cls.current().repositories | {model: repository}
        cls(repositories=repositories).save(machine_folder() / "imports.json")


class Importer:
    def __init__(self, server: ModelServer, on_progress: OnProgress, stop: StopSignal) -> None:
        self._server, self._inventory = server, Inventory(server)
        self._on_progress, self._stop = on_progress, stop

    def bring(self, source: str, name: str | None) -> str:
        """Never replaces a model. A repository that was imported before is not fetched again."""
        files = None if weights.is_repository(source) else weights.local_files(source)
        self._server.require_ollama(self._stop)
        if name is not None:
            self._require_free(name)
        if files is None:
            return self._from_repository(source, name or self._name_of_repository(source))
        if any(weights.is_safetensors(path.name) for path in files):
            creating.require_conversion(self._server, self._stop)
        free = (n for n in _numbered(weights.name_for(source)) if not self._inventory.has(n))
        return self._create(name or next(free), files)

    def _from_repository(self, source: str, name: str) -> str:
        if self._inventory.has(name):
            if name in Origins.current().repositories:
                mend_template(self._server, name, [], self._stop)
            return name
        repository = find_repository(source, self._on_progress, self._stop)
        downloads = machine_folder() / "downloads" / source.replace("/", "--")

        def fetch(are_safetensors: bool) -> list[Path]:
            return [
                repository.fetch(file, downloads, self._on_progress, self._stop)
                for file in repository.checksums
                if weights.is_safetensors(file) == are_safetensors
            ]

        if repository.is_gguf:
            files = fetch(are_safetensors=False)
        else:
            creating.require_conversion(self._server, self._stop)
            files = fetch(are_safetensors=False)
            creating.rehearse(self._server, name, files, self._stop)
            files += fetch(are_safetensors=True)
        name = self._create(name, files)
        Origins.note(name, source)
        shutil.rmtree(downloads, ignore_errors=True)
        return name

    def _create(self, name: str, files: list[Path]) -> str:
        creating.create_model(self._server, name, files, self._on_progress, self._stop)
        with creating.whole_or_deleted(self._server, name):
            mend_pre_tokenizer(self._server, name, files, self._on_progress, self._stop)
        mend_template(self._server, name, files, self._stop)
        return self._inventory.get(name).name

    def _require_free(self, name: str) -> None:
        if not re.fullmatch(r"\w[\w.-]*(:\w[\w.-]*)?", name, re.ASCII):
            raise InputError(
                msg("{name!r} cannot name a model.", name=name),
                msg("Use letters, digits and . _ -"),
            )
        self._server.local_name(name)
        if self._inventory.has(name):
            raise InputError(
                msg("A model {name} is installed already.", name=name), msg("Choose another name.")
            )

    def _name_of_repository(self, repository: str) -> str:
        """A model of unknown origin that has the name counts as this repository's."""
        is_fallback = repository == FALLBACK_REPOSITORY
        origins = Origins.current().repositories
        return next(
            name
            for name in _numbered(FALLBACK_NAME if is_fallback else weights.name_for(repository))
            if origins.get(name, repository).lower() == repository.lower()
            or not self._inventory.has(name)
        )


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in itertools.count(2))
