import json

import pytest

from tests.runs import fenced, of_type, shown
from thrice.events import AttemptStarted
from thrice.models.base import Profile
from thrice.models.client import ServedModel
from thrice.models.profiles.driven import store_profile
from thrice.models.serving.model_server import ModelServer

TAGS = '''class Tags:
    def tidy(self, names):
        """Each name once, in lower case and in order."""
        found = [name.lower() for name in names]  # Tea is tea
        return found
'''
CHECK = "from tags import Tags\nassert Tags().tidy(['b', 'A', 'B']) == ['a', 'b']\n"
ABOVE = "# Tea is tea"


def run_with(thrice, folder, model_says, line, source=TAGS):
    """The model copies the file when it sees it, and knows `line` when it sees what is above."""

    def reply(body):
        last = body["messages"][-1]
        is_begun = last["role"] == "assistant" and last["content"].endswith(" ")
        if not (is_begun or body.get("format")):
            return fenced(source)
        said = line if ABOVE in last["content"] else "pass"
        return f" {said}" if is_begun else json.dumps(said)

    project = folder({"tags.py": source, "test_tags.py": CHECK})
    model_says("edit", reply)
    run = thrice.run("Fix tags.py", project, check="python test_tags.py")
    approaches = [each.approach for each in of_type(run, AttemptStarted)]
    thrice.apply(run.wait().run_id)
    return run.wait(), approaches, (project / "tags.py").read_text()


@pytest.mark.parametrize("prefills", [True, False])
def test_a_wrong_line_is_replaced_and_the_rest_is_kept(thrice, folder, model_says, prefills):
    server = ModelServer()
    digest = ServedModel(server, None, None).info().digest
    store_profile(server, digest, Profile(continues_prefill=prefills))

    finished, approaches, text = run_with(thrice, folder, model_says, "return sorted(set(found))")

    assert (finished.status, approaches) == ("verified", ["Edit the text", "Rewrite one line"])
    assert text == TAGS.replace("return found", "return sorted(set(found))")


def test_a_missing_line_is_put_in(thrice, folder, model_says):
    _, _, text = run_with(thrice, folder, model_says, "found = sorted(set(found))")

    assert text == TAGS.replace("return found", "found = sorted(set(found))\n        return found")


def test_a_line_that_the_check_does_not_need_stays(thrice, folder, model_says):
    source = TAGS.replace("return found", "self.uses = 1\n        return found")

    _, _, text = run_with(thrice, folder, model_says, "found = sorted(set(found))", source)

    assert text == source.replace("self.uses", "found = sorted(set(found))\n        self.uses")


def test_a_key_above_the_line_is_not_shown_to_the_model(thrice, folder, model_says, ollama):
    key = "ghp_" + "a1B2" * 9
    source = TAGS.replace("        found =", f"        token = '{key}'\n        found =")

    finished, _, text = run_with(thrice, folder, model_says, "return sorted(set(found))", source)

    assert finished.status == "verified"
    assert key in text
    assert not any(key in shown(body) for body in ollama.requests)
