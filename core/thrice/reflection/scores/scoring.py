"""A run's score, from its record and never from the model's opinion."""

import logging
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from thrice.agent.runs.runner import Runner
from thrice.errors import InputError
from thrice.events import Event, RunFinished, RunStarted
from thrice.journal.runs import DamagedRun
from thrice.messages import msg
from thrice.reflection.records import Score
from thrice.reflection.scores.measures import Measures, measure, of_type
from thrice.reflection.scores.payoffs import Payoffs

Metric = Callable[[Sequence[Event]], float | None]

WEIGHTS = {"goals": 0.4, "steps": 0.15, "cost": 0.1, "recovery": 0.1, "feedback": 0.25}
LIGHTEST, HEAVIEST = 0.05, 0.5
# Each cost scores a half at this much.
_TOKENS, _SECONDS, _BYTES = 4000, 180, 4 * 2**30

_log = logging.getLogger(__name__)


def parts_of(run: Measures) -> dict[str, float]:
    costs = [(run.tokens, _TOKENS), (run.seconds, _SECONDS)]
    costs += [(run.peak_memory, _BYTES)] if run.peak_memory else []
    parts = {
        "goals": run.goals_met,
        "steps": run.useful_steps / run.steps if run.steps else None,
        "cost": sum(half / (half + spent) for spent, half in costs) / len(costs),
        "recovery": run.recovery,
        "feedback": run.feedback,
    }
    return {name: value for name, value in parts.items() if value is not None} | run.custom


def shares_of(weights: Mapping[str, float]) -> dict[str, float]:
    """They add up to 1 and none is over a half, however light or absent the others are."""
    heaviest = max(weights, key=weights.__getitem__)
    others = sum(weights.values()) - weights[heaviest]
    capped = {**weights, heaviest: min(weights[heaviest], others or 1)}
    return {name: weight / sum(capped.values()) for name, weight in capped.items()}


def _parsed(body: str) -> Measures | None:
    with suppress(ValueError):  # damaged; scoring its run makes it anew
        return Measures.model_validate_json(body)
    return None


class Scores:
    def __init__(self, runner: Runner, payoffs: Payoffs) -> None:
        self._runner, self._payoffs = runner, payoffs
        self._journal = runner.services().journal
        self._metrics: dict[str, tuple[Metric, float]] = {}

    def add_metric(self, name: str, metric: Metric, weight: float) -> None:
        if name in WEIGHTS or not name.strip():
            raise InputError(f"{name!r} cannot name a metric.", "Choose a name of its own.")
        if not LIGHTEST <= weight <= HEAVIEST:
            raise InputError(f"{weight} cannot be a weight.", f"Choose {LIGHTEST} to {HEAVIEST}.")
        self._metrics[name] = (metric, weight)

    def score(self, run_id: str, run: Measures) -> Score:
        parts = parts_of(run)
        weights = WEIGHTS | {name: weight for name, (_, weight) in self._metrics.items()}
        weights |= self._runner.services().settings.score_weights
        shares = shares_of({name: weights.get(name, LIGHTEST * 2) for name in parts})
        total = sum(shares[name] * value for name, value in parts.items())
        return Score(run_id=run_id, total=round(total, 3), parts=parts, weights=shares)

    def measure(self, run_id: str) -> Measures:
        """Read the run's events again, and store what they say."""
        if self._journal.run(run_id).status is None:
            raise InputError(
                msg("Run {run_id} is still running.", run_id=run_id), msg("Wait for it to end.")
            )
        events, database = self._journal.events(run_id), self._journal.database
        stored = database.query("SELECT body FROM run_measures WHERE run_id = ?", [run_id])
        # Another program's metrics stay.
        custom = earlier.custom if stored and (earlier := _parsed(stored[0][0])) else {}
        run = measure(events).model_copy(update={"custom": custom | dict(self._custom(events))})
        replayed = of_type(events, RunStarted)[0].request.get("replay")
        counted = not (replayed or of_type(events, RunFinished)[-1].cached_from)
        at = max(event.at for event in events).isoformat()
        with database.transaction() as connection:
            written = connection.execute(
                "INSERT INTO run_measures (run_id, seq, at, counted, body)"
                " SELECT id, ?, ?, ?, ? FROM runs WHERE id = ? ON CONFLICT DO UPDATE"
                " SET seq = excluded.seq, at = excluded.at, body = excluded.body",
                [events[-1].seq, at, counted, run.model_dump_json(), run_id],
            ).rowcount
            if written and counted and not run.interrupted:
                for activity, effort in run.critique.items():
                    self._payoffs.record(run.model, activity, effort, run_id=run_id)
        return run

    def _custom(self, events: Sequence[Event]) -> Iterable[tuple[str, float]]:
        for name, (metric, _) in self._metrics.items():
            try:
                if (value := metric(events)) is not None and math.isfinite(value):
                    yield name, min(1.0, max(0.0, float(value)))
            except Exception:
                _log.warning("The metric %s failed, and is left out.", name, exc_info=True)

    def catch_up(self) -> None:
        """Measure the runs that a crash or an older release left, and those with new feedback."""
        for (run_id,) in self._journal.database.query(
            "SELECT id FROM runs LEFT JOIN run_measures ON run_id = id WHERE status IS NOT NULL"
            " AND seq IS NOT (SELECT max(seq) FROM events WHERE events.run_id = id)"
            " ORDER BY started_at"
        ):
            try:
                self.measure(run_id)
            except (InputError, DamagedRun):
                continue  # deleted or resumed meanwhile, or beyond reading

    def where(self, condition: str, *values: object) -> list[tuple[str, datetime, Measures]]:
        """The user's finished runs with their starts, the newest first."""
        rows = self._journal.database.query(
            "SELECT id, started_at, body FROM run_measures JOIN runs ON id = run_id"
            f" WHERE counted AND status IS NOT NULL AND {condition} ORDER BY started_at DESC",
            values,
        )
        return [
            (run_id, datetime.fromisoformat(at).astimezone(UTC), run)
            for run_id, at, body in rows
            if (run := _parsed(body))
        ]

    def mark_reflected(self, run_ids: Iterable[str]) -> None:
        with self._journal.database.transaction() as connection:
            connection.executemany(
                "UPDATE run_measures SET reflected = 1 WHERE run_id = ?", [[id_] for id_ in run_ids]
            )
