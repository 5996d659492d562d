CREATE TABLE plans (
    id TEXT PRIMARY KEY,
    created_at TEXT NOT NULL,
    folder TEXT,
    body TEXT NOT NULL  -- JSON
);

CREATE TABLE agents (
    key TEXT PRIMARY KEY,  -- the name without case or punctuation
    body TEXT NOT NULL  -- JSON
);

CREATE TABLE trusted_instructions (
    folder TEXT PRIMARY KEY,
    digest TEXT NOT NULL  -- of the AGENTS.md that the user agreed to
);
