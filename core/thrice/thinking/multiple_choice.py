"""Choices that the model cannot answer outside of."""

import json
from collections.abc import Sequence

from thrice.models.base import Message, Reply, Request
from thrice.text import estimate_tokens
from thrice.thinking.mind import Mind, bullets, require_text, require_texts
from thrice.thinking.prompts import shown_turns, wording


def choose(mind: Mind, purpose: str, messages: Sequence[Message], options: Sequence[str]) -> str:
    """It costs no call when there is only one option."""
    if len(options) == 1:
        return options[0]

    def read(reply: Reply) -> str:
        return options[options.index(json.loads(reply.text))]

    limit = max(map(estimate_tokens, options)) * 2 + 8
    request = Request(tuple(messages), limit, schema={"type": "string", "enum": list(options)})
    return mind.until_usable(purpose, request, read, "one of the choices that it was given", 2)


def select(mind: Mind, question: str, options: Sequence[str], context: str) -> str:
    question, options = require_text(question, "question"), require_texts(options, "options")
    task = wording("select", question=question, options=bullets(options))
    return choose(mind, "select", [mind.turn(f"{context}\n\n{task}".strip(), question)], options)


def condition(mind: Mind, question: str, context: str) -> bool:
    """Without examples, a small model says yes to nearly everything."""
    text = wording("condition_text", text=context) if context.strip() else ""
    task = wording("condition", question=require_text(question, "question"))
    asked = mind.turn(f"{text}\n{task}".strip(), question)
    return choose(mind, "condition", [*shown_turns("condition"), asked], ("yes", "no")) == "yes"
