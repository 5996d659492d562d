"""The thinking operations, as methods."""

from thrice.memory import Memory
from thrice.models.base import Model


class Thinker:
    model: Model
    memory: Memory
    namespace: str
