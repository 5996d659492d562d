"""The icon, the word and the tone of each state that the core reports."""

from typing import NamedTuple, get_args

from thrice.errors import ModelUnavailable
from thrice.events import Changes, FindingSource, RunFinished, Status
from thrice.memory import Entry
from thrice_desktop.theme import Tone
from thrice_desktop.widgets import SPINNER, Action, translate


class Look(NamedTuple):
    icon: str
    word: str
    tone: Tone


def status_look(status: Status | None) -> Look:
    looks: dict[Status | None, Look] = {
        None: Look(SPINNER, translate("Wording", "Working"), "accent"),
        "verified": Look("shield-check", translate("Wording", "Verified"), "good"),
        "unverified": Look("circle-check", translate("Wording", "Done, not verified"), "muted"),
        "failed": Look("circle-x", translate("Wording", "Failed"), "bad"),
        "stopped": Look("circle-stop", translate("Wording", "Stopped"), "muted"),
    }
    return looks[status]


def has_result(end: RunFinished) -> bool:
    return end.status in ("verified", "unverified") and end.problem is None


def waiting_look() -> Look:
    return Look("hand", translate("Wording", "Waits for you"), "warn")


def changes_look(changes: Changes, in_part: bool = False) -> Look | None:
    if changes == "applied" and in_part:
        return Look("circle-minus", translate("Wording", "Partly applied"), "warn")
    looks: dict[Changes, Look] = {
        "pending": Look("circle-dot", translate("Wording", "Needs your approval"), "accent"),
        "conflict": Look("triangle-alert", translate("Wording", "Out of date"), "warn"),
        "applied": Look("check", translate("Wording", "Applied"), "good"),
        "rejected": Look("x", translate("Wording", "Rejected"), "muted"),
        "superseded": Look(
            "corner-down-right", translate("Wording", "Has a newer version"), "muted"
        ),
        "undone": Look("undo-2", translate("Wording", "Undone"), "muted"),
    }
    return looks.get(changes)


def memory_in_words(entry: Entry) -> str:
    """The memory of a past task ends in its status, which is stored in English."""
    goal, _, ending = entry.text.rpartition("\n")
    for status in get_args(Status) if entry.kind == "episode" else ():
        if ending == f"{status.capitalize()}.":
            return f"{goal}\n({status_look(status).word})"
    return entry.text


def source_name(source: FindingSource) -> str:
    return {
        "user_check": translate("Wording", "Your check"),
        "built_in": translate("Wording", "Built-in check"),
        "hint": translate("Wording", "A doubt"),
        "agreement": translate("Wording", "Second solution"),
        "rule": translate("Wording", "Remembered rule"),
        "review": translate("Wording", "The model's review"),
        "user": translate("Wording", "You"),
    }[source]


def way_to_setup(exit_code: int, show_setup: Action) -> dict[str, Action]:
    """A button for a missing Ollama or model, since those remedies name a command."""
    is_missing = exit_code == ModelUnavailable.exit_code
    return {translate("Wording", "Set up…"): show_setup} if is_missing else {}


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(max(0, seconds)), 60)
    if minutes:
        return translate("Wording", "{0} min {1} s").format(minutes, rest)
    return translate("Wording", "{0} s").format(rest)
