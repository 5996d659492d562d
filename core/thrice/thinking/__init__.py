"""Small typed operations on text, each one narrow job for the model."""

from thrice.thinking.thinker import Thinker

__all__ = ["Thinker"]
