from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from thrice.errors import BadReply
from thrice.models.base import Reply
from thrice.text import estimate_tokens
from thrice.thinking import Mind, multiple_choice
from thrice.thinking.concluding import inferences_in
from thrice.thinking.deducing import steps_in
from thrice.thinking.lists import batches, items_in, says_the_same, without_repeats
from thrice.thinking.refining import criticise, rewritten_in
from thrice.thinking.summarizing import summarize, trimmed

SCRAPS = [
    *["\n", "\r\n", " ", "  ", "1. ", "2) ", "- ", "**", ":", ". ", "。", "From ", "1", "3", "0"],
    *["and", "cats", "sleep", "rack", "猫", '"', "[", "]", "{", "}", '{"findings":', "null", "٣"],
]
noise = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3), max_size=60).map("".join)
replies = st.builds(Reply, noise, cut_off=st.booleans())
sentence = st.lists(st.text("abcdefg", min_size=1, max_size=6), min_size=1, max_size=6).map(
    " ".join
)
markers = st.sampled_from(["{}. ", "{}) ", "- ", "* ", "Step {}: ", "  {}. ", "{}、"])


def saying(reply, window=1024):
    return Mind(lambda *_: reply, "model", window)


@given(
    st.lists(sentence, min_size=1, max_size=12), markers, st.sampled_from(["\n", "\r\n", "\n\n"])
)
def test_a_list_is_read_back_in_any_style(items, marker, newline):
    lines = [f"{marker.format(n)}{item}\n        - a detail" for n, item in enumerate(items, 1)]
    text = newline.join(["Sure, here it is:", *lines, "Good luck!"])
    assert items_in(Reply(text)) == items


@given(st.lists(sentence, min_size=1, max_size=6), st.integers(0, 200))
def test_a_cut_off_list_yields_no_half_item(items, length):
    found = items_in(Reply("\n".join(f"- {item}" for item in items)[:length], cut_off=True))
    assert found == items[: len(found)]


@given(replies, st.lists(sentence, max_size=3))
def test_steps_are_single_lines_and_never_repeat(reply, known):
    steps = steps_in(reply, known)
    assert all(step == " ".join(step.split()) != "" for step in steps)
    assert without_repeats(steps, known) == steps


@given(replies)
def test_an_inference_cites_given_facts_and_is_none_of_them(reply):
    facts = ["cats sleep", "rack 3", "cats and rack"]
    reply = Reply(f"From 1 and 2: cats sleep on rack 3\n{reply.text}", cut_off=reply.cut_off)
    found = inferences_in(reply, facts)
    assert found[0].premises == ("cats sleep", "rack 3")
    assert all(each.text not in facts and {*each.premises} <= {*facts} for each in found)


@given(replies | st.sampled_from(['"a"', "[]", "1", "{}", '["a"]']).map(Reply))
def test_a_choice_is_an_option_or_a_typed_error(reply):
    with suppress(BadReply):
        assert multiple_choice.select(saying(reply), "Which?", ["a", "b"], "") in ("a", "b")


@given(replies | st.sampled_from(["[]", "1", '{"findings": 3}', '{"findings": [1]}']).map(Reply))
def test_a_critique_quotes_the_text_or_is_a_typed_error(reply):
    with suppress(BadReply):
        assert all(
            c.quote in "cats sleep" for c in criticise(saying(reply), "cats sleep", "", "x")[0]
        )


@given(
    sentence,
    st.sampled_from(["{}", '"{}"', "Here is the new text:\n\n{}", 'Text: "{}"']),
    st.sampled_from(["", "\n\nI made the following changes:\n- one", "\n\n**Explanation:** why"]),
)
def test_a_rewrite_loses_the_models_remarks_and_none_of_the_users(new, form, remarks):
    assert rewritten_in(Reply(form.format(new) + remarks), "old") == new
    assert rewritten_in(Reply(new + remarks), "old" + remarks) == new + remarks


@given(noise, st.integers(1, 40), st.booleans())
def test_trimming_keeps_a_start_that_fits(text, tokens, unfinished):
    short = trimmed(text, tokens, unfinished)
    assert text.startswith(short)
    assert estimate_tokens(short) <= tokens


@given(noise.filter(str.strip), noise.filter(str.strip), st.integers(1, 40), st.integers(10, 900))
def test_a_summary_fits_whatever_the_model_says(text, said, times, tokens):
    with suppress(BadReply):
        summary = summarize(saying(Reply(said * 9)), text * times, tokens, "")
        assert estimate_tokens(summary) <= tokens


@given(st.lists(sentence), st.integers(1, 40))
def test_batches_lose_nothing(texts, tokens):
    assert [text for batch in batches(texts, tokens) for text in batch] == texts


def test_a_negation_or_a_figure_makes_another_statement():
    assert says_the_same("Test the website.", "Testing websites")
    assert not says_the_same("Use tabs in all the Go files", "Do not use tabs in all the Go files")
    assert not says_the_same("Write a draft of book chapter 1", "Write a draft of book chapter 2")
