"""JSON schemas of arguments, trimmed for a prompt or a grammar."""

import json
from collections.abc import Collection
from typing import Any

from thrice.text import estimate_tokens

Schema = dict[str, Any]

_NAMED_SCHEMAS = ("properties", "$defs", "definitions")
_INNER_SCHEMAS = ("items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf")
_ANY_SCALAR = {"type": ["string", "number", "boolean", "null"]}
_MOST_CHOICES = 12


def without(schema: Any, keywords: Collection[str]) -> Any:
    """Drops keywords, but never an argument that is named like one."""
    if isinstance(schema, list):
        return [without(item, keywords) for item in schema]
    if not isinstance(schema, dict):
        return schema
    kept = {key: value for key, value in schema.items() if key not in keywords}
    for key, value in kept.items():
        if key in _INNER_SCHEMAS:
            kept[key] = without(value, keywords)
        elif key in _NAMED_SCHEMAS and isinstance(value, dict):
            kept[key] = {name: without(inner, keywords) for name, inner in value.items()}
    return kept


def for_grammar(schema: Schema) -> Schema:
    """Ollama's grammar breaks on most patterns and on an untyped argument. The arguments are
    still validated against the whole schema."""
    plain: Schema = without(schema, ("pattern", "description", "title", "default", "examples"))
    arguments = plain.get("properties", {}).items()
    typed = {name: _ANY_SCALAR if each in ({}, True) else each for name, each in arguments}
    return plain | {"type": "object", "properties": typed}


def in_words(schema: Schema, tokens_each: int = 30) -> str:
    """A line for each argument, since the model never sees the schema that binds it."""
    lines = []
    for name, argument in schema.get("properties", {}).items():
        optional = "" if name in schema.get("required", ()) else ", optional"
        argument = argument if isinstance(argument, dict) else {}
        said = shorten(str(argument.get("description", "")), tokens_each)
        lines.append(f"- {name} ({_kind(argument, schema)}{optional}){said and ': '}{said}")
    return "\n".join(lines)


def _kind(argument: Any, root: Schema, depth: int = 0) -> str:
    if not isinstance(argument, dict) or depth > 3:
        return "any"
    if reference := argument.get("$ref"):
        known = root.get("$defs", {}) | root.get("definitions", {})
        return _kind(known.get(reference.rpartition("/")[2]), root, depth + 1)
    if choices := argument.get("enum"):
        return " or ".join(json.dumps(c, ensure_ascii=False) for c in choices[:_MOST_CHOICES])
    if options := argument.get("anyOf") or argument.get("oneOf"):
        return " or ".join(_kind(option, root, depth + 1) for option in options)
    if "items" in argument:
        return f"list of {_kind(argument['items'], root, depth + 1)}"
    if fields := argument.get("properties"):
        return f"object with {', '.join(fields)}"
    if argument.get("format") == "date":
        return "date as YYYY-MM-DD"
    return str(argument.get("format") or argument.get("type", "any"))


def shorten(text: str, tokens: int) -> str:
    """Its start, on one line."""
    text = short = " ".join(text.split())
    short = short[: tokens * 8]
    while estimate_tokens(short) > tokens:
        short = short[: len(short) * 9 // 10]
    return text if short == text else f"{short}…"
