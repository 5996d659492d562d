"""A slip in one place, found with no model: each small change is tried against the check."""

import difflib
from dataclasses import replace

from thrice.agent.checks import CommandPasses
from thrice.agent.context.brief import Brief
from thrice.agent.context.material import Material
from thrice.agent.execution.context import RunContext
from thrice.agent.strategies import code, edit
from thrice.agent.strategies.base import Draft, Strategy, Turn
from thrice.agent.strategies.mutations import mutants
from thrice.agent.strategies.targets import save
from thrice.documents import decode_text
from thrice.messages import msg

_SHARE = 0.3  # of a goal's time for extra samples
_SLOWEST_CHECK = 1.5  # seconds


def gather(run: RunContext, brief: Brief) -> Material:
    """The search comes before the attempt, so that one which finds nothing costs none."""
    # Nobody could approve hundreds of runs one by one.
    if not (brief.checks.failure and run.sandbox.confined) or run.user.mode == "each_step":
        return Material()
    if not edit.AFRESH.suits(run, brief, material := edit.gather(run, brief)):
        return Material()
    run.recorder.phase("checking")
    tried, passing = run.steps.once_on(
        run.workspace,
        ("mutants", run.recorder.goal, material.targets),
        tuple[int, tuple[str, ...]],
        lambda: _search(run, brief, material.targets[0]),
    )
    run.recorder.step(
        msg("Of {tried:small change|small changes}, {n} passed", tried=tried, n=len(passing))
    )
    return replace(material, variants=passing)


def mutate(run: RunContext, brief: Brief, material: Material, turn: Turn) -> Draft:
    path, (first, *others) = material.targets[0], material.variants
    save(run, brief, path, first)
    lines = " | ".join(_new_line(brief.folder.text(path), text) for text in others[:3])
    weak = msg("The check may be too weak, as it also passes with: {lines}", lines=lines)
    blind = msg("This change was found by trial, and only your check speaks for it.")
    return Draft(doubts=(weak if others else blind,))


def _search(run: RunContext, brief: Brief, path: str) -> tuple[int, tuple[str, ...]]:
    """All that pass of the first kind that has any: where several do, the check cannot choose."""
    source, now = brief.folder.text(path), run.meter.now
    form, start = decode_text(brief.folder.content(path), path), brief.folder.start
    commands = [each.command for each in run.request.done_when if isinstance(each, CommandPasses)]

    def passes(text: str, seconds: float) -> bool:
        run.stop.raise_if_set()
        run.workspace.write(path, form.encode(text))
        try:
            return all(
                run.sandbox.run(command, run.workspace, run.stop, seconds, users_check=True).ok
                for command in commands
            )
        finally:
            run.workspace.restore(start)

    # A file that may be empty is its own judge, and some change would only make it agree.
    if passes("", _SLOWEST_CHECK):
        return 0, ()
    began, tried, passing = now(), 0, tuple[str, ...]()
    if passes(source, _SLOWEST_CHECK):  # what fails is no command
        return 0, ()
    # Many mutants never end, so each gets little more time than the check needs now.
    seconds = min(3 * (now() - began) + 0.2, _SLOWEST_CHECK)
    for kind in mutants(source, code.suspects(brief, path)):
        for text in kind:
            if now() - began > run.settings.sampling_seconds * _SHARE:
                return tried, passing
            tried += 1
            passing += (text,) * passes(text, seconds)
        if passing:
            break
    return tried, passing


def _new_line(source: str, text: str) -> str:
    lines = difflib.ndiff(source.splitlines(), text.splitlines())
    return " ".join(line[1:].strip() for line in lines if line.startswith("+"))


MUTATE = Strategy(
    msg("Try small changes"),
    gather,
    mutate,
    suits=lambda run, brief, material: bool(material.variants),
    most=1,
)
