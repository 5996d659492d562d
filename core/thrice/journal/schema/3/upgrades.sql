-- What an upgrade has still to do that SQL cannot. A row goes when its step is done.
CREATE TABLE upgrade_steps (name TEXT PRIMARY KEY);
INSERT INTO upgrade_steps SELECT 'secrets' WHERE EXISTS (SELECT 1 FROM runs);
INSERT INTO upgrade_steps SELECT 'statements' WHERE EXISTS (SELECT 1 FROM entries);
