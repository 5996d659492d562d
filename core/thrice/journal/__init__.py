"""The SQLite file that holds everything first."""

from thrice.journal.database import Database
from thrice.journal.runs import Journal, RunSummary

__all__ = ["Database", "Journal", "RunSummary"]
