CREATE TABLE network_log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at TEXT NOT NULL,
    run_id TEXT REFERENCES runs ON DELETE CASCADE,
    tool TEXT NOT NULL,
    method TEXT NOT NULL,
    url TEXT NOT NULL,
    address TEXT NOT NULL DEFAULT '',
    outcome TEXT NOT NULL,
    size INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX network_log_by_run ON network_log (run_id);

CREATE TABLE memory_proposals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    action TEXT NOT NULL,
    namespace TEXT NOT NULL,
    entry_id TEXT REFERENCES entries (id) ON DELETE CASCADE,
    text TEXT NOT NULL
);
CREATE INDEX memory_proposals_by_run ON memory_proposals (run_id);
CREATE INDEX memory_proposals_by_entry ON memory_proposals (entry_id);
