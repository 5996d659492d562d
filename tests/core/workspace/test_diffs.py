import re
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from thrice.workspace import ChangeSet, FileChange, diffs

texts = st.lists(st.sampled_from("abcdefghijklmnop"), max_size=30).map(
    lambda letters: "".join(f"{letter}\n" for letter in letters)
)


def patched(text, diff):
    old, new, position = text.splitlines(), [], 0
    for line in diff.splitlines()[2:]:
        if hunk := re.match(r"@@ -(\d+)(,0)?", line):
            start = int(hunk[1]) - (not hunk[2])
            new, position = new + old[position:start], start
            continue
        if line[0] in " -":
            assert old[position] == line[1:]
            position += 1
        if line[0] in " +":
            new.append(line[1:])
    return new + old[position:]


@pytest.mark.parametrize("most_comparisons", [0, 10**6])
@given(texts, texts)
def test_a_diff_turns_the_old_text_into_the_new(most_comparisons, old, new):
    with mock.patch.object(diffs, "_MOST_COMPARISONS", most_comparisons):
        diff = FileChange("f", old.encode(), new.encode()).unified()
    assert patched(old, diff) == new.splitlines()


def test_a_long_table_shows_only_its_changed_rows():
    old = "".join(f"{n},a\n" for n in range(20_000))
    new = "".join(f"{n},{'ab'[n % 2]}\n" for n in range(20_000))
    assert FileChange("t.csv", old.encode(), new.encode()).unified().count("\n-") == 10_000


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        (FileChange("f", b"a\n", b"a"), "+a\n\\ No newline at end of file"),
        (FileChange("f", None, b""), "\\ Empty file"),
        (FileChange("f", None, bytes(range(256))), "\\ Binary or very large file: 256 bytes"),
        (FileChange("f", b"a", b"a", 0o100644, 0o100755), "then -rwxr-xr-x"),
        (FileChange("f", None, "你好\n".encode("utf-16")), "+你好"),
        (FileChange("f", "é\n".encode("utf-16"), "é\n".encode()), "another encoding"),
        (FileChange("a\n+++ b", None, b"x\n"), "+++ b/a\\n+++ b\n"),
    ],
)
def test_every_change_is_visible(change, shown):
    assert shown in change.unified()


def test_the_fingerprint_tells_attempts_apart():
    one, other = FileChange("a", b"", b"1"), FileChange("b", None, b"2")
    assert ChangeSet([one, other]).fingerprint == ChangeSet([other, one]).fingerprint
    assert ChangeSet([one]).fingerprint != ChangeSet([FileChange("a", b"", b"2")]).fingerprint
