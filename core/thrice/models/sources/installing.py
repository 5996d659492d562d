"""The ways to install Ollama. None needs root, and none runs a downloaded script."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

import psutil

from thrice.errors import OllamaUnavailable
from thrice.messages import msg
from thrice.models.fit.hardware import Hardware
from thrice.models.serving.program import end_tree, find_program
from thrice.models.sources.downloading import (
    DownloadFailed,
    download,
    download_errors,
    unless_stopped,
)
from thrice.progress import OnProgress, Progress
from thrice.settings import machine_folder
from thrice.stopping import StopSignal

RELEASES = "https://github.com/ollama/ollama/releases/latest/download"
BY_HAND = msg("Install it from https://ollama.com/download, then try the set-up again.")
_ARCHITECTURES = {"x86_64": "amd64", "amd64": "amd64", "aarch64": "arm64", "arm64": "arm64"}


@dataclass(frozen=True)
class Route:
    """A package manager's command, or archives of the makers' release."""

    description: str
    command: tuple[str, ...] = ()
    archives: tuple[str, ...] = ()
    folder: Path | None = None  # where it goes, unless the package manager decides


def install_routes(hardware: Hardware, system: str = sys.platform) -> list[Route]:
    """The best first. A route that would leave the GPU unused is not offered."""
    makers = {gpu.maker for gpu in hardware.gpus}
    folder = machine_folder() / "ollama"
    routes = []
    if system == "darwin" and (brew := _first_found("brew", "/opt/homebrew/bin/brew")):
        routes.append(Route(msg("Install Ollama with Homebrew."), (brew, "install", "ollama")))
    if system == "win32" and (winget := _first_found("winget")):
        terms = ("--accept-package-agreements", "--accept-source-agreements")
        install = (winget, "install", "--exact", "--id", "Ollama.Ollama", "--silent", *terms)
        routes.append(Route(msg("Install Ollama with winget."), install))
    conda = _first_found("micromamba", "mamba", "conda", *_conda_variables())
    # conda-forge has no build for AMD or Intel, and Windows has the makers' installer.
    if conda and not makers & {"amd", "intel"} and system != "win32":
        build = "cuda*" if "nvidia" in makers else "*" if system == "darwin" else "cpu*"
        channel = ("--override-channels", "-c", "conda-forge")
        create = (conda, "create", "-y", "-p", str(folder), *channel, f"ollama >=0.24 {build}")
        what = msg("Ollama's GPU build") if makers else "Ollama"
        routes.append(
            Route(
                msg("Install {what} from conda-forge into {folder}.", what=what, folder=folder),
                create,
                (),
                folder,
            )
        )
    if archives := _archives(system, "amd" in makers):
        description = msg(
            "Download Ollama from its makers (up to 2 GB, checksummed) into {folder}.",
            folder=folder,
        )
        routes.append(Route(description, (), archives, folder))
    return routes


def install(route: Route, on_progress: OnProgress, stop: StopSignal) -> str:
    """Returns the program's path."""
    if route.folder:
        shutil.rmtree(route.folder, ignore_errors=True)  # what an interrupted attempt left
    if route.command:
        on_progress(
            Progress(msg("Installing Ollama with {program}", program=Path(route.command[0]).stem))
        )
        _run(route.command, stop)
    elif route.folder:
        _install_release(route.archives, route.folder, on_progress, stop)
    if route.folder:
        program = _first_found(str(route.folder / "bin" / "ollama"), str(route.folder / "ollama"))
        program = program or _first_found(str(route.folder / "ollama.exe"))
    else:
        program = find_program()
    if program is None:
        raise OllamaUnavailable(msg("The installation ended, but left no Ollama program."), BY_HAND)
    return program


def _first_found(*programs: str) -> str | None:
    return next(filter(None, map(shutil.which, programs)), None)


def _conda_variables() -> list[str]:
    """Conda is often only a shell function."""
    return [os.environ[name] for name in ("MAMBA_EXE", "CONDA_EXE") if os.environ.get(name)]


def _archives(system: str, rocm: bool) -> tuple[str, ...]:
    architecture = _ARCHITECTURES.get(platform.machine().lower())
    parts = ("", "-rocm") if rocm and architecture == "amd64" else ("",)
    if system == "darwin":
        return ("ollama-darwin.tgz",)
    if architecture and system == "win32":
        return tuple(f"ollama-windows-{architecture}{part}.zip" for part in parts)
    if architecture and system == "linux":
        return tuple(f"ollama-linux-{architecture}{part}.tar.zst" for part in parts)
    return ()


def _run(command: tuple[str, ...], stop: StopSignal) -> None:
    with tempfile.TemporaryFile() as log:
        try:
            unseen = getattr(subprocess, "CREATE_NO_WINDOW", 0)
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, creationflags=unseen
            )
        except OSError as error:
            raise OllamaUnavailable(
                msg("{command} cannot be run: {error}.", command=command[0], error=error), BY_HAND
            ) from error
        try:
            while process.poll() is None:
                stop.wait(0.1)
                stop.raise_if_set()
        finally:
            if process.poll() is None:
                end_tree(psutil.Process(process.pid))
                process.wait()
        if process.returncode:
            log.seek(0)
            said = " ".join(log.read().decode(errors="replace").split())[-400:]
            tool = Path(command[0]).stem
            raise OllamaUnavailable(
                msg("{tool} could not install Ollama: {reason}", tool=tool, reason=said), BY_HAND
            )


def _install_release(
    archives: tuple[str, ...], folder: Path, on_progress: OnProgress, stop: StopSignal
) -> None:
    import httpx

    downloads = machine_folder() / "downloads"
    with download_errors("Ollama"), httpx.Client(follow_redirects=True, timeout=60) as client:
        listing = unless_stopped(lambda: client.get(f"{RELEASES}/sha256sum.txt"), stop)
        rows = [line.split() for line in listing.raise_for_status().text.splitlines()]
        checksums = {row[1].removeprefix("./"): row[0] for row in rows if len(row) == 2}
        for name in archives:
            if name not in checksums:
                raise DownloadFailed(
                    msg("Ollama's release lists no checksum for {name}.", name=name), BY_HAND
                )
            url = f"{RELEASES}/{name}"
            download(client, url, downloads / name, checksums[name], on_progress, stop)
        for name in archives:
            on_progress(Progress(msg("Unpacking {name}", name=name)))
            _unpack(downloads / name, folder, stop)
            (downloads / name).unlink()


def _unpack(archive: Path, folder: Path, stop: StopSignal) -> None:
    import zstandard

    if archive.suffix == ".zip":
        with zipfile.ZipFile(archive) as zipped:
            for name in zipped.namelist():
                stop.raise_if_set()
                zipped.extract(name, folder)
        return
    with (
        zstandard.open(archive) if archive.suffix == ".zst" else archive.open("rb") as stream,
        tarfile.open(fileobj=stream, mode="r|*") as tar,
    ):
        tar.extraction_filter = getattr(tarfile, "data_filter", None)  # from Python 3.11.4
        for member in tar:
            stop.raise_if_set()
            tar.extract(member, folder)
