"""A message is its English, and keeps its template through joins, events and the journal."""

import copy
import json
import pickle

import pytest

from thrice.errors import InputError
from thrice.events import AttemptJudged, CheckResult, parse_event
from thrice.messages import (
    Translatable,
    from_column,
    joined,
    msg,
    sentences,
    to_column,
    with_messages,
    with_templates,
)


def shape(text):
    if not isinstance(text, Translatable):
        return text
    return text.template, {name: shape(value) for name, value in text.values.items()}


def judged(happened):
    result = CheckResult(name=msg("It runs"), source="built_in", passed=False, happened=happened)
    return AttemptJudged(goal=1, round=1, attempt=1, results=(result,), best_attempt=1)


def test_a_message_reads_as_its_format_string_would():
    template = "{name!r} has {size:,} bytes, {share:.0%} of {{all}}."
    values = {"name": "a.txt", "size": 1200, "share": 0.5}
    assert msg(template, **values) == template.format(**values)


@pytest.mark.parametrize(("count", "text"), [(0, "0 tries"), (1, "1 try"), (1200, "1,200 tries")])
def test_a_count_chooses_its_noun(count, text):
    assert msg("{count:try|tries}", count=count) == text


@pytest.mark.parametrize("name", ["{path}", "{0.__class__}", "{", "}}", "%1 %n", ""])
def test_a_value_stays_text(name):
    message = sentences(msg("Wrote {path}.", path=name), name) + name
    assert message == f"Wrote {name}. {name}{name}".strip()
    stored = json.loads(json.dumps(with_templates({"text": message})))
    assert shape(with_messages(stored)["text"]) == shape(message)


def test_joins_errors_and_copies_keep_the_template():
    cause = msg("{path} is empty.", path="a.txt")
    outer = msg("Line 3: {error}", error=InputError(cause))
    for kept in (outer, copy.deepcopy(outer), pickle.loads(pickle.dumps(outer)), "" + True * outer):
        assert shape(kept) == ("Line 3: {error}", {"error": shape(cause)})
    assert shape(cause) in shape("x " + cause)[1].values()
    assert joined(", ", ["a", "", cause]) == "a, a.txt is empty."
    assert type(joined(", ", ["a", "b"])) is str


def test_an_event_is_stored_with_its_templates_and_published_without():
    event = judged(msg("It failed: {why}", why=msg("{path} is empty.", path="hunter2")))
    assert shape(event.results[0].happened)[0] == "It failed: {why}"
    stored = parse_event(event.to_stored_json())
    assert shape(stored.results[0].happened) == shape(event.results[0].happened)
    assert stored.model_dump_json() == event.model_dump_json()
    assert "{why}" not in event.model_dump_json()
    assert event.to_stored_json().count("hunter2") == 1


@pytest.mark.parametrize("mask", ["[erased]", "*******", ""])
def test_what_is_erased_from_the_english_is_gone(mask):
    body = judged(msg("{path} is empty.", path="hunter2")).to_stored_json().replace("hunter2", mask)
    (result,) = parse_event(body).results
    assert result.happened == f"{mask} is empty."
    assert "hunter2" not in repr(shape(result.happened))
    assert isinstance(result.name, Translatable)


@pytest.mark.parametrize("outline", [3, [], ["{", {}], ["{a}", {}], ["{a}", {"a": 1}], [1, 2]])
def test_a_damaged_template_leaves_the_english(outline):
    assert with_messages({"text": "Hi", "templates": {"/text": outline}}) == {"text": "Hi"}


@pytest.mark.parametrize("text", ["", "Plain.", '{"a": 1}', "{x} is empty.", "{"])
def test_a_column_holds_a_message_or_the_plain_text_of_an_earlier_release(text):
    message = msg("{name} is empty.", name=text)
    assert shape(from_column(to_column(message))) == shape(message)
    assert from_column(to_column(text)) == to_column(text) == text
