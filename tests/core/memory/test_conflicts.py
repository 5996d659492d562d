import pytest

from thrice.errors import InputError
from thrice.memory import EntrySource, NewEntry

UPDATES = [
    ("Anna is allergic to peanuts", "Anna is now allergic to shellfish"),
    ("The port is 2202", "The port is now 2203"),
    ("The port is 2202.", "The port has changed to 2203."),
    ("The port is 2202", "Now the port is 2203"),
    ("The port is 2202", "Correction: the port is 2203"),
    ("The port is 2202", "Actually, the port is 2203"),
    ("The port is 2202", "The port is 2203, not 2202"),
    ("The port is 2202", "The port is no longer 2202"),
    ("The port was changed to 2202", "The port is now 2203"),
    ("web1 uses 2202", "web1 now uses 2203"),
    ("The port is 2202", "The port is now 2203. It changed on Monday."),
    ("The port is 2202", "The port is now 2203 (it was 2202)"),
    ("The port is 2202", "The port used to be 2202 but is now 2203"),
    ("The timeout is 30 seconds", "The timeout was increased to 60 seconds"),
    ("The release is planned for March 3", "The release is now planned for March 10"),
    ("Use tabs for indentation", "From now on, use spaces for indentation"),
    ("Our servers take ssh on port 2202.", "Our servers now take ssh on port 2203."),
    ("Our servers take ssh on port 2202", "Our servers take ssh on port 2203 now"),
    ("Our servers take ssh on port 2202", "The ssh port changed from 2202 to 2203"),
    ("Our servers take ssh on port 2202", "The ssh port is now 2203"),
    ("Alice lives in Paris", "Alice now lives in Berlin"),
    ("Alice lives in Paris", "Alice has moved to Berlin"),
    ("My manager is Tom Reed", "My manager is now Ana Silva"),
    ("My manager is Tom", "My new manager is Ana"),
    ("The wifi password is tulip88", "The wifi password is now heron-42"),
    ("The wifi password is sunflower", "The wifi password is now heron42"),
    ("The team meeting is on Monday", "The team meeting has moved to Tuesday"),
    ("The Monday meeting is in room 4", "The Monday meeting is now in room 9"),
    ("The deadline is 3 May", "The deadline is now 10 June"),
    ("Stand-up is at 9:30", "Stand-up is now at 10 am"),
    ("The rent is $1,200 a month", "The rent is now $1,350 a month"),
    ("Backups rotate after 7 days", "Backups now rotate after 30 days"),
    ("We use npm", "We use pnpm instead of npm"),
    ("We use Jenkins for builds", "We now use Buildkite for builds"),
    ("We deploy on Fridays", "We no longer deploy on Fridays"),
    ("Dr. Lee's office is room 12", "Dr. Lee's office is now room 31"),
    ("The offset is 5", "The offset is now -5"),
    ("The token is aBcD", "The token is now AbCd"),
    ("端口是2202", "端口现在是2203"),
    ("服务器的端口是 2202。", "服务器的端口改为 2203。"),
    ("端口是2202", "现在端口是2203"),
    ("小王住在北京", "小王现在住在上海"),
    ("备份每天凌晨2点执行", "备份现在每天凌晨3点执行"),
    ("负责人是张伟", "负责人现在是李娜"),
    ("会议室在三楼", "会议室现在在五楼"),
    ("ssh port: 2202", "ssh port: now 2203"),
    ("My favourite colour is blue", "My favourite colour is now dark green"),
    ("I prefer tabs", "I now prefer spaces"),
    ("The API base URL is https://a.example/v1", "The API base URL is now https://b.example/v2"),
    ("小王住在北京", "小王搬到上海了"),
    ("周会是星期一", "周会改到星期三了"),
    ("我们的服务器使用2202端口", "我们的服务器现在使用2203端口"),
    ("项目负责人是张伟", "项目负责人换成李娜了"),
]
BOTH_STAY = [
    ("web1 uses 2202", "web2 uses 2203"),
    ("web1 uses 2202", "web2 now uses 2203"),
    ("web1 uses 2202", "web2 uses 2202"),
    ("The port of web1 is 2202", "The port of web2 is now 2203"),
    ("The ssh port is 2202", "The database port is now 5433"),
    ("We use port 2202 for web1", "We now use port 2203 for web2"),
    ("The port is 2202 on web1", "The port is now 2203 on web2"),
    ("We use Postgres for billing", "We now use Postgres for analytics"),
    ("Invoice 1041 is paid", "Invoice 1042 is paid"),
    ("Alice likes tea", "Alice likes jazz"),
    ("Alice speaks French", "Alice now also speaks German"),
    ("Alice is a doctor", "Alice is tall"),
    ("Alice reports to Bob", "Bob reports to Alice"),
    ("On Monday I ran 5 km", "On Tuesday I ran 7 km"),
    ("I ran 5 km on Monday", "I ran 7 km on Tuesday"),
    ("The weight was 81 kg", "The weight is now 79 kg"),
    ("2024-03-01: the queue is 40 long", "2024-03-02: the queue is now 12 long"),
    ("The level is 40 on 1 March", "The level is 12 on 2 March"),
    ("Today the office is closed", "Today the office is open"),
    ("Ana (3 May 2023): I am tired", "Ana (3 May 2023): I am now hungry"),
    ("Ana: I like it", "Ana: Bye for now"),
    ("Ana: My dog is sick", "Ana: My job is now remote"),
    ("Note: buy milk", "Note: call Sam now"),
    ("Is the port 2202?", "Is the port now 2203?"),
    ("web1 用 2202", "web2 现在用 2203"),
    ("小王住在北京", "小李现在住在上海"),
    ("周一跑了5公里", "周二跑了7公里"),
    ("3月1日的气温是12度", "3月2日的气温是15度"),
    ("我喜欢猫", "我喜欢狗"),
]
DOUBTFUL = [
    ("Always answer in French", "From now on, always answer in German"),
    ("Use tabs for indentation", "Use spaces for indentation"),
    ("The port is 2202. Ask Sam for a key.", "The port is now 2203"),
    ("The port is 2202 on staging", "The port is now 2203 on production"),
    ("The port is 2202", "The port is 2203"),
    ("web1 uses 2202", "web1 uses 2203"),
    ("My manager is Tom", "My manager is Ana"),
    ("The offset is 5", "The offset is -5"),
    ("We deploy on Fridays", "We don't deploy on Fridays"),
    ("We use Postgres", "We now use Slack"),
    ("The database port is 5432", "The port is now 2203"),
    ("The staging ssh port is 22", "The ssh port is now 2203"),
    ("The server is slow", "The server is now in Frankfurt"),
    ("端口是2202", "端口是2203"),
    ("我吃辣", "我不吃辣"),
]
REPEATS = [
    ("The port is 2202", "the port is 2202."),
    ("The port  is 2202", "The port is 2202\n"),
    ("The port is 2203", "The port is now 2203"),
    ("端口是2202。", "端口是２２０２"),
]


def outcome(memory, first, second):
    memory.add([first])
    [result] = memory.add([second])
    states = [entry.state for entry in reversed(memory.entries())]
    return result.outcome, states, len(memory.conflicts())


@pytest.mark.parametrize(("first", "second"), UPDATES)
def test_an_update_retires_nothing_and_asks(memory, first, second):
    assert outcome(memory, first, second) == ("stored", ["active", "active"], 1)


@pytest.mark.parametrize(("first", "second"), BOTH_STAY)
def test_look_alikes_both_stay(memory, first, second):
    assert outcome(memory, first, second) == ("stored", ["active", "active"], 0)


@pytest.mark.parametrize(("first", "second"), DOUBTFUL)
def test_doubt_shows_a_conflict(memory, first, second):
    assert outcome(memory, first, second) == ("stored", ["active", "active"], 1)


@pytest.mark.parametrize(("first", "second"), REPEATS)
def test_repeats_merge(memory, first, second):
    assert outcome(memory, first, second) == ("merged", ["active"], 0)


def updated(memory, *texts):
    """The user lets each replace the one before."""
    entries = []
    for text in texts:
        entries.append(memory.add([text])[0].entry)
        for conflict in memory.conflicts():
            memory.resolve(conflict.id, "newer")
    return entries


def test_supersession_has_history_and_undo(memory):
    old, new = updated(memory, "The port is 2202", "The port is now 2203")
    assert [entry.id for entry in memory.recall("port")] == [new.id]
    assert (memory.history(old.id)[-1].action, memory.get(old.id).superseded_by) == (
        "superseded",
        new.id,
    )
    memory.undo_supersession(old.id)
    assert [entry.id for entry in memory.recall("port")] == [old.id]
    with pytest.raises(InputError, match="not superseded"):
        memory.undo_supersession(old.id)


def test_undo_displaces_the_latest_of_a_chain(memory):
    first, *_ = updated(memory, "The port is 1", "The port is now 2", "The port is now 3")
    memory.undo_supersession(first.id)
    assert [entry.text for entry in memory.recall("port")] == ["The port is 1"]


def test_going_back_to_an_earlier_value_is_an_update(memory):
    memory.add(["The port is now 1", "The port is now 2", "The port is now 1"])
    assert [entry.text[-1] for entry in memory.recall("port")] == ["1", "2"]


def test_the_latest_of_many_updates_ranks_first(memory):
    memory.add([f"The port is now {number}" for number in range(1, 8)])
    assert memory.recall("is the port 1")[0].text == "The port is now 7"


def test_an_update_that_fits_two_entries_replaces_neither(memory):
    memory.add(["web1 takes ssh on port 22", "web2 takes ssh on port 23", "The ssh port is now 24"])
    assert {entry.state for entry in memory.entries()} == {"active"}
    assert len(memory.conflicts()) == 2


@pytest.mark.parametrize(
    ("keep", "left"), [("newer", ["2203"]), ("older", ["2202"]), ("both", ["2202", "2203"])]
)
def test_the_user_settles_a_conflict(memory, keep, left):
    memory.add(["The port is 2202", "The port is 2203"])
    memory.resolve(memory.conflicts()[0].id, keep)
    assert sorted(entry.text[-4:] for entry in memory.recall("port")) == left
    assert not memory.conflicts()


def test_the_later_side_of_a_conflict_ranks_first(memory):
    memory.add(["The port is 2202", "The port is 2203"])
    assert [entry.text[-4:] for entry in memory.recall("is the port 2202")] == ["2203", "2202"]


def test_a_run_and_a_pinned_entry_get_a_conflict_too(memory):
    memory.add(["The port is 2202", NewEntry(text="The host is web1", pinned=True)])
    [guess] = memory.add(["The port is now 1"], source=EntrySource(origin="run", run_id="r"))
    [update] = memory.add(["The host is now web2"])
    assert guess.entry.state == "candidate"
    assert not guess.superseded + update.superseded
    assert len(memory.conflicts()) == 2


def test_another_namespace_is_never_touched(memory):
    memory.add(["The port is 2202"])
    memory.add(["The port is 2202"], "a")
    [result] = memory.add(["The port is now 2203"], "b")
    assert (result.superseded, result.conflicts_with, memory.count()) == ((), (), 3)


def test_a_conflict_brings_in_nothing_from_another_project(memory):
    [older], [newer] = memory.add(["The port is 1"]), memory.add(["The port is 2"], "theirs")
    memory.add_conflict(older.entry.id, newer.entry.id)
    assert [entry.text for entry in memory.recall("port", "ours")] == ["The port is 1"]


def test_a_promoted_entry_has_no_successor(memory):
    older, _ = updated(memory, "The port is 1", "The port is now 2")
    assert memory.promote(older.id).superseded_by is None


@pytest.mark.parametrize("order", [1, -1])
def test_forgetting_two_links_of_a_chain_leaves_no_trace_of_either(memory, order):
    days = ("Monday", "Tuesday", "Wednesday", "Friday")
    first, *between, last = updated(memory, *(f"The standup is now on {day}." for day in days))

    memory.forget(*(entry.id for entry in between[::order]))

    assert memory.get(first.id).superseded_by == last.id
