"""From a large goal to a tree of steps. The model lists; code decides what is worth listing."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from thrice.errors import BadReply
from thrice.messages import msg
from thrice.models.base import Reply, Request
from thrice.progress import OnProgress, Progress
from thrice.text import cut_middle
from thrice.thinking.lists import gist, items_in, without_repeats
from thrice.thinking.mind import TRIES, Mind, require_between, require_text
from thrice.thinking.prompts import shown_turns, wording

DEPTH = 3
CALLS = 7  # about 15 seconds each where a model writes 6 tokens a second
MOST_STEPS = 6
MOST_SUBSTEPS = 3
_TOKENS_PER_STEP = 32
_SHORTEST_STEP = 2  # telling words
_NAMES_ITS_OBJECT = re.compile(r"`[^`]+`|\w\(\)|\b[\w-]{2,}\.[a-z][a-z0-9]{0,4}\b|\b\w+_\w+")
_ONE_ACTION = re.compile(
    r"(?:add|calculate|compute|copy|count|delete|list|read|remove|rename|sort|subtract|sum"
    r"|summari[sz]e|translate|write)\b(?!.*\b(?:and|then)\b)",
    re.IGNORECASE,
)
# What a person does with a mouse between two steps. It leaves nothing behind.
_HANDLING = re.compile(
    r"(?:open|close|launch|click|navigate to|go to|locate|repeat)\b(?!.*\b(?:and|then)\b)"
    r"|save (?:the|your) (?:\w+ )?(?:file|changes|document|work)\W*$",
    re.IGNORECASE,
)


@dataclass
class Step:
    text: str
    steps: list["Step"] = field(default_factory=list)  # in their order


def is_concrete(step: str) -> bool:
    """It is one plain action, or names its file, function or command. Asked for the parts of such
    a step, a small model invents work."""
    return bool(_NAMES_ITS_OBJECT.search(step) or _ONE_ACTION.match(step))


def _belongs_to(part: str, other: str) -> bool:
    """A small model runs on from one step's parts into the steps that follow."""
    said = gist(part)
    if any(word[-1].isdigit() for word in said - gist(other)):
        return False
    same_verb = part.casefold().split()[0] == other.casefold().split()[0]
    return same_verb and 3 * len(said & gist(other)) >= 2 * len(said)


def steps_in(reply: Reply, known: Sequence[str]) -> list[str]:
    listed = (item for item in items_in(reply) if len(gist(item)) >= _SHORTEST_STEP)
    return without_repeats((item for item in listed if not _HANDLING.match(item)), known)


def split(
    mind: Mind,
    goal: str,
    setting: Sequence[str],
    known: Sequence[str] = (),
    most: int = MOST_STEPS,
    tries: int = TRIES,
    least: int = 2,
) -> list[str]:
    """The steps of one goal, without those that are `known`. `setting` has lines of context."""
    turns = shown_turns("deduce")
    copied = [item for turn in turns for item in items_in(Reply(turn.content))]

    def read(reply: Reply) -> list[str]:
        if len(steps := steps_in(reply, [*known, *copied])) < least:
            raise ValueError
        return steps[:most]

    lines = "\n".join([cut_middle(goal, mind.context_tokens // 4), *filter(None, setting)])
    asked = mind.turn(wording("deduce", goal=lines), goal)
    request = Request((*turns, asked), most * _TOKENS_PER_STEP, stop_at=(f"\n{most + 1}.",))
    return mind.until_usable("deduce", request, read, msg("a list of new steps"), tries)


def part_of(goal: str) -> str:
    return wording("part_of", goal=cut_middle(goal, 60))


def deduce(
    mind: Mind, goal: str, context: str, depth: int, calls: int, on_progress: OnProgress
) -> Step:
    """Level by level, so that the calls run out in the details."""
    root = Step(require_text(goal, "goal"))
    require_between(depth, 1, 6, "a plan's depth")
    require_between(calls, 1, 200, "a plan's number of calls")
    on_progress(Progress(msg("Listing the steps"), 0, calls))
    listed = split(mind, root.text, [context], least=1)
    # A goal that the model can only repeat is a plan of one step.
    root.steps = [Step(text) for text in without_repeats(listed, [root.text]) or listed[:1]]
    known = [root.text, *(step.text for step in root.steps)]
    waiting = deque((step, root, 1) for step in root.steps)
    made = 1
    while waiting and made < calls:
        step, parent, level = waiting.popleft()
        if level >= depth or is_concrete(step.text):
            continue
        on_progress(Progress(msg("Breaking down: {text}", text=step.text), made, calls))
        made += 1
        try:
            texts = split(mind, step.text, [part_of(parent.text)], known, MOST_SUBSTEPS, tries=1)
        except BadReply:
            continue  # it had nothing new to say, so the step stays whole
        others = [each.text for each in parent.steps if each is not step]
        texts = [text for text in texts if not any(_belongs_to(text, other) for other in others)]
        if len(texts) < 2:
            continue
        step.steps = [Step(text) for text in texts]
        known += texts
        waiting.extend((each, step, level + 1) for each in step.steps)
    return root
