"""An answer in the model's own words: conversation, prose about files, or a sum worked out."""

from dataclasses import replace

from thrice.agent.checks.figures import numbers_in
from thrice.agent.checks.verdicts import verdict
from thrice.agent.context.brief import Brief
from thrice.agent.context.material import Material
from thrice.agent.context.passages import all_of, likely_texts, named_texts, passages_for
from thrice.agent.context.questions import is_general_knowledge, odds_of_needing_files
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.replies import conclusion
from thrice.agent.learning.compliance import mended
from thrice.agent.strategies.base import Draft, Shown, Strategy, Turn, ask, conversation, nothing
from thrice.agent.strategies.read import FOUND
from thrice.errors import BadReply
from thrice.messages import msg
from thrice.text import paragraphs

_ALL_OF_A_FOLDER = 8  # texts
_MOST_TEXTS = 30
_THE_USERS = ("user_check", "user", "review")
_WORK_IT_OUT = 'Work it out step by step. End with a line that begins "Answer:".'


def documents(run: RunContext, brief: Brief) -> Material:
    """All of the texts that a piece of prose is to draw on."""
    if brief.goal.files:
        return all_of(run, brief, named_texts(brief))
    matching, others = likely_texts(brief)
    if not (matching or others) or odds_of_needing_files(run, brief) < (0.3 if matching else 0.6):
        return Material()
    few = len(matching) + len(others) <= _ALL_OF_A_FOLDER and not brief.goal.folders
    return all_of(
        run, brief, sorted([*matching, *others] if few else (matching or others)[:_MOST_TEXTS])
    )


def reply(run: RunContext, brief: Brief, material: Material, turn: Turn) -> Draft:
    texts = [*brief.passages, *material.texts]
    brevity = "Answer briefly." if brief.goal.work == "find" else ""
    instruction = paragraphs(brevity, reminders(turn))
    messages = conversation(brief, texts, instruction, wishes_only(turn), in_their_style(brief))
    answer = ask(run, "answer", turn.request(messages, 1000))[0].strip()
    if answer.startswith(("<tool_call>", "<function=")):
        raise BadReply(
            msg("The model called a tool that it was not given."),
            msg("Try again, or choose another model."),
        )
    run.recorder.step(msg("Wrote an answer"), output=answer)
    # Beside a note, general knowledge is welcome, and its figures have no source.
    grounds = (*texts, *brief.told) if texts else ()
    return Draft(mended(run, brief, turn.findings, answer), answer, grounds=grounds)


def in_their_style(brief: Brief) -> list[Shown]:
    """A text for a like goal that the user approved or reworded."""
    own = [example for example in brief.examples if example.source and example.method == "write"]
    return [Shown(example, ["An earlier task:"], "", example.solution) for example in own]


def wishes_only(turn: Turn) -> Turn:
    """Told of other findings, a model apologises in its text."""
    wishes = tuple(finding for finding in turn.findings if finding.source in _THE_USERS)
    return replace(turn, findings=wishes, repairs=False)


def reminders(turn: Turn) -> str:
    return " ".join(finding.happened for finding in turn.findings if finding.source == "rule")


def _figures(run: RunContext, brief: Brief) -> Material:
    is_about_files = brief.goal.files or likely_texts(brief)[0]
    return passages_for(run, brief, brief.goal.text) if is_about_files else Material()


def reason(run: RunContext, brief: Brief, material: Material, turn: Turn) -> Draft:
    messages = conversation(
        brief, [*brief.passages, *material.texts], _WORK_IT_OUT, wishes_only(turn)
    )
    request = replace(turn.request(messages, 500), may_repeat=False)
    reasoning, _ = ask(run, "reason", request)
    run.recorder.step(msg("Worked it out in words"), output=reasoning)
    answer = conclusion(reasoning)
    if brief.goal.work == "find" and not numbers_in(answer):  # or else it could invent any fact
        return Draft(answer, reasoning, results=(verdict(FOUND, msg("The text does not say it.")),))
    return Draft(answer, reasoning)


def _has_what_it_needs(run: RunContext, brief: Brief, material: Material) -> bool:
    """A count over a file needs all of the file, and a fact can be worked out only from figures."""
    known = paragraphs(brief.goal.text, *brief.told, *brief.passages, *material.texts)
    if brief.goal.work == "find" and not numbers_in(known):
        return False
    return not (
        brief.goal.folders or (brief.goal.files and any(v.left_out for v in material.views))
    )


REPLY = Strategy(msg("Answer"), documents, reply, temperature=0.2)
REASON = Strategy(msg("Work it out"), _figures, reason, suits=_has_what_it_needs, exact=True)
RECALL = Strategy(
    msg("Answer from memory"),
    nothing,
    reply,
    suits=lambda run, brief, _: (
        bool(brief.told) or (not brief.goal.files and is_general_knowledge(run, brief))
    ),
    most=3,
)
