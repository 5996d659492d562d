"""What a run goes without once that kind of critique has not paid."""

import pytest

from tests.responders import computed, pass_the_test_drive
from tests.runs import of_type
from thrice.events import ModelCalled
from thrice.reflection.scores.measures import Effort
from thrice.reflection.scores.payoffs import CRITIQUE_TRIES, Payoffs


@pytest.mark.parametrize(
    ("activity", "kind", "goal", "reply"),
    [
        ("agreement", "calculate", "What is 17 * 23?", computed("17 * 23")),
        (
            "review",
            "reply",
            "Describe the sea.",
            " ".join(f"Wave {n} rolls in." for n in range(12)),
        ),
    ],
    ids=["agreement", "review"],
)
def test_it_is_left_out_but_not_when_the_user_keeps_trying(
    thrice, ollama, model_says, activity, kind, goal, reply
):
    pass_the_test_drive(ollama)
    model_says(kind, reply)
    before = thrice.ask(goal, cache=False, memory=False, work=kind)
    calls = len(of_type(before, ModelCalled))
    for _ in range(CRITIQUE_TRIES):
        Payoffs(thrice.journal.database).record(thrice.model.name, activity, Effort(tokens=100))

    after = thrice.ask(goal, cache=False, memory=False, work=kind).wait()

    assert (after.answer, after.usage.calls < calls) == (before.wait().answer, True)
    assert thrice.keep_trying(after.run_id).wait().usage.calls == calls
