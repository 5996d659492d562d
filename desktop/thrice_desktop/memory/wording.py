"""An entry's kind, state, origin, record and history in plain words."""

from datetime import datetime

from PySide6.QtCore import QDate, QLocale

from thrice.memory import SHARED, Entry, Kind, Revision, State
from thrice_desktop.library.places import place_in_words, scope_in_words
from thrice_desktop.memory.browsing import RETIRED, SUGGESTED, Listed
from thrice_desktop.page import Project
from thrice_desktop.widgets import counted, translate
from thrice_desktop.widgets.long_list import Face
from thrice_desktop.wording import Look, memory_in_words


def kind_looks() -> dict[Kind, Look]:
    return {
        "fact": Look("sticky-note", translate("Memory", "Fact"), "accent"),
        "rule": Look("scale", translate("Memory", "Rule"), "accent"),
        "lesson": Look("lightbulb", translate("Memory", "Lesson"), "muted"),
        "example": Look("quote", translate("Memory", "Example"), "muted"),
        "episode": Look("history", translate("Memory", "Past task"), "muted"),
        "passage": Look("file-text", translate("Memory", "Passage"), "muted"),
    }


def look_of(entry: Entry) -> Look:
    if "term" in entry.details:
        return Look("table", translate("Memory", "A word in your tables"), "accent")
    return kind_looks()[entry.kind]


def state_look(state: State) -> Look:
    return {
        "active": Look("check", translate("Memory", "In use"), "good"),
        "candidate": Look("sparkles", translate("Memory", "Suggested"), "accent"),
        "quarantined": Look("shield-alert", translate("Memory", "Held back"), "warn"),
        "superseded": Look("history", translate("Memory", "Replaced"), "muted"),
        "archived": Look("archive", translate("Memory", "Archived"), "muted"),
    }[state]


def origin_in_words(entry: Entry) -> str:
    source = entry.source
    if source.path:
        return place_in_words(source.path, source.page, source.line)
    return {
        "user": translate("Memory", "from you"),
        "run": translate("Memory", "from a task"),
        "file": translate("Memory", "from a file"),
        "web": translate("Memory", "from the web"),
    }[source.origin]


def record_in_words(entry: Entry) -> str:
    if not entry.uses:
        return translate("Memory", "not used yet")
    used = counted(
        entry.uses, translate("Memory", "used once"), translate("Memory", "used {0} times")
    )
    return translate("Memory", "{0}, helped {1}").format(used, f"{entry.helped:,}")


def face(listed: Listed, project: Project, is_edited: bool) -> Face:
    entry = listed.entry
    icon, kind, tone = look_of(entry)
    words = [kind, origin_in_words(entry)]
    if entry.state not in ("active", "candidate"):
        icon, state, tone = state_look(entry.state)
        words.insert(0, state)
    if listed.relevance is not None:
        words.insert(0, translate("Memory", "{0}% match").format(round(listed.relevance * 100)))
    if entry.uses:
        words.append(record_in_words(entry))
    if entry.namespace != SHARED:
        words.append(scope_in_words(entry.namespace, project))
    mark = "pin" if entry.pinned else ""
    if is_edited:
        words.insert(0, translate("Memory", "Edited, not saved"))
        mark = "pencil"
    return Face(entry.id, icon, memory_in_words(entry).lstrip("# "), " · ".join(words), tone, mark)


def emptiness(tab: int, is_filtered: bool) -> tuple[str, str]:
    """A title and a sentence for a list with no rows."""
    if is_filtered:
        return (
            translate("Memory", "Nothing found"),
            translate("Memory", "Try other words, another kind or another tab."),
        )
    return {
        SUGGESTED: (
            translate("Memory", "Nothing is suggested"),
            translate(
                "Memory", "What Thrice learns by itself waits here until a check or you approve it."
            ),
        ),
        RETIRED: (
            translate("Memory", "Nothing is retired"),
            translate(
                "Memory", "What is replaced, disabled or archived stays here, and can be restored."
            ),
        ),
    }.get(tab) or (
        translate("Memory", "No memories yet"),
        translate(
            "Memory", "Tell Thrice a fact or a rule once, and it will use it whenever it matters."
        ),
    )


def day_in_words(moment: datetime) -> str:
    local = moment.astimezone()
    return QLocale().toString(
        QDate(local.year, local.month, local.day), translate("Memory", "d MMM yyyy")
    )


def revision_in_words(revision: Revision) -> str:
    return {
        "created": translate("Memory", "Added"),
        "repeated": translate("Memory", "Said again"),
        "edited": translate("Memory", "Edited. It was:"),
        "pinned": translate("Memory", "Pinned"),
        "unpinned": translate("Memory", "Unpinned"),
        "restored": translate("Memory", "Put in use"),
        "promoted": translate("Memory", "Proved itself, and was put in use"),
        "suggested": translate("Memory", "Suggested"),
        "quarantined": translate("Memory", "Held back"),
        "archived": translate("Memory", "Archived"),
        "superseded": translate("Memory", "Replaced by:"),
        "replaced": translate("Memory", "Took the place of:"),
        "moved": translate("Memory", "Changed where it applies"),
    }[revision.action]
