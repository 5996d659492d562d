-- When a job runs by itself.
CREATE TABLE schedules (
    job TEXT PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,
    body TEXT NOT NULL,  -- JSON
    served_until TEXT NOT NULL,  -- local time; whatever was due by then has run
    last_run TEXT REFERENCES runs ON DELETE SET NULL,
    problem TEXT NOT NULL DEFAULT ''  -- why it could not start, which the user has been told
);

-- The files of a watched folder that are no news to a job.
CREATE TABLE seen_files (
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    path TEXT NOT NULL,
    stamp TEXT NOT NULL,  -- a size and a date, the digest of what the job wrote, or * for its result
    PRIMARY KEY (job, path, stamp)
);
