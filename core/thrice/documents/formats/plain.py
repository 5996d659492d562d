"""The structure of Markdown, source code and plain text."""

import re
from pathlib import PurePath

from thrice.documents.document import Block, Section, under_headings

_MARKDOWN = {".md", ".markdown", ".mdx"}
_CODE = {
    ".c", ".cc", ".cpp", ".cs", ".go", ".h", ".hpp", ".java", ".js", ".jsx", ".kt", ".lua", ".php",
    ".py", ".r", ".rb", ".rs", ".scala", ".sh", ".sql", ".swift", ".ts", ".tsx",
}  # fmt: skip
_FRONT_MATTER = re.compile(r"---\n.*?\n---\n", re.DOTALL)
_TOP_LEVEL = re.compile(r"\n[ \t]*\n(?=[^\s})\]])")
_DEFINITION = re.compile(r"^[A-Za-z_].*[:{]$", re.MULTILINE)
_SMALL_DEFINITION = 300  # characters; shorter ones share a section


def text_sections(text: str, name: str) -> list[Section]:
    suffix = PurePath(name).suffix.lower()
    if suffix in _MARKDOWN:
        return _markdown_sections(text)
    if suffix in _CODE:
        return _code_sections(text)
    return [Section(text, None, range(1, text.count("\n") + 2))]


def _markdown_sections(text: str) -> list[Section]:
    from markdown_it import MarkdownIt

    # The rule that closes front matter would turn it into a heading.
    skipped = front[0] if (front := _FRONT_MATTER.match(text)) else ""
    body = "\n" * skipped.count("\n") + text[len(skipped) :]
    lines = text.split("\n")
    blocks, position = [], 0
    for token in MarkdownIt().enable("table").disable("inline").parse(body):
        is_heading = token.type == "heading_open" and token.level == 0
        if token.map and (is_heading or token.type == "tbody_open"):
            start, end = token.map
            if start > position:
                blocks.append(Block("\n".join(lines[position:start]), position + 1))
            level, header = (int(token.tag[1]), "") if is_heading else (0, lines[start - 2])
            blocks.append(Block("\n".join(lines[start:end]), start + 1, level, header))
            position = end
    if position < len(lines):
        blocks.append(Block("\n".join(lines[position:]), position + 1))
    return under_headings(blocks)


def _code_sections(text: str) -> list[Section]:
    """In most languages a definition starts in the first column, after a blank line."""
    sections, start, line = [], 0, 1
    for end in [*(match.end() - 1 for match in _TOP_LEVEL.finditer(text)), len(text)]:
        if end - start >= _SMALL_DEFINITION or end == len(text):
            code = text[start:end]
            definitions = _DEFINITION.findall(code)
            heading = definitions[0].rstrip(":{ ")[:100] if len(definitions) == 1 else ""
            lines = range(line, line + code.count("\n") + 1)
            sections.append(Section(code, None, lines, heading))
            start, line = end + 1, lines.stop
    return sections
