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

-- A step's state is read from its run. Once that is deleted, the plan must know that it was applied.
CREATE TRIGGER plans_outlive_applied_runs BEFORE DELETE ON runs WHEN OLD.changes = 'applied'
BEGIN
    UPDATE plans
    SET body = replace(json(body), '"pending_run":"' || OLD.id || '"', '"pending_run":null')
    WHERE instr(body, OLD.id);
END;
