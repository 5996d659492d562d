"""A scripted model that answers the agent's narrow questions by itself."""

import json

from thrice.agent.context.questions import ONE_WORD
from thrice.agent.loop.understanding import WHICH_WORK

_LIKELY = ("create", "anyone", "nothing", "once", "each of them", "yes", "none")


def replying(work, *texts, choices=(), findings=()):
    """Takes a goal for `work`, and writes `texts` in turn, the last one for ever."""
    waiting = list(texts)

    def respond(body):
        if (word := narrow_answer(body, work, *choices)) is not None:
            return word
        if "findings" in (body.get("format") or {}).get("properties", {}):
            return {"findings": list(findings)}
        return waiting.pop(0) if len(waiting) > 1 else waiting[0]

    return respond


def narrow_answer(body, work, *choices):
    """None unless the request asks for the kind of work, for one word or for a choice."""
    first, *others = body["messages"]
    if first["content"] == WHICH_WORK:
        return work
    if first["content"] == ONE_WORD:
        options = [each["content"] for each in others if each["role"] == "assistant"]
        return next(choice for choice in (*choices, *_LIKELY) if choice in options)
    if options := (body.get("format") or {}).get("enum"):
        return json.dumps(next((c for c in (*choices, *_LIKELY) if c in options), options[0]))
    return None
