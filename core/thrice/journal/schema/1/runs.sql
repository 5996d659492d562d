CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    started_at TEXT NOT NULL,
    goal TEXT NOT NULL,
    mode TEXT NOT NULL,
    folder TEXT,
    namespace TEXT NOT NULL,
    status TEXT,  -- NULL while it runs
    changes TEXT NOT NULL DEFAULT 'none',
    cache_key TEXT,
    pid INTEGER NOT NULL,
    process_started REAL NOT NULL
);
CREATE INDEX runs_by_start ON runs (started_at);
CREATE INDEX runs_by_cache_key ON runs (cache_key) WHERE cache_key IS NOT NULL;

CREATE TABLE events (
    run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    type TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (run_id, seq)
);

CREATE TABLE prompts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    text TEXT NOT NULL
);
CREATE INDEX prompts_by_run ON prompts (run_id);

CREATE TABLE run_memories (
    memory_id TEXT NOT NULL,
    run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    PRIMARY KEY (memory_id, run_id)
);
