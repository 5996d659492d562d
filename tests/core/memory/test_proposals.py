import sqlite3
from contextlib import closing

from thrice import Thrice
from thrice.journal import database


def test_both_tables_of_format_2_open_as_one(home):
    with closing(sqlite3.connect(home / "journal.sqlite3")) as old:
        for version in (1, 2):
            for statement in database._statements(version):
                old.execute(statement)
        at = "2026-01-01T00:00:00+00:00"
        for table, row in {
            "runs": ("r", at, "Hi", "ask", None, "shared", "failed", "none", None, 1, 0),
            "memory_proposals": (1, "r", "add", "shared", None, "Bins go out."),
            "reflection_proposals": (1, at, "rule", "[]", None),
        }.items():
            old.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        old.execute("PRAGMA user_version = 2")
        old.commit()

    with Thrice() as thrice:
        [asked], [drawn] = thrice.tools.proposals.list(), thrice.reflection.proposals()
        thrice.tools.proposals.accept(asked.id)

        assert (drawn.id, asked.run_id) == (1, "r")
        assert [entry.text for entry in thrice.memory.entries()] == ["Bins go out."]


def test_a_tasks_new_wording_goes_with_the_forgotten_entry(ollama):
    ollama.responder = lambda _: "Hello."
    with Thrice() as thrice:
        run_id = thrice.ask("Hello", work="reply", quick=True).wait().run_id
        entry = thrice.memorize("The gate code is 4471.").entry
        thrice.tools.proposals.propose(run_id, "shared", "change", "It was 4471, now 9.", entry.id)

        thrice.forget(entry.id)

        assert thrice.journal.database.query("SELECT * FROM proposals") == []
