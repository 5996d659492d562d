"""What a strategy is given of the folder, and the record of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from thrice.agent.context.brief import Brief
from thrice.agent.execution.context import RunContext
from thrice.events import ContextChosen, Coverage, LeftOut, Source
from thrice.messages import msg

MOST_NAMED = 50


@dataclass(frozen=True)
class View:
    text: str
    source: Source | None = None
    summary: str = ""  # the sentence that the user reads
    left_out: str = ""


@dataclass(frozen=True)
class Material:
    views: tuple[View, ...] = ()
    tables: tuple[str, ...] = ()  # the files that a query can use
    targets: tuple[str, ...] = ()  # the files to be written
    variants: tuple[str, ...] = ()  # of the target, that are known to pass the check
    pointers: str = ""  # where the goal's words are in the files
    values: tuple[str, ...] = ()  # the cells that the goal names
    samples: tuple[str, ...] = ()  # cells that were shown only to stand for many others
    coverage: tuple[Coverage, ...] = ()
    doubts: tuple[str, ...] = ()

    @property
    def texts(self) -> list[str]:
        return [view.text for view in self.views if view.text]

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(view.source for view in self.views if view.source)


def files_covered(read: Sequence[str], among: Sequence[str]) -> tuple[Coverage, ...]:
    done = set(read)
    left = [path for path in among if path not in done]
    total = len(done) + len(left)
    covered = Coverage(verb="read", done=len(done), total=total, left=tuple(left[:MOST_NAMED]))
    return (covered,) if total > 1 else ()


def report(run: RunContext, brief: Brief, material: Material) -> None:
    folder = brief.folder
    shown = {view.source.path or "": view.left_out for view in material.views if view.source}
    reasons = {path: why for path, why in (folder.unread | shown).items() if why}
    for path in folder.files[: MOST_NAMED * 2]:
        if path in brief.checks.protected:
            reasons.setdefault(path, msg("part of your check"))
        elif path not in shown:
            hidden = run.workspace.privacy.leaves_out(path)
            reasons.setdefault(
                path, msg("hidden or secret-looking") if hidden else msg("not needed for the goal")
            )
    left_out = tuple(LeftOut(path=path, why=why) for path, why in reasons.items())[:MOST_NAMED]
    run.recorder.record(
        ContextChosen(
            goal=run.recorder.goal,
            sources=(*material.sources, *brief.sources),
            total_files=len(folder.files),
            left_out=left_out,
        )
    )
    for view in material.views:
        if view.summary:
            run.recorder.step(view.summary, output=view.text)
