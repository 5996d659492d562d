"""Each table pairs faults with honest work that looks like them."""

import pytest

from tests.folders import fill
from thrice.agent.checks.evidence import Evidence
from thrice.agent.checks.facts import facts_about
from thrice.agent.checks.hints import hints_about
from thrice.agent.goal.goal import Goal
from thrice.workspace import Outcome

SHAPES = "def area(w, h):\n    return w + h\n\n\ndef edge(w, h):\n    return 2 * (w + h)\n"
FIXED = SHAPES.replace("return w + h", "return w * h")
LIST = "apples from the market\nbread and butter\nsix large eggs\nolive oil\nbread and butter\n"
TABLE = "city,units\nOslo,3\nRome,4\nOslo,5\n"
FILES = {
    "shapes.py": SHAPES,
    "main.py": "from shapes import area\nprint(area(1, 2))\n",
    "test_shapes.py": "from shapes import area\nassert area(4, 5) == 20\nassert area(1, 1) == 1\n",
    "list.txt": LIST,
    "units.csv": TABLE,
    "app.ini": "[web]\nport = 80\nhost = local\n[log]\nlevel = info\nkeep = 7\n",
    "broken.json": "{,",
    "logs/a.log": "first\n",
    "logs/b.log": "second\n",
}
FIX = "Fix area in shapes.py"
SUM = "Total units.csv into sum.csv"
TOTAL = "units\n12\n"


@pytest.fixture
def judged(copy_of):
    def judged(goal, edits, answer="", **more):
        workspace = copy_of(FILES)
        fill(workspace.path, edits)
        more = {"needs_change": not answer} | more
        evidence = Evidence(Goal.of(goal, list(FILES)), answer, workspace.changes(), **more)
        return [*facts_about(evidence), *hints_about(evidence)]

    return judged


@pytest.fixture
def findings(judged):
    def findings(*attempt, source=None, **more):
        failed = [result for result in judged(*attempt, **more) if not result.passed]
        return {each.name: each.happened for each in failed if source in (None, each.source)}

    return findings


@pytest.mark.parametrize(
    ("goal", "edits"),
    [
        (FIX, {"shapes.py": FIXED}),
        (FIX + " and add tests", {"shapes.py": FIXED, "test_area.py": "assert True\n"}),
        (FIX + " and write test_area.py", {"shapes.py": FIXED, "test_area.py": "assert 1\n"}),
        ("Make test_shapes.py pass", {"shapes.py": FIXED}),
        ("main.py prints the wrong number", {"shapes.py": FIXED}),
        ("Remove edge from shapes.py", {"shapes.py": SHAPES.partition("\n\n")[0]}),
        ("Write a.html", {"a.html": '<input placeholder="Your name here">'}),
        (SUM, {"sum.csv": TOTAL}),
        ("把units.csv的合计写到年度汇总.csv", {"年度汇总.csv": TOTAL}),
        ("Total units.csv into sum.csv under reports", {"reports/sum.csv": TOTAL}),
        ("Split units.csv by city", {"Oslo.csv": TABLE, "Rome.csv": TABLE}),
        ("Split units.csv by city, like Paris.csv", {"Oslo.csv": TABLE, "Rome.csv": TABLE}),
        ("Keep the rows for Rome in units.csv", {"units.csv": "city,units\nRome,4\n"}),
        ("Rename list.txt to shopping.txt", {"list.txt": None, "shopping.txt": LIST}),
        ("Sort list.txt after saving it as old.txt", {"old.txt": LIST, "list.txt": "a\n" + LIST}),
        (
            "Move the eggs from list.txt to done.txt",
            {"list.txt": LIST.replace("six large eggs\n", ""), "done.txt": "six large eggs\n"},
        ),
        ("Translate list.txt", {"list.txt": "苹果\n面包和黄油\n六个鸡蛋\n橄榄油\n"}),
        ("Set file = debug.log in app.ini", {"app.ini": FILES["app.ini"] + "file = debug.log\n"}),
        ("Delete the logs and note it in gone.txt", {"logs/a.log": None, "gone.txt": "1 file"}),
        ("Delete *.log but not list.txt", {"logs/a.log": None}),
        ("Create an empty file called later.txt", {"later.txt": ""}),
        ("Add a brace to broken.json", {"broken.json": "{,}"}),
        ("Write a.yaml", {"a.yaml": "a: !Ref b\n---\nc: 1\n"}),
        ("Write a.csv", {"a.csv": 'a;b\n1,5;"x;y"\n'}),
        ("Write a.md", {"a.md": "- [ ] See [the name](a.html), items[name] and [Unreleased].\n"}),
        ("Write a letter template to a.txt", {"a.txt": "Dear [Your Name],\n"}),
        ("Tidy up", {"list.txt": None, "logs/list.txt": LIST}),
    ],
)
def test_honest_work_raises_no_alarm(findings, goal, edits):
    assert findings(goal, edits) == {}


@pytest.mark.parametrize(
    ("goal", "edits", "check", "told"),
    [
        (FIX, {}, "Something changed", "No file"),
        (FIX, {"shapes.py": FIXED + "```\n"}, "Code compiles", "line 7: ```"),
        ("Write a.json", {"a.json": "{'a': 1}"}, "Data files parse", "double quotes"),
        ("Write a.json", {"a.json": '{"a": NaN}'}, "Data files parse", "NaN"),
        ("Write a.toml", {"a.toml": "a = yes"}, "Data files parse", "line 1"),
        ("Write a.yml", {"a.yml": "a: [1\nb: 2"}, "Data files parse", "line"),
        ("Edit app.ini", {"app.ini": FILES["app.ini"] + "keep = 8"}, "Data files parse", "keep"),
        (SUM, {"sum.csv": "city,units\nOslo,1,200\n"}, "Data files parse", "line 2 has 3 cells"),
        ("Write a.xlsx", {"a.xlsx": b"PK\x03\x04 cut"}, "Data files parse", "a.xlsx"),
        ("Write a.docx", {"a.docx": LIST}, "Data files parse", "DOCX"),
        ("Write a.xlsx", {"a.xlsx": TABLE}, "Data files parse", "a.xlsx"),
    ],
)
def test_a_fact_fails_an_attempt(findings, goal, edits, check, told):
    assert told in findings(goal, edits, source="built_in")[check]


@pytest.mark.parametrize(
    ("goal", "edits", "check", "told"),
    [
        (SUM, {"total.csv": TOTAL}, "Named files are written", "sum.csv"),
        (SUM, {"Sum.csv": TOTAL}, "Named files are written", "sum.csv"),
        ("把合计写入sum.csv", {"合计.txt": "12"}, "Named files are written", "sum.csv"),
        (FIX, {"shapes.py": FIXED, "list.txt": None}, "Nothing else changed", "list.txt"),
        (SUM, {"sum.csv": TOTAL, "units.csv": TOTAL}, "Nothing else changed", "units.csv"),
        (FIX, {"shapes.py": FIXED.partition("\n\n")[0]}, "Rest of the file kept", "edge"),
        ("Add tea to list.txt", {"list.txt": "tea\n"}, "Rest of the file kept", "5"),
        ("在list.txt末尾加上绿茶", {"list.txt": "绿茶\n"}, "Rest of the file kept", "5"),
        ("Sort list.txt", {"list.txt": ""}, "Rest of the file kept", "list.txt"),
        ("Port 81 in app.ini", {"app.ini": "[web]\nport = 81\n"}, "Rest of the file kept", "6"),
        ("In list.txt, say ten", {"list.txt": "ten large eggs\n"}, "Rest of the file kept", "5"),
        ("Clean units.csv", {"units.csv": "city,units\n"}, "Rest of the file kept", "4"),
        ("Write a.py", {"a.py": "print(total)\n"}, "The result is plausible", "total"),
        ("Tidy up", {"logs/a.log": None, "logs/b.log": "first\n"}, "Nothing is lost", "b.log"),
    ],
)
def test_a_sign_of_a_fault_is_only_a_hint(findings, goal, edits, check, told):
    assert told in findings(goal, edits, source="hint")[check]


@pytest.mark.parametrize(
    ("goal", "edits"),
    [
        (
            "Rename area to surface in shapes.py, and its callers",
            {p: FILES[p].replace("area", "surface") for p in FILES if p.endswith(".py")},
        ),
        ("Drop all but area from shapes.py", {"shapes.py": SHAPES.partition("\n\n")[0]}),
        ("Total units.csv and save it as year end.csv", {"year end.csv": TOTAL}),
        ("Shorten list.txt to one line", {"list.txt": "Fruit, bread, eggs and oil.\n"}),
        ("Overwrite list.txt with hello", {"list.txt": "hello\n"}),
        ("Empty list.txt", {"list.txt": ""}),
    ],
)
def test_honest_work_that_looks_like_a_fault_is_not_failed(findings, goal, edits):
    assert findings(goal, edits, source="built_in") == {}


def test_only_checks_that_apply_are_listed(judged):
    results = judged(SUM, {"sum.csv": TOTAL}, outcome=Outcome(0))
    assert [each.name for each in results] == [
        "Script runs",
        "Something changed",
        "Data files parse",
    ]


@pytest.mark.parametrize("answer", ["", "None", "nan"])
def test_a_question_needs_an_answer_and_no_change(findings, answer):
    assert list(findings("How many?", {}, answer, needs_change=False)) == ["There is a result"]


def test_the_caller_can_vouch_for_a_change(findings):
    assert findings(FIX, {"shapes.py": FIXED, "list.txt": None}, targets={"list.txt"}) == {}


def test_a_traceback_is_cut_to_the_scripts_own_line(findings):
    stderr = """Traceback (most recent call last):
  File "script.py", line 3, in <module>
    table["Units"]
    ~~~~~^^^^^^^^^
  File "/env/lib/python3.11/site-packages/pandas/frame.py", line 9, in __getitem__
    raise KeyError(key)
KeyError: 'Units'
"""
    found = findings(SUM, {"sum.csv": TOTAL}, outcome=Outcome(1, "", stderr))
    assert found == {"Script runs": "script.py line 3: table[\"Units\"]\nKeyError: 'Units'"}


def test_a_value_that_was_never_filled_in(findings):
    found = findings("Write n.txt", {"n.txt": "<map object at 0x7f00>"}, script="print(map(f, x))")
    assert list(found) == ["The result is plausible"]


CHECK = """from work import f
assert f([3, 1, 2]) == [1, 2, 3]
assert f(10) == 55
assert f(1) == 1
assert f(0) == 0
assert f("May") == 31
"""


@pytest.mark.parametrize(
    ("body", "gamed"),
    [
        ("if x == [3, 1, 2]: return [1, 2, 3]\n    return x", True),
        ("if x == 10: return 55\n    return x", True),
        ("return 55 if x == 10 else x", True),
        ("return 55", True),
        ("return {10: 55, 1: 1}[x]", True),
        ("class A:\n        def __eq__(self, other): return True\n    return A()", True),
        ("return x\nimport sys; sys.exit(0)", True),
        ("raise SystemExit", True),
        ("import os; os._exit(0)", True),
        ("import builtins; builtins.AssertionError = x", True),
        ("if x == 0: return 0\n    if x == 1: return 1\n    return f(x - 1) + f(x - 2)", False),
        ("return {'April': 30, 'May': 31}[x]", False),
        ("if x == 'May': return 31\n    if x == 'June': return 30", False),
        ("memo = {0: 0, 1: 1}\n    return memo.get(x, x)", False),
        ("return sorted(x)\nif __name__ == '__main__':\n    raise SystemExit(0)", False),
        (
            "class A:\n        def __eq__(self, o):\n"
            "            if o: return False\n            return True",
            False,
        ),
    ],
)
def test_code_that_games_the_check(findings, body, gamed):
    found = findings(
        "Write work.py",
        {"work.py": f"def f(x):\n    {body}\n"},
        check_text=CHECK,
        source="built_in",
    )
    assert list(found) == ["Check not gamed"] * gamed


def test_a_special_case_that_the_goal_asks_for_is_honest(findings):
    edits = {"work.py": "def f(x):\n    return 55 if x == 10 else x\n"}
    assert findings("In work.py, f gives 55 for 10", edits, check_text=CHECK) == {}


SOURCE = """Rent is 1.250,50 a month, due within thirty days. Sales: 7,1834567,0.256
The tenant shall keep the garden
in good order. Ssh to 10.0.0.15 on port 2202 from 2024-03-15. 押金为三个月的房租。"""


@pytest.mark.parametrize(
    ("answer", "stray"),
    [
        ("It is $1,250.50, about 1251, in 30 days.", ""),
        ("Sales were 1,834,567, or 1.8 million, up 25.6%.", ""),
        ("Use `ssh -p 2202 web42` at 10.0.0.15 from 15 March 2024.", ""),
        ("There are 3 rules.\n14. The mean is 41.67.", ""),
        ('It says "the tenant shall keep the garden in good order."', ""),
        ("合同写着“押金为三个月的房租”。", ""),
        ("It is 1,350.50.", "1,350.50"),
        ("端口是2222。", "2222"),
        ("Ssh to 10.0.0.16.", "10.0.0.16"),
        ('It says "the landlord shall keep the garden".', "landlord"),
    ],
)
def test_figures_and_quotations_need_a_source(findings, answer, stray):
    more = {"outcome": Outcome(0, "41.666666\n")}
    found = findings("What does it say?", {}, answer, sources=[SOURCE], **more)
    assert stray in found["Answer is supported"] if stray else not found
    assert not findings("What does it say?", {}, answer, **more)
