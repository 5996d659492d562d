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
RECORDING = ["strace", "-f", "--seccomp-bpf", "-e", "trace=connect,sendto,sendmsg,sendmmsg", "-o"]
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
    attempted = {f"http://{host}:{port}" for port, host in ADDRESS.findall(record.read_text())}
    assert attempted == {played.stdout.strip()}
