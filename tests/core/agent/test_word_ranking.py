import pytest

from thrice.agent.context.ranking import best_first

FILES = ["config.yaml", "settings.py", "reset.py", "bill.csv", "app.log", "copy.txt"]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("the configuration", "config.yaml"),
        ("my settings", "settings.py"),
        ("billing", "bill.csv"),
        ("the logs", "app.log"),
        ("a copy", "copy.txt"),
    ],
)
def test_a_word_finds_its_other_forms_and_no_more(query, found):
    assert [FILES[place] for place in best_first(query, FILES)] == [found]
