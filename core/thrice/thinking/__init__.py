"""Small typed operations on text, each one narrow job for the model."""

from thrice.thinking.concluding import Inference
from thrice.thinking.deducing import Step
from thrice.thinking.mind import Mind
from thrice.thinking.refining import Critique, Refinement, Revision
from thrice.thinking.thinker import Thinker, ThinkOptions

__all__ = [
    "Critique",
    "Inference",
    "Mind",
    "Refinement",
    "Revision",
    "Step",
    "ThinkOptions",
    "Thinker",
]
