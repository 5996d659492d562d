import pytest

from thrice.matching import TfIdf, best_first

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


def features(text):
    return dict.fromkeys(text.split(), 1.0)


def test_a_rare_word_counts_most_and_an_unknown_one_makes_all_less_alike():
    index = TfIdf([*map(features, ["total rent", "total food", "total fuel", "list rent"])])

    same, *_ = index.cosines(features("total rent"))
    by_total, by_food, *_ = index.cosines(features("total food"))
    with_unknown, *_ = index.cosines(features("total rent yesterday"))

    assert same == pytest.approx(1) == by_food
    assert by_total < index.cosines(features("total rent"))[3] < with_unknown < same
    assert index.cosines(features("nothing shared")) == [0] * 4
