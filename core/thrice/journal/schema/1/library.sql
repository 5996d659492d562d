-- A file or folder that the user added.
CREATE TABLE library_items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path TEXT NOT NULL,
    namespace TEXT NOT NULL,
    is_folder INTEGER NOT NULL,
    watched INTEGER NOT NULL,
    include_private INTEGER NOT NULL,
    unfinished INTEGER NOT NULL,  -- its import is running, paused or was cut off
    problem TEXT NOT NULL DEFAULT '',
    UNIQUE (namespace, path)
);

-- What was found there. A folder that is left out or removed has one row for all it holds.
CREATE TABLE library_files (
    item_id INTEGER NOT NULL REFERENCES library_items (id) ON DELETE CASCADE,
    path TEXT NOT NULL,
    state TEXT NOT NULL,
    reason TEXT NOT NULL,
    size INTEGER NOT NULL,
    stamp TEXT NOT NULL,  -- changes whenever the file may have
    digest TEXT,  -- of the content that its passages came from
    PRIMARY KEY (item_id, path)
);
CREATE INDEX library_files_by_state ON library_files (item_id, state, path);

-- Hashes of each passage's sentences. Those of a forgotten passage keep it from coming back.
CREATE TABLE library_passages (
    item_id INTEGER NOT NULL REFERENCES library_items (id) ON DELETE CASCADE,
    path TEXT NOT NULL,
    entry_id TEXT REFERENCES entries (id) ON DELETE SET NULL,
    sentences BLOB NOT NULL
);
CREATE INDEX library_passages_by_file ON library_passages (item_id, path, entry_id);
CREATE INDEX library_passages_by_entry ON library_passages (entry_id);

-- Files that have left the library, and whose passages are still to be erased.
CREATE TABLE library_erasures (
    namespace TEXT NOT NULL,
    path TEXT NOT NULL,
    PRIMARY KEY (namespace, path)
);
