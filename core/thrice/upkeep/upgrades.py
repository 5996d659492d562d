"""The steps of an upgrade that SQL cannot take. One that is cut short starts again."""

from collections.abc import Callable, Iterator

from thrice.agent.execution.services import Services
from thrice.errors import StorageError
from thrice.feedback.checks import offered_checks
from thrice.text import count_of
from thrice.upkeep.purging import purge_secrets


def finish_upgrade(services: Services) -> Iterator[str]:
    """Yields what the user should know."""
    database = services.journal.database
    for (name,) in database.query("SELECT name FROM upgrade_steps"):
        if step := _STEPS.get(name):
            try:
                yield from step(services)
                with database.transaction() as connection:
                    connection.execute("DELETE FROM upgrade_steps WHERE name = ?", [name])
            except StorageError as error:
                yield f"The upgrade will be finished at the next start. {error}"


def _release_statements(services: Services) -> Iterator[str]:
    if released := services.memory.release_guessed():
        yield (
            f"An earlier release retired {count_of(released, 'memory', 'memories')} without asking"
            " you. All are in use again. Choose what stays under Conflicts on the Memory page,"
            " or with `thrice memory conflicts`."
        )
    if offered := offered_checks(services.memory):
        yield (
            f"Your rules suggest {count_of(len(offered), 'check')}. A check now binds only once you"
            " accept it, under Proposals on the Memory page or with `thrice memory checks`."
        )


def _purge_secrets(services: Services) -> Iterator[str]:
    if purged := purge_secrets(services):
        yield (
            f"Secrets and copies of ignored files were removed from the records of"
            f" {count_of(purged, 'task')}. Your earlier backups and exports still hold them."
        )


_STEPS: dict[str, Callable[[Services], Iterator[str]]] = {
    "statements": _release_statements,
    "secrets": _purge_secrets,
}
