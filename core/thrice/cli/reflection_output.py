"""How passes, proposals, trials and scores are shown."""

from collections import Counter
from collections.abc import Sequence
from textwrap import indent
from typing import TYPE_CHECKING

from thrice.cli.common import say
from thrice.text import count_of

if TYPE_CHECKING:
    from thrice.app import Thrice
    from thrice.memory.proposals import Proposal
    from thrice.reflection.records import (
        Decision,
        Pass,
        PracticeReport,
        Score,
        TrialReport,
        Week,
    )

_TRIGGERS = {
    "request": "on request",
    "low_score": "after a low score",
    "runs": "after enough runs",
    "interval": "after the interval",
}
_ENDINGS = {
    "gave_way": "It gave way to a task. The rest waits for the next pass.",
    "out_of_time": "It used up reflect_seconds. The rest waits for the next pass.",
    "out_of_tokens": "It used up reflect_tokens. The rest waits for the next pass.",
    "stopped": "It has not come to its end.",
}
_PROPOSALS = {
    "rule": "Use this?",
    "merge": "Put this rule in place of the entries below?",
    "disable": "Disable this? It has lately failed, or has long not been needed.",
    "contradiction": "These may contradict each other. Let the second replace the first?",
}
_ACTIVITIES = {
    "repair": "Trying again after a finding",
    "agreement": "Solving it a second way",
    "review": "The model's review",
    "lessons": "Lessons from mended failures",
    "what_if": "Guesses at unsolved tasks",
    "merging": "Merging entries",
    "comparing": "Looking for contradictions",
    "inferring": "Drawing conclusions",
}
_VERDICTS = {
    "too_few": "too few to tell",
    "pays": "it pays",
    "reduced": "it has not paid, so it is cut back but for every fifth time",
}
_SKIPS = {
    "files_changed": "the files have changed, and no copy could be kept",
    "not_kept": "there is no record of the files as they were",
    "own_solution": "the lesson came from there",
    "could_not_run": "the replay could not run",
    "identical": "both sides would get the same prompts",
}
_PRACTICE_ENDINGS = {
    "gave_way": "It gave way to a task.",
    "out_of_time": "Its time is up.",
    "on_battery": "The computer is on battery. Plug it in, or give --on-battery.",
    "stopped": "It was stopped.",
}


def say_practice(report: "PracticeReport") -> None:
    say(report.sentence, "bold")
    for solved in report.solved:
        goal, _, solution = solved.example.text.partition("\n\n")
        say(f"{solved.example.id}  {goal}")
        say(indent(solution, "  "), "dim")
    if report.solved:
        say("`thrice memory forget ID` forgets one.", "dim")
    if ending := report.problem or _PRACTICE_ENDINGS.get(report.ending):
        say(f"{ending} Left for next time: {count_of(report.waiting, 'task')}.", "yellow")


def say_pass(thrice: "Thrice", done: "Pass") -> None:
    when = f"{done.at.astimezone():%Y-%m-%d %H:%M}"
    counts = [count_of(done.runs, "run"), count_of(done.replays, "replay")]
    counts += [count_of(done.tokens, "token"), f"{done.seconds:.0f} s", *["undone"] * done.undone]
    say(f"Pass {done.id}, {when}, {_TRIGGERS[done.trigger]}: {', '.join(counts)}.", "bold")
    for change in done.changes:
        entry = thrice.memory.get(change.entry_id)
        text = " ".join(entry.text.split())[:200] if entry else "(erased)"
        reason = change.reason.replace("_", " ")
        say(f"  {change.entry_id}  {change.before or 'new'} → {change.after} ({reason}): {text}")
    if done.proposals:
        say(f"  {count_of(len(done.proposals), 'proposal')}: see `thrice reflect proposals`.")
    elif not done.changes:
        say("  Nothing was changed.")
    for activity in done.spared:
        say(f"  Left out, as it has not paid: {_ACTIVITIES[activity].lower()}.")
    if ending := done.problem or _ENDINGS.get(done.ending):
        say(f"  {ending}", "yellow")


def say_proposals(proposals: Sequence["Proposal"]) -> None:
    for proposal in proposals:
        say(f"{proposal.id}  {_PROPOSALS[proposal.kind]}", "bold")
        if suggested := proposal.suggested:
            outside = {
                "file": "  (has words from a file)",
                "web": "  (may be from the web)",
            }
            say(f"  → {suggested.text}{outside.get(suggested.source.origin, '')}")
        for entry in proposal.entries:
            say(f"  {entry.id}  {' '.join(entry.text.split())[:200]}")
    hint = "`thrice reflect accept NUMBER` or `dismiss NUMBER` settles one."
    say(hint if proposals else "There are no proposals.", "dim")


def say_decisions(decisions: Sequence["Decision"]) -> None:
    for each in decisions:
        say(
            f"{each.model}  {_ACTIVITIES[each.activity]}: {count_of(each.gains, 'gain')} in"
            f" {count_of(each.tries, 'try', 'tries')}, for {count_of(each.tokens, 'token')} and"
            f" {each.seconds:.0f} s; {_VERDICTS[each.verdict]}."
        )
    if not decisions:
        say("No critique or reflection has been tried yet.")


def say_trial(report: "TrialReport") -> None:
    for pair in report.pairs:
        on, off = (
            f"{'passed' if side.passed else 'failed'} in {count_of(side.attempts, 'attempt')},"
            f" {count_of(side.tokens, 'token')}"
            for side in (pair.on, pair.off)
        )
        names = (report.model, report.other_model) if report.other_model else ("with", "without")
        say(f"{pair.run_id}  {names[0]}: {on};  {names[1]}: {off}")
    for why, number in Counter(report.skipped.values()).items():
        say(f"Skipped {count_of(number, 'task')}: {_SKIPS[why]}.", "dim")
    if not report.pairs and "identical" not in report.skipped.values():
        say("There is no task to replay, so it is too few to tell. A trial needs runs with checks.")
        return
    say(report.sentence, "bold")
    for side, share in zip(("first", "second"), report.first_attempts or (), strict=False):
        low, high = share.interval
        right = f"{share.hits} of {share.tries} ({low:.0%} to {high:.0%})"
        say(f"Right at the first attempt, {side} side: {right}.")
    if report.helped or report.hurt:
        low, high = report.interval
        say(f"Where it makes a difference, it helps in {low:.0%} to {high:.0%} (95% interval).")


def say_score(score: "Score") -> None:
    say(f"Score {score.total:.2f}", "bold")
    for name, value in score.parts.items():
        say(f"  {name:<10} {value:.2f}  (weight {score.weights[name]:.2f})")


def say_weeks(weeks: Sequence["Week"]) -> None:
    used = [week for week in weeks if week.runs]
    header = "Week of     Tasks  Verified  Unverified  Failed  Stopped  Rounds  Seconds  Score"
    say(header if used else "There are no runs in these weeks.", "bold" if used else None)
    for week in used:
        means = [(week.rounds, 6, 1), (week.seconds, 7, 0), (week.score, 5, 2)]
        shown = [f"{'-' if mean is None else f'{mean:.{d}f}':>{w}}" for mean, w, d in means]
        say(
            f"{week.start}  {week.runs:>5}  {week.verified:>8}  {week.unverified:>10}"
            f"  {week.failed:>6}  {week.stopped:>7}  {'  '.join(shown)}"
        )
