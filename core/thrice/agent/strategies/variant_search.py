"""Trying many variants of one Python file against the user's check."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from thrice.agent.checks import CommandPasses
from thrice.agent.context.brief import Brief
from thrice.agent.context.material import Material
from thrice.agent.execution.context import RunContext
from thrice.agent.strategies import edit
from thrice.documents import decode_text
from thrice.messages import msg

# The file's new texts, in groups. Both levels are lazy, as the search may end at any point.
Variants = Callable[[RunContext, Brief, str], Iterable[Iterable[str]]]
_SHARE = 0.3  # of a goal's time for extra samples
_SLOWEST_CHECK = 1.5  # seconds


def passing(run: RunContext, brief: Brief, variants: Variants) -> Material:
    """The search comes before the attempt, so that one which finds nothing costs none."""
    # Nobody could approve hundreds of runs one by one.
    if not (brief.checks.failure and run.sandbox.confined) or run.user.mode == "each_step":
        return Material()
    if not edit.AFRESH.suits(run, brief, material := edit.gather(run, brief)):
        return Material()
    run.recorder.phase("checking")
    tried, passed = run.steps.once_on(
        run.workspace,
        (variants.__module__, run.recorder.goal, material.targets),
        tuple[int, tuple[str, ...]],
        lambda: _search(run, brief, material.targets[0], variants),
    )
    run.recorder.step(
        msg("Of {tried:small change|small changes}, {n} passed", tried=tried, n=len(passed))
    )
    return replace(material, variants=passed)


def has_passed(run: RunContext, brief: Brief, material: Material) -> bool:
    return bool(material.variants)


def _search(
    run: RunContext, brief: Brief, path: str, variants: Variants
) -> tuple[int, tuple[str, ...]]:
    """All that pass of the first group that has any: where several do, the check cannot choose."""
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
    began, tried, passed = now(), 0, tuple[str, ...]()
    if passes(source, _SLOWEST_CHECK):  # what fails is no command
        return 0, ()
    # Many variants never end, so each gets little more time than the check needs now.
    seconds = min(3 * (now() - began) + 0.2, _SLOWEST_CHECK)
    deadline = began + run.settings.sampling_seconds * _SHARE
    for group in variants(run, brief, path):
        for text in group:
            tried += 1
            passed += (text,) * passes(text, seconds)
            if now() >= deadline:
                break
        if passed or now() >= deadline:
            break
    return tried, passed
