"""The quick form of tests/bench/crashes.py.

Reported of another agent: a kill during a write left a whole conversation unreadable.
"""

import os
import random

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the victims are forked")


@pytest.mark.parametrize(
    "scene", ["run", "apply", "undo", "import", "reflect", "migrate", "restore"]
)
def test_a_kill_loses_nothing(scene, tmp_path, ollama):
    from tests.bench.crashes import kills

    trials = kills(scene, tmp_path, ollama, random.Random(scene))
    for row in (next(trials), next(trials)):
        assert row["verdict"] == "whole", row["why"]
