import threading

import pytest

from thrice.stopping import StopSignal


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_limit_may_be_longer_than_a_timer_can_wait():
    before = set(threading.enumerate())
    with StopSignal().limited_to(1e18, TimeoutError()) as limited:
        (timer,) = set(threading.enumerate()) - before
        assert not limited.wait(0.05)
        assert timer.is_alive()
