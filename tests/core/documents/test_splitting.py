from hypothesis import given
from hypothesis import strategies as st

from thrice.documents.document import Document, Section
from thrice.text import estimate_tokens

PIECES = st.sampled_from(
    ["word ", "Sentence. ", "\n", "\n\n", "# ", "会议", "。", "x" * 90, "7,5 "]
)


@given(st.lists(PIECES | st.text(max_size=5), max_size=200).map("".join), st.integers(10, 200))
def test_passages_keep_all_the_text_in_order_and_fit_their_budget(text, tokens):
    passages = Document("a.txt", [Section(text)]).passages(tokens)

    assert "".join("".join(each.text for each in passages).split()) == "".join(text.split())
    assert all(estimate_tokens(each.text) <= tokens for each in passages)


def test_a_very_long_text_keeps_its_sentences_and_their_lines():
    sentences = [f"Order {number} left the depot." for number in range(12_000)]
    section = Section("\n".join(sentences), lines=range(1, len(sentences) + 1))

    passages = Document("a.txt", [section]).passages(200)

    assert "\n".join(each.text for each in passages) == section.text
    assert all(each.text.startswith(sentences[each.line - 1]) for each in passages)
