"""Setting a computer up from an offline bundle."""

import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from thrice.errors import InputError, StorageError, UnreadableFile, reason_of
from thrice.messages import msg
from thrice.models.bundles import manifest as bundle
from thrice.models.serving.inventory import Inventory
from thrice.models.serving.model_server import ModelServer
from thrice.models.sources.creating import create_model
from thrice.models.sources.downloading import blocks_of
from thrice.models.sources.weights import name_for
from thrice.progress import OnProgress
from thrice.settings import Machine, machine_folder
from thrice.stopping import StopSignal


def install_bundle(
    server: ModelServer, file: Path, on_progress: OnProgress, stop: StopSignal
) -> str:
    """Makes its model and embedder the machine's, and returns the model's name. A model of that
    name which is installed already is kept."""
    server.require_ollama(stop)
    machine_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
    with (
        _explaining_errors(file),
        zipfile.ZipFile(file) as archive,
        tempfile.TemporaryDirectory(dir=machine_folder(), prefix="unpacking-") as name,
    ):
        description, unpacked = _description(archive, file), Path(name)
        is_new = not Inventory(server).has(description.model)
        for member in archive.infolist():
            if member.filename != bundle.WEIGHTS or is_new:
                _unpack(archive, member, unpacked, on_progress, stop)
        if not (unpacked / bundle.EMBEDDER / "config.json").is_file():
            raise ValueError(msg("it holds no embedder"))
        if is_new:
            _create(server, description, unpacked / bundle.WEIGHTS, on_progress, stop)
        embedder = machine_folder() / "embedders" / name_for(description.embedder)
        embedder.parent.mkdir(exist_ok=True)
        if not embedder.exists():
            (unpacked / bundle.EMBEDDER).rename(embedder)
    Machine.update(model=description.model, embedder=str(embedder))
    return description.model


def _description(archive: zipfile.ZipFile, file: Path) -> bundle.Description:
    if any(member.compress_type != zipfile.ZIP_STORED for member in archive.infolist()):
        raise ValueError(msg("it was packed again with compression"))  # and so could expand at will
    stored = json.loads(archive.read(bundle.DESCRIPTION))
    if stored["version"] > bundle.FORMAT_VERSION:
        raise InputError(
            msg("{file} was made by a newer Thrice.", file=file), msg("Upgrade Thrice.")
        )
    if archive.getinfo(bundle.WEIGHTS).file_size > shutil.disk_usage(machine_folder()).free:
        raise StorageError(
            msg("There is no room to unpack {file}.", file=file), msg("Free some disk space.")
        )
    return bundle.Description.model_validate(stored)


def _unpack(
    archive: zipfile.ZipFile,
    member: zipfile.ZipInfo,
    folder: Path,
    on_progress: OnProgress,
    stop: StopSignal,
) -> None:
    path = (folder / member.filename).resolve()
    if not path.is_relative_to(folder.resolve()):
        raise ValueError(msg("{filename!r} lies outside it", filename=member.filename))
    path.parent.mkdir(parents=True, exist_ok=True)
    unpacking = msg("Unpacking {name}", name=member.filename)
    with archive.open(member) as source, path.open("wb") as target:
        target.writelines(blocks_of(source, member.file_size, unpacking, on_progress, stop))


def _create(
    server: ModelServer,
    description: bundle.Description,
    weights: Path,
    on_progress: OnProgress,
    stop: StopSignal,
) -> None:
    name, recipe = description.model, description.recipe.model_dump(exclude_none=True)
    create_model(server, name, [weights], on_progress, stop)
    body = {"model": name, "from": name, **recipe}
    server.stream("POST", "/api/create", lambda _: None, stop, json=body)


@contextmanager
def _explaining_errors(file: Path) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
        reason = str(error).partition("\n")[0].strip('"')
        raise UnreadableFile(
            msg("{file} is not a whole Thrice bundle: {reason}.", file=file, reason=reason),
            msg("Copy it again, or make a new one."),
        ) from error
    except OSError as error:
        if error.filename == str(file):
            remedy = msg("Correct its name or permissions.")
            raise UnreadableFile(
                msg("{path} cannot be read: {reason}.", path=file, reason=reason_of(error)), remedy
            ) from error
        remedy = msg("Free some disk space.")
        raise StorageError(
            msg("{file} cannot be unpacked: {reason}.", file=file, reason=reason_of(error)), remedy
        ) from error
