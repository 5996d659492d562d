-- Numbers read from a finished run's events. They are read again when it has more events.
CREATE TABLE run_measures (
    run_id TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    at TEXT NOT NULL,  -- of its last event
    counted INTEGER NOT NULL,  -- not a replay or a cached result
    reflected INTEGER NOT NULL DEFAULT 0,
    body TEXT NOT NULL
);
CREATE INDEX run_measures_by_time ON run_measures (at);

-- The files that a task with checks began with.
CREATE TABLE task_inputs (
    run_id TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    listing TEXT NOT NULL,  -- a digest of names, sizes and dates; empty if the run changed them
    archive BLOB  -- a zip; NULL if the files cannot be kept
);
-- A prompt goes when something that it quotes is forgotten, and the files may hold that too.
CREATE TRIGGER task_inputs_forgotten AFTER DELETE ON prompts BEGIN
    UPDATE task_inputs SET archive = NULL WHERE run_id = old.run_id;
END;

-- One try of a kind of critique or reflection.
CREATE TABLE payoffs (
    id INTEGER PRIMARY KEY,
    model TEXT NOT NULL,
    activity TEXT NOT NULL,
    run_id TEXT REFERENCES runs ON DELETE CASCADE,
    entry_id TEXT,  -- what it wrote, which is a gain once that is in use
    gained INTEGER NOT NULL,
    tokens INTEGER NOT NULL,
    seconds REAL NOT NULL,
    UNIQUE (run_id, activity)
);
CREATE INDEX payoffs_by_activity ON payoffs (model, activity);

-- How often a reduced activity has come up.
CREATE TABLE payoff_chances (
    model TEXT NOT NULL,
    activity TEXT NOT NULL,
    chances INTEGER NOT NULL,
    PRIMARY KEY (model, activity)
);

CREATE TABLE reflection_passes (id INTEGER PRIMARY KEY AUTOINCREMENT, body TEXT NOT NULL);
CREATE TABLE trial_reports (id INTEGER PRIMARY KEY AUTOINCREMENT, body TEXT NOT NULL);

CREATE TABLE reflection_proposals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at TEXT NOT NULL,
    kind TEXT NOT NULL,
    entry_ids TEXT NOT NULL,  -- JSON
    suggested_id TEXT REFERENCES entries (id) ON DELETE CASCADE
);
CREATE INDEX reflection_proposals_by_entry ON reflection_proposals (suggested_id);

-- What curation has looked at, so that neither the model nor the user is asked twice.
CREATE TABLE curated (subject TEXT PRIMARY KEY);
