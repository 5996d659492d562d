-- What reflection and what a task proposes wait in one table.
ALTER TABLE reflection_proposals RENAME TO proposals;
ALTER TABLE proposals ADD COLUMN run_id TEXT REFERENCES runs ON DELETE CASCADE;
ALTER TABLE proposals ADD COLUMN namespace TEXT NOT NULL DEFAULT '';
ALTER TABLE proposals ADD COLUMN text TEXT NOT NULL DEFAULT '';
CREATE INDEX proposals_by_run ON proposals (run_id);

INSERT INTO proposals (at, kind, entry_ids, run_id, namespace, text)
SELECT started_at, action, iif(entry_id IS NULL, '[]', json_array(entry_id)), run_id, p.namespace, text
FROM memory_proposals AS p JOIN runs ON runs.id = run_id ORDER BY p.id;
DROP TABLE memory_proposals;

-- A task's new wording may quote the old one.
CREATE TRIGGER proposal_forgotten AFTER DELETE ON entries BEGIN
    DELETE FROM proposals WHERE run_id IS NOT NULL AND instr(entry_ids, old.id);
END;
