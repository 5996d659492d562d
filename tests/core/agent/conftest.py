import json

import pytest

from tests.fake_embedder import FakeEmbedder
from tests.folders import fill
from thrice import Thrice

LIKELY_CHOICES = ("yes", "mechanical", "create", "anyone", "fact", "new text")


@pytest.fixture
def thrice(ollama):
    with Thrice(embedder=FakeEmbedder()) as app:
        yield app


@pytest.fixture
def folder(tmp_path):
    return lambda files=None: fill(tmp_path / "project", files or {})


@pytest.fixture
def model_says(ollama):
    """Script a kind of task, then the replies in order. The last one repeats."""

    def script(kind, *replies, choices=(), findings=()):
        waiting = list(replies)

        def respond(body):
            schema = body.get("format") or {}
            if options := schema.get("enum"):
                wanted = (kind, *choices, *LIKELY_CHOICES)
                return json.dumps(next(choice for choice in wanted if choice in options))
            if "findings" in schema.get("properties", {}):
                return {"findings": list(findings)}
            return waiting.pop(0) if len(waiting) > 1 else waiting[0]

        ollama.responder = respond

    return script
