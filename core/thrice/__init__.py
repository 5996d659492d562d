"""Thrice: a local-first agent that thinks thrice before it acts."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from thrice.agent.run import Run
    from thrice.app import Thrice
    from thrice.errors import ThriceError

__all__ = ["Run", "Thrice", "ThriceError"]

_HOMES = {"Run": "thrice.agent.run", "Thrice": "thrice.app", "ThriceError": "thrice.errors"}


def __getattr__(name: str) -> Any:
    """Importing the package costs nothing until a name is used."""
    if name not in _HOMES:
        raise AttributeError(f"module 'thrice' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
