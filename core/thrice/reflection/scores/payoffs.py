"""Meta-reflection: what each kind of critique and reflection costs and gains with each model."""

from thrice.agent.execution.request import RunRequest
from thrice.agent.execution.services import Services
from thrice.journal import Database
from thrice.reflection.records import Activity, Decision
from thrice.reflection.scores.measures import Effort

CRITIQUE: tuple[Activity, ...] = ("repair", "agreement", "review")
# This many tries in a row without a gain reduce an activity. Critique guards the user's results,
# so it gets more of them.
CRITIQUE_TRIES, REFLECTION_TRIES = 20, 8
RETRY_EVERY = 5


class Payoffs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record(
        self,
        model: str,
        activity: Activity,
        effort: Effort,
        *,
        run_id: str | None = None,
        entry_id: str | None = None,
    ) -> None:
        with self._database.transaction() as connection:
            connection.execute(
                "INSERT INTO payoffs (model, activity, run_id, entry_id, gained, tokens, seconds)"
                " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET gained = excluded.gained",
                [model, activity, run_id, entry_id, effort.gained, effort.tokens, effort.seconds],
            )

    def add_cost(self, entry_id: str, effort: Effort) -> None:
        """Testing an entry is part of what it cost."""
        with self._database.transaction() as connection:
            connection.execute(
                "UPDATE payoffs SET tokens = tokens + ?, seconds = seconds + ? WHERE entry_id = ?",
                [effort.tokens, effort.seconds, entry_id],
            )

    def decision(self, model: str, activity: Activity) -> Decision:
        enough = CRITIQUE_TRIES if activity in CRITIQUE else REFLECTION_TRIES
        rows = self._database.query(
            "SELECT gained OR state IS 'active' AS gained, tokens, seconds FROM payoffs"
            " LEFT JOIN entries ON entries.id = entry_id WHERE model = ? AND activity = ?"
            " ORDER BY payoffs.id DESC LIMIT ?",
            [model, activity, enough],
        )
        gains = sum(row["gained"] for row in rows)
        return Decision(
            model=model,
            activity=activity,
            tries=len(rows),
            gains=gains,
            tokens=sum(row["tokens"] for row in rows),
            seconds=sum(row["seconds"] for row in rows),
            verdict="pays" if gains else "reduced" if len(rows) == enough else "too_few",
        )

    def decisions(self) -> list[Decision]:
        rows = self._database.query("SELECT DISTINCT model, activity FROM payoffs ORDER BY 1, 2")
        return [self.decision(*row) for row in rows]

    def allows(self, model: str, activity: Activity) -> bool:
        """A reduced activity still gets a try now and then, and one gain brings it back."""
        if self.decision(model, activity).verdict != "reduced":
            return True
        with self._database.transaction() as connection:
            (chances,) = connection.execute(
                "INSERT INTO payoff_chances VALUES (?, ?, 1)"
                " ON CONFLICT DO UPDATE SET chances = chances + 1 RETURNING chances",
                [model, activity],
            ).fetchone()
        return bool(chances % RETRY_EVERY == 0)

    def advise(self, request: RunRequest, services: Services) -> RunRequest:
        """A trial and "Keep trying" get every kind of critique."""
        spare: tuple[Activity, ...] = ()
        if services.settings.reflect and not (request.replay or request.earlier_attempts):
            spare = tuple(kind for kind in CRITIQUE if not self.allows(services.model.name, kind))
        return request.model_copy(update={"spare": spare})
