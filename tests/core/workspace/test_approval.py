"""A whole run, on a system that has no sandbox."""

import pytest

from tests.fake_embedder import FakeEmbedder
from tests.responders import replying
from tests.runs import fenced
from thrice import Thrice
from thrice.workspace import Sandbox


@pytest.mark.parametrize("answer", [None, False, True])
@pytest.mark.parametrize("what", ["script", "check"])
def test_nothing_runs_unconfined_without_approval(ollama, folder, tmp_path, what, answer):
    trace, asked = tmp_path / "trace", []
    code = f"open('{trace.as_posix()}', 'a').write('x'); open('c.txt', 'w').write('tea')"
    ollama.responder = replying("process", fenced(code))

    def approve(text):
        asked.append(text)
        return answer

    with Thrice(embedder=FakeEmbedder()) as thrice:
        thrice.sandbox = Sandbox(why_not="Install one.")
        options = {"check": f'python -c "{code}"'} if what == "check" else {}
        options |= {} if answer is None else {"approve": approve}
        finished = thrice.run(
            "Put tea in c.txt", folder, critique=False, yes=True, work="process", **options
        ).wait()
    assert trace.exists() == bool(answer)
    assert all(code in text for text in asked) and bool(asked) == (answer is not None)
    assert answer or (finished.status, "no sandbox" in finished.answer) == ("failed", True)
