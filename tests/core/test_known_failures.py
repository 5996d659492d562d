import re
from pathlib import Path

TESTS = Path(__file__).parents[1]


def test_each_failure_that_the_manual_lists_still_has_its_test():
    manual = (TESTS.parent / "docs" / "contributing.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| `(\S+\.py)` \| `(\w+)` \|", manual)

    gone = [n for file, n in rows if f"def test_{n}(" not in (TESTS / file).read_text("utf-8")]

    assert (len(rows) >= 20, gone) == (True, [])
