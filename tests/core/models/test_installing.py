import hashlib
import io
import tarfile

import pytest
import zstandard

from thrice.errors import OllamaUnavailable, Stopped
from thrice.models.fit.gpus import Gpu
from thrice.models.fit.hardware import GB, Hardware
from thrice.models.sources.downloading import DownloadFailed
from thrice.models.sources.installing import Route, install_routes
from thrice.progress import ignore_progress
from thrice.settings import Machine, machine_folder
from thrice.stopping import StopSignal

ARCHIVE = "ollama-linux-amd64.tar.zst"


@pytest.mark.parametrize(
    ("system", "maker", "tools", "expected"),
    [
        ("linux", None, ["micromamba"], "ollama >=0.24 cpu*"),
        ("linux", "nvidia", ["conda"], "ollama >=0.24 cuda*"),
        ("linux", "amd", ["conda"], "ollama-linux-amd64-rocm.tar.zst"),
        ("linux", "nvidia", [], ARCHIVE),
        ("darwin", "apple", ["brew", "conda"], "brew"),
        ("darwin", "apple", [], "ollama-darwin.tgz"),
        ("win32", None, ["winget"], "Ollama.Ollama"),
        ("win32", "amd", [], "ollama-windows-amd64-rocm.zip"),
        ("linux", "intel", ["conda"], ARCHIVE),
        ("win32", None, [], "ollama-windows-amd64.zip"),
    ],
)
def test_the_route_suits_the_computer_and_its_gpu(monkeypatch, system, maker, tools, expected):
    monkeypatch.setattr("shutil.which", lambda name: name if name in tools else None)
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    hardware = Hardware(16 * GB, (Gpu(maker, "", 8 * GB),) if maker else ())
    best = install_routes(hardware, system)[0]
    assert expected in best.command + best.archives


@pytest.fixture
def release(host, program):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        tar.add(program, "bin/ollama")
    host.files[f"/{ARCHIVE}"] = archive = zstandard.compress(packed.getvalue())
    host.files["/sha256sum.txt"] = f"{hashlib.sha256(archive).hexdigest()}  ./{ARCHIVE}\n".encode()
    return Route("", archives=(ARCHIVE,), folder=machine_folder() / "ollama")


def test_the_release_is_unpacked_remembered_and_started(setup, release):
    setup.install_ollama(ignore_progress, StopSignal(), release)
    assert Machine.current().ollama == str(release.folder / "bin" / "ollama")
    assert setup.state().ready


@pytest.mark.parametrize("spoiled", [f"/{ARCHIVE}", "/sha256sum.txt"])
def test_nothing_is_unpacked_without_the_right_checksum(setup, host, release, spoiled):
    host.files[spoiled] = b"something else"
    with pytest.raises(DownloadFailed, match="checksum"):
        setup.install_ollama(ignore_progress, StopSignal(), release)
    assert not release.folder.exists()
    assert not list(machine_folder().glob("downloads/*"))


def test_a_package_manager_that_fails_is_quoted(setup, program):
    program.write_text("#!/bin/sh\necho nothing provides it; exit 1")
    with pytest.raises(OllamaUnavailable, match="nothing provides it"):
        setup.install_ollama(ignore_progress, StopSignal(), Route("", (str(program),)))
    assert Machine.current().ollama is None


def test_a_package_manager_can_be_stopped(setup, program):
    program.write_text("#!/bin/sh\nsleep 600")
    stop = StopSignal()
    with pytest.raises(Stopped):
        setup.install_ollama(lambda _: stop.set(), stop, Route("", (str(program),)))
