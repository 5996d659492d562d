import gc

import pytest
import shiboken6

from tests.desktop.driving import User
from tests.desktop.starting import Starter
from thrice import Thrice
from thrice_desktop.bridge import Bridge
from thrice_desktop.collector import Collector
from thrice_desktop.languages import install_language
from thrice_desktop.theme import apply_theme


@pytest.fixture(autouse=True, scope="module")
def collector(qapp):
    """As in the command. Without it, a worker may free a window that a test left behind."""
    started = Collector()
    yield
    shiboken6.delete(started)
    gc.collect()
    gc.enable()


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


@pytest.fixture
def start(qtbot, home):
    started = []
    yield lambda: started.append(Starter(home)) or started[-1]
    for person in started:
        person.launcher.close()
        person.window.deleteLater()
    install_language("en")
