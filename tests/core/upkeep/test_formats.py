import json
import os
import sqlite3
from contextlib import closing

import pytest

from tests.fake_embedder import FakeEmbedder
from tests.fixtures import stored
from tests.folders import picture
from tests.runs import RIGHT, STORED_BUG
from thrice import Thrice
from thrice.errors import StorageError
from thrice.journal import database


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(statement).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.iterdump())


@pytest.mark.parametrize("version", stored.FORMATS)
def test_the_data_of_every_release_opens_whole(version, tmp_path):
    """An upgrade hides nothing, and what was pending or applied can still be decided on."""
    contents, embedder = stored.unpack(version, tmp_path), FakeEmbedder(dimensions=16)
    assert len({entry["kind"] for entry in contents["entries"]}) == 6
    for job in contents.get("jobs", ()):  # its script is put in today's words, and still runs
        del job["solution"]["version"], job["solution"]["scripts"]
        job["solution"]["inputs"][0].pop("sql_name", None)
    with Thrice(tmp_path / "data", embedder=embedder) as thrice:
        assert not thrice.notices
        assert not stored.missing_from(stored.contents_of(thrice), contents)
        assert "2202" in thrice.recall("ssh port")[0].text
        assert "八万元" in thrice.recall("差旅预算")[0].text
        runs = {run.changes: run.id for run in thrice.runs()}
        thrice.apply(runs["pending"])
        thrice.undo(runs["applied"])
        for job in contents.get("jobs", ()):
            assert thrice.jobs.run(job["name"]).wait().status == "verified"
    assert (tmp_path / "project" / "pending.py").read_text() == RIGHT
    assert (tmp_path / "project" / "shapes.py").read_text() == STORED_BUG
    with Thrice(tmp_path / "fresh", embedder=embedder) as thrice:
        report = thrice.memory.import_export(tmp_path / "memory.jsonl")
        assert (report.stored, report.problems) == (len(contents["entries"]), ())


def test_the_present_format_has_a_fixture():
    assert list(range(1, database.FORMAT_VERSION + 1)) == stored.FORMATS


@pytest.fixture
def old_journal(tmp_path):
    stored.unpack(1, tmp_path)
    return tmp_path / "data" / "journal.sqlite3"


def test_a_migration_backs_up_first_and_a_failed_one_changes_nothing(
    old_journal, open_thrice, monkeypatch
):
    before, statements = dump(old_journal), database._statements
    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(database, "_statements", lambda n: [*statements(n), "DROP TABLE absent"])
        open_thrice(old_journal.parent)
    backup = old_journal.with_name("journal.sqlite3.format-1")
    assert dump(old_journal) == dump(backup) == before
    open_thrice(old_journal.parent)
    assert sql(old_journal, "PRAGMA user_version") == [(database.FORMAT_VERSION,)]
    assert (sql(backup, "PRAGMA user_version"), dump(backup)) == ([(1,)], before)


@pytest.mark.parametrize("cause", ["forget", "delete_run", "age"])
def test_a_migrations_backup_does_not_outlast_an_erasure(old_journal, open_thrice, cause):
    thrice, backup = open_thrice(old_journal.parent), old_journal.with_suffix(".sqlite3.format-1")
    assert b"port 2202" in backup.read_bytes()
    if cause == "forget":
        thrice.forget(thrice.memory.entries()[-1].id)
        assert "port 2202" not in str(picture(old_journal.parent))
    elif cause == "delete_run":
        thrice.delete_run(thrice.runs()[0].id)
    else:
        os.utime(backup, (0, backup.stat().st_mtime - 31 * 86_400))
        open_thrice(old_journal.parent)
    assert not backup.exists()


@pytest.mark.parametrize("newer", ["journal", "settings"])
def test_data_from_a_newer_release_is_refused_unharmed(old_journal, open_thrice, newer):
    data = old_journal.parent
    if newer == "journal":
        sql(old_journal, "PRAGMA user_version = 99")
    else:
        (data / "settings.json").write_text(json.dumps({"version": 99}))
    before = picture(data)
    with pytest.raises(StorageError, match=r"newer Thrice.*Upgrade"):
        open_thrice(data)
    assert {name: seen for name, seen in picture(data).items() if "locks" not in name} == before
