"""What editing a table needs of the file that holds it. Rows and columns count from 1."""

from collections.abc import Sequence
from typing import Any, Protocol


class Grid(Protocol):
    def row_at(self, line: int) -> int:
        """The row that starts on a line of the file."""

    def texts(self, row: int) -> list[str]: ...

    def learn(self, column: int, cells: dict[int, Any]) -> None:
        """Takes note of a column's values by row, so as to write new ones in the same way."""

    def put(self, row: int, column: int, value: Any, was: Any = None) -> None: ...

    def put_formulas(self, rows: Sequence[int], column: int, first: str) -> None:
        """`first` is the formula of the first row. A file without formulas keeps the values."""

    def retotal(self, row: int, column: int, old: float, new: float) -> None:
        """Renews a total that is written as a number, if it was the sum before."""

    def insert_rows(self, at: int, amount: int, like: int | None, columns: Sequence[int]) -> None:
        """`like` is the row of the table above or below them whose looks and formulas they get."""

    def delete_rows(self, rows: Sequence[int]) -> None: ...

    def reorder(self, rows: dict[int, int], columns: Sequence[int]) -> None:
        """Moves these columns of each row to another row."""

    def insert_column(self, at: int, rows: Sequence[int]) -> None:
        """`rows` are the table's, with its header."""

    def delete_column(self, at: int, rows: Sequence[int]) -> None: ...

    def settle(self, rows: Sequence[int]) -> None:
        """Told where the table's rows are, once they have all moved."""

    def to_bytes(self) -> bytes: ...
