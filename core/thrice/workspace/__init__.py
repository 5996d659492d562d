"""Scratch copies, the sandbox, and the one place that changes the user's folder."""

from thrice.workspace.changes import ChangeSet, FileChange, Loss
from thrice.workspace.diffs import Hunk
from thrice.workspace.path_entries import Unread
from thrice.workspace.process import Outcome
from thrice.workspace.sandbox import Sandbox
from thrice.workspace.scratch import Snapshot, Workspace
from thrice.workspace.store import ChangeStore

__all__ = [
    "ChangeSet",
    "ChangeStore",
    "FileChange",
    "Hunk",
    "Loss",
    "Outcome",
    "Sandbox",
    "Snapshot",
    "Unread",
    "Workspace",
]
