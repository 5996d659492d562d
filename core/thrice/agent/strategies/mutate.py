"""A slip in one place, found with no model: each small change is tried against the check."""

import difflib
from collections.abc import Iterable
from functools import partial

from thrice.agent.context.brief import Brief
from thrice.agent.context.material import Material
from thrice.agent.execution.context import RunContext
from thrice.agent.strategies import code, variant_search
from thrice.agent.strategies.base import Draft, Strategy, Turn
from thrice.agent.strategies.mutations import mutants
from thrice.agent.strategies.targets import save
from thrice.messages import msg


def _variants(run: RunContext, brief: Brief, path: str) -> Iterable[Iterable[str]]:
    return mutants(brief.folder.text(path), code.suspects(brief, path))


def mutate(run: RunContext, brief: Brief, material: Material, turn: Turn) -> Draft:
    path, (first, *others) = material.targets[0], material.variants
    save(run, brief, path, first)
    lines = " | ".join(_new_line(brief.folder.text(path), text) for text in others[:3])
    weak = msg("The check may be too weak, as it also passes with: {lines}", lines=lines)
    blind = msg("This change was found by trial, and only your check speaks for it.")
    return Draft(doubts=(weak if others else blind,))


def _new_line(source: str, text: str) -> str:
    lines = difflib.ndiff(source.splitlines(), text.splitlines())
    return " ".join(line[1:].strip() for line in lines if line.startswith("+"))


MUTATE = Strategy(
    msg("Try small changes"),
    partial(variant_search.passing, variants=_variants),
    mutate,
    suits=variant_search.has_passed,
    most=1,
)
