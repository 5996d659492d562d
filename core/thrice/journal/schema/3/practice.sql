-- How far practice has got with a task that went wrong.
CREATE TABLE practised (
    run_id TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    visits INTEGER NOT NULL,
    entry_id TEXT  -- the solution that it kept, which the user may since have forgotten
);
-- Another right answer is another task.
CREATE TRIGGER practice_anew AFTER INSERT ON events
WHEN new.type = 'feedback_given' AND json_valid(new.body)
BEGIN
    DELETE FROM practised
    WHERE run_id = new.run_id AND json_extract(new.body, '$.answer') IS NOT NULL;
END;
