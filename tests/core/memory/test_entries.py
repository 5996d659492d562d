import subprocess
import sys

import pytest

from thrice.errors import InputError, StorageError
from thrice.memory import EntrySource, NewEntry, Selection, namespace_for
from thrice.memory.ledger import episodes
from thrice.memory.ledger.store import EntryStore

RUN = EntrySource(origin="run", run_id="r1")


def passages(*texts):
    return [NewEntry(text=t, source=EntrySource(line=n)) for n, t in enumerate(texts, start=1)]


def test_every_write_reports_its_outcome_in_order(memory):
    texts = ["  kept as typed\n", " ", "kept as typed", "a\0b", "x" * 100_001, "bad \ud800"]
    results = memory.add(texts)
    assert [r.outcome for r in results] == ["stored", "rejected", "merged"] + ["rejected"] * 3
    assert all(result.reason for result in results[1:])
    assert [(e.text, e.repeats) for e in memory.entries()] == [("  kept as typed\n", 1)]


def test_a_write_that_the_journal_refuses_is_reported_and_leaves_nothing(memory, monkeypatch):
    insert = EntryStore.insert

    def fill_up(store, entry):
        if entry.text == "second":
            raise StorageError("The disk is full.")
        insert(store, entry)

    monkeypatch.setattr(EntryStore, "insert", fill_up)
    assert {(r.outcome, r.reason) for r in memory.add(["first", "second"])} == {
        ("failed", "The disk is full.")
    }
    assert memory.count() == 0


def test_an_unknown_kind_or_state_is_refused(memory):
    [result] = memory.add(["a note"])
    with pytest.raises(InputError, match="fact"):
        memory.add(["another"], kind="rumour")
    with pytest.raises(InputError, match="archived"):
        memory.set_state(result.entry.id, "gone")


def test_a_run_only_suggests_until_the_user_says_the_same(memory):
    memory.add(["Use tabs"], kind="rule", source=RUN)
    memory.add(["Use tabs"], kind="rule", source=RUN)
    assert memory.recall("tabs") == []
    [result] = memory.add(["Use tabs"], kind="rule")
    assert (result.outcome, result.entry.state) == ("merged", "active")
    assert result.entry.source.origin == "user"


def test_an_edit_keeps_its_history_and_is_found_by_its_new_words(memory):
    [result] = memory.add(["The key is under the mat"])
    memory.recall("mat")
    memory.edit(result.entry.id, "The key is in the shed")
    history = [(each.action, each.text) for each in memory.history(result.entry.id)]
    assert history == [("created", None), ("edited", "The key is under the mat")]
    assert memory.for_prompt("shed")
    assert not memory.for_prompt("mat")
    with pytest.raises(InputError, match="empty"):
        memory.edit(result.entry.id, "")


def test_an_entry_moves_between_namespaces(memory):
    memory.add(["The port is 1"], "a")
    [result] = memory.add(["The port is 2"])
    memory.recall("port")
    memory.move(result.entry.id, "a")
    assert (memory.recall("port"), len(memory.recall("port", "a"))) == ([], 2)
    assert len(memory.conflicts("a")) == 1


def test_the_archive_is_out_of_recall_but_searchable(memory, embedder):
    [result] = memory.add(["Walnuts are in the cellar"])
    memory.recall("walnuts")
    embedder.embedded.clear()
    memory.disable(result.entry.id)
    assert memory.recall("walnuts") == []
    assert len(memory.search("walnuts", Selection(states=("archived",)))) == 1
    memory.restore(result.entry.id)
    assert len(memory.recall("walnuts")) == 1
    assert embedder.embedded == []


def test_a_run_counts_once_and_its_last_verdict_stands(memory):
    entry_id = memory.add(["a note"])[0].entry.id
    for run_id in ("r1", "r1", "r2"):
        memory.record_use([entry_id, "gone"], run_id)
        memory.record_outcome(run_id, helped=True)
    memory.record_outcome("r2", helped=False)
    entry = memory.get(entry_id)
    assert (entry.uses, entry.helped, entry.failed) == (2, 1, 1)


def test_listing_pages_from_the_newest(memory):
    memory.add([f"note {number}" for number in range(10)])
    memory.add(["a rule"], "project", "rule")
    facts = Selection("project", kinds=("fact",))
    assert [entry.text for entry in memory.entries(facts, 2, 3)] == ["note 6", "note 5"]
    assert (memory.count(facts), memory.count(Selection("other")), memory.count()) == (10, 10, 11)


def test_old_episodes_are_kept_by_importance(memory, monkeypatch):
    monkeypatch.setattr(episodes, "RECENT", 5)
    [own] = memory.add(["my own diary entry"], "p", "episode")
    for number in range(45):
        memory.add_episode(
            f"r{number}", "p", f"task {number}", 0.9, failed=number in range(0, 36, 6)
        )
    active = memory.entries(Selection("p", ("active",)))
    kept = [e.text for e in active if e.tier == "long" and e.id != own.entry.id]
    assert kept == [f"task {number}" for number in range(30, -1, -6)]
    assert (len(active), memory.count(Selection("p", ("archived",)))) == (5 + 6 + 1, 34)
    assert all(each.entry.kind != "episode" for each in memory.for_prompt("task 44", "p"))


def test_unchanged_passages_keep_their_ids_and_vectors(memory, embedder):
    before = memory.replace_passages("/a.md", passages("apples", "pears", "plums"))
    memory.recall("apples")
    embedder.embedded.clear()
    after = memory.replace_passages("/a.md", passages("figs", "apples", "plums"))
    memory.move_passages("/a.md", "/b.md")
    best = memory.recall("apples")[0]
    assert (best.id, str(best.source)) == (before[0].entry.id, "/b.md, line 2")
    assert [result.outcome for result in after] == ["stored", "merged", "merged"]
    assert embedder.embedded == ["figs"]
    assert not memory.for_prompt("pears")


def test_folders_of_the_same_name_get_different_namespaces(tmp_path):
    first, second = namespace_for(tmp_path / "a" / "app"), namespace_for(tmp_path / "b" / "app")
    assert first != second
    assert first == namespace_for(tmp_path / "b" / ".." / "a" / "app")


def test_writing_and_an_empty_recall_import_nothing_heavy(home):
    script = """
import sys, pathlib
from thrice.journal import Database
from thrice.memory import Memory
from thrice.settings import Settings
home = pathlib.Path(sys.argv[1])
memory = Memory(Database(home / "journal.db"), home / "memory", None, Settings())
memory.add_episode("r", "shared", "did something", 1)
memory.add(["elsewhere"], "other")
assert memory.for_prompt("something") == []
assert not {"lancedb", "torch", "numpy", "pyarrow"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script, home], check=True)
