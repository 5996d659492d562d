"""Finding the Ollama program, and running it for as long as any Thrice needs it."""

import os
import shutil
import socket
import subprocess
import sys
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
from filelock import FileLock

from thrice.errors import InputError, OllamaUnavailable
from thrice.messages import msg
from thrice.processes import Identity, identity_of, living
from thrice.settings import Machine, StoredChoices, machine_folder


def usual_places() -> list[str]:
    """A window started from a desktop has a short PATH, so the installers' folders count too."""
    places = ["ollama", "/usr/local/bin/ollama", "/opt/homebrew/bin/ollama"]
    places.append("/Applications/Ollama.app/Contents/Resources/ollama")
    if programs := os.environ.get("LOCALAPPDATA"):
        places.append(str(Path(programs, "Programs", "Ollama", "ollama.exe")))
    return places


def find_program() -> str | None:
    places = filter(None, [Machine.current().ollama, *usual_places()])
    return next(filter(None, map(shutil.which, places)), None)


def app_log() -> Path:
    """Where the server of Ollama's app for Windows or macOS writes."""
    if data := os.environ.get("LOCALAPPDATA"):
        return Path(data, "Ollama", "server.log")
    return Path.home() / ".ollama" / "logs" / "server.log"


def end_tree(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        family = [process, *process.children(recursive=True)]
        process.terminate()
        with suppress(psutil.TimeoutExpired):
            process.wait(2)
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()


class _Record(StoredChoices):
    process: Identity | None = None
    url: str = ""
    users: dict[str, Identity] = {}  # noqa: RUF012


class OwnServer:
    """The window and the command line share one server, and so one copy of the model in memory.
    The last to leave stops it, even if the one that started it has crashed."""

    def __init__(self) -> None:
        self._folder = machine_folder()
        self._path = self._folder / "server.json"
        self._key = uuid.uuid4().hex
        self._child: subprocess.Popen[bytes] | None = None
        self._process: Identity | None = None
        self.log = self._folder / "ollama.log"  # the server keeps it open
        self._in_use = self._folder / "server.used"  # each user keeps it open
        self._held = ExitStack()

    @property
    def is_running(self) -> bool:
        return living(self._process, self.log) is not None

    def join(self, program: str) -> str:
        """Returns the address at which the server answers, or soon will."""
        try:
            with self._record() as record:
                if not living(record.process, self.log):
                    record = self._start(program)
                self._held.close()
                self._held.enter_context(self._in_use.open("ab"))
                users = record.users | {self._key: identity_of(os.getpid())}
                record.changed(users=users).save(self._path)
        except OSError as error:
            raise OllamaUnavailable(
                msg("{program} cannot be started: {error}.", program=program, error=error),
                msg("Correct the permissions, or install Ollama again."),
            ) from error
        self._process = record.process
        return record.url

    def leave(self) -> None:
        if self._process is None:
            return
        with suppress(OSError), self._record() as record:
            users = record.users.items()
            others = {k: v for k, v in users if k != self._key and living(v, self._in_use)}
            if others and record.process == self._process:
                record.changed(users=others).save(self._path)
            elif process := living(self._process, self.log):
                end_tree(process)
        if self._child:
            self._child.poll()
        self._held.close()
        self._process = None

    @contextmanager
    def _record(self) -> Iterator[_Record]:
        self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        with FileLock(self._folder / "server.lock", mode=0o600):
            try:
                record = _Record.load(self._path)
            except InputError:
                record = _Record()
            yield record

    def _start(self, program: str) -> _Record:
        # A port of its own leaves the usual one to an Ollama that the user starts later.
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{probe.getsockname()[1]}"
        # Current releases would keep up to 8 GiB of old prompts in RAM.
        environment = {"LLAMA_ARG_CACHE_RAM": "1024", **os.environ}
        environment |= {"OLLAMA_HOST": address, "OLLAMA_NO_CLOUD": "1"}
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        with self.log.open("wb") as log:
            self._child = subprocess.Popen(
                [program, "serve"],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self._folder,
                env=environment,
                start_new_session=True,  # Ctrl+C is for Thrice, which then stops in order
                creationflags=flags,
            )
        return _Record(process=identity_of(self._child.pid), url=f"http://{address}")
