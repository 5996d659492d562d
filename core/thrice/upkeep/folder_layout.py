"""The names in a data folder, and what a backup does with each."""

from thrice.journal import auto_backups

JOURNAL = "journal.sqlite3"
JOURNAL_FILES = tuple(JOURNAL + ending for ending in ("", "-wal", "-shm", "-damaged", "-erasing"))
JOURNAL_BACKUPS = auto_backups.FOLDER
SETTINGS = "settings.json"
WINDOW = "window.json"
CHANGES = "changes"
SEARCH_TABLES = "memory"  # made anew from the journal
SCRATCH = "scratch"
LOCKS = "locks"
INCOMING = ".thrice-incoming"
SET_ASIDE = "set-aside"
PLUGINS = "plugins"
PLUGINS_RESTORED = "plugins-restored"  # code from an archive does not run until the user moves it

MADE_FROM_THE_JOURNAL = (SEARCH_TABLES, JOURNAL_BACKUPS)
BACKED_UP = (SETTINGS, WINDOW, CHANGES, PLUGINS)  # beside the journal
HOLDING_KEYS = (".env", "keys.json", "mcp.json")  # never in a backup, and untouched by a restore

# Thrice cannot work if one of these patterns names a folder in place of a file, or the reverse.
MUST_BE_FOLDERS = (
    CHANGES,
    SCRATCH,
    LOCKS,
    SET_ASIDE,
    *MADE_FROM_THE_JOURNAL,
    f"{SEARCH_TABLES}/terms",
)
MUST_BE_FILES = (
    *JOURNAL_FILES,
    f"{JOURNAL}.format-*",
    "reflection.lock",
    f"{JOURNAL_BACKUPS}.lock",
    f"{LOCKS}/*",
    f"{CHANGES}/.lock",
    f"{SEARCH_TABLES}/*.lock",
    f"{SEARCH_TABLES}/*/bookmark.json",
)
