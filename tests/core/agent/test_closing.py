"""A run that breaks must not take `close` or the other services with it."""

import pytest

from tests.scripted_ollama import Scripted
from thrice import Thrice


def test_close_goes_on_past_a_run_that_breaks(ollama, monkeypatch):
    monkeypatch.setattr("thrice.agent.runs.executor.RunExecutor._offer_changes", lambda _: 1 / 0)
    ollama.say(Scripted(ending="hang"))
    ended = []
    with Thrice() as thrice:
        thrice._runner.on_end.append(lambda run_id, _: ended.append(run_id))
        run = thrice.ask("Why?", memory=False)
        assert ollama.hanging.wait(120)
    assert ended == [run.id]
    with pytest.raises(ZeroDivisionError):
        run.wait()
