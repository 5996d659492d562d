"""The steps of an upgrade that SQL cannot take. One that is cut short starts again."""

from collections.abc import Callable, Iterator

from thrice.agent.execution.services import Services
from thrice.errors import StorageError
from thrice.feedback.checks import offered_checks
from thrice.messages import msg
from thrice.upkeep.purging import purge_copies, purge_secrets

_COPIES_PURGED = "copies: done"


def finish_upgrade(services: Services) -> Iterator[str]:
    """Yields what the user should know."""
    database = services.journal.database
    names = [name for (name,) in database.query("SELECT name FROM upgrade_steps")]
    # No change of format announces this one, so its row says that it is done.
    for name in names if _COPIES_PURGED in names else [*names, "copies"]:
        if step := _STEPS.get(name):
            try:
                yield from step(services)
                with database.transaction() as connection:
                    connection.execute("DELETE FROM upgrade_steps WHERE name = ?", [name])
            except StorageError as error:
                yield msg("The upgrade will be finished at the next start. {error}", error=error)


def _release_statements(services: Services) -> Iterator[str]:
    if released := services.memory.release_guessed():
        yield msg(
            "An earlier release retired {count:memory|memories} without asking you. All are in use"
            " again. Choose what stays under Conflicts on the Memory page,"
            " or with `thrice memory conflicts`.",
            count=released,
        )
    if offered := offered_checks(services.memory):
        yield msg(
            "Your rules suggest {count:check|checks}. A check now binds only once you accept it,"
            " under Proposals on the Memory page or with `thrice memory checks`.",
            count=len(offered),
        )


def _purge_secrets(services: Services) -> Iterator[str]:
    if purged := purge_secrets(services):
        yield msg(
            "Secrets and copies of ignored files were removed from the records of"
            " {count:task|tasks}. Your earlier backups and exports still hold them.",
            count=purged,
        )


def _purge_copies(services: Services) -> Iterator[str]:
    for journal in purge_copies(services.home):
        yield msg(
            "{journal} was set aside and cannot be opened, so it may still hold secrets."
            " Delete its folder if you no longer need it.",
            journal=str(journal),
        )
    with services.journal.database.transaction() as connection:
        connection.execute("INSERT OR IGNORE INTO upgrade_steps VALUES (?)", [_COPIES_PURGED])


_STEPS: dict[str, Callable[[Services], Iterator[str]]] = {
    "statements": _release_statements,
    "secrets": _purge_secrets,
    "copies": _purge_copies,
}
