"""Trials, reflection's passes and its decisions in plain words."""

from thrice.reflection.records import (
    Activity,
    Decision,
    Ending,
    Pass,
    PracticeReport,
    Reason,
    TrialReport,
    Trigger,
)
from thrice_desktop.languages import in_words
from thrice_desktop.widgets import Banner, translate
from thrice_desktop.wording import Look


def trial_in_a_sentence(report: TrialReport) -> str:
    if not report.pairs and "identical" in report.skipped.values():
        return translate("Trials", "Both sides would get the same prompts, so nothing was run.")
    if not report.pairs:
        return translate("Trials", "No stored task could be replayed for this trial.")
    sentence = {
        "memory": translate("Trials", "Memory helped {0}, hurt {1}, tied {2}: {3}."),
        "critique": translate("Trials", "Critique helped {0}, hurt {1}, tied {2}: {3}."),
        "lesson": translate("Trials", "The lesson helped {0}, hurt {1}, tied {2}: {3}."),
        "models": translate("Trials", "{4} in place of {5} helped {0}, hurt {1}, tied {2}: {3}."),
    }[report.kind]
    counts = (report.helped, report.hurt, report.tied)
    return sentence.format(*counts, trial_look(report).word, report.model, report.other_model)


def trial_look(report: TrialReport) -> Look:
    return {
        "helps": Look("circle-check", translate("Trials", "it helps"), "good"),
        "hurts": Look("triangle-alert", translate("Trials", "it hurts"), "warn"),
        "no_difference": Look(
            "circle-minus", translate("Trials", "it makes little or no difference"), "muted"
        ),
        "too_few": Look("flask-conical", translate("Trials", "too few to tell"), "accent"),
    }[report.verdict]


def trial_details(report: TrialReport) -> str:
    parts = []
    if report.helped or report.hurt:
        interval = translate(
            "Trials", "Where it makes a difference, it helps in {0} to {1} of tasks (95% interval)."
        )
        parts.append(interval.format(*(f"{end:.0%}" for end in report.interval)))
    if same := [*report.skipped.values()].count("identical"):
        parts.append(translate("Trials", "Tasks where both sides are the same: {0}.").format(same))
    if others := len(report.skipped) - same:
        skipped = translate("Trials", "Tasks that could not be replayed fairly: {0}.")
        parts.append(skipped.format(others))
    if not report.complete:
        parts.append(translate("Trials", "It was cut short."))
    return " ".join(parts)


def tell_of_trial(banner: Banner, report: TrialReport) -> None:
    icon, _, tone = trial_look(report)
    banner.say(trial_in_a_sentence(report), trial_details(report), tone, icon=icon)


def trigger_in_words(trigger: Trigger) -> str:
    return {
        "request": translate("Reflection", "You asked for it"),
        "low_score": translate("Reflection", "After a task went badly"),
        "runs": translate("Reflection", "After several tasks"),
        "interval": translate("Reflection", "After some time"),
    }[trigger]


def pass_look(done: Pass) -> Look:
    if done.undone:
        return Look("undo-2", translate("Reflection", "Undone"), "muted")
    return ending_look(done.ending)


def ending_look(ending: Ending) -> Look:
    return {
        "done": Look("check", translate("Reflection", "Done"), "good"),
        "gave_way": Look("pause", translate("Reflection", "Gave way to you"), "muted"),
        "out_of_time": Look("clock", translate("Reflection", "Out of time"), "muted"),
        "out_of_tokens": Look("gauge", translate("Reflection", "Out of tokens"), "muted"),
        "stopped": Look("circle-stop", translate("Reflection", "Stopped"), "muted"),
        "failed": Look("circle-x", translate("Reflection", "Failed"), "bad"),
        "on_battery": Look("plug", translate("Reflection", "Waits for mains power"), "muted"),
    }[ending]


def practice_in_a_sentence(report: PracticeReport) -> str:
    words = translate("Reflection", "I can now do {0} of the {1} that I got wrong.")
    return words.format(len(report.solved), report.wrong)


def pass_in_words(done: Pass) -> str:
    words = translate("Reflection", "Tasks looked at: {0} · Changes: {1} · Proposals: {2}")
    counts = words.format(done.runs, len(done.changes), len(done.proposals))
    return "\n".join(filter(None, [counts, in_words(done.problem)]))


def reason_in_words(reason: Reason) -> str:
    return {
        "learned": translate("Reflection", "Suggested a lesson"),
        "passed_replay": translate("Reflection", "Helped in a replay"),
        "did_not_help": translate("Reflection", "Did not help in a replay"),
        "passed_retest": translate("Reflection", "Passed its retest"),
        "failed_retest": translate("Reflection", "Failed its retest"),
        "merged": translate("Reflection", "Merged"),
        "stale": translate("Reflection", "Retired as unused"),
        "too_many": translate("Reflection", "Retired to make room"),
        "contradicted": translate("Reflection", "Contradicted"),
    }[reason]


def activity_in_words(activity: Activity) -> str:
    return {
        "repair": translate("Reflection", "Trying again after a failed check"),
        "agreement": translate("Reflection", "Solving a task a second time"),
        "review": translate("Reflection", "The model's own review"),
        "lessons": translate("Reflection", "Drawing lessons"),
        "what_if": translate("Reflection", "Replaying a task in another way"),
        "merging": translate("Reflection", "Merging similar memories"),
        "inferring": translate("Reflection", "Drawing conclusions"),
        "comparing": translate("Reflection", "Looking for contradictions"),
    }[activity]


def decision_look(decision: Decision) -> Look:
    return {
        "pays": Look("check", translate("Reflection", "Pays"), "good"),
        "reduced": Look("minus", translate("Reflection", "Done less"), "warn"),
        "too_few": Look("flask-conical", translate("Reflection", "Too few to tell"), "muted"),
    }[decision.verdict]
