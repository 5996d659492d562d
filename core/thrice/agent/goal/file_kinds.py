"""What a file's name says about it."""

import re

# Scripts that put no space between a word and a file's name.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"

CODE = frozenset(
    re.findall(
        r"\w+",
        """py pyi js mjs cjs jsx ts tsx vue svelte sh bash zsh bat ps1 c h cc cpp hpp cs java kt
        scala go rs rb php pl lua swift dart r jl sql css scss ex exs hs""",
    )
)
PROSE = frozenset({"", "txt", "md", "markdown", "rst", "html", "htm", "eml", "tex"})
KNOWN = (CODE | PROSE).difference([""]) | frozenset(
    re.findall(
        r"\w+",
        """csv tsv json jsonl ndjson yaml yml toml ini cfg conf xml log lock ipynb properties
        xlsx xlsm xls ods docx doc odt rtf pptx pdf epub bib ics vcf srt vtt parquet db sqlite
        png jpg jpeg gif svg webp bmp ico tiff heic mp3 wav flac mp4 mov
        zip tar gz tgz bz2 xz 7z bak tmp dat diff patch""",
    )
)

_TEST_NAME = re.compile(r"tests?([_-].*)?|.*[_.-](tests?|spec)|conftest|run_?tests", re.IGNORECASE)
_TEST_FOLDERS = frozenset({"test", "tests", "__tests__", "spec", "testdata"})


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def stem_of(path: str) -> str:
    return name_of(path).rpartition(".")[0] or name_of(path)


def suffix_of(path: str) -> str:
    """In lower case, without the dot."""
    stem, _, suffix = name_of(path).rpartition(".")
    return suffix.lower() if stem else ""


def free_name(stem: str, ending: str, files: list[str]) -> str:
    """On Windows and macOS, Reply.txt would take the place of reply.txt."""
    taken, path, number = {each.casefold() for each in files}, f"{stem}.{ending}", 1
    while path.casefold() in taken:
        number += 1
        path = f"{stem}-{number}.{ending}"
    return path


def is_code(path: str) -> bool:
    return suffix_of(path) in CODE


def is_test(path: str) -> bool:
    if not _TEST_FOLDERS.isdisjoint(path.lower().split("/")[:-1]):
        return True
    return is_code(path) and bool(
        _TEST_NAME.fullmatch(stem_of(path)) or re.fullmatch(r"\w+Tests?", stem_of(path))
    )


def mentions(text: str, word: str) -> bool:
    """Whether `word` stands in `text` as a whole word, in any case."""
    if not word or word.casefold() not in text.casefold():
        return False
    letter = rf"[^\W{UNSPACED}\uac00-\ud7af]"
    return bool(re.search(rf"(?<!{letter}){re.escape(word)}(?!{letter})", text, re.IGNORECASE))
