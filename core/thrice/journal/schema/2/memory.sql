-- An entry is also found by when it applies, which is one of its details.
CREATE TRIGGER entry_occasion_changed AFTER UPDATE OF details ON entries
WHEN json_extract(old.details, '$.when') IS NOT json_extract(new.details, '$.when')
BEGIN
    REPLACE INTO entry_changes (entry_id) VALUES (new.id);
END;
