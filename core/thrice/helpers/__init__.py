"""What scripts import to read, change and make files safely. See docs/reference/scripts.md."""

from importlib import import_module
from typing import Any

# Each public name, and the module that holds it.
_HOMES: dict[str, str] = {
    "query": "tables",
    "read_table": "tables",
    "read_text": "tables",
    "edit_table": "editing",
    "replace_text": "replacing",
    "markdown_table": "making",
    "save_chart": "making",
    "save_table": "making",
    "write_document": "making",
    "copy_files": "file_chores",
    "find_duplicates": "file_chores",
    "find_files": "file_chores",
    "list_files": "file_chores",
    "modified": "file_chores",
    "move_files": "file_chores",
    "rename_file": "file_chores",
    "sort_files": "file_chores",
    "group_totals": "totals",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    """Importing the package costs nothing until a name is used."""
    if name not in _HOMES:
        raise AttributeError(f"thrice.helpers has no {name!r}. It has: {', '.join(_HOMES)}.")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
