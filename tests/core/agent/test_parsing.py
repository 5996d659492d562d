import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st
from thrice.agent.arithmetic import check_arithmetic

from thrice.agent.checks import python_source
from thrice.agent.execution import replies
from thrice.agent.learning.solutions.scripts import figures_in, pointed_at
from thrice.agent.loop.agreement import same_answer

PIECES = [*"`\n 01.,=+*/()$\\{}ab:'\"\0", "```", "def ", "import ", "print(", "9" * 400, "中"]
REPLY = st.lists(st.sampled_from(PIECES)).map("".join)


@given(st.text(st.characters(exclude_characters="`"), min_size=1).map(lambda s: s.strip("\n")))
def test_a_fenced_block_comes_back_exactly(text):
    assert replies.code_block(f"Sure:\n```python\n{text}\n```\nMore words.") == text
    assert replies.code_block(f"```python\n{text}") == text


@given(REPLY)
def test_no_reply_breaks_a_parser(text):
    assert replies.code_block(text) in text
    assert "\n" not in replies.conclusion(text)
    assert replies.with_spacing_of(text, text) == text
    assert len(check_arithmetic(text)) <= 1
    assert python_source.merged("", text) is not None
    assert text.strip() in python_source.with_missing_imports(text)
    assert replies.unwrapped(text) in text
    assert len(replies.numbers_in(replies.without_float_noise(text))) <= len(text)
    assert set(python_source.defined_names(text)) <= set(
        python_source.defined_names(python_source.printing_its_result(text))
    )
    assert pointed_at(text, {}, {}) in (None, text)
    assert all(figure >= 0 for figure in figures_in(text, set()))


@pytest.mark.parametrize(
    ("reasoning", "right"),
    [
        ("Cost: 12 * $1,500 = $18,000.", True),
        ("Cost: 12 \\times 15 = 170", False),
        ("Share = 10 / 3 = 3.33", True),
        ("Sum = 2 + 3 * 4 = 2 + 12 = 14", True),
        ("So x + 2 * 3 = 11", True),
    ],
)
def test_written_sums_are_recomputed(reasoning, right):
    assert all(result.passed for result in check_arithmetic(reasoning)) is right


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("1,250", "The total is 1250.0", True),
        ("3.3333333", "3.33", True),
        ("12", "13", False),
        ("Oslo", "The city is Oslo", True),
        ("Oslo", "Bergen", False),
        ("Oslo 12", "Bergen 12", False),
    ],
)
def test_answers_are_compared_by_meaning(first, second, same):
    assert same_answer(first, second) is same


def test_a_forgotten_import_is_added_after_the_docstring():
    source = python_source.with_missing_imports('"""Doc."""\nx = math.pi + len(Counter())')
    assert ast.get_docstring(ast.parse(source)) == "Doc."
    assert python_source.imports_of(source) == ["from collections import Counter", "import math"]


def test_merging_replaces_namesakes_and_keeps_the_rest():
    old = "A = 1\n\n\ndef f():\n    return 1\n\n\ndef g():\n    return 2\n\n\nprint(g())"
    new = python_source.merged(old, "def f():\n    return 3\ndef h():\n    return 4\nf()")
    assert python_source.defined_names(new) == ["f", "g", "h"]
    assert new.startswith("A = 1") and "return 3" in new and new.endswith("print(g())")
