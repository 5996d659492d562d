"""Wrap the folder that PyInstaller made into this system's installers."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path
from string import Template

from notices import write_notices

HERE = Path(__file__).resolve().parent
ICON = HERE.parent / "resources" / "thrice.png"
VERSION = version("thrice")
INSTALLED_AT = Path("/opt/thrice")


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def for_linux(dist: Path) -> list[Path]:
    app = dist / "thrice"
    write_notices(app / "_internal", app)
    for file in (ICON, HERE / "linux/thrice.desktop", HERE / "linux/add-to-menu.sh"):
        shutil.copy(file, app)
    archive = dist / f"thrice-{VERSION}-linux-{platform.machine()}.tar.gz"
    run("tar", "--owner=0", "--group=0", "-czf", archive, "-C", dist, app.name)
    if not shutil.which("dpkg-deb"):
        print("No .deb was built: dpkg-deb is not installed.", file=sys.stderr)
        return [archive]
    return [archive, debian_package(app)]


def debian_package(app: Path) -> Path:
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    package = app.parent / f"thrice_{VERSION}_{architecture}.deb"
    control = Template((HERE / "linux/control").read_text()).substitute(
        version=VERSION,
        architecture=architecture,
        glibc=platform.libc_ver()[1],
        kilobytes=sum(path.lstat().st_size for path in app.rglob("*")) // 1024,
    )
    links = {
        "usr/bin/thrice": "thrice",
        "usr/bin/thrice-desktop": "thrice-desktop",
        "usr/share/applications/thrice.desktop": "thrice.desktop",
        "usr/share/pixmaps/thrice.png": "thrice.png",
        "usr/share/doc/thrice/copyright": "LICENSE",
    }
    with tempfile.TemporaryDirectory(dir=app.parent) as name:
        root = Path(name) / "package"
        shutil.copytree(app, root / INSTALLED_AT.relative_to("/"), True, copy_function=os.link)
        for link, target in links.items():
            (root / link).parent.mkdir(parents=True, exist_ok=True)
            (root / link).symlink_to(INSTALLED_AT / target)
        (root / "DEBIAN").mkdir(mode=0o755)
        (root / "DEBIAN/control").write_text(control)
        run("dpkg-deb", "--root-owner-group", "-Zzstd", "-z6", "--build", root, package)
    return package


def for_macos(dist: Path) -> list[Path]:
    image = dist / f"thrice-{VERSION}-macos-{platform.machine()}.dmg"
    with tempfile.TemporaryDirectory(dir=dist) as name:
        volume = Path(name)
        run("ditto", dist / "Thrice.app", volume / "Thrice.app")
        write_notices(dist / "thrice/_internal", volume)  # inside, they would break its signature
        (volume / "Applications").symlink_to("/Applications")
        run("hdiutil", "create", "-ov", "-volname", "Thrice", "-srcfolder", volume, image)
    return [image]


def for_windows(dist: Path) -> list[Path]:
    write_notices(dist / "thrice/_internal", dist / "thrice")
    usual_place = Path(os.environ.get("PROGRAMFILES(X86)", ""), "Inno Setup 6", "ISCC.exe")
    compiler = shutil.which("iscc") or shutil.which(str(usual_place))
    if not compiler:
        sys.exit("Inno Setup is not installed. Run `winget install JRSoftware.InnoSetup`.")
    run(compiler, f"/DVersion={VERSION}", f"/DDist={dist}", HERE / "windows/thrice.iss")
    return [dist / f"thrice-{VERSION}-windows-setup.exe"]


if __name__ == "__main__":
    wrap = {"darwin": for_macos, "win32": for_windows}.get(sys.platform, for_linux)
    print(*wrap(Path(sys.argv[1]).resolve()), sep="\n")
