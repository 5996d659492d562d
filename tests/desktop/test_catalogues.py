"""Every text has its translation, and the files that hold them are current.

`python -m thrice_desktop.languages.updating` lists what is left to translate.
"""

import ast
import re
import shutil
from string import Formatter

import pytest
from PySide6.QtCore import QTranslator

from thrice_desktop.languages import LANGUAGES
from thrice_desktop.languages.catalogue import CORE_CONTEXT, FOLDER, catalogue_of, read_messages
from thrice_desktop.languages.extracting import CORE, exceptions, found_in_core, sentences_in
from thrice_desktop.languages.updating import collect

PLURAL_FORMS = {"zh_CN": 1}
SAME_EVERYWHERE = {"Ollama"}


@pytest.fixture(scope="module", params=sorted(LANGUAGES.keys() - {"en"}))
def code(request):
    return request.param


@pytest.fixture(scope="module")
def messages(code):
    return read_messages(catalogue_of(code))


def placeholders(text):
    fields = {field for _, field, _, _ in Formatter().parse(text) if field is not None}
    return fields | set(re.findall(r"%L?[n\d]|\*\.\w+", text))


def marked_texts(node, owner=None):
    """Each `self.tr(text)` and `translate(context, text)`, as the context and the text's node."""
    match node:
        case ast.Call(ast.Attribute(attr="tr"), [text, *_]):
            yield owner, text
        case ast.Call(ast.Name("translate"), [ast.Constant(context), text, *_]):
            yield context, text
    for child in ast.iter_child_nodes(node):
        yield from marked_texts(child, node.name if isinstance(node, ast.ClassDef) else owner)


def test_the_catalogue_lists_the_texts_in_the_source(code, messages, tmp_path):
    fresh = shutil.copy(catalogue_of(code), tmp_path / "fresh.ts")
    collect(fresh, code)
    assert {each[:3] for each in read_messages(fresh)} == {each[:3] for each in messages}
    assert "<location" not in catalogue_of(code).read_text(encoding="utf-8")


def test_each_marked_text_is_listed_under_its_class(messages):
    """Qt's tool overlooks some, such as a call inside an f-string or with a variable."""
    listed = {(each.context, each.source) for each in messages}
    marked = [
        (file.name, context, text.value if isinstance(text, ast.Constant) else ast.unparse(text))
        for file in FOLDER.parent.rglob("*.py")
        for context, text in marked_texts(ast.parse(file.read_text(encoding="utf-8")))
    ]
    assert len(marked) > 1000
    assert [each for each in marked if each[1:] not in listed] == []


def test_no_translation_is_missing(messages):
    assert [each.source for each in messages if not each.forms] == []
    assert {each.source for each in messages if each.source in each.forms} <= SAME_EVERYWHERE


def test_placeholders_and_plural_forms_match(code, messages):
    for each in filter(lambda each: each.forms, messages):
        assert len(each.forms) == (PLURAL_FORMS[code] if each.is_plural else 1), each
        for form in each.forms:
            assert placeholders(form) == placeholders(each.source), each
            kinds = {kind for _, _, _, kind in Formatter().parse(form) if kind}
            assert kinds <= (set("tkn") if each.context == CORE_CONTEXT else set()), each
            assert form.endswith("…") == each.source.endswith("…"), each


def test_the_compiled_file_is_current(qapp, code, messages):
    translator = QTranslator()
    assert translator.load(str(catalogue_of(code).with_suffix(".qm")))
    for each in filter(lambda each: each.forms, messages):
        number = 1 if each.is_plural else -1
        found = translator.translate(each.context, each.source, each.comment, number)
        assert found == each.forms[0], each


def test_the_exceptions_name_only_what_exists():
    listed = exceptions()
    assert set(listed["hidden"]) <= {each.template for each in found_in_core(listed)}
    assert [each for each in listed["hidden_files"] if not (CORE / each).exists()] == []


def test_sentences_are_found_in_each_form_that_the_core_writes():
    source = """
def f(path, n):
    "Not a docstring."
    log.debug("Nor a line of the log.")
    rows = run("SELECT name FROM runs")
    raise InputError(f"{path!r} has {count_of(n, 'row')} in {{}}.", "Try " + how + " again.")
    step(f"Read {path or 'the text'} {'once' if n == 1 else 'again'}")
"""
    assert {each.template for each in sentences_in(ast.parse(source))} == {
        *("{0} has {1} in {{}}.", "{0} row", "{0} rows", "Try {0} again."),
        *("Read {0} once", "Read {0} again", "Read the text once", "Read the text again"),
    }
