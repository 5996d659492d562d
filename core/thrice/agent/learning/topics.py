"""Whether a goal is about the same thing as the one on which a rule was given."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from thrice.agent.checks.user.demand_reading import demands_in
from thrice.agent.goal.languages import is_chinese
from thrice.agent.goal.names import named_paths, normal_form
from thrice.memory.terms import terms_of
from thrice.messages import msg
from thrice.text import STOP_WORDS, words

_LONGEST_TERM = 5  # so that the stems of "define" and "definition" meet
# The words of asking for something, which any two tasks may share.
_ASKING = re.compile(
    r"(?i)\b(?:write|draft|give|make|tell|show|suggest|create|compose|need|want|like|get|use[sd]?"
    r"|using|adds?|mention|put|keep|say|saying|ask(?:ing)?|answer|always|never|every|please|short|brief|quick"
    r"|long|new|good|right|best|way|one|two|three|four|five|(?:line|sentence|word)s?|commands?"
    r"|names?|files?|text|start|begin|end|finish|instead|\d+)\b"
    r"|[一两三][句段个篇封份条下]话?|帮我|给我|大家|关于|不要|不能|以后|所有|每次|结尾|开头|文件"
    r"|[请写把将都要以用和在]"
)
_QUESTION = re.compile(r"(?i)[?？]|^\W*(?:how|what|which|when|where|who|why)\b")
_ALL_ANSWERS = re.compile(
    r"(?i)\b(?:every|all)(?: of)?(?: your)? (?:answer|response)s?\b"
    r"(?! (?:about|on|to|for|that|in (?:the|this|these|my|our|an?))\b)|(?:所有的?|每[个次条])回答"
)
_SURE = 1.0
_WITHOUT_EMBEDDER = 0.1
_SHARED_TERM = 0.25
_NAMED_TOPIC = 0.65
_OTHER_LANGUAGE = 0.4  # an embedder finds translations of merely neighbouring tasks very close


@dataclass(frozen=True)
class Fit:
    score: float  # on the scale of the setting recall_threshold
    why: str  # holds no word that is only the rule's


def without_files(goal: str, files: Sequence[str] = (), mark: str = "") -> str:
    text = normal_form(goal)
    spans = {span for name in named_paths(goal, files) for span in name.spans}
    for start, end in sorted(spans, reverse=True):
        text = f"{text[:start]} {mark} {text[end:]}"
    return " ".join(text.split())


def gist_of(rule: str) -> str:
    """A sign-off may be about anything, and says nothing of when it is wanted."""
    for demand in demands_in(rule):
        if demand.kind in ("begins", "ends"):
            rule = rule.replace(demand.text, "…")
    return rule


def is_for_all_answers(rule: str) -> bool:
    return bool(_ALL_ANSWERS.search(rule))


def topic_terms(text: str) -> list[str]:
    rest = _ASKING.sub(" ", text)
    terms = terms_of(rest) if set(words(rest)) - STOP_WORDS else []
    return list(dict.fromkeys(term[:_LONGEST_TERM] for term in terms if len(term) > 1))


def is_about_another_thing(rule: str, occasions: Sequence[str], text: str) -> bool:
    """Whether the rule names its topic, and `text` does not. An embedder finds invoices and
    quotes close, but a rule for one says nothing about the other."""
    corrected = {term for occasion in occasions for term in topic_terms(without_files(occasion))}
    named = corrected.intersection(topic_terms(gist_of(rule)))
    return bool(named) and not is_for_all_answers(rule) and named.isdisjoint(topic_terms(text))


def fit_of(goal: str, rule: str, occasion: str, meaning: float | None) -> Fit:
    """`meaning` is the embedder's closeness of the goal to the occasion or the rule. It is too
    noisy on short tasks to decide alone, so shared words move it."""
    if is_for_all_answers(rule):
        return Fit(_SURE, msg("your rule for every answer"))
    asked, then = without_files(goal), without_files(occasion)
    if asked.casefold() == then.casefold():
        return Fit(_SURE, msg("you corrected this task before"))
    mine, theirs, ruled = topic_terms(asked), topic_terms(then), set(topic_terms(gist_of(rule)))
    named = ruled.intersection(theirs)  # the topic, where the rule itself names it
    score = _WITHOUT_EMBEDDER if meaning is None else meaning
    if meaning is not None and is_chinese(asked) != is_chinese(then):
        score -= _OTHER_LANGUAGE
    if named.intersection(mine):
        score += _NAMED_TOPIC
    score += _SHARED_TERM * min(2, len({*theirs, *ruled}.intersection(mine) - named))
    # In a request, the first telling word is the kind of thing wanted: a tweet, a function.
    same_kind = theirs and theirs[0] in mine[:2] and not _QUESTION.search(then)
    if same_kind and (not named or theirs[0] in named):
        return Fit(max(score, 0.8), msg("you corrected a task of this kind"))
    return Fit(score, msg("you corrected a task on this topic"))
