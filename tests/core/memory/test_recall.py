from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from thrice.memory import EntrySource, NewEntry
from thrice.memory.language.periods import Period, periods_asked
from thrice.text import estimate_tokens

SSH = "Our servers take ssh on port 2202"
OTHERS = [
    f"{who} lent us the {thing}"
    for who in ("Ada", "Bruno", "Chen", "Dalia", "Emre", "Freya", "Goran", "Hana", "Ivo", "Jun")
    for thing in ("ladder", "tent", "kayak", "drill", "saw", "pump", "grill", "sled", "easel")
]
ODD = [
    '"quoted"',
    "'",
    "a AND (b OR",
    "*",
    "%",
    "\\",
    "x:y",
    "-",
    "'; DROP TABLE entries; --",
    "🙂",
    "\0",
    "\ud800",
]


@pytest.fixture(params=["keywords", "vectors"])
def either(request, open_memory, embedder):
    return open_memory(embedder if request.param == "vectors" else None)


def texts(found):
    return [getattr(each, "entry", each).text for each in found]


def test_a_prompt_gets_what_is_related_and_nothing_else(either):
    either.add([*OTHERS[:70], SSH, *OTHERS[70:]])
    [found] = either.for_prompt("How do I ssh into web2?")
    assert (found.entry.text, "ssh" in found.why) == (SSH, True)
    assert either.for_prompt("What is the capital of Peru?") == []
    assert found.relevance >= 0.5
    assert either.for_prompt("ssh to the moon and the stars", threshold=0.9) == []


def test_a_single_entry_is_enough(either):
    either.add([SSH])
    assert texts(either.for_prompt("How do I ssh into web2?")) == [SSH]


def test_identifiers_chinese_and_word_forms(either):
    wanted = {
        "ERR_CONN_4471": "ERR_CONN_4471 means an expired certificate",
        "ERR_CONN_4417": "ERR_CONN_4417 means a closed port",
        "10.0.1.2": "The printer is at 10.0.1.2",
        "10.0.2.1": "The router is at 10.0.2.1",
        "C++": "The engine is written in C++",
        "C#": "The tools are written in C#",
        "user name": "Call getUserName first",
        "备份是什么时候？": "服务器每天凌晨两点自动备份。",
        "猫": "家里的猫叫小白",
        "nginx配置": "nginx的配置在/srv下",
        "cafe": "We meet at the Café Müller",
        "invoicing": "Invoices go out monthly",
        "The Who": "The Who",
    }
    either.add(list(wanted.values()))
    assert {query: either.recall(query, limit=1)[0].text for query in wanted} == wanted


def test_odd_queries_and_namespaces_stay_text(either):
    either.add([SSH], 'it\'s "odd" OR 1=1 --')
    either.add(["a shared note"])
    for query in ODD:
        assert SSH not in texts(either.recall(query + " ssh", "x' OR '1'='1"))
        either.recall(query)
    assert either.recall("ssh", 'it\'s "odd" OR 1=1 --')[0].text == SSH


def test_meaning_finds_what_words_miss(memory):
    memory.add([*OTHERS[:20], "The doctor is upstairs"])
    assert memory.recall("physician")[0].text == "The doctor is upstairs"


def test_a_project_sees_its_own_and_the_shared(either):
    for namespace in ("shared", "a", "b"):
        either.add([f"deploy notes of {namespace}"], namespace)
    assert {entry.namespace for entry in either.recall("deploy", "a")} == {"shared", "a"}
    assert {entry.namespace for entry in either.recall("deploy")} == {"shared"}


def test_an_answer_is_found_through_its_question(either):
    talk = ["Ana: Where did you spend the holidays?", "Ben: In Tromsø, with my aunt."]
    either.add([*OTHERS[:20], *talk, *OTHERS[20:40]])
    assert set(texts(either.recall("Where did Ben spend the holidays?", limit=2))) == set(talk)


def test_unrelated_neighbours_do_not_displace_a_match(either):
    either.add(
        ["Buy milk", "The printer jams on card", "Call Sam", *OTHERS[:9], "Printer ink is low"]
    )
    assert all("rinter" in text for text in texts(either.recall("printer jams", limit=2)))


def test_a_date_picks_its_day_in_any_spelling(either):
    either.add(["2024-03-05 walked to the lake", "2024-06-05 walked to the lake"])
    assert either.recall("walk on 5 June 2024")[0].text.startswith("2024-06")
    assert either.recall("2024年3月5日 lake")[0].text.startswith("2024-03")


def test_relative_dates_are_worked_out():
    assert periods_asked("what happened yesterday", date(2024, 3, 1)) == [Period(2024, 2, 29)]
    assert periods_asked("may I use port 2048", date(2024, 3, 1)) == []


def test_a_passage_is_found_by_its_heading_and_file(either):
    source = EntrySource(heading="Refunds", page=3)
    either.replace_passages("/docs/handbook.pdf", [NewEntry(text="Within 30 days.", source=source)])
    either.add(OTHERS[:5])
    assert either.recall("handbook refunds")[0].source.page == 3


def test_votes_break_a_tie(either):
    first, _ = (r.entry for r in either.add(["Lunch at Mario's", "Lunch at Luigi's"]))
    for _ in range(3):
        either.vote(first.id, up=True)
    assert either.recall("lunch")[0].id == first.id


def test_a_pinned_entry_goes_into_every_prompt(either):
    either.add([NewEntry(text="Write British English", pinned=True), SSH])
    assert [each.why for each in either.for_prompt("the capital of Peru")] == ["pinned"]
    assert texts(either.for_prompt("ssh port")) == [SSH, "Write British English"]


def test_a_prompt_keeps_to_its_budget(open_memory):
    memory = open_memory()
    memory.add([f"budget {'word 字 ' * length}" for length in (1, 5, 20, 80, 900)])
    memory.add([NewEntry(text="pinned " * 30, pinned=True)])

    @settings(max_examples=25, suppress_health_check=list(HealthCheck))
    @given(st.integers(0, 1500))
    def check(tokens):
        chosen = texts(memory.for_prompt("budget word", tokens=tokens))
        assert sum(map(estimate_tokens, chosen)) <= tokens
        assert chosen or tokens < 20

    check()


def test_a_rule_is_found_by_when_it_applies(memory):
    rule = memory.add(["Round to whole euros."], kind="rule")[0].entry
    assert memory.for_prompt("quarterly invoice totals") == []
    memory.set_details(rule.id, {"when": "quarterly invoice totals"})
    assert [each.entry.id for each in memory.for_prompt("quarterly invoice totals")] == [rule.id]
    assert memory.for_prompt("quarterly invoice totals", keep=lambda entry: False) == []


def test_a_date_in_a_sentence_is_read_as_one_in_a_table():
    found = periods_asked("paid 17.01.2024, 1/2/2023 or 31 February?", date(2024, 6, 1))
    assert found == [Period(2024, 1, 17), Period(2023, 2, 1), Period(2023, 1, 2)]
