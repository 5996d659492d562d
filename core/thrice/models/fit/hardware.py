"""This computer's memory, and whether a model fits it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import psutil

from thrice.models.fit.gpus import Gpu, listed_gpus

GB = 10**9
LEAST_CONTEXT = 4096
USUAL_CONTEXT = 8192
LARGEST_CONTEXT = 32_768
_LEAST_LEFT = 2 * GB  # for the system, the window and the embedder
_ENOUGH_LEFT = 5 * GB  # so that none of them is swapped out
_BRISK_ON_A_CPU = 5.5 * GB  # a CPU's pace falls with the size of the weights
_USUAL_CACHE_BYTES_PER_TOKEN = 150_000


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
        if not self._leaves(needed, _LEAST_LEFT):
            return Fit("too large", needed)
        if needed <= video:
            return Fit("GPU", needed)
        return Fit("split" if video else "CPU", needed)

    def runs_well(self, needed: int) -> bool:
        is_brisk = self.fit(needed).where == "GPU" or needed <= _BRISK_ON_A_CPU
        return is_brisk and self._leaves(needed, _ENOUGH_LEFT)

    def context_for(self, needed_at: Callable[[int], int]) -> int:
        """From the total memory, never the free, since another window reloads the model.

        Only a GPU gets a long one: a CPU would take many minutes to read it.
        """
        for context in (LARGEST_CONTEXT, LARGEST_CONTEXT // 2):
            needed = int(needed_at(context) * 1.2)
            if self.fit(needed).where == "GPU" and self.runs_well(needed):
                return context
        least, usual = (self.fit(needed_at(n)) for n in (LEAST_CONTEXT, USUAL_CONTEXT))
        has_room = usual.where == "GPU" or (usual.fits and usual.where == least.where)
        return USUAL_CONTEXT if has_room else LEAST_CONTEXT

    def _leaves(self, needed: int, room: int) -> bool:
        separate = sum(gpu.memory for gpu in self.gpus if not gpu.shares_memory)
        return needed <= separate or needed - separate <= self.memory - room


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
    return Hardware(memory, listed_gpus(memory))
