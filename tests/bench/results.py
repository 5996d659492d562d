"""Results saved as they come, so that an interrupted benchmark goes on where it stopped."""

import json
from pathlib import Path


class Results:
    def __init__(self, path):
        self.path = Path(path)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.rows = read_lines(self.path) if self.path.exists() else []

    def has(self, **fields):
        return any(fields.items() <= row.items() for row in self.rows)

    def add(self, row):
        self.rows.append(row)
        with self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(row, ensure_ascii=False) + "\n")


def read_lines(path):
    text = Path(path).read_text(encoding="utf-8")
    return [json.loads(line) for line in text.split("\n") if line.strip()]
