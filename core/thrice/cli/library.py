"""`thrice library`: the documents that Thrice can cite."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from thrice.cli.common import AsJson, Namespace, opened, print_json, progress_bar, report, say
from thrice.errors import Stopped, UnreadableFile
from thrice.progress import OnProgress
from thrice.text import count_of

if TYPE_CHECKING:
    from thrice.memory.library import LibraryFile, LibraryItem, LibraryReport

commands = typer.Typer(help="Import documents and watch folders.", no_args_is_help=True)

Paths = Annotated[list[Path], typer.Argument(help="Files and folders.", readable=False)]
IncludePrivate = Annotated[
    bool, typer.Option("--include-private", help="Take hidden, ignored and secret-looking files.")
]
_LEFT_OUT_SHOWN = 20


@commands.command("list")
def list_items(
    files: Annotated[bool, typer.Option("--files", help="List every file.")] = False,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Show what was imported, and what could not be read."""
    with opened(namespace=namespace) as thrice:
        library = thrice.library
        listed = [
            (item, library.files(item, () if files else ("unreadable",)))
            for item in library.items(thrice.namespace)
        ]
    if as_json:
        print_json([dict(item) | {"files": shown} for item, shown in listed])
        return
    if not listed:
        say("The library is empty. Fill it with `thrice library add PATH`.")
    for item, shown in listed:
        say(item.path, "bold")
        say(f"  {_summary(item)}")
        if item.problem:
            say(f"  {item.problem}", "yellow")
        for file in shown:
            _say_file(file)


@commands.command()
def add(
    paths: Paths,
    include_private: IncludePrivate = False,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Import files and folders, or take in what changed in them. Ctrl+C pauses."""
    _add(paths, False, include_private, namespace, as_json)


@commands.command()
def watch(
    paths: Paths,
    include_private: IncludePrivate = False,
    namespace: Namespace = None,
    as_json: AsJson = False,
) -> None:
    """Import folders, and follow their edits, moves and deletions from now on."""
    _add(paths, True, include_private, namespace, as_json)


@commands.command()
def unwatch(paths: Paths, namespace: Namespace = None, as_json: AsJson = False) -> None:
    """Stop following folders. Their passages stay."""
    with opened(namespace=namespace) as thrice:
        for path in paths:
            thrice.library.unwatch(path, thrice.namespace)
    report({"unwatched": paths}, "No longer watched. The passages stay.", as_json)


@commands.command()
def resume(namespace: Namespace = None, as_json: AsJson = False) -> None:
    """Finish the imports that were paused or cut off, in all namespaces unless one is named."""
    with opened(namespace=namespace) as thrice:
        done = pausable(lambda show: thrice.library.resume(namespace, on_progress=show))
    show_report(done, as_json)


@commands.command()
def remove(paths: Paths, namespace: Namespace = None, as_json: AsJson = False) -> None:
    """Erase the passages of files or folders. The files themselves are not touched."""
    with opened(namespace=namespace) as thrice:
        removed = sum(thrice.library.remove(path, thrice.namespace) for path in paths)
    report({"removed": removed}, f"Erased the passages of {count_of(removed, 'file')}.", as_json)


def _add(
    paths: list[Path], watch: bool, include_private: bool, namespace: str | None, as_json: bool
) -> None:
    with opened(namespace=namespace) as thrice:
        done = pausable(
            lambda show: thrice.library.add(
                paths,
                thrice.namespace,
                watch=watch,
                include_private=include_private,
                on_progress=show,
            )
        )
    show_report(done, as_json)
    if done.unreadable and not (done.imported or done.unchanged or done.moved or watch):
        raise typer.Exit(UnreadableFile.exit_code)


def pausable(work: Callable[[OnProgress], "LibraryReport"]) -> "LibraryReport":
    """Run an import under a progress bar."""
    try:
        with progress_bar() as show:
            return work(show)
    except KeyboardInterrupt:
        raise Stopped("Paused.", "Go on with `thrice library resume`.") from None


def show_report(done: "LibraryReport", as_json: bool = False) -> None:
    if as_json:
        print_json(done)
        return
    counts = {
        "unchanged": done.unchanged,
        "moved": done.moved,
        "removed": done.removed,
        "could not be read": len(done.unreadable),
        "left out": len(done.left_out),
    }
    rest = "".join(f", {count:,} {what}" for what, count in counts.items() if count)
    imported = f"{count_of(done.imported, 'file')} ({count_of(done.passages, 'passage')})"
    say(f"Imported {imported}{rest}.")
    for file in (*done.unreadable, *done.partly_read, *done.left_out[:_LEFT_OUT_SHOWN]):
        _say_file(file)
    if len(done.left_out) > _LEFT_OUT_SHOWN:
        say("  `thrice library list --files` shows the others that were left out.")


def _summary(item: "LibraryItem") -> str:
    parts = [count_of(item.imported, "file"), count_of(item.passages, "passage")]
    parts += [f"{item.unreadable:,} unreadable"] * bool(item.unreadable)
    parts += [f"{item.left_out:,} left out"] * bool(item.left_out)
    parts += ["watched"] * item.watched
    parts += [f"unfinished, {item.waiting:,} to go (`thrice library resume`)"] * item.unfinished
    return f"{', '.join(parts)}; namespace {item.namespace}"


def _say_file(file: "LibraryFile") -> None:
    line = f"  {file.state.replace('_', ' '):<10}  {file.path}"
    say(f"{line}: {file.reason}" if file.reason else line, "yellow" * (file.state == "unreadable"))
