-- What a resumed run need not work out again. The rows go when the run ends for good.
CREATE TABLE finished_steps (
    id INTEGER PRIMARY KEY,
    run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    key TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX finished_steps_by_run ON finished_steps (run_id);

-- Replays for trials, which no list shows.
CREATE TABLE hidden_runs (
    run_id TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE
);
