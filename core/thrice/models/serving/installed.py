"""What a server says about one of its models."""

from dataclasses import dataclass
from typing import Literal

from thrice.models.base import Profile
from thrice.models.fit.hardware import memory_needed


@dataclass(frozen=True)
class InstalledModel:
    name: str
    digest: str
    capabilities: tuple[str, ...]
    profile: Profile  # a guess, until it has had a test drive
    size: int = 0  # in bytes, on disk. Like the other figures, 0 if unknown
    billions: float = 0
    quantization: str = ""
    trained_context: int = 0
    fixed_context: int = 0  # where the server has settled the window, and Thrice cannot
    cache_bytes_per_token: int = 0
    stop_words: tuple[str, ...] = ()
    has_chat_template: bool = True
    has_thinking_levels: bool = False  # it takes "low" or "medium", and never "off"
    thinks_before_schema: bool = False  # the server applies a schema only after thinking

    @property
    def can_chat(self) -> bool:
        return "completion" in self.capabilities

    @property
    def can_think(self) -> bool:
        return "thinking" in self.capabilities

    def window(self, context_tokens: int) -> int:
        """Ollama silently cuts a window down to the length that the model was trained on."""
        return min(context_tokens, self.fixed_context or self.trained_context or context_tokens)

    def memory_needed(self, context_tokens: int) -> int:
        return memory_needed(self.size, self.window(context_tokens), self.cache_bytes_per_token)


@dataclass(frozen=True)
class Placement:
    device: Literal["CPU", "GPU", "split"] | None  # only Ollama says
    gpu_share: float
    context_tokens: int

    @property
    def label(self) -> str:
        if self.device == "split":
            return f"split, {self.gpu_share:.0%} on the GPU"
        return self.device or ""


def short_name(name: str) -> str:
    return name.strip().removesuffix(":local").removesuffix(":latest")


def is_named(name: str, wanted: str) -> bool:
    return short_name(name).lower() == short_name(wanted).lower()
