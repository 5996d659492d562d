"""The project's .venv, which uv fills with the releases that the lock file names.

python packaging/environment.py [EXTRA...]    only prepare it, such as with `test lint`
"""

from __future__ import annotations

import ast
import hashlib
import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import system
from console import Failure, Progress, ask, run, say

ROOT = Path(__file__).resolve().parent.parent
LOCK = "requirements.lock"

# uv does not read pip's settings, where a mirror or a company's certificate would be.
UV_FOR_PIP = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_INDEX",
    "find-links": "UV_FIND_LINKS",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "proxy": "HTTPS_PROXY",
}
# Libraries' own tests and C++ headers: 300 MB that nothing loads.
UNUSED = (
    *("torch/test", "torch/include", "torch/bin/test_*", "torch/bin/*Test", "torch/bin/protoc*"),
    *("pyarrow/include", "pyarrow/tests", "pandas/tests", "scipy/**/tests", "sklearn/**/tests"),
)
# The sandbox cannot store bytecode, so each script would compile these anew. The rest is compiled
# when it is first used, which for most of it is never.
FOR_SCRIPTS = (
    *("PIL", "dateutil", "docx", "matplotlib", "numpy", "openpyxl", "pandas", "pyarrow"),
    *("pyparsing", "reportlab"),
)


def locked(root: Path) -> list[str]:
    """Each entry of the lock file, with its hashes."""
    return re.findall(r"(?m)^\w.*\n(?: .*\n)*", (root / LOCK).read_text("utf-8"))


def project(root: Path) -> dict[str, Any]:
    import tomllib  # here, so that an old Python gets as far as its message

    return tomllib.loads((root / "pyproject.toml").read_text("utf-8"))


def cpu_torch(root: Path) -> list[str]:
    return list(project(root)["project"]["optional-dependencies"]["cpu"])


def uv_settings(pip_settings: str) -> dict[str, str]:
    """From what `pip config list` printed."""
    listed = dict(re.findall(r"(?m)^(\S+?)=(.*?)\r?$", pip_settings))
    settings = {"UV_INDEX_STRATEGY": "unsafe-best-match", "UV_SYSTEM_CERTS": "1"}  # as pip does
    for section in ("global", "install", ":env:"):
        for option, variable in UV_FOR_PIP.items():
            if value := ast.literal_eval(listed.get(f"{section}.{option}", "''")):
                settings[variable] = ",".join(value.split()) if option == "find-links" else value
    return settings


class Environment:
    """The folder, and a record of what has been completed in it."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / ".venv"
        self.python = self.program("python")
        self._record = self.folder / "thrice-launch.json"
        self._log = self.folder / "install.log"
        self._downloads = self.folder / "downloads"  # kept until an install succeeds

    def program(self, name: str) -> Path:
        if sys.platform == "win32":
            return self.folder / "Scripts" / f"{name}.exe"
        return self.folder / "bin" / name

    def recorded(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self._record.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}

    def record(self, **facts: object) -> None:
        self._record.write_text(json.dumps({**self.recorded(), "version": 1, **facts}))

    def prepare(self, extras: Sequence[str]) -> None:
        # An editable install holds the project's path, so a move counts as a change.
        files = [(self.root / name).read_bytes() for name in ("pyproject.toml", LOCK)]
        fingerprint = hashlib.sha256(b"".join([os.fsencode(self.root), *files])).hexdigest()
        done = self.recorded()
        is_current = done.get("project") == fingerprint and {*extras} <= {*done.get("extras", ())}
        if is_current and self.python.exists() and self.program("thrice").exists():
            return
        extras = sorted({*extras, *done.get("extras", ())})
        self.create()
        self._install(extras)
        self._finish()
        self.record(project=fingerprint, extras=extras, unfinished=False)

    def prepare_system(self, needs_qt: bool) -> None:
        done = self.recorded()
        if sys.platform == "win32" and not done.get("runtime_checked"):
            system.prepare_windows()
            self.record(runtime_checked=True)
        elif sys.platform == "linux":
            before = done.get("done_without", [])
            if (declined := system.prepare_linux(before, needs_qt)) != before:
                self.record(done_without=declined)

    def create(self) -> None:
        """With pip, which then fetches uv."""
        is_usable = f"import pip, sys; assert sys.version_info >= {system.OLDEST_PYTHON}"
        is_new = not run(self.python, "-c", is_usable, quietly=True)
        if is_new and not importlib.util.find_spec("ensurepip") and shutil.which("apt-get"):
            system.install_as_root("apt-get", [f"python3.{sys.version_info.minor}-venv"])
        with Progress(f"[1/3] Preparing {self.folder.name}") as progress:
            if is_new and not run(sys.executable, "-m", "venv", "--clear", self.folder):
                raise Failure(
                    f"{self.folder} could not be made. Check that the folder is writable and that "
                    "Python has its venv module."
                )
            self._log.write_bytes(b"")
            self._downloads.mkdir(exist_ok=True)
            wanted = self._downloads / "uv.txt"
            wanted.write_text("".join(e for e in locked(self.root) if e.startswith("uv==")))
            if not self._logged([self.python, "-m", "pip", "install", "-r", wanted], progress):
                raise self._failure("uv, which installs the libraries, could not be fetched")

    def uv_environment(self) -> dict[str, str]:
        listing = [str(self.python), "-X", "utf8", "-m", "pip", "config", "list"]
        pip = subprocess.run(listing, capture_output=True, encoding="utf-8", errors="replace")
        return {**uv_settings(pip.stdout), **os.environ}

    def _install(self, extras: Sequence[str]) -> None:
        variables = self.uv_environment()
        command: list[str | Path] = [self.program("uv"), "pip", "install", "--color", "never"]
        command += ["--python", self.python, "--cache-dir", self._downloads]
        if sys.platform == "win32":  # a linked file lacks the permissions that the sandbox needs
            command += ["--link-mode", "copy"]
        if self.recorded().get("unfinished"):  # a package may be only half there
            command.append("--reinstall")
        if sys.platform == "linux":
            command += self._torch_arguments(command, variables)
        # By its name alone, since uv splits these two options at spaces.
        command += ["--constraints", LOCK, "--build-constraints", LOCK]
        command += ["--editable", f".[{','.join(extras)}]" if extras else "."]
        self.record(project=None, unfinished=True)
        with Progress("[2/3] Installing the libraries") as progress:
            is_installed = self._logged(command, progress, variables)
        if not is_installed:
            raise self._failure("The libraries could not be installed")

    def _torch_arguments(self, install: list[str | Path], variables: dict[str, str]) -> list[str]:
        """The usual build brings gigabytes of CUDA, which Thrice never uses."""
        torch = cpu_torch(self.root)
        for source in ([], ["--torch-backend", "cpu"]):  # the user's own sources may have it
            if self._logged([*install, "--dry-run", "--no-deps", *source, *torch], None, variables):
                return [*source, *torch]
        if ask("PyTorch's CPU build is out of reach. Take the usual one, about 5 GB larger?"):
            return [each.replace("+cpu", "") for each in torch]
        raise self._failure(
            "PyTorch's CPU build could not be fetched. PIP_EXTRA_INDEX_URL can name a mirror of it"
        )

    def _finish(self) -> None:
        places = ("lib/*/site-packages", "Lib/site-packages")
        packages = next(path for place in places for path in self.folder.glob(place))
        with Progress("[3/3] Finishing") as progress:
            unused = [path for pattern in UNUSED for path in packages.glob(pattern)]
            for path in [*unused, self._downloads]:
                if path.is_dir():
                    shutil.rmtree(path, ignore_errors=True)
                else:
                    path.unlink(missing_ok=True)
            sources = [*(packages / name for name in FOR_SCRIPTS), self.root / "core"]
            compile_all = ["-m", "compileall", "-q", "-j0", "-x", r"site-packages.*\Wtests\W"]
            self._logged([self.python, *compile_all, *filter(Path.exists, sources)], progress)

    def _logged(
        self,
        command: Sequence[str | Path],
        progress: Progress | None,
        variables: dict[str, str] | None = None,
    ) -> bool:
        process = subprocess.Popen(
            command,
            cwd=self.root,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        with process, self._log.open("ab") as log:
            for line in process.stdout or ():
                log.write(line)
                if progress:
                    progress.read(line.decode(errors="replace"))
        return process.returncode == 0

    def _failure(self, cause: str) -> Failure:
        last_lines = "\n".join(self._log.read_text("utf-8", "replace").splitlines()[-12:])
        return Failure(
            f"{last_lines}\n\n{cause}. Check the network and the free space, then run this again: "
            f"it goes on where it stopped. All that was said is in {self._log}."
        )


if __name__ == "__main__":
    try:
        system.require_support()
        Environment(ROOT).prepare(sys.argv[1:])
    except Failure as failure:
        say(str(failure))
        sys.exit(1)
