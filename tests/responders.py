"""A scripted model that answers the agent's narrow questions by itself."""

import json
import re

from thrice.agent.context.questions import ONE_WORD
from thrice.agent.loop.understanding import WHICH_WORK
from thrice.models.base import Profile
from thrice.models.client import ServedModel
from thrice.models.profiles.driven import store_profile
from thrice.models.serving.model_server import ModelServer

_LIKELY = (
    "create",
    "anyone",
    "nothing",
    "once",
    "each of them",
    "other",
    "same",
    "one",
    "write",
    "yes",
    "none",
)


def replying(work, *texts, choices=(), findings=()):
    """Takes a goal for `work`, and writes `texts` in turn, the last one for ever. A text
    may be a function of the request."""
    waiting = list(texts)

    def respond(body):
        if (word := narrow_answer(body, work, *choices)) is not None:
            return word
        if "findings" in (body.get("format") or {}).get("properties", {}):
            return {"findings": list(findings)}
        text = waiting.pop(0) if len(waiting) > 1 else waiting[0]
        return text(body) if callable(text) else text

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


def replacing(old, new):
    """A reply that gives back the text it was shown, or the part of one, with this change."""

    def reply(body):
        asked = body["messages"][-1]["content"]
        block = re.search(r"(?s)```.*```", asked)[0]
        return block.replace(old, new)

    return reply


def computed(expression):
    """A reply that serves as a script and as a sum worked out in words, whichever was asked."""
    return f"```python\nprint({expression})\n```\nAnswer: {eval(str(expression))}"


def pass_the_test_drive(ollama, *capabilities):
    """From now on the model is known to call tools and to take steps."""
    ollama.model.capabilities = ("completion", "tools", *capabilities)
    server = ModelServer()
    digest = ServedModel(server, None, None).info().digest
    store_profile(server, digest, Profile(calls_tools=True, takes_steps=True))
