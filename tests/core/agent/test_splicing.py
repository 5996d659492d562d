"""Putting a model's Python into a file."""

import ast

import pytest

from thrice.agent.checks.python_source import defined_names
from thrice.agent.strategies.splicing import merged, with_missing_imports

MODULE = '''"""Prices."""

RATE = 2  # for each hour


def net(hours):
    return hours + RATE


# Kept for the old tills.
def gross(hours):
    return net(hours) * 10


RESULT = gross(3)
print(RESULT)'''
NET = "def net(hours):\n    return hours * RATE"
CLASS = """class Till:
    def __init__(self):
        self.cash = 5

    @property
    def due(self):
        return self.cash

    @due.setter
    def due(self, value):
        self.cash = value

    def double(self):
        return self.cash + 2"""
DOUBLE = "def double(self):\n    return self.cash * 2"


def spliced(source, reply, named=()):
    return merged(source, reply, named.__contains__)


def run(source):
    exec(source, names := {})
    return names


@pytest.mark.parametrize(
    "reply",
    [NET, "    " + NET.replace("\n", "\n    "), f"{NET}\nexample = net(1)\nprint(example)"],
    ids=["plain", "indented", "with an example"],
)
def test_a_function_takes_its_namesakes_place_and_all_else_stays(reply):
    assert spliced(MODULE, reply) == MODULE.replace("hours + RATE", "hours * RATE")


def test_a_constant_is_changed_in_its_place():
    assert run(spliced(MODULE, "RATE = 7"))["RESULT"] == 100


def test_what_a_new_body_needs_comes_with_it():
    reply = "import math\nFEE = 0.5\ndef up(x):\n    return math.ceil(x)\n"
    source = spliced(MODULE, f"{reply}def net(hours):\n    return up(hours + FEE)")
    assert run(source)["RESULT"] == 40
    assert ast.get_docstring(ast.parse(source)) == "Prices."


def test_a_new_function_goes_after_the_others_and_before_the_program():
    source = spliced(MODULE, "def tax(hours):\n    return 0")
    assert defined_names(source) == ["net", "gross", "tax"]
    assert source.endswith("RESULT = gross(3)\nprint(RESULT)")


def test_a_decorator_is_replaced_with_its_function():
    source = spliced("@staticmethod\ndef f():\n    return 1", "def f():\n    return 2")
    assert source == "def f():\n    return 2"


def test_a_whole_program_replaces_the_file():
    reply = MODULE.replace("print(RESULT)", "print('Due:', RESULT)")
    assert spliced(MODULE, reply) == reply


@pytest.mark.parametrize(
    "reply",
    [DOUBLE, "class Till:\n  " + DOUBLE.replace("\n", "\n  ")],
    ids=["alone", "in its class"],
)
def test_a_method_is_replaced_and_the_others_stay(reply):
    till = run(spliced(CLASS, reply))["Till"]()
    till.due = 7
    assert (till.double(), till.due) == (14, 7)


def test_a_new_method_goes_into_the_class():
    till = run(spliced(CLASS, "def half(self):\n    return self.cash / 2"))["Till"]()
    assert (till.half(), till.double()) == (2.5, 7)


@pytest.mark.parametrize(
    ("reply", "named", "left"),
    [
        ("def a(): pass\ndef b(): pass", ["c"], ["a", "b"]),
        ("def a(): pass\ndef b(): pass", [], ["a", "b", "c"]),
        ("def a(): pass", ["c"], ["a", "b", "c"]),
        ("def a(): c()\ndef b(): pass", ["c"], ["a", "b", "c"]),
    ],
    ids=["asked for", "not named", "only an excerpt", "still used"],
)
def test_a_function_goes_only_if_it_was_plainly_meant_to(reply, named, left):
    source = "def a(): pass\ndef b(): pass\ndef c(): pass"
    assert defined_names(spliced(source, reply, named)) == left


def test_a_reply_that_does_not_parse_is_left_for_the_checks_to_find():
    assert spliced(MODULE, "def net(:") == "def net(:"


def test_a_forgotten_import_is_added_after_the_docstring():
    source = with_missing_imports('"""Doc."""\nx = math.floor(1.5) + len(Counter("ab"))')
    assert (ast.get_docstring(ast.parse(source)), run(source)["x"]) == ("Doc.", 3)


@pytest.mark.parametrize(
    "source",
    ["import math\nmath.pi", "print(time)", "from os import *\nPath", "Counter = 1\nCounter"],
)
def test_a_name_that_may_be_something_else_gets_no_import(source):
    assert with_missing_imports(source) == source


def test_only_a_script_gets_thrices_helpers():
    assert "thrice.helpers" in with_missing_imports("list_files('.')")
    assert with_missing_imports("list_files('.')", is_script=False) == "list_files('.')"


PLAIN = "import os\n\n\n# Doubles.\ndef f(x):\n    return x + x"


@pytest.mark.parametrize(
    "reply",
    [
        f'"""Sums."""\n\n{PLAIN}',
        PLAIN.replace("Doubles", "Twice x"),
        PLAIN.removeprefix("import os"),
    ],
    ids=["a docstring", "a comment", "an import less"],
)
def test_a_change_between_the_definitions_is_kept(reply):
    assert spliced(PLAIN, reply) == reply


@pytest.mark.parametrize("reply", ["LIMIT = 5", "LIMIT = 5\ndef f(x):\n    return 2 * x"])
def test_a_new_constant_is_kept_though_nothing_uses_it_yet(reply):
    names = run(spliced(PLAIN, reply))
    assert (names["LIMIT"], names["f"](2)) == (5, 4)


@pytest.mark.parametrize("reply", [PLAIN.replace("# Doubles.\n", ""), f"{PLAIN}\nprint(f(2))"])
def test_a_copy_that_loses_a_comment_or_gains_an_example_is_no_change(reply):
    assert spliced(PLAIN, reply) == PLAIN


@pytest.mark.parametrize("stub", ["\n        ...", " ...", "\n        ...  # as it was"])
def test_a_body_that_the_reply_leaves_as_dots_is_kept(stub):
    right = CLASS.replace("cash + 2", "cash * 2")
    reply = right.replace("\n        self.cash = 5", stub)
    assert spliced(CLASS, reply.replace("\n        self.cash = value", stub)) == right


def test_a_docstring_above_the_dots_is_added_to_the_body():
    names = run(spliced(MODULE, 'def net(hours):\n  """Before tax."""\n  ...'))
    assert (names["net"].__doc__, names["RESULT"]) == ("Before tax.", 50)


@pytest.mark.parametrize(("body", "left"), [("a - b", ["add", "new"]), ("a + b", ["new"])])
def test_a_lone_function_that_the_goal_names_goes_only_if_it_was_renamed(body, left):
    source = spliced(
        "def add(a, b):\n    return a + b", f"def new(a, b):\n    return {body}", ["add"]
    )
    assert defined_names(source) == left
