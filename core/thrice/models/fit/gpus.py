"""This computer's GPUs: as Ollama found them, or as the system lists them before it has run."""

import platform
import re
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

Maker = Literal["nvidia", "amd", "intel", "apple", "other"]

_BUILT_IN_BYTES = 2 << 30  # up to this much is a processor's own graphics
_LOG_BYTES = 1 << 18  # Ollama lists its devices as it starts
_DISPLAY_ADAPTERS = r"SYSTEM\CurrentControlSet\Control\Class\{4d36e968-e325-11ce-bfc1-08002be10318}"
_MAKERS: dict[Maker, str] = {
    "nvidia": "nvidia|cuda",
    "amd": "amd|radeon|rocm",
    "intel": "intel",
    "apple": "apple|metal",
}


@dataclass(frozen=True)
class Gpu:
    maker: Maker
    name: str
    memory: int
    is_built_in: bool = False

    @property
    def shares_memory(self) -> bool:
        return self.is_built_in or self.maker == "apple"


def logged_gpus(log: Path) -> tuple[Gpu, ...] | None:
    """Ollama has no route for them, and its own app reads its log too. None if that is silent."""
    try:
        with log.open("rb") as file:
            text = file.read(_LOG_BYTES).decode(errors="replace")
    except OSError:
        return None
    lines = re.findall(r'msg="inference compute".*', text)
    return tuple(filter(None, map(_logged_gpu, lines))) if lines else None


def _logged_gpu(line: str) -> Gpu | None:
    fields = {key: value.strip('"') for key, value in re.findall(r'(\w+)=("[^"]*"|\S*)', line)}
    library = fields.get("library", "cpu").lower()
    total = re.fullmatch(r"(\d+(?:\.\d+)?) ([MG])iB", fields.get("total", ""))
    is_built_in = fields.get("type") == "iGPU"
    # A laptop's built-in AMD or Intel graphics claim much memory, and are no faster than its CPU.
    if not total or library == "cpu" or (is_built_in and library not in ("metal", "cuda")):
        return None
    name = fields.get("description") or fields.get("name") or library
    memory = int(float(total[1]) * (1 << (30 if total[2] == "G" else 20)))
    return Gpu(_maker_of(f"{name} {library}"), name, memory, is_built_in)


def listed_gpus(memory: int) -> tuple[Gpu, ...]:
    if sys.platform == "darwin" and platform.machine() == "arm64":
        # Metal lends the GPU about two thirds of the shared memory.
        return (Gpu("apple", "Apple silicon", memory * 2 // 3),)
    if sys.platform == "win32":
        import winreg

        return (*nvidia_gpus(), *windows_gpus(winreg))
    return (*nvidia_gpus(), *amd_gpus(Path("/sys/class/drm")))


def nvidia_gpus() -> list[Gpu]:
    command = ["nvidia-smi", "--query-gpu=name,memory.total", "--format=csv,noheader,nounits"]
    unseen = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    try:
        listed = subprocess.check_output(
            command, stderr=subprocess.DEVNULL, text=True, timeout=10, creationflags=unseen
        )
    except (OSError, subprocess.SubprocessError):
        return []
    rows = [line.rpartition(", ") for line in listed.splitlines()]
    # A board that shares the system's memory reports none of its own.
    return [Gpu("nvidia", n, int(mib) << 20 if mib.isdigit() else 0) for n, _, mib in rows if n]


def amd_gpus(cards: Path) -> list[Gpu]:
    gpus = []
    for path in sorted(cards.glob("card*/device/mem_info_vram_total")):
        with suppress(OSError, ValueError):
            gpus.append(Gpu("amd", "AMD GPU", int(path.read_text())))
    return [gpu for gpu in gpus if gpu.memory > _BUILT_IN_BYTES]


def windows_gpus(registry: Any) -> list[Gpu]:
    """AMD's and Intel's, from their drivers' keys. WMI would cut their memory off at 4 GB."""
    gpus = []
    for number in range(16):
        path = rf"{_DISPLAY_ADAPTERS}\{number:04}"
        with suppress(OSError), registry.OpenKey(registry.HKEY_LOCAL_MACHINE, path) as key:
            name = str(registry.QueryValueEx(key, "DriverDesc")[0])
            size = registry.QueryValueEx(key, "HardwareInformation.qwMemorySize")[0]
            memory = int.from_bytes(size, "little") if isinstance(size, bytes) else size
            gpus.append(Gpu(_maker_of(name), name, memory))
    wanted = (gpu for gpu in gpus if gpu.maker in ("amd", "intel") and gpu.memory > _BUILT_IN_BYTES)
    return list(dict.fromkeys(wanted))  # a driver that was installed again leaves its old key


def _maker_of(name: str) -> Maker:
    found = (maker for maker, marks in _MAKERS.items() if re.search(marks, name, re.IGNORECASE))
    return next(found, "other")
