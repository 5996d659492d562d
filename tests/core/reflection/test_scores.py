import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.pupil import GOAL
from tests.runs import CHECK
from thrice.cli import main
from thrice.errors import InputError
from thrice.events import AttemptStarted
from thrice.reflection.scores.measures import Effort
from thrice.reflection.scores.payoffs import CRITIQUE_TRIES, RETRY_EVERY, Payoffs
from thrice.reflection.scores.scoring import WEIGHTS, shares_of


def test_scores_follow_the_record_and_the_user(thrice, pupil):
    runs = {}
    for pupil.skill in ("right", "second", "wrong"):
        runs[pupil.skill] = pupil.task(thrice, memory=False).run_id
    clean, mended, failed = map(thrice.reflection.score, runs.values())
    assert clean.total > mended.total > 0.5 > failed.total
    assert (mended.parts["recovery"], mended.parts["steps"]) == (0.5, 0.5)
    assert not {"recovery", "feedback"} & clean.parts.keys()
    thrice.reject(clean.run_id)
    assert thrice.reflection.score(clean.run_id).total < clean.total
    thrice.configure(score_weights={"cost": 0.5})
    assert thrice.reflection.score(failed.run_id).total > failed.total

    thrice.run(GOAL, pupil.folder, check=CHECK, memory=False, quick=True).stop()
    *earlier, week = thrice.reflection.progress(3)
    assert [(each.runs, each.score) for each in earlier] == [(0, None)] * 2
    assert (week.verified, week.failed, week.rounds) == (2, 1, pytest.approx(5 / 3))


@given(st.dictionaries(st.sampled_from([*WEIGHTS]), st.floats(0.05, 0.5), min_size=2))
def test_no_metric_rules(weights):
    shares = shares_of(weights).values()
    assert sum(shares) == pytest.approx(1)
    assert max(shares) <= 0.5 + 1e-9


def test_a_program_adds_a_metric_and_a_broken_one_does_no_harm(thrice, pupil, capsys):
    thrice.reflection.add_metric("brevity", lambda events: 1 / len(events), 0.2)
    thrice.reflection.add_metric("broken", lambda events: 1 / 0)
    for name, weight in [("goals", 0.1), ("heavy", 0.9)]:
        with pytest.raises(InputError):
            thrice.reflection.add_metric(name, len, weight)
    run_id = pupil.task(thrice).run_id
    with pytest.raises(SystemExit):
        main(["score", run_id, "--json"])
    parts = json.loads(capsys.readouterr().out)["parts"]
    assert parts["brevity"] == 1 / len(thrice.events(run_id))
    assert "broken" not in parts


def test_critique_that_never_pays_is_cut_back_until_a_retry_gains(thrice, pupil):
    payoffs, model = Payoffs(thrice.journal.database), thrice.model.name

    def attempts():
        events = thrice.events(pupil.task(thrice, memory=False).run_id)
        return sum(isinstance(event, AttemptStarted) for event in events)

    thrice.configure(rounds=3)
    for _ in range(CRITIQUE_TRIES - 1):
        payoffs.record(model, "repair", Effort(tokens=100))
    pupil.skill = "wrong"
    assert [attempts(), attempts()] == [3, 2]
    [decision] = thrice.reflection.decisions()
    assert (decision.activity, decision.gains, decision.verdict) == ("repair", 0, "reduced")
    assert decision.tokens > 1900

    request, services = thrice._runner.request_of(thrice.runs()[0].id), thrice._runner.services()
    spared = [bool(payoffs.advise(request, services).spare) for _ in range(RETRY_EVERY)]
    assert spared.count(False) == 1
    assert not payoffs.advise(request, replace(services, model=services.model_named("other"))).spare
    pupil.skill = "second"
    attempts()
    assert thrice.reflection.decisions()[0].verdict == "pays"
    assert not payoffs.advise(request, services).spare
