import queue
import threading
import weakref
from functools import partial

import pytest
import shiboken6
from PySide6.QtCore import QObject, QTimer

from thrice.errors import InputError
from thrice_desktop.bridge import Bridge, has_stragglers


@pytest.fixture
def bridge(qapp):
    opened = Bridge()
    yield opened
    opened.close()


def test_work_is_off_the_gui_thread_and_its_answer_on_it(bridge, settle):
    seen = []
    bridge.call(
        bridge, threading.current_thread, lambda t: seen.extend([t, threading.current_thread()])
    )
    settle()
    assert [thread is threading.main_thread() for thread in seen] == [False, True]


def test_reports_come_whole_and_in_order_before_the_result(bridge, settle):
    seen, sizes = [], [5_000_000_000 + number for number in range(5000)]

    def work(report, _stop):
        for size in sizes:
            report(size)
        return "done"

    bridge.start(bridge, work, seen.append, reported=seen.extend)
    settle()
    assert seen == [*sizes, "done"]


def test_only_the_latest_call_is_answered(bridge, settle):
    seen = []
    bridge.start(bridge, lambda _, stop: stop.wait(30), seen.append, latest="search")
    bridge.call(bridge, lambda: "new", seen.append, latest="search")
    settle()
    assert seen == ["new"]


def test_an_owner_that_is_gone_is_not_called(bridge, settle):
    seen, owner = [], QObject()
    bridge.call(owner, lambda: 1, seen.append)
    shiboken6.delete(owner)
    settle()
    assert seen == []


def test_no_failure_is_lost(bridge, settle):
    handled, unhandled = [], []
    bridge.unhandled.connect(unhandled.append)

    def refuse():
        raise InputError("No.", "Do this.")

    bridge.call(bridge, refuse, failed=handled.append)
    bridge.call(bridge, lambda: 1 / 0)
    settle()
    assert [str(error) for error in handled] == ["No. Do this."]
    assert "ZeroDivisionError" in unhandled[0].cause


def test_closing_stops_the_work_and_waits_for_it(bridge, qtbot):
    ended, answered = [], []
    bridge.start(bridge, lambda _, stop: ended.append(stop.wait(30)), answered.append)
    bridge.close()
    assert ended == [True]
    qtbot.wait(20)
    assert answered == []


@pytest.mark.parametrize("outlasts_the_closing", [False, True])
def test_a_worker_never_frees_the_qt_objects_that_its_work_refers_to(
    bridge, settle, monkeypatch, outlasts_the_closing
):
    monkeypatch.setattr("thrice_desktop.bridge.CLOSING_SECONDS", 0)
    freed_on, workers, go_on, timer = [], queue.Queue(), threading.Event(), QTimer()
    weakref.finalize(timer, lambda: freed_on.append(threading.current_thread()))

    def work(_captured):
        workers.put(threading.current_thread())
        go_on.wait(30)

    bridge.call(bridge, partial(work, timer))
    del timer
    worker = workers.get(timeout=30)
    if outlasts_the_closing:
        bridge.close()
        assert has_stragglers()
    go_on.set()
    worker.join()
    settle()
    assert not has_stragglers()
    assert freed_on == [threading.main_thread()] or (outlasts_the_closing and not freed_on)


def test_work_with_a_label_is_under_way_until_it_is_answered(bridge, settle):
    job = bridge.start(bridge, lambda _, stop: stop.wait(30), label="Backing up")
    bridge.call(bridge, lambda: None)
    assert bridge.under_way == ["Backing up"]
    job.stop()
    settle()
    assert bridge.under_way == []
