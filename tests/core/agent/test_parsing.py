"""Taking what was asked for out of a reply."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from thrice.agent.checks.figures import numbers_in
from thrice.agent.execution import replies
from thrice.agent.loop.agreement import same_answer
from thrice.agent.strategies.splicing import merged, with_missing_imports

PIECES = [*"`\n 01.,=+*/()$\\{}ab:'\"\0", "```", "def ", "import ", "print(", "9" * 400, "中"]
REPLY = st.lists(st.sampled_from(PIECES)).map("".join)


@given(st.text(st.characters(exclude_characters="`"), min_size=1).map(lambda s: s.strip("\n")))
def test_a_fenced_block_comes_back_exactly(text):
    assert replies.code_block(f"Sure:\n```python\n{text}\n```\nMore words.") == (text, "python")
    assert replies.code_block(f"```python\n{text}") == (text, "python")


@given(REPLY)
def test_no_reply_breaks_a_parser(text):
    assert replies.code_block(text)[0] in text
    assert replies.file_text(text) in text
    assert "\n" not in replies.conclusion(text)
    assert replies.with_spacing_of(text, text) == text
    assert replies.unwrapped(text) in text
    assert replies.joined(text, "") == text
    assert len(numbers_in(replies.without_float_noise(text))) <= len(text)
    assert same_answer(text, text)
    assert merged("", text, bool).split() == text.split()
    assert text.strip() in with_missing_imports(text)


@pytest.mark.parametrize(
    ("reasoning", "answer"),
    [
        ("5 * 12 = 60\nAnswer: 60 eggs\nNote: 2 were cracked.", "60 eggs"),
        ("**Final answer:** $\\boxed{60}$", "60"),
        ("Answer:\n60", "60"),
        ("Answer: 50\nNo, wait.\nAnswer: 60", "60"),
        ("So there are 60.\nI hope that helps!", "So there are 60."),
    ],
)
def test_the_conclusion_is_the_stated_answer(reasoning, answer):
    assert replies.conclusion(reasoning) == answer


@pytest.mark.parametrize(
    ("start", "rest", "whole"),
    [
        ("The tide comes ", "in at six.", "The tide comes in at six."),
        ("The tide comes in", "tide comes in at six.", "The tide comes in at six."),
        ("```python\nx = 1\n", "```python\ny = 2\n```", "```python\nx = 1\ny = 2\n```"),
    ],
)
def test_a_continuation_is_joined_without_what_it_repeats(start, rest, whole):
    assert replies.joined(start, rest) == whole
