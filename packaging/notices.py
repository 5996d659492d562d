"""The licences of everything that the packaged app carries."""

import re
import shutil
import subprocess
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_COMMON_LICENCES = Path("/usr/share/common-licenses")


def write_notices(libraries: Path, folder: Path) -> None:
    """`libraries` is the app's folder of them, with each package's metadata."""
    sections = [*_own(), *_python_packages(libraries), *_system_libraries(libraries)]
    text = "\n\n".join(f"{'=' * 80}\n{title}\n{'=' * 80}\n{body}" for title, body in sections)
    (folder / "THIRD-PARTY-NOTICES.txt").write_text(text, encoding="utf-8")
    shutil.copy(ROOT / "LICENSE", folder)


def _own() -> Iterator[tuple[str, str]]:
    yield "Thrice", _read(ROOT / "docs/notices.md")
    for file in sorted((ROOT / "desktop").rglob("LICENSE")):
        yield f"The window's {file.parent.name}", _read(file)
    for place in ("stdlib", "data"):
        if (file := Path(sysconfig.get_path(place), "LICENSE.txt")).is_file():
            yield "Python", _read(file)


def _python_packages(libraries: Path) -> Iterator[tuple[str, str]]:
    carried = {each.name for each in metadata.distributions(path=[str(libraries)])}
    owners = metadata.packages_distributions()
    carried.update(name for path in libraries.iterdir() for name in owners.get(path.stem, ()))
    for name in sorted(carried - {"thrice"}, key=str.lower):
        package = metadata.distribution(name)
        named = package.metadata.get_all("License-Expression") or package.metadata.get_all(
            "License"
        )
        files = [
            Path(str(file.locate()))
            for file in package.files or ()
            if _LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc")
        ]
        yield f"{name} {package.version}", "\n\n".join([*(named or ()), *map(_read, files)])


def _system_libraries(libraries: Path) -> Iterator[tuple[str, str]]:
    """On Linux, the app carries some of the building system's own."""
    if not shutil.which("dpkg"):
        return
    names = [f"*/{path.name}" for path in libraries.glob("lib*.so*") if not path.is_symlink()]
    found = subprocess.run(["dpkg", "--search", *names], capture_output=True, text=True).stdout
    for package in sorted({line.partition(":")[0] for line in found.splitlines()}):
        if (file := Path("/usr/share/doc", package, "copyright")).is_file():
            yield package, _read(file)
    for file in sorted(_COMMON_LICENCES.glob("*GPL-*")):  # which those notices only point to
        yield file.name, _read(file)


def _read(file: Path) -> str:
    return file.read_text("utf-8", "replace").strip()
