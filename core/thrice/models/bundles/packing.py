"""Packing an installed model and the embedder for a computer that has no network."""

import os
import re
import zipfile
from pathlib import Path
from typing import Any

from thrice.errors import InputError, ModelUnavailable, StorageError, reason_of
from thrice.messages import msg
from thrice.models.bundles import manifest as bundle
from thrice.models.embedder import DEFAULT_EMBEDDER
from thrice.models.embedding.local import find_on_disk
from thrice.models.embedding.snapshots import download
from thrice.models.serving.inventory import Inventory
from thrice.models.serving.model_server import ModelServer
from thrice.models.sources.downloading import read_blocks
from thrice.progress import OnProgress
from thrice.settings import Machine
from thrice.stopping import StopSignal


def make_bundle(
    server: ModelServer, file: Path, model: str | None, on_progress: OnProgress, stop: StopSignal
) -> Path:
    """Returns the file, whose name always has the bundle's ending."""
    file = file if bundle.is_bundle(file) else Path(f"{file}{bundle.SUFFIX}")
    if file.exists():
        raise InputError(msg("{path} exists already.", path=file), msg("Choose another name."))
    server.require_ollama(stop)
    name = Inventory(server).for_chat(model, None).name
    shown = server.look_up("/api/show", {"model": name}, stop)
    members = {bundle.WEIGHTS: _weights(server, name, shown)}
    embedder, folder = _embedder(on_progress, stop)
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        members[f"{bundle.EMBEDDER}/{path.relative_to(folder).as_posix()}"] = path
    recipe = bundle.Recipe.from_shown(shown)
    description = bundle.Description(model=name, recipe=recipe, embedder=Path(embedder).name)
    unfinished = Path(f"{file}.part")
    try:
        with zipfile.ZipFile(unfinished, "w") as archive:  # weights do not compress
            archive.writestr(bundle.DESCRIPTION, description.model_dump_json(indent=2))
            for member, path in members.items():
                with archive.open(member, "w", force_zip64=True) as copy:
                    copy.writelines(
                        read_blocks(path, msg("Packing {member}", member=member), on_progress, stop)
                    )
        unfinished.replace(file)
    except OSError as error:
        raise StorageError(
            msg("{path} cannot be written: {reason}.", path=file, reason=reason_of(error)),
            msg("Free some space, or choose another folder."),
        ) from error
    finally:
        if unfinished.exists():
            unfinished.unlink()
    return file


def _weights(server: ModelServer, name: str, shown: dict[str, Any]) -> Path:
    """Ollama has no route that hands a model out, but it names the file."""
    if re.search(r"(?m)^ADAPTER ", shown.get("modelfile", "")):
        raise ModelUnavailable(
            msg("{name} has an adapter, which a bundle cannot hold.", name=name),
            msg("Choose another model."),
        )
    named = re.search(r"(?m)^FROM (.+)$", shown.get("modelfile", ""))
    if named and server.is_local() and os.access(named[1], os.R_OK):
        return Path(named[1])
    raise ModelUnavailable(
        msg("The weights of {name} cannot be read from Ollama's folder.", name=name),
        msg("Make the bundle on Ollama's computer, as a user who may read its models."),
    )


def _embedder(on_progress: OnProgress, stop: StopSignal) -> tuple[str, Path]:
    for name in (os.environ.get("THRICE_EMBEDDER"), Machine.current().embedder):
        if name and (folder := find_on_disk(name)):
            return name, folder
    folder = find_on_disk(download(DEFAULT_EMBEDDER, on_progress, stop))
    assert folder, "a download that leaves no model raises"
    return DEFAULT_EMBEDDER, folder
