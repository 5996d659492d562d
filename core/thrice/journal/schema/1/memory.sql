CREATE TABLE entries (
    number INTEGER PRIMARY KEY AUTOINCREMENT,  -- the order of writing
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    namespace TEXT NOT NULL,
    position INTEGER NOT NULL,  -- among the entries of the same namespace, kind and path
    origin TEXT NOT NULL,
    run_id TEXT,
    path TEXT,
    page INTEGER,
    line INTEGER,
    heading TEXT,
    created_at TEXT NOT NULL,
    updated_at TEXT NOT NULL,
    last_used_at TEXT,
    pinned INTEGER NOT NULL,
    upvotes INTEGER NOT NULL,
    downvotes INTEGER NOT NULL,
    repeats INTEGER NOT NULL,
    uses INTEGER NOT NULL,
    helped INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    score REAL,
    importance REAL,
    tier TEXT NOT NULL,
    superseded_by TEXT,
    fingerprint INTEGER NOT NULL,  -- equal for repeats
    topic INTEGER,  -- equal for statements about the same thing
    details TEXT NOT NULL,  -- JSON
    text TEXT NOT NULL
);
CREATE INDEX entries_for_listing ON entries (number, state, namespace, kind);
CREATE INDEX entries_pinned ON entries (number) WHERE pinned;
CREATE INDEX entries_by_state ON entries (state, namespace, kind);
CREATE INDEX entries_in_order ON entries (namespace, kind, path, position);
CREATE INDEX entries_by_fingerprint ON entries (fingerprint);
CREATE INDEX entries_by_topic ON entries (topic) WHERE topic IS NOT NULL;
CREATE INDEX entries_by_path ON entries (path) WHERE path IS NOT NULL;
CREATE INDEX entries_by_run ON entries (run_id) WHERE run_id IS NOT NULL;
CREATE INDEX entries_by_successor ON entries (superseded_by) WHERE superseded_by IS NOT NULL;

CREATE TABLE entry_history (
    entry_id TEXT NOT NULL REFERENCES entries (id) ON DELETE CASCADE,
    at TEXT NOT NULL,
    action TEXT NOT NULL,
    text TEXT,  -- what an edit replaced
    other_id TEXT
);
CREATE INDEX entry_history_by_entry ON entry_history (entry_id);

CREATE TABLE entry_uses (
    entry_id TEXT NOT NULL REFERENCES entries (id) ON DELETE CASCADE,
    run_id TEXT NOT NULL,
    at TEXT NOT NULL,
    helped INTEGER,  -- NULL until the run's outcome is known
    PRIMARY KEY (entry_id, run_id)
);
CREATE INDEX entry_uses_by_run ON entry_uses (run_id);

CREATE TABLE entry_conflicts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    older_id TEXT NOT NULL REFERENCES entries (id) ON DELETE CASCADE,
    newer_id TEXT NOT NULL REFERENCES entries (id) ON DELETE CASCADE,
    UNIQUE (older_id, newer_id)
);
CREATE INDEX entry_conflicts_by_newer ON entry_conflicts (newer_id);

-- The latest change of each entry. The search tables catch up from a `seq`.
CREATE TABLE entry_changes (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    entry_id TEXT NOT NULL UNIQUE
);
CREATE TRIGGER entry_added AFTER INSERT ON entries BEGIN
    REPLACE INTO entry_changes (entry_id) VALUES (new.id);
END;
CREATE TRIGGER entry_changed AFTER UPDATE OF text, kind, state, namespace, heading, path ON entries
BEGIN
    REPLACE INTO entry_changes (entry_id) VALUES (new.id);
END;
CREATE TRIGGER entry_removed AFTER DELETE ON entries BEGIN
    REPLACE INTO entry_changes (entry_id) VALUES (old.id);
END;

-- Forgotten here, and not yet in the search tables.
CREATE TABLE entry_erasures (entry_id TEXT PRIMARY KEY);

-- Tells this journal from another, so that search tables are never used with the wrong one.
CREATE TABLE journal_identity (token TEXT NOT NULL);
INSERT INTO journal_identity VALUES (lower(hex(randomblob(8))));
