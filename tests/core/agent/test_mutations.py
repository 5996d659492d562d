import ast

import pytest

from tests.runs import fenced, of_type
from thrice.agent.strategies.mutations import mutants
from thrice.events import AttemptStarted

FEES = "def fee(days, rate):\r\n    # é\r\n    return rate * days if days > 3 else 0\r\n"


def all_of(line):
    source = f"def f(a, b):\n    'é'; {line}\n"
    texts = [text for kind in mutants(source, ast.parse(source).body) for text in kind]
    assert all(map(ast.parse, texts))
    assert source not in texts
    return [text.partition("; ")[2].strip() for text in texts]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("return a < b", "return a <= b"),
        ("return a and b", "return a or b"),
        ("a += b", "a -= b"),
        ("return max(a, b)", "return min(a, b)"),
        ("return a[b]", "return a[b - 1]"),
        ("return 2 * len(a)", "return 2 * (len(a) + 1)"),
        ("return a[: b + 1]", "return a[: b]"),
        ("return b, a", "return a, b"),
        ("return pow(a, b)", "return pow(b, a)"),
        ('return a.get("x")', 'return b.get("x")'),
    ],
)
def test_a_usual_slip_has_its_mend_among_the_mutants(wrong, right):
    assert right in all_of(wrong)


def test_an_assertion_is_never_changed():
    assert all_of("assert a > 1") == []


def run_with(thrice, folder, model_says, demands):
    project = folder({"fees.py": FEES.encode(), "test_fees.py": f"from fees import fee\n{demands}"})
    model_says("edit", fenced("def fee(days, rate):\n    return None"))
    run = thrice.run("Fix fees.py", project, check="python test_fees.py")
    return run.wait(), [each.approach for each in of_type(run, AttemptStarted)], project


def test_a_slip_that_the_model_misses_is_found_and_the_rest_is_kept(thrice, folder, model_says):
    demands = "assert [fee(n, 2) for n in (2, 3, 4)] == [0, 6, 8]\n"
    finished, approaches, project = run_with(thrice, folder, model_says, demands)
    thrice.apply(finished.run_id)

    assert (finished.status, len(finished.doubts)) == ("verified", 1)
    assert approaches[0] != approaches[-1] == "Try small changes"
    assert (project / "fees.py").read_bytes() == FEES.replace(">", ">=").encode()


def test_a_check_that_several_changes_pass_leaves_a_doubt(thrice, folder, model_says):
    finished, _, _ = run_with(thrice, folder, model_says, "assert fee(3, 2) == 6\n")

    assert any("days == 3" in doubt for doubt in finished.doubts)


def test_a_program_that_judges_itself_is_not_changed_until_it_agrees(thrice, folder, model_says):
    source = (
        "def fee(days):\n    return 7\n\ndef works():\n    return fee(3) == 60\n\nassert works()\n"
    )
    model_says("edit", fenced("def fee(days):\n    return None"))

    run = thrice.run("Fix fees.py", folder({"fees.py": source}), check="python fees.py")

    assert run.wait().status == "failed"


def test_no_change_costs_a_comment():
    source = "def f(a, b):\n    return (a  # net\n        + b)\n"
    kinds = mutants(source, ast.parse(source).body)
    assert {"# net" in text for kind in kinds for text in kind} == {True}
