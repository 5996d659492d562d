import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ONLY_LOOPBACK = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"]
# At the level of system calls, so that libraries in Rust and C++ are on the record too.
CALLS = "connect,sendto,sendmsg,sendmmsg,getsockname"
RECORDING = ["strace", "-f", "--seccomp-bpf", "-e", f"trace={CALLS}", "-o"]
ADDRESS = re.compile(r'sin6?_port=htons\((\d+)\).*?"([\da-f.:]+)"')


@pytest.mark.skipif(
    not os.environ.get("CI") and not (shutil.which("bwrap") and shutil.which("strace")),
    reason="needs bubblewrap and strace",
)
def test_the_main_story_connects_to_nothing_but_ollama(tmp_path):
    record = tmp_path / "connections"
    story = [sys.executable, "-m", "tests.live.private_story", tmp_path]

    played = subprocess.run(
        [*ONLY_LOOPBACK, *RECORDING, record, *story], cwd=ROOT, capture_output=True, text=True
    )

    assert played.returncode == 0, played.stderr
    own, attempted = set(), set()
    for line in record.read_text().splitlines():
        found = {f"http://{host}:{port}" for port, host in ADDRESS.findall(line)}
        (own if "getsockname" in line else attempted).update(found)
    # The sandbox's trial listens on a port of its own, to see that a script cannot reach it.
    (trial,) = attempted - {played.stdout.strip()}
    assert trial in own
    assert played.stdout.strip() in attempted
