from contextlib import ExitStack

import pytest

from tests.folders import fill
from thrice.stopping import StopSignal
from thrice.workspace import Workspace


@pytest.fixture
def copy_of(tmp_path, home):
    """Opens a scratch copy of a folder with the given files."""
    with ExitStack() as stack:
        yield lambda files: stack.enter_context(
            Workspace.open(fill(tmp_path / "folder", files), home / "scratch", StopSignal())
        )
