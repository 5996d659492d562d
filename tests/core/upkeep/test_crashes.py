"""The quick form of tests/bench/crashes.py.

Reported of another agent: a kill during a write left a whole conversation unreadable.
"""

import os
import random

import pytest

from tests.folders import picture
from thrice.journal import Journal

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the victims are forked")


@pytest.mark.parametrize(
    "scene", ["run", "apply", "undo", "import", "reflect", "migrate", "restore"]
)
def test_a_kill_loses_nothing(scene, tmp_path, ollama):
    from tests.bench.crashes import kills

    trials = kills(scene, tmp_path, ollama, random.Random(scene))
    for row in (next(trials), next(trials)):
        assert row["verdict"] == "whole", row["why"]


class Killed(BaseException):
    pass


@pytest.mark.parametrize(("decision", "state"), [("apply", "applied"), ("undo", "undone")])
def test_a_kill_between_the_files_and_the_journal(
    open_thrice, edit, project, monkeypatch, decision, state
):
    """Too short a moment for a random kill to find."""

    def die(*_):
        raise Killed

    before = picture(project)
    with open_thrice() as thrice:
        run_id = edit(thrice, yes=decision == "undo").run_id
        with monkeypatch.context() as patch, pytest.raises(Killed):
            patch.setattr(Journal, "append", die)
            getattr(thrice, decision)(run_id)
    thrice = open_thrice()
    assert (thrice.runs()[0].changes, state in thrice.notices[0]) == (state, True)
    assert (picture(project) == before) == (decision == "undo")
