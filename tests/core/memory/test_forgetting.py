import os

import lancedb
import pytest

from tests.fake_embedder import FakeEmbedder
from thrice.errors import InputError, StorageError
from thrice.events import ContextChosen, RunFinished, RunStarted, Source, StepFinished, Usage
from thrice.journal import Journal
from thrice.memory import EntrySource, NewEntry
from thrice.memory.ledger import forgetting

SECRET = 'The "safe" code is zebrafish-7731'


def holders(home, word="zebrafish"):
    files = (path for path in home.rglob("*") if path.is_file())
    return [path for path in files if word.encode() in path.read_bytes().lower()]


def record_run(journal, run_id, goal, answer, memory_id=None):
    where = {"mode": "ask", "folder": None, "namespace": "shared", "model": "m"}
    journal.append(run_id, RunStarted(goals=(goal,), request={"goals": [goal]}, **where))
    sources = (Source(kind="memory", memory_id=memory_id),) if memory_id else ()
    journal.append(run_id, ContextChosen(goal=1, sources=sources, total_files=0))
    journal.append(run_id, StepFinished(goal=1, attempt=1, summary="Ran", output=answer))
    ending = RunFinished(status="unverified", changes="none", answer=answer, usage=Usage())
    journal.append(run_id, ending)
    journal.set_cache_key(run_id, f"key of {run_id}")
    return journal.keep_prompt(run_id, f"{goal}\n{answer}")


@pytest.fixture
def journal(memory):
    return Journal(memory._store.database)


def test_nothing_on_disk_holds_a_forgotten_text(memory, journal, home, open_memory):
    memory.add([f"note number n{number}" for number in range(20)])
    secret = memory.add(["An older zebrafish wording"])[0].entry
    memory.catch_up()
    memory.edit(secret.id, SECRET)
    used = record_run(journal, "used", "What is the code?", f"{SECRET.upper()}!", secret.id)
    typed = record_run(journal, "typed", f"Note that {SECRET}.", "Done")
    other = record_run(journal, "other", "What is 2 + 2?", "4")
    memory.add_episode("used", "shared", f"Answered about the vault: {SECRET}", 1)
    memory.catch_up()
    open_memory(FakeEmbedder("another")).catch_up()
    assert {"memory", "journal.db-wal"} <= {
        path.relative_to(home).parts[0] for path in holders(home)
    }

    memory.forget(secret.id)

    assert holders(home) == []
    assert [journal.prompt(each) for each in (used, typed, other)] == [
        None,
        None,
        "What is 2 + 2?\n4",
    ]
    assert [journal.cached_run(f"key of {run}") for run in ("used", "other")] == [None, "other"]
    assert journal.events("used")[-1].answer == "[erased]!"
    assert journal.run("typed").goal == "Note that [erased]."
    assert memory.search("vault")[0].entry.text == "Answered about the vault: [erased]"
    assert memory.recall("n7")[0].text == "note number n7"


def test_a_large_table_keeps_no_old_version_or_hidden_row(memory, home):
    # At this size the text is compressed, so a search of the bytes would prove nothing.
    written = memory.add([*(f"filler f{number}" for number in range(700)), SECRET])
    memory.catch_up()
    files = set((home / "memory").rglob("data/*.lance")) | set(
        (home / "memory").rglob("_indices/*/*")
    )
    with_secret = {path for path in files if "terms" in path.parts}
    memory.forget(written[-1].entry.id)
    assert not any(path.exists() for path in with_secret)
    assert not list((home / "memory").rglob("_deletions/*"))
    for folder in (home / "memory").glob("*/"):
        table = lancedb.connect(folder).open_table("entries")
        assert (len(table.list_versions()), table.count_rows()) == (1, 700)


def test_a_forgetting_cut_short_is_finished_later(memory, home, open_memory):
    [written] = memory.add([SECRET])
    memory.catch_up()
    forgetting.forget(memory._store, [written.entry.id])
    assert holders(home)
    open_memory().warm_up()
    assert holders(home) == []


def test_a_sentence_quoted_from_a_passage_is_erased(memory, journal, home):
    text = "Opening hours vary. The zebrafish tank is fed at noon. Ask at the desk."
    [written] = memory.replace_passages("/zoo.md", [NewEntry(text=text)])
    record_run(journal, "r", "When?", "Yes: the zebrafish tank is fed\nat noon.", written.entry.id)
    memory.catch_up()
    memory.forget_files(["/zoo.md"])
    assert holders(home) == []


def test_a_reworded_answer_loses_the_code_that_it_gave_away(memory, journal, home):
    [written] = memory.add([SECRET])
    record_run(journal, "r", "How do I open it?", "Type zebrafish-7731 twice.", written.entry.id)
    memory.forget(written.entry.id)
    assert journal.events("r")[-1].answer == "Type [erased] twice."


def test_a_text_that_looks_like_a_field_leaves_events_readable(memory, journal):
    [written] = memory.add(["unverified"])
    record_run(journal, "r", "Go", "fine", written.entry.id)
    memory.forget(written.entry.id)
    assert journal.events("r")[-1].status == "unverified"


def test_an_unknown_id_erases_nothing(memory):
    [written] = memory.add([SECRET])
    with pytest.raises(InputError, match="no memory"):
        memory.forget(written.entry.id, "nonsense")
    assert memory.count() == 1


def test_a_search_finishes_the_forgetting_of_the_last_entry(memory, home, open_memory):
    [written] = memory.add([SECRET])
    memory.catch_up()
    forgetting.forget(memory._store, [written.entry.id])
    assert open_memory().recall("safe") == []
    assert holders(home) == []


def test_the_tables_lose_a_passage_that_an_edit_replaced_since_they_were_written(memory, home):
    memory.add(["Another note"])
    memory.replace_passages("/zoo.md", [NewEntry(text=SECRET)])
    memory.catch_up()
    memory.replace_passages("/zoo.md", [NewEntry(text=f"{SECRET}. Keep it safe.")])
    memory.forget_files(["/zoo.md"])
    assert holders(home) == []


def test_a_table_that_cannot_be_deleted_is_not_called_erased(memory, home, monkeypatch):
    [written] = memory.add([SECRET])
    memory.catch_up()
    unlink = os.unlink

    def refuse(path, **options):
        if str(path).endswith(".lance"):
            raise PermissionError(13, "Permission denied")
        unlink(path, **options)

    with monkeypatch.context() as patch:
        patch.setattr(os, "unlink", refuse)
        with pytest.raises(StorageError, match="Permission denied"):
            memory.forget(written.entry.id)
    memory.catch_up()
    assert holders(home) == []


@pytest.mark.parametrize("origin", ["run", "file", "web"])
def test_a_quotation_goes_from_every_entry_that_the_user_did_not_write(memory, home, origin):
    [written] = memory.add([SECRET])
    memory.add([f"It was said that {SECRET}."], source=EntrySource(origin=origin))
    memory.forget(written.entry.id)
    assert holders(home) == []
