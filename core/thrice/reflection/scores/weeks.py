"""How tasks have gone, week by week."""

from collections import Counter, defaultdict
from datetime import UTC, date, datetime, time, timedelta
from statistics import fmean

from thrice.errors import InputError
from thrice.messages import msg
from thrice.reflection.records import Week
from thrice.reflection.scores.measures import Measures
from thrice.reflection.scores.scoring import Scores

_MOST_WEEKS = 520


def by_week(scores: Scores, weeks: int) -> list[Week]:
    if not 1 <= weeks <= _MOST_WEEKS:
        raise InputError(
            f"{weeks} weeks cannot be shown.", msg("Choose 1 to {limit}.", limit=_MOST_WEEKS)
        )
    scores.catch_up()
    starts = [_monday(date.today()) - timedelta(weeks=ago) for ago in reversed(range(weeks))]
    since = datetime.combine(starts[0], time()).astimezone(UTC).isoformat()
    runs: dict[date, dict[str, Measures]] = defaultdict(dict)
    for run_id, at, run in scores.where("started_at >= ?", since):
        runs[_monday(at.astimezone().date())][run_id] = run
    return [_week(scores, start, runs[start]) for start in starts]


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _week(scores: Scores, start: date, runs: dict[str, Measures]) -> Week:
    statuses = Counter[str](run.status for run in runs.values())
    week: dict[str, object] = {"start": start, "runs": len(runs), **statuses}
    if whole := {run_id: run for run_id, run in runs.items() if not run.interrupted}:
        week |= {
            "rounds": fmean(run.rounds for run in whole.values()),
            "seconds": fmean(run.seconds for run in whole.values()),
            "tokens": fmean(run.tokens for run in whole.values()),
            "score": fmean(scores.score(*each).total for each in whole.items()),
        }
    return Week.model_validate(week)
