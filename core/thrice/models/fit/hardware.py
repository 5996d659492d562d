"""This computer's memory and GPUs, and whether a model fits them."""

import platform
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import psutil

GB = 10**9
LEAST_CONTEXT = 4096
USUAL_CONTEXT = 8192
_LEFT_FOR_OTHERS = 2 * GB  # the system, the window and the embedder
_BRISK_ON_A_CPU = 5.5 * GB  # a CPU's pace falls with the size of the weights
_USUAL_CACHE_BYTES_PER_TOKEN = 150_000


@dataclass(frozen=True)
class Gpu:
    maker: Literal["nvidia", "amd", "apple"]
    name: str
    memory: int


@dataclass(frozen=True)
class Fit:
    """An estimate, made before loading. Ollama has the last word."""

    where: Literal["GPU", "split", "CPU", "too large"]
    needed: int

    @property
    def fits(self) -> bool:
        return self.where != "too large"

    @property
    def label(self) -> str:
        verdict = {
            "GPU": "Fits the GPU",
            "split": "Fits, partly on the GPU",
            "CPU": "Fits in memory",
            "too large": "Too large for this computer",
        }
        return f"{verdict[self.where]} (needs about {size_text(self.needed)})"


@dataclass(frozen=True)
class Hardware:
    memory: int
    gpus: tuple[Gpu, ...] = ()

    @property
    def label(self) -> str:
        gpus = [f"{gpu.name} with {size_text(gpu.memory)}" for gpu in self.gpus] or ["no GPU found"]
        return ", ".join([f"{size_text(self.memory)} of memory", *gpus])

    def fit(self, needed: int) -> Fit:
        video = sum(gpu.memory for gpu in self.gpus)
        separate = sum(gpu.memory for gpu in self.gpus if gpu.maker != "apple")
        if needed <= video:
            return Fit("GPU", needed)
        if needed > self.memory - _LEFT_FOR_OTHERS + separate:
            return Fit("too large", needed)
        return Fit("split" if video else "CPU", needed)

    def runs_well(self, needed: int) -> bool:
        fit = self.fit(needed)
        return fit.where == "GPU" or (fit.fits and needed <= min(_BRISK_ON_A_CPU, self.memory / 2))

    def context_for(self, needed_at: Callable[[int], int]) -> int:
        """From the total memory, never the free, since another window reloads the model.

        Only a GPU gets a long one: a CPU would take many minutes to read it.
        """
        for context in (32_768, 16_384):
            if self.fit(int(needed_at(context) * 1.2)).where == "GPU":
                return context
        least, usual = (self.fit(needed_at(n)) for n in (LEAST_CONTEXT, USUAL_CONTEXT))
        has_room = usual.where == "GPU" or (usual.fits and usual.where == least.where)
        return USUAL_CONTEXT if has_room else LEAST_CONTEXT


def memory_needed(size: int, context_tokens: int, cache_bytes_per_token: int = 0) -> int:
    """The weights, a tenth more to compute in, and the cache of a full window."""
    per_token = cache_bytes_per_token or _USUAL_CACHE_BYTES_PER_TOKEN
    return int(size * 1.1) + context_tokens * per_token


def size_text(size: float) -> str:
    return f"{size / GB:.1f} GB" if size >= GB else f"{size / 1e6:.0f} MB"


@cache
def detect_hardware() -> Hardware:
    memory = psutil.virtual_memory().total
    with suppress(OSError, ValueError):  # a container's limit
        memory = min(memory, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    if sys.platform == "darwin" and platform.machine() == "arm64":
        # Metal lends the GPU about two thirds of the shared memory.
        return Hardware(memory, (Gpu("apple", "Apple silicon", memory * 2 // 3),))
    return Hardware(memory, (*nvidia_gpus(), *amd_gpus(Path("/sys/class/drm"))))


def nvidia_gpus() -> list[Gpu]:
    command = ["nvidia-smi", "--query-gpu=name,memory.total", "--format=csv,noheader,nounits"]
    try:
        listed = subprocess.run(command, capture_output=True, text=True, timeout=10, check=True)
    except (OSError, subprocess.SubprocessError):
        return []
    rows = [line.rpartition(", ") for line in listed.stdout.splitlines()]
    # A board that shares the system's memory reports none of its own.
    return [Gpu("nvidia", n, int(mib) << 20 if mib.isdigit() else 0) for n, _, mib in rows if n]


def amd_gpus(cards: Path) -> list[Gpu]:
    gpus = []
    for path in sorted(cards.glob("card*/device/mem_info_vram_total")):
        with suppress(OSError, ValueError):
            gpus.append(Gpu("amd", "AMD GPU", int(path.read_text())))
    return [gpu for gpu in gpus if gpu.memory > 2 * GB]  # less is a processor's built-in graphics
