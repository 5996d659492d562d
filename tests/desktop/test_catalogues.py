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
from thrice_desktop.languages.core_words import CORE_CONTEXT
from thrice_desktop.languages.updating import SOURCES, catalogue_of, collect, read_messages

PLURAL_FORMS = {"zh_CN": 1}
SAME_EVERYWHERE = {"Ollama"}


@pytest.fixture(scope="module", params=sorted(LANGUAGES.keys() - {"en"}))
def code(request):
    return request.param


@pytest.fixture(scope="module")
def messages(code):
    return read_messages(catalogue_of(code))


def fields(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field is not None}


def placeholders(text):
    return fields(text) | set(re.findall(r"%L?[n\d]|\*\.\w+", text))


def marked_texts(node, owner=None):
    """Each call of `self.tr`, `translate` or `msg`, as the context and the text's node."""
    match node:
        case ast.Call(ast.Attribute(attr="tr"), [text, *_]):
            yield owner, text
        case ast.Call(ast.Name("translate"), [ast.Constant(context), text, *_]):
            yield context, text
        case ast.Call(ast.Name("msg"), [text]):
            yield CORE_CONTEXT, text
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
        for root in SOURCES
        for file in root.rglob("*.py")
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
            assert form.endswith("…") == each.source.endswith("…"), each


def test_the_compiled_file_is_current(qapp, code, messages):
    translator = QTranslator()
    assert translator.load(str(catalogue_of(code).with_suffix(".qm")))
    for each in filter(lambda each: each.forms, messages):
        number = 1 if each.is_plural else -1
        found = translator.translate(each.context, each.source, each.comment, number)
        assert found == each.forms[0], each


def test_each_message_of_the_core_is_given_its_values():
    calls = [
        node
        for file in SOURCES[1].rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "msg"
    ]
    assert len(calls) > 1000
    for call in calls:
        (template,) = call.args
        assert fields(template.value) == {each.arg for each in call.keywords}, ast.unparse(call)
