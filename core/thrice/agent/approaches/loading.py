"""The first lines of a script, which load its inputs, and the data behind them."""

import json
import os
import re
from importlib import resources
from itertools import chain
from pathlib import Path

from thrice.agent.approaches.listings import Listings
from thrice.agent.approaches.opened_tables import awkward_tables, read_raw
from thrice.agent.context.brief import Brief
from thrice.agent.context.ranking import best_first
from thrice.documents import Table, is_packed

_HELPERS = ("read_table", "read_text")


def is_lines(path: str) -> bool:
    return not path.lower().endswith(".json")


class Inputs:
    """Scripts get tables and documents as Thrice read them, never by the model's guess."""

    def __init__(self, brief: Brief, script: str = "") -> None:
        """Once there is a script, the other tables that it opens are read too."""
        folder = brief.folder
        self._goal = brief.goal
        readable = [path for path in brief.inputs if path not in folder.unread]
        # Of the files that a search found, only the best is surely meant.
        self._loaded = readable if brief.route.named else readable[: 0 if brief.pattern else 1]
        self.tables = {path: folder.tables(path) for path in readable if folder.tables(path)}
        self._texts = {path: folder.text(path) for path in readable if path not in self.tables}
        self._needs_decoding = {
            path
            for path, text in self._texts.items()
            if is_packed(path) or folder.content(path).replace(b"\r\n", b"\n") != text.encode()
        }
        self._passed_over = [path for path in self.tables if path not in self._loaded]
        self._given = list(self.tables)
        self._found, self._refused = awkward_tables(
            folder, script, {*self.tables, *brief.route.new}
        )
        self.tables |= self._found

    @property
    def sheets(self) -> list[Table]:
        return [table for sheets in self.tables.values() for table in sheets]

    def preamble(self, *, as_frames: bool) -> str:
        lines = []
        for place, path in enumerate(self._loaded, 1):
            number = place if len(self._loaded) > 1 else ""
            if path in self.tables:
                lines.append(self._table_line(path, f"{number}", as_frames))
            elif not is_lines(path):
                lines += ["import json", f"data{number} = json.load(open({path!r}, 'rb'))"]
            elif path in self._needs_decoding:
                lines.append(f"text{number} = read_text({path!r})")
            else:
                lines.append(f"text{number} = open({path!r}).read()")
            if path not in self.tables and is_lines(path) and not number:
                lines.append("lines = text.splitlines()")
        for sign, module in [("pd.", "pandas as pd"), ("csv.DictReader", "csv")]:
            if any(sign in line for line in lines):
                lines.insert(0, f"import {module}")
        return "".join(f"{line}\n" for line in lines)

    @property
    def needs_preamble(self) -> bool:
        return bool(self.tables or self._refused or self._needs_decoding)

    def _table_line(self, path: str, number: str, as_frame: bool) -> str:
        table, arguments = self._sheet_meant(self.tables[path]), repr(path)
        if len(table.sheets) > 1:
            arguments += f", sheet_name={table.sheet!r}"
        frame = f"pd.read_{'excel' if is_packed(path) else 'csv'}({arguments})"
        if as_frame:
            return f"df{number} = {frame}"
        if is_packed(path):
            return f"rows{number} = {frame}.to_dict('records')"
        return f"rows{number} = list(csv.DictReader(open({arguments})))"

    def _sheet_meant(self, tables: list[Table]) -> Table:
        about = [f"{table.sheet} {table.sheet} {' '.join(table.columns)}" for table in tables]
        return tables[next(iter(best_first(self._goal, about)), 0)]

    def by_sql_name(self) -> dict[str, Table]:
        return {name: table for name, (_, table) in self._for_sql().items()}

    def sql_names(self) -> dict[str, str]:
        """By each file's path."""
        return {path: name for name, (path, _) in self._for_sql().items()}

    def _for_sql(self) -> dict[str, tuple[str, Table]]:
        named: dict[str, tuple[str, Table]] = {}
        for path in (path for path in self._loaded if path in self.tables):
            table = self._sheet_meant(self.tables[path])
            label = table.sheet if table.sheet and len(table.sheets) > 1 else Path(path).stem
            name = re.sub(r"\W|^(?=\d)", "_", label.lower())
            named[name + "_2" * (name in named)] = path, table
        return named

    def wired(self, script: str) -> str:
        """The script with its reading of tables handed to Thrice's reader."""
        for path in self._given:
            usual = f"list(csv.DictReader(open({path!r})))"
            script = script.replace(usual, f"read_table({path!r}).to_dict('records')")
        if self._given:
            script = re.sub(r"\b(?:pd|pandas)\.read_(?:csv|excel)\(", "read_table(", script)
        used = [name for name in _HELPERS if re.search(rf"(?<![\w.]){name}\(", script)]
        if (self.tables or self._refused) and re.search(r"\bread_(?:csv|excel)\b", script):
            used.append("stand_in; stand_in()")
        line = f"from inputs import {', '.join(used)}\n"
        return line + script if used and line not in script else script

    def misread(self, script: str) -> list[str]:
        """The tables that the script opens raw although a raw reading would go wrong."""
        awkward = [path for path, tables in self.tables.items() if not tables[0].is_plain]
        awkward += self._refused
        raw = read_raw(script, [path for path in awkward if not is_packed(path)])
        return [
            path
            for path in awkward
            if path in raw
            or re.search(rf"open\(['\"](?:\./)?{re.escape(path)}['\"](?!, ['\"][wa])", script)
        ]

    def doubts(self, script: str) -> tuple[str, ...]:
        unclear = [
            f"{path}: {doubt}"
            for path, tables in self.tables.items()
            for table in tables
            for column, doubt in table.doubts.items()
            if column in script
        ]
        return (*unclear, *self._left_out(script))

    def _left_out(self, script: str) -> list[str]:
        """A goal that names no file may mean all the tables of one kind."""
        chosen = self.tables.get(self._loaded[0]) if self._loaded else None
        if not chosen:
            return []
        listings = Listings(script)
        twins = [
            path
            for path in self._passed_over
            if self.tables[path][0].columns == chosen[0].columns
            and not (path in script or listings.reach(path))
        ]
        doubt = (
            f"Only {self._loaded[0]} was used. The same columns are in: {', '.join(twins)}. "
            "Name each file that counts."
        )
        return [doubt] if twins else []

    def files(self) -> dict[str, bytes]:
        tables = {
            os.path.normpath(path): [
                {"sheet": table.sheet, "columns": table.columns, "rows": table.rows}
                for table in sheets
            ]
            for path, sheets in self.tables.items()
        }
        like_formulas = [
            cell
            for table in self.sheets
            for cell in chain(table.columns, *table.rows)
            if isinstance(cell, str) and cell.startswith("=")
        ]
        texts = {os.path.normpath(path): text for path, text in self._texts.items()}
        data = {
            "tables": tables,
            "texts": texts,
            "found": [os.path.normpath(path) for path in self._found],
            "refused": {os.path.normpath(path): why for path, why in self._refused.items()},
            "like_formulas": like_formulas,
            "sql_names": {name: (path, t.sheet) for name, (path, t) in self._for_sql().items()},
        }
        module = resources.files(__package__) / "sandbox_inputs.py"
        return {"inputs.py": module.read_bytes(), "inputs.json": json.dumps(data).encode()}
