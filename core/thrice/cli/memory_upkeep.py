"""`thrice memory` as a whole: import, export, the search index and its embedder."""

from pathlib import Path
from typing import Annotated

import typer

from thrice.cli.common import AsJson, Namespace, opened, print_json, progress_bar, report, say
from thrice.cli.library import IncludePrivate, Paths, pausable, show_report
from thrice.cli.memory_output import say_status
from thrice.errors import InputError
from thrice.memory import Memory, Selection, is_export
from thrice.models.embedder import NO_EMBEDDER, OLLAMA_PREFIX, open_embedder
from thrice.stopping import StopSignal
from thrice.text import count_of

commands = typer.Typer()


@commands.command("import")
def import_paths(
    paths: Paths,
    include_private: IncludePrivate = False,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Import documents, folders, and files that `export` wrote."""
    from thrice.memory.library import LibraryReport

    exports = [path for path in paths if is_export(path)]
    documents = [path for path in paths if path not in exports]
    with opened(namespace=namespace) as thrice:
        loaded = {str(path): thrice.memory.import_export(path, namespace) for path in exports}
        done = LibraryReport()
        if documents:
            done = pausable(
                lambda show: thrice.library.add(
                    documents, thrice.namespace, include_private=include_private, on_progress=show
                )
            )
        catch_up(thrice.memory)
    if as_json:
        print_json(dict(done) | {"exports": loaded})
    else:
        for path, each in loaded.items():
            say(f"{path}: {each.stored:,} stored, {each.merged:,} known already.")
            for problem in each.problems:
                say(f"  {problem}", "yellow")
        if documents:
            show_report(done)
    taken = done.imported + done.unchanged + done.moved
    taken += sum(each.stored + each.merged for each in loaded.values())
    if not taken and (done.unreadable or any(each.problems for each in loaded.values())):
        raise typer.Exit(InputError.exit_code)


@commands.command()
def export(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Write JSON Lines: everything, or one namespace and the shared one."""
    with opened(namespace=namespace) as thrice:
        count = thrice.memory.export(file, Selection(namespace))
    message = f"Wrote {count_of(count, 'entry', 'entries')} to {file}."
    report({"exported": count, "file": file}, message, as_json)


@commands.command()
def rebuild(as_json: AsJson = False) -> None:
    """Make the search index anew from the journal."""
    with opened() as thrice:
        with progress_bar() as show:
            thrice.memory.rebuild(show)
        say_status(thrice.memory.status(), as_json)


@commands.command()
def status(as_json: AsJson = False) -> None:
    """Show the number of entries, the embedder, and whether the index is up to date."""
    with opened() as thrice:
        say_status(thrice.memory.status(), as_json)


@commands.command()
def embedder(
    name: Annotated[
        str, typer.Argument(help="A Hugging Face name, a folder, ollama:MODEL, none or default.")
    ],
    as_json: AsJson = False,
) -> None:
    """Choose this data folder's embedder, download it if need be, and embed everything anew."""
    from thrice.models.embedding.snapshots import download

    with opened() as thrice:
        stop, chosen = StopSignal(), None if name == "default" else name
        if chosen and chosen != NO_EMBEDDER and not chosen.startswith(OLLAMA_PREFIX):
            with progress_bar() as show:
                chosen = download(chosen, show, stop)
        model = open_embedder(chosen, thrice.server)
        thrice.memory.use_embedder(model)
        if model:  # the choice is kept only if it works
            model.identity()
            model.embed(["a trial"], stop)
        catch_up(thrice.memory)
        thrice.configure(embedder=chosen)
        say_status(thrice.memory.status(), as_json)


def catch_up(memory: Memory) -> None:
    with progress_bar() as show:
        memory.catch_up(lambda progress: show(progress) if (progress.total or 0) > 20 else None)
