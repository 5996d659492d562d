"""Removing the secrets that releases up to format 2 stored."""

from collections import defaultdict

from thrice.agent.execution.services import Services
from thrice.journal import erasing
from thrice.privacy import rule_of
from thrice.reflection.replaying import inputs


def purge_secrets(services: Services) -> int:
    """Returns the number of runs that held any. A folder's present files say what is secret."""
    database, memory = services.journal.database, services.memory
    by_folder: dict[str | None, list[str]] = defaultdict(list)
    for run_id, folder in database.query("SELECT id, folder FROM runs"):
        by_folder[folder].append(run_id)
    purged, quoting = 0, []
    for folder, run_ids in by_folder.items():
        privacy, masker = rule_of(folder)
        for run_id in run_ids:
            masked = erasing.mask_run(database, run_id, masker.mask_output)
            purged += inputs.purge(database, run_id, privacy) or masked
            for entry in memory.from_run(run_id):
                held = [entry.text, entry.details]
                if entry.source.origin != "user" and masker.mask_within(held) != held:
                    quoting.append(entry.id)
    if quoting:
        memory.forget(*quoting)
    if purged:
        erasing.scrub(database)
    return purged
