"""What Thrice says to the user: English text that keeps its template, for the window to translate.

    msg("{path} has {count:row|rows}.", path=path, count=len(rows))

Only `+`, `joined` and `msg` keep the template of a message that they are given. An f-string,
`str.join` or a slice gives plain text, which the window shows in English.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from string import Formatter
from typing import Any, LiteralString, Self, SupportsIndex

_FORMATTER = Formatter()
TEMPLATES = "templates"


class Translatable(str):
    """The finished English. Each of `values` is a finished text, and may be a message itself."""

    template: str
    values: Mapping[str, str]

    def __new__(cls, template: str, values: Mapping[str, str]) -> Self:
        self = super().__new__(cls, filled(template, values))
        self.template, self.values = template, values
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Translatable, (self.template, self.values)

    def __str__(self) -> str:
        return self

    def __add__(self, other: str) -> str:
        return joined("", [self, other]) if isinstance(other, str) else NotImplemented

    def __radd__(self, other: str) -> str:
        return joined("", [other, self]) if isinstance(other, str) else NotImplemented

    def __mul__(self, times: SupportsIndex) -> str:
        return joined("", [self] * times)

    __rmul__ = __mul__

    def strip(self, chars: str | None = None, /) -> str:
        return self if (stripped := super().strip(chars)) == self else stripped


def msg(template: LiteralString, /, **values: object) -> str:
    """As `str.format` with named values. `{count:row|rows}` gives "1 row" or "1,200 rows"."""
    texts = {
        name: format(_FORMATTER.convert_field(values[name], kind), "," if "|" in spec else spec)
        for _, name, spec, kind in _FORMATTER.parse(template)
        if name and spec is not None
    }
    return Translatable(template, texts)


def filled(template: str, values: Mapping[str, str]) -> str:
    """Braces in a value are text. Of a format, only the choice of a noun is left to do."""
    pieces = []
    for literal, name, spec, _ in _FORMATTER.parse(template):
        pieces += [literal, values[name]] if name else [literal]
        if name and spec and "|" in spec:
            pieces += [" ", spec.split("|")[values[name] != "1"]]
    return "".join(pieces)


def joined(separator: str, parts: Iterable[str]) -> str:
    """As `str.join`, without the empty parts."""
    pieces = [piece for part in parts if part for piece in (separator, part) if piece]
    pieces = pieces[1:] if separator else pieces
    if len(pieces) == 1:
        return pieces[0]
    if not any(isinstance(piece, Translatable) for piece in pieces):
        return "".join(pieces)
    values = {str(number): piece for number, piece in enumerate(pieces)}
    return Translatable("".join(f"{{{number}}}" for number in values), values)


def sentences(*parts: str) -> str:
    return joined(" ", parts)


def matching(text: str, messages: Iterable[str]) -> str:
    """For a word that comes as plain text, and is one of a few that have a translation."""
    return next((message for message in messages if message == text), text)


def with_templates(record: Mapping[str, Any], source: object = None) -> dict[str, Any]:
    """`record` for JSON, with a key that `with_messages` needs. The messages are taken from
    `source`, if the record was made from that and has lost them.

    A value is stored as its place in the English, and never as a second copy. So what is masked
    or erased in the English is gone, and that message then reads as plain text."""
    found = dict(_outlines(source or record, ""))
    return {**record, TEMPLATES: found} if found else dict(record)


def with_messages(stored: Mapping[str, Any]) -> dict[str, Any]:
    record = dict(stored)
    if not isinstance(outlines := record.pop(TEMPLATES, None), dict):
        return record
    return dict(_restored_within(record, "", outlines))


def to_column(text: str) -> str:
    """For a text that is stored by itself. `from_column` undoes it."""
    has_values = isinstance(text, Translatable) and text.values
    return json.dumps(with_templates({"text": text}), ensure_ascii=False) if has_values else text


def from_column(stored: str) -> str:
    with suppress(KeyError, TypeError, ValueError):
        return str(with_messages(json.loads(stored))["text"]) if stored[:1] == "{" else stored
    return stored


def _outlines(value: object, path: str) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, Translatable):
        yield path, _outline(value)
    elif isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _outlines(item, f"{path}/{key}")


def _outline(message: Translatable) -> list[Any]:
    places = {}
    for name, value in message.values.items():
        inner = _outline(value) if isinstance(value, Translatable) else None
        places[name] = [start := message.index(value), start + len(value), inner]
    return [message.template, places]


def _restored(text: str, outline: Any) -> str:
    with suppress(AttributeError, LookupError, TypeError, ValueError):  # none, or a damaged one
        template, places = outline
        values = {name: _restored(text[a:b], inner) for name, (a, b, inner) in places.items()}
        if (message := Translatable(template, values)) == text:
            return message
    return text


def _restored_within(value: Any, path: str, outlines: Mapping[str, Any]) -> Any:
    if not any(each.startswith(path) for each in outlines):
        return value
    if isinstance(value, dict):
        return {k: _restored_within(item, f"{path}/{k}", outlines) for k, item in value.items()}
    if isinstance(value, list):
        return [_restored_within(item, f"{path}/{at}", outlines) for at, item in enumerate(value)]
    return _restored(value, outlines[path]) if path in outlines else value
