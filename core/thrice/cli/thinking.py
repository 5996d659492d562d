"""The thinking operations, one command each."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from thrice.cli.common import AsJson, ModelName, Namespace, opened, read_input, report, say
from thrice.cli.declaring import with_groups
from thrice.cli.run_options import Angles

if TYPE_CHECKING:
    from thrice.app import Thrice

commands = typer.Typer(
    help="One narrow job for the model. Nothing is stored.", no_args_is_help=True
)

File = Annotated[Path, typer.Argument(help="A text or a document, or - for standard input.")]
Question = Annotated[str, typer.Argument(help="In quotes.")]
Texts = Annotated[list[str], typer.Argument(help="Each in quotes.")]
Context = Annotated[str, typer.Option(help="The text that the question is about.")]
About = Annotated[str, typer.Option(help="What to look for.")]
Limit = Annotated[int, typer.Option(help="At most this many.")]


@dataclass(frozen=True)
class Shared:
    """The options of every operation."""

    memory: Annotated[bool, typer.Option("--memory", help="Show the model what memory holds.")] = (
        False
    )
    model: ModelName = None
    namespace: Namespace = None
    as_json: AsJson = False

    def opened(self) -> "Thrice":
        return opened(self.model, self.namespace)


@commands.command()
@with_groups
def refine(
    file: File,
    wish: Annotated[str, typer.Argument(help="How it should change.")] = "",
    angles: Angles = None,
    rounds: Annotated[int, typer.Option(help="Rewrites, at most.")] = 3,
    *,
    shared: Shared,
) -> None:
    """Criticise and rewrite a text. The file stays as it is."""
    text = read_input(file)
    with shared.opened() as thrice:
        refined = thrice.refine(text, wish, angles=angles, rounds=rounds, memory=shared.memory)
    for number, revision in enumerate(() if shared.as_json else refined.history, 1):
        for critique in revision.critiques:
            say(f"Round {number} ({critique.source}): {critique.problem}", "dim", aside=True)
    report(refined, refined.text, shared.as_json)


@commands.command()
@with_groups
def abstract(examples: Texts, about: About = "", limit: Limit = 3, *, shared: Shared) -> None:
    """Find the rule behind some examples."""
    with shared.opened() as thrice:
        rules = thrice.abstract(examples, about, limit=limit, memory=shared.memory)
    report(rules, "\n".join(rules), shared.as_json)


@commands.command()
@with_groups
def infer(facts: Texts, about: About = "", limit: Limit = 3, *, shared: Shared) -> None:
    """Suggest what follows from some facts."""
    with shared.opened() as thrice:
        found = thrice.infer(facts, about, limit=limit, memory=shared.memory)
    lines = ["\n  because: ".join([each.text, *each.premises]) for each in found]
    report(found, "\n".join(lines) or "The model found nothing new.", shared.as_json)


@commands.command()
@with_groups
def summarize(
    file: File,
    tokens: Annotated[int, typer.Option(help="The summary's length at most.")] = 200,
    focus: About = "",
    *,
    shared: Shared,
) -> None:
    """Shorten a text of any length."""
    text = read_input(file)
    with shared.opened() as thrice:
        summary = thrice.summarize(text, tokens, focus=focus, memory=shared.memory)
    report({"summary": summary}, summary, shared.as_json)


@commands.command()
@with_groups
def condition(question: Question, context: Context = "", *, shared: Shared) -> None:
    """Answer yes or no."""
    with shared.opened() as thrice:
        holds = thrice.condition(question, context, memory=shared.memory)
    report({"answer": holds}, "yes" if holds else "no", shared.as_json)


@commands.command()
@with_groups
def select(question: Question, choices: Texts, context: Context = "", *, shared: Shared) -> None:
    """Pick one of some choices."""
    with shared.opened() as thrice:
        choice = thrice.select(question, choices, context, memory=shared.memory)
    report({"choice": choice}, choice, shared.as_json)
