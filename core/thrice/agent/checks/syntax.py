"""Whether changed code compiles and changed data parses."""

import configparser
import csv
import io
import json
import re
import tomllib
import warnings
from collections.abc import Callable, Mapping
from xml.parsers import expat

from thrice.agent.checks.evidence import Evidence
from thrice.agent.goal.file_kinds import suffix_of
from thrice.documents import decode_text, parse_table
from thrice.errors import ThriceError
from thrice.messages import msg

_Parser = Callable[[bytes, str], object]
_LARGEST_PARSED = 8 * 2**20
_SIGNATURES = {"docx": b"PK\x03", "pptx": b"PK\x03", "pdf": b"%PDF", "png": b"\x89PNG"}
_JSON_WITH_COMMENTS = re.compile(r"(^|/)(\.vscode/|\.devcontainer/|[tj]sconfig|\.eslintrc)")


def broken_code(evidence: Evidence) -> list[str] | None:
    return _broken(evidence, {"py": _python, "pyi": _python}, msg("does not compile"))


def broken_data(evidence: Evidence) -> list[str] | None:
    return _broken(evidence, _DATA_PARSERS, msg("does not parse"))


def _broken(evidence: Evidence, parsers: Mapping[str, _Parser], verdict: str) -> list[str] | None:
    findings, applies = [], False
    for change in evidence.changes.edits:
        parse = parsers.get(suffix_of(change.path))
        if not (parse and change.is_file and change.after) or len(change.after) > _LARGEST_PARSED:
            continue
        problem = _problem(parse, change.after, change.path)
        was_broken = problem and change.before and _problem(parse, change.before, change.path)
        if not was_broken:
            applies = True
            if problem:
                finding = msg("{path} {verdict}: ", path=change.path, verdict=verdict)
                findings.append(finding + problem)
    return findings if applies else None


def _problem(parse: _Parser, content: bytes, path: str) -> str:
    try:
        parse(content, path)
    except SyntaxError as error:
        return msg(
            "{problem} on line {line}: {code}",
            problem=error.msg,
            line=error.lineno,
            code=(error.text or "").strip()[:120],
        )
    except ThriceError as error:
        return error.cause
    except (ValueError, RecursionError, csv.Error, configparser.Error, expat.ExpatError) as error:
        return " ".join(str(error).split())[:200]
    return ""


def _python(content: bytes, path: str) -> None:
    with warnings.catch_warnings(action="ignore"):
        # The name is no real file's, or Python would quote that one.
        compile(content, "<changed>", "exec", dont_inherit=True)


def _text(content: bytes, path: str) -> str:
    return decode_text(content, path).text


def _json(content: bytes, path: str) -> None:
    def refuse(constant: str) -> None:
        raise ValueError(msg("{constant} is not allowed in JSON", constant=constant))

    text = _text(content, path)
    if not _JSON_WITH_COMMENTS.search(path):
        for document in text.split("\n") if suffix_of(path) == "jsonl" else [text]:
            json.loads(document.strip() or "null", parse_constant=refuse)


def _yaml(content: bytes, path: str) -> None:
    import yaml

    text = _text(content, path)
    try:
        if "{{" not in text:  # a template is YAML only once it is filled in
            list(yaml.compose_all(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    except yaml.YAMLError as error:
        raise ValueError(str(error).replace('in "<unicode string>", ', "on ")) from error


def _ini(content: bytes, path: str) -> None:
    text = _text(content, path)
    try:
        configparser.RawConfigParser().read_string(text, path)
    except configparser.MissingSectionHeaderError:
        configparser.RawConfigParser().read_string(f"[ ]\n{text}", path)


def _delimited(content: bytes, path: str) -> None:
    text = _text(content, path)
    head = text[:4000]
    delimiter = "\t" if suffix_of(path) == "tsv" else max(",;\t", key=head.partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
    try:
        rows = [(reader.line_num, row) for row in reader if any(row)]
    except csv.Error as error:
        if "field limit" in str(error):
            return
        raise ValueError(
            msg("a quotation mark is out of place near line {line}", line=reader.line_num)
        ) from error
    width = len(rows[0][1]) if rows else 0
    for line, row in rows:
        if width > 1 and any(row[width:]):  # one cell on top may be a title
            raise ValueError(
                msg(
                    "line {line} has {cells} cells, but the header has {width}",
                    line=line,
                    cells=len(row),
                    width=width,
                )
            )


def _starts_right(content: bytes, path: str) -> None:
    """A small model will save plain text under any name."""
    if _SIGNATURES[suffix_of(path)] not in content[:1024]:
        raise ValueError(msg("it is not in the {kind} format", kind=suffix_of(path).upper()))


_DATA_PARSERS: dict[str, _Parser] = {
    "json": _json,
    "jsonl": _json,
    "toml": lambda content, path: tomllib.loads(_text(content, path)),
    "yaml": _yaml,
    "yml": _yaml,
    "ini": _ini,
    "csv": _delimited,
    "tsv": _delimited,
    "xlsx": parse_table,
    **dict.fromkeys(_SIGNATURES, _starts_right),
    "xml": lambda content, _: expat.ParserCreate().Parse(content, True),
}
