-- The scripts that met a run's goal, and what they need of their files.
CREATE TABLE solutions (
    run_id TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    body TEXT NOT NULL  -- JSON
);

-- A job outlives the run that it was saved from.
CREATE TABLE jobs (
    name TEXT PRIMARY KEY,
    body TEXT NOT NULL  -- JSON
);
