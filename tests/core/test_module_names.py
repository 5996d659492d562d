"""A module's name says what it does, so two modules share one only if they play the same part."""

from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]
# The parts that many packages have. A module of `cli` is named for its command.
ROLES = {"__init__", "base", "page", "records", "store", "view", "wording"}


def test_no_name_means_two_things():
    modules = [*ROOT.glob("core/**/*.py"), *ROOT.glob("desktop/**/*.py")]
    names = Counter(path.stem for path in modules if path.parent.name not in ("cli", "languages"))
    assert {name for name, count in names.items() if count > 1} <= ROLES
