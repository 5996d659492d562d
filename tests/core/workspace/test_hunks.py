import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.folders import fill, kept_of, needs_posix, picture
from thrice.errors import Conflict, InputError
from thrice.workspace import ChangeSet, ChangeStore, FileChange, transaction

FORMS = {
    "utf-8": "预算 café",
    "utf-8-sig": "预算 café",
    "utf-16": "上海 Ċ",  # 上 and Ċ each hold the byte of a line feed
    "gb18030": "这个月的预算已经用完了",
    "cp1252": "déjà vu, café crème",
}
EDITS = {
    "replace": lambda line: [f"new {line}"],
    "insert": lambda line: [f"added {line}", line],
    "delete": lambda line: [],
}


def version(edits, encoding="utf-8", ends=("\n",), last_end=True):
    """Edit n is on line 10n, far enough from the others to be a hunk of its own."""
    lines = []
    for number in range(50):
        line = f"{number} {FORMS[encoding]}{ends[number % len(ends)]}"
        line = line if last_end or number < 49 else line.rstrip()
        edit = None if number % 10 else edits.get(number // 10)
        lines += EDITS[edit](line) if edit else [line]
    return "".join(lines).encode(encoding)


@given(
    st.lists(st.sampled_from(sorted(EDITS)), min_size=1, max_size=5),
    st.sampled_from(sorted(FORMS)),
    st.sampled_from([("\n",), ("\r\n",), ("\n", "\r\n", "\r\n")]),
    st.booleans(),
    st.randoms(use_true_random=False),
)
def test_hunks_in_any_order_touch_no_other_byte_and_undo(edits, encoding, ends, last_end, random):
    def content(indexes):
        return version({index: edits[index] for index in indexes}, encoding, ends, last_end)

    order = random.sample(range(len(edits)), len(edits))
    change = FileChange("f", content([]), content(order), 0o100750, 0o100750)
    assert "".join(hunk.text for hunk in change.hunks) in change.unified()
    with tempfile.TemporaryDirectory() as name:
        folder, store = fill(Path(name, "folder"), {"f": content([])}), ChangeStore(Path(name, "s"))
        (folder / "f").chmod(0o750)
        store.keep("run", folder, ChangeSet([change]))
        for count in (random.randint(1, len(order)), len(order)):
            for done, index in enumerate(order[:count], 1):
                store.apply("run", hunks={"f": [index]})
                assert picture(folder) == {"f": (kept_of(0o750), content(order[:done]))}
            assert bool(store.partly_applied("run")) == (count < len(order))
            store.undo("run")
            assert picture(folder) == {"f": (kept_of(0o750), content([]))}


BEFORE, FIRST, BOTH = version({}), version({0: "replace"}), version({0: "replace", 3: "insert"})


@pytest.fixture
def store(home, folder):
    fill(folder, {"f": BEFORE})
    store = ChangeStore(home / "changes")
    changes = [FileChange("f", BEFORE, BOTH, after_mode=0o100755), FileChange("new", None, b"x")]
    store.keep("run", folder, ChangeSet(changes))
    return store


@needs_posix
def test_the_rest_can_follow_and_brings_the_new_mode(store, folder):
    assert store.apply("run", ["new"], {"f": [0]}) == ["f", "new"]
    assert picture(folder)["f"] == (0o644, FIRST)
    assert store.partly_applied("run") == {"f": [0]}
    assert store.apply("run") == ["f"]
    assert picture(folder)["f"] == (0o755, BOTH)
    store.undo("run")
    assert picture(folder)["f"] == (0o644, BEFORE)


@pytest.mark.parametrize("hunks", [{"f": [2]}, {"f": [-1]}, {"f": []}, {"new": [0]}, {"x": [0]}])
def test_a_hunk_that_is_not_there_is_refused(store, folder, hunks):
    before = picture(folder)
    with pytest.raises(InputError):
        store.apply("run", hunks=hunks)
    assert picture(folder) == before


def test_an_edit_between_two_hunks_is_a_conflict(store, folder):
    store.apply("run", hunks={"f": [0]})
    fill(folder, {"f": FIRST + b"mine\n"})
    with pytest.raises(Conflict):
        store.apply("run", hunks={"f": [1]})


def test_a_failure_goes_back_to_the_hunks_that_were_in_place(store, folder, monkeypatch):
    store.apply("run", hunks={"f": [0]})
    before, write = picture(folder), transaction._rename

    def fail_on_the_last(source, target):
        if target == folder / "new":
            raise OSError(28, "No space left on device")
        write(source, target)

    monkeypatch.setattr(transaction, "_rename", fail_on_the_last)
    with pytest.raises(InputError):
        store.apply("run")
    assert (picture(folder), store.partly_applied("run")) == (before, {"f": [0]})


def test_a_file_that_was_encoded_anew_applies_only_as_a_whole():
    assert not FileChange("f", BEFORE, BOTH.decode().encode("utf-16")).hunks
    assert not FileChange("f", bytes(range(256)), bytes(range(255))).hunks
