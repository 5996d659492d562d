import pytest

from tests.desktop.driving import User
from thrice import Thrice
from thrice_desktop.bridge import Bridge
from thrice_desktop.theme import apply_theme


@pytest.fixture(autouse=True)
def light_theme(qapp):
    apply_theme("light")


@pytest.fixture
def thrice(ollama):
    with Thrice() as opened:
        yield opened


@pytest.fixture
def bridge(qapp, thrice):
    """Closed before `thrice` is. A failure that no page showed fails the test."""
    opened, unhandled = Bridge(), []
    opened.unhandled.connect(unhandled.append)
    yield opened
    opened.close()
    assert not unhandled


@pytest.fixture
def settle(qtbot, bridge):
    """Wait until all background work has been answered."""
    return lambda: qtbot.waitUntil(lambda: bridge.idle, timeout=60_000)


@pytest.fixture
def newcomer(qtbot):
    """Someone who has not opened the window yet."""
    person = User()
    yield person
    person.quit()


@pytest.fixture
def user(ollama, newcomer):
    """Someone in front of the window, with a model that works."""
    newcomer.start()
    return newcomer
