"""Names that need no quoting, and a query rewritten to use them."""

import calendar
import re
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from difflib import get_close_matches
from functools import cache

_QUOTED = re.compile(r"""('(?:[^']|'')*'|"[^"]*"|`[^`]*`|\[[^\]]*\])""")
_MONTHS = {
    name.casefold(): number
    for names in (calendar.month_name, calendar.month_abbr)
    for number, name in enumerate(names)
}
# What other databases take, in SQLite's words.
_DIALECTS = (
    (r"\bEXTRACT *\( *(DAY|MONTH|YEAR) FROM ", r"\1("),
    (r"\bDATE_TRUNC *\( *'(month|year)', *", r"\1("),
    (r"\bDATE_FORMAT\(([^,()]+), *('[%Ymd/-]+')\)", r"strftime(\2, \1)"),
    (r"\bILIKE\b", "LIKE"),
    (r"\ASELECT TOP \(?(\d+)\)? (.*)", r"SELECT \2 LIMIT \1"),
    (r"\bINTO +(?:OUTFILE +)?\S+", ""),
    (r"(strftime\('%[Ymd]', *[\w.]+\))(?= *(?:[<>=!]+|BETWEEN|IN *\() *\d)", r"CAST(\1 AS INT)"),
)
_ONE_MONTH = re.compile(
    r"(?:\bmonth\(|\bstrftime\('%[mB]', *)([\w.]+)\) *= *'?(\d\d?|[A-Za-z]+)\b(?!-)'?", re.I
)


def safe_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    used, safe = {name.casefold() for name in taken}, []
    for name in names:
        base = re.sub(r"\W+", "_", name.replace("%", " percent").replace("#", " no")).strip("_")
        base = f"_{base}" if base[:1].isdigit() else base[:48] or "unnamed"
        base = f"{base}_" if _is_keyword(base) else base
        numbered = (f"{base}_{number}" if number > 1 else base for number in range(1, 10**6))
        safe.append(next(each for each in numbered if each.casefold() not in used))
        used.add(safe[-1].casefold())
    return safe


@cache
def _is_keyword(name: str) -> bool:
    """SQLite itself is asked. Some words parse, and then mean something else."""
    with closing(sqlite3.connect(":memory:")) as trial:
        try:
            found = trial.execute(f"SELECT {name} FROM (SELECT 'x' AS `{name}`) AS {name}")
        except sqlite3.Error:
            return True
        return bool(found.fetchone() != ("x",))


def near_miss(wrong: str, names: Iterable[str]) -> str | None:
    """The name that was meant. Another year or number is another thing."""
    known = {letters_of(name): name for name in names if _digits(name) == _digits(wrong)}
    found = get_close_matches(letters_of(wrong), known, n=1, cutoff=0.85)
    longer = [name for name in known if letters_of(wrong) and name.startswith(letters_of(wrong))]
    return known[found[0]] if found else known[longer[0]] if len(longer) == 1 else None


def letters_of(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _digits(name: str) -> str:
    return re.sub(r"\D+", "", name)


def outside_quotes(sql: str, change: Callable[[str], str]) -> str:
    pieces = _QUOTED.split(sql)
    return "".join(piece if place % 2 else change(piece) for place, piece in enumerate(pieces))


def literals_in(sql: str) -> list[str]:
    return [piece[1:-1].replace("''", "'") for piece in _QUOTED.findall(sql)]


def for_sqlite(sql: str, names: Mapping[str, str], is_value: Callable[[str], bool]) -> str:
    """`names` gives the safe name for each name that the user's files have."""
    folded = {real.casefold(): safe for real, safe in names.items()}
    folded |= {safe.casefold(): safe for safe in names.values()}

    def unquoted(match: re.Match[str]) -> str:
        inner = match[0][1:-1]
        if match[0][0] == "'":
            names_a_table = re.search(r"(?i)\b(?:FROM|JOIN) +\Z", match.string[: match.start()])
            return folded.get(inner.casefold(), match[0]) if names_a_table else match[0]
        if inner.casefold() in folded:
            return folded[inner.casefold()]
        # SQLite takes a quoted name that is no column for a string, and its sum for 0.
        return quoted(inner) if is_value(inner) or "%" in inner else f"`{inner}`"

    def plain(piece: str) -> str:
        for real in sorted((name for name in names if re.search(r"\W", name)), key=len)[::-1]:
            if re.search(r"[^\W\d]", real):
                piece = re.sub(rf"(?i)(?<!\w){re.escape(real)}(?!\w)", names[real], piece)
        return piece.replace("/", "* 1.0 /")  # or else whole numbers lose the remainder

    sql = outside_quotes(sql, lambda piece: re.sub(r"--.*", "", piece).replace(";", "\0"))
    sql = " ".join(map(str.strip, sql.partition("\0")[0].strip().splitlines()))
    sql = outside_quotes(_QUOTED.sub(unquoted, sql), plain)
    for foreign, own in _DIALECTS:
        sql = re.sub(foreign, own, sql, flags=re.IGNORECASE)
    return _ONE_MONTH.sub(_by_month, sql)


def _by_month(match: re.Match[str]) -> str:
    number = int(match[2]) if match[2].isdigit() else _MONTHS.get(match[2].casefold())
    return f"strftime('%m', {match[1]}) = '{number:02}'" if number else match[0]


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
