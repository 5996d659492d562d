# PyInstaller's recipe: three programs that share one folder of libraries. build.py runs it.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

HERE = Path(SPECPATH)
ROOT = HERE.parent.parent
PACKAGES = [ROOT / "core" / "thrice", ROOT / "desktop" / "thrice_desktop"]
ICON = str(ROOT / "resources" / "thrice.png")

# A model's script may import any of these, so following Thrice's own imports is not enough.
NOT_FOR_SCRIPTS = {"antigravity", "ensurepip", "idlelib", "lib2to3", "test", "this", "turtle"}
NOT_FOR_SCRIPTS |= {"turtledemo", "tkinter", "_tkinter"}
PACKAGES_FOR_SCRIPTS = ["concurrent", "email", "html", "json", "logging", "unittest", "urllib"]
PACKAGES_FOR_SCRIPTS += ["xml", "docx", "openpyxl", "pytest", "_pytest"]
FOR_SCRIPTS = [*(sys.stdlib_module_names - NOT_FOR_SCRIPTS), "matplotlib.pyplot", "pandas"]
FOR_SCRIPTS += ["matplotlib.backends.backend_pdf", "matplotlib.backends.backend_svg"]
# These import their own parts by name.
PACKAGES_BY_NAME = ["chardet", "reportlab.pdfbase", "sentence_transformers", "snowballstemmer"]
PACKAGES_BY_NAME += ["uvicorn"]
PACKAGES_WITH_DATA = ["justext", "kernels", "trafilatura", "chardet", "rapidocr"]
UNUSED = ["tkinter", "mypy", "smolagents", "hypothesis", "pytestqt", "IPython"]


def own_files():
    return [
        (file, file.relative_to(package.parent))
        for package in PACKAGES
        for file in package.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    ]


def own_modules():
    modules = (path.with_suffix("") for _, path in own_files() if path.suffix == ".py")
    return [".".join(path.parts).removesuffix(".__init__") for path in modules]


def is_needed(entry):
    """PyTorch comes with 130 MB of its own tests."""
    path = Path(entry[0])
    return path.parts[:2] not in [("torch", "test"), ("torch", "bin")] or "shm_manager" in path.name


def program(name, console):
    options = [("X utf8", None, "OPTION"), ("u", None, "OPTION")]
    return EXE(
        library,
        analysis.scripts,
        options,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else ICON,
        upx=False,
    )


analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(HERE), *(str(package.parent) for package in PACKAGES)],
    hiddenimports=[
        *own_modules(),
        *FOR_SCRIPTS,
        *(name for each in PACKAGES_FOR_SCRIPTS + PACKAGES_BY_NAME for name in collect_submodules(each)),
    ],
    datas=[
        *((str(file), str(path.parent)) for file, path in own_files() if path.suffix != ".py"),
        *(file for each in PACKAGES_WITH_DATA for file in collect_data_files(each)),
        *copy_metadata("thrice", recursive=True),
        *copy_metadata("pytest", recursive=True),
    ],
    excludes=UNUSED,
    hooksconfig={"matplotlib": {"backends": ["Agg", "pdf", "svg"]}},
    # Thrice hands some of its own modules to the sandbox as source.
    module_collection_mode={"thrice": "pyz+py"},
    noarchive=True,  # or each of the three programs would carry its own copy
)
library = PYZ(analysis.pure)
folder = COLLECT(
    program("thrice-desktop", console=False),
    program("thrice", console=True),
    program("thrice-python", console=True),
    [entry for entry in analysis.binaries + analysis.datas if is_needed(entry)],
    name="thrice",
    upx=False,
)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Thrice.app",
        icon=ICON,
        bundle_identifier="app.thrice.desktop",
        version=version("thrice"),
        info_plist={"CFBundleExecutable": "thrice-desktop", "LSBackgroundOnly": False},
    )
