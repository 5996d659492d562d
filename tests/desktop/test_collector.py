import gc
import sys
import threading
import weakref

import pytest
import shiboken6
from PySide6.QtCore import QObject

from thrice_desktop.collector import Collector


@pytest.fixture
def collector(qapp):
    """A new one for each test, since it counts from the size of the heap at its start."""
    started = Collector()
    yield
    shiboken6.delete(started)
    gc.collect()
    gc.enable()


@pytest.mark.parametrize("is_old", [False, True])
def test_qt_garbage_is_freed_on_the_gui_thread_while_a_worker_allocates(collector, qtbot, is_old):
    freed_on, kept = [], []
    garbage = QObject()
    garbage.itself = garbage
    weakref.finalize(garbage, lambda: freed_on.append(threading.current_thread()))
    if is_old:
        for _ in range(gc.get_threshold()[2] + 1):
            gc.collect(1)
    del garbage
    count = sys.getallocatedblocks() // 4 if is_old else 50_000
    worker = threading.Thread(target=lambda: kept.extend([[]] for _ in range(count)))
    worker.start()
    worker.join()
    qtbot.waitUntil(lambda: bool(freed_on), timeout=20_000)
    assert freed_on == [threading.main_thread()]
