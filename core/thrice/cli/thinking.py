"""The thinking operations, one command each."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from thrice.cli.common import AsJson, ModelName, Namespace, opened, print_json, say
from thrice.documents import decode_text, read_text

commands = typer.Typer(
    help="One narrow job for the model. Nothing is stored.", no_args_is_help=True
)

File = Annotated[Path, typer.Argument(help="A document, or - for standard input.")]
Context = Annotated[str, typer.Option(help="The text that the question is about.")]
About = Annotated[str, typer.Option(help="What to look for.")]
Limit = Annotated[int, typer.Option(help="At most this many.")]
UseMemory = Annotated[bool, typer.Option("--memory", help="Show the model what memory holds.")]


@commands.command()
def refine(
    file: File,
    wish: Annotated[str, typer.Argument(help="How it should change.")] = "",
    angles: Annotated[
        list[str] | None, typer.Option("--angle", help="What the model's critique looks at.")
    ] = None,
    rounds: int = 3,
    memory: UseMemory = False,
    model: ModelName = None,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Criticise and rewrite a text. The file stays as it is."""
    with opened(model, namespace) as thrice:
        refined = thrice.refine(_text(file), wish, angles=angles, rounds=rounds, memory=memory)
    if as_json:
        print_json(refined)
        return
    for number, revision in enumerate(refined.history, 1):
        for critique in revision.critiques:
            say(f"Round {number} ({critique.source}): {critique.problem}", "dim", aside=True)
    say(refined.text)


@commands.command()
def abstract(
    examples: list[str],
    about: About = "",
    limit: Limit = 3,
    memory: UseMemory = False,
    model: ModelName = None,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Find the rule behind some examples."""
    with opened(model, namespace) as thrice:
        rules = thrice.abstract(examples, about, limit=limit, memory=memory)
    print_json(rules) if as_json else say("\n".join(rules))


@commands.command()
def infer(
    facts: list[str],
    about: About = "",
    limit: Limit = 3,
    memory: UseMemory = False,
    model: ModelName = None,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Suggest what follows from some facts."""
    with opened(model, namespace) as thrice:
        found = thrice.infer(facts, about, limit=limit, memory=memory)
    lines = ["\n  because: ".join([each.text, *each.premises]) for each in found]
    print_json(found) if as_json else say("\n".join(lines) or "The model found nothing new.")


@commands.command()
def summarize(
    file: File,
    tokens: Annotated[int, typer.Option(help="The summary's length at most.")] = 200,
    focus: About = "",
    memory: UseMemory = False,
    model: ModelName = None,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Shorten a text of any length."""
    with opened(model, namespace) as thrice:
        summary = thrice.summarize(_text(file), tokens, focus=focus, memory=memory)
    print_json({"summary": summary}) if as_json else say(summary)


@commands.command()
def condition(
    question: str,
    context: Context = "",
    memory: UseMemory = False,
    model: ModelName = None,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Answer yes or no."""
    with opened(model, namespace) as thrice:
        holds = thrice.condition(question, context, memory=memory)
    print_json({"answer": holds}) if as_json else say("yes" if holds else "no")


@commands.command()
def select(
    question: str,
    choices: list[str],
    context: Context = "",
    memory: UseMemory = False,
    model: ModelName = None,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Pick one of some choices."""
    with opened(model, namespace) as thrice:
        choice = thrice.select(question, choices, context, memory=memory)
    print_json({"choice": choice}) if as_json else say(choice)


def _text(file: Path) -> str:
    return decode_text(sys.stdin.buffer.read()).text if str(file) == "-" else read_text(file)
