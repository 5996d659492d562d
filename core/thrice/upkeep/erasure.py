"""`forget` and `delete_run`, in every place where the text may be."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from thrice.agent.execution.services import Services
from thrice.agent.runs.runner import Runner
from thrice.errors import InputError, ThriceError
from thrice.events import ChangesSettled
from thrice.journal import erasing
from thrice.journal.erasing import Quotes
from thrice.messages import msg
from thrice.settings import StoredChoices
from thrice.upkeep.folder_layout import WINDOW
from thrice.workspace import ChangeSet


def forget(runner: Runner, entry_ids: Sequence[str]) -> None:
    services = runner.services()
    database, memory = services.journal.database, services.memory
    texts = []
    for entry_id in entry_ids:
        earlier = [step.text for step in memory.history(entry_id) if step.text]
        # A passage lives on in its file, and an episode in its run.
        if (entry := memory.get(entry_id)) and entry.kind not in ("passage", "episode"):
            texts += [entry.text, *earlier]
    used_by = {run for entry_id in entry_ids for run in erasing.runs_that_used(database, entry_id)}
    runner.end(used_by)
    # A word or two may be in unrelated work by chance, but hardly in that of a run that saw them.
    quotes = Quotes([text for text in texts if erasing.is_sentence(text)])
    codes = [code for text in texts for code in erasing.codes_in(text)]
    by_run = dict.fromkeys(used_by, Quotes([*texts, *codes], by_sentence=True))
    # The entries go last: after a crash they are still there, to be forgotten again.
    _drop_changes(services, quotes, by_run)
    erasing.erase_from_saved_work(database, quotes, by_run)
    memory.forget(*entry_ids)
    _drop_unsaved_edits(services)
    database.back_up()
    database.confirm_scrubbed()


def _drop_unsaved_edits(services: Services) -> None:
    """The window keeps an edit that is typed but not saved, and that quotes its entry."""
    path = services.home / WINDOW
    with suppress(ThriceError):  # a file that the window cannot read is left alone
        state = StoredChoices.load(path)
        if isinstance(edits := (state.model_extra or {}).get("edits"), dict):
            kept = {key: text for key, text in edits.items() if services.memory.get(key)}
            if kept != edits:
                state.model_copy(update={"edits": kept}).save(path)


def _drop_changes(services: Services, quotes: Quotes, by_run: Mapping[str, Quotes]) -> None:
    """What is applied is in the user's own files, and keeps its undo data."""
    store = services.store
    with store.locked():
        for run_id in store.run_ids():
            with suppress(ThriceError):  # a record that nobody can read or apply
                if store.is_applied(run_id):
                    continue
                run, used = services.journal.run(run_id), run_id in by_run
                is_settled = run.changes in ("rejected", "undone", "superseded")
                if (used and is_settled) or _adds(store.load(run_id), by_run.get(run_id, quotes)):
                    if run.status and not is_settled:
                        services.journal.append(run_id, ChangesSettled(changes="rejected"))
                    store.delete(run_id)


def _adds(changes: ChangeSet, quotes: Quotes) -> bool:
    """Whether they bring in the text. What the user's files hold already does not count."""
    found = {"+": 0, "-": 0}
    for change in changes:
        lines = change.unified().split("\n")[2:]
        for sign in found:
            found[sign] += quotes.count("\n".join(ln[1:] for ln in lines if ln.startswith(sign)))
    return found["+"] > found["-"]


def delete_run(runner: Runner, run_id: str) -> None:
    services = runner.services()
    if services.journal.run(run_id).status is None:
        raise InputError(
            msg("Run {run_id} is still running.", run_id=run_id), msg("Stop it first.")
        )
    services.store.delete(run_id)
    services.memory.forget_run(run_id)
    services.journal.delete(run_id)
    _drop_unsaved_edits(services)
    erasing.scrub(services.journal.database)
    services.journal.database.back_up()
    services.journal.database.confirm_scrubbed()
