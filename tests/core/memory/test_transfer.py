import itertools
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from thrice.errors import InputError
from thrice.memory import EntrySource, NewEntry, Selection, is_export


@pytest.fixture
def exported(memory, tmp_path):
    memory.add(["The host is a1", "The host is b2", "The port is 1", "The port is now 2"], "p")
    memory.resolve(memory.conflicts()[0].id, "newer")
    [rule] = memory.add(
        [NewEntry(text="Be brief", pinned=True, details={"when": ["mail"]})], kind="rule"
    )
    memory.edit(rule.entry.id, "Be very brief\u2028简短")
    memory.vote(rule.entry.id, up=False)
    memory.record_use([rule.entry.id], "r")
    memory.record_outcome("r", helped=True)
    for _ in range(2):
        memory.add_episode("r", "p", "the same task", 0.25, failed=True)
    memory.replace_passages("/a.pdf", [NewEntry(text="twice", source=EntrySource(page=2))] * 2)
    assert memory.export(tmp_path / "all.jsonl") == 9
    return tmp_path / "all.jsonl"


def test_nothing_is_lost(memory, exported, open_memory, tmp_path):
    copy = open_memory(folder=tmp_path / "copy")
    assert is_export(exported)
    assert copy.import_export(exported).model_dump() == {"stored": 9, "merged": 0, "problems": ()}
    assert (copy.entries(), copy.conflicts()) == (memory.entries(), memory.conflicts())
    copy.export(tmp_path / "again.jsonl")
    assert (tmp_path / "again.jsonl").read_bytes() == exported.read_bytes()
    assert copy.import_export(exported).merged == copy.count() == 9


def test_an_old_export_does_not_undo_an_edit(memory, exported):
    memory.edit(memory.recall("brief")[0].id, "Be thorough")
    assert memory.import_export(exported).stored == 0


def test_importing_into_another_namespace_copies_with_the_links(memory, exported):
    assert memory.import_export(exported, "q").stored == 9
    [old] = memory.entries(Selection("q", ("superseded",)))
    assert memory.get(old.superseded_by).namespace == "q"
    assert len(memory.conflicts("q")) == 1


def test_broken_lines_are_named_and_the_rest_goes_in(exported, open_memory, tmp_path):
    good = exported.read_bytes().splitlines()
    changes = [
        {"kind": "rumour"},
        {"text": ""},
        {"v": 99},
        {"uses": 2**70},
        {"created_at": "0001-01-01T00:00:00+05:00"},
    ]
    bad = [b"{cut", b"\xff\xfe", b"[1]", b"[" * 100_000]
    bad += [json.dumps(json.loads(good[0]) | change).encode() for change in changes]
    exported.write_bytes(b"\r\n".join([*bad, b"", *good]))
    assert is_export(exported)
    report = open_memory(folder=tmp_path / "copy").import_export(exported)
    assert report.stored == 9
    assert [problem.split(":")[0] for problem in report.problems] == [
        f"Line {n}" for n in range(1, 10)
    ]
    assert "newer Thrice" in report.problems[6]


def test_a_file_that_cannot_be_used_is_named(memory, tmp_path):
    with pytest.raises(InputError, match="cannot be written"):
        memory.export(tmp_path / "missing" / "out.jsonl")
    with pytest.raises(InputError, match="cannot be read"):
        memory.import_export(tmp_path / "missing.jsonl")


def test_any_text_survives_the_round_trip(open_memory, tmp_path):
    folders = (tmp_path / str(number) for number in itertools.count())

    @settings(max_examples=10, suppress_health_check=list(HealthCheck))
    @given(st.lists(st.text(), min_size=5, max_size=30))
    def check(texts):
        original, copy = open_memory(folder=next(folders)), open_memory(folder=next(folders))
        original.add(texts)
        original.export(tmp_path / "out.jsonl")
        assert copy.import_export(tmp_path / "out.jsonl").problems == ()
        assert copy.entries() == original.entries()

    check()
