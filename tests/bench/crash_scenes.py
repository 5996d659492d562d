"""What is going on when Thrice is killed, and what must hold afterwards.

`work` runs in the process that is killed, and calls `tell` once a write is acknowledged.
`check` gets what was told. Anything else that it needs is in the folder `root`.
"""

import sqlite3
from contextlib import closing

from tests.fake_embedder import FakeEmbedder
from tests.fixtures import stored
from tests.folders import fill, picture
from tests.pupil import Pupil, plant
from tests.responders import replying
from tests.runs import BUGGY, CHECK, RIGHT, fenced
from thrice import Thrice


def opened(root):
    return Thrice(root / "data", namespace="work", embedder=FakeEmbedder(dimensions=16))


def texts(thrice):
    return {entry.text for entry in thrice.memory.entries()}


class Lost(AssertionError):
    """An acknowledged write is gone."""


def require_kept(told, found):
    if lost := set(told) - set(found):
        raise Lost(sorted(lost))


class Run:
    """Two goals with a check, applied without asking."""

    def prepare(self, root, ollama):
        top = "# More shapes.\n"  # or else one file would seem to be copied over the other
        fill(root / "project", BUGGY | {"more.py": top + BUGGY["shapes.py"]})
        self.before = picture(root / "project")
        fixed = {"shapes.py": RIGHT, "more.py": top + RIGHT}
        self.after = picture(fill(root / "after", BUGGY | fixed))
        ollama.responder = replying("edit", fenced(RIGHT))

    def work(self, root, tell):
        with opened(root) as thrice:
            goals = ["Fix more.py", "Fix shapes.py"]
            for event in thrice.run(goals, root / "project", check=CHECK, yes=True, quick=True):
                if event.type != "text_streamed":
                    tell(event.model_dump_json())

    def check(self, thrice, root, told):
        runs = thrice.runs()
        require_kept(told, [e.model_dump_json() for run in runs for e in thrice.events(run.id)])
        for run in runs:
            assert picture(root / "project") == (
                self.after if run.changes == "applied" else self.before
            )
            if run.status == "stopped" and run.changes != "applied":
                assert thrice.resume(run.id).wait().status == "verified"
            assert picture(root / "project") == self.after
            thrice.undo(run.id)
        assert picture(root / "project") == self.before


EDITS = """import os, shutil
for n in range(20):
    text = open(f'{n}.txt').read()
    open(f'{n}.txt', 'w').write('first\\n' + text + 'last\\n')
    os.makedirs(f'new/{n % 3}', exist_ok=True)
    shutil.move(f'old/{n}.txt', f'new/{n % 3}/{n}.txt')
os.rmdir('old')"""


class Apply:
    """One hunk of each of 20 files, then the other hunks and 20 moves."""

    def prepare(self, root, ollama):
        lines = "".join(f"line {n}\n" for n in range(20))
        project = fill(
            root / "project", {f"{d}{n}.txt": lines for n in range(20) for d in ("", "old/")}
        )
        ollama.responder = replying("process", fenced(EDITS))
        with opened(root) as thrice:
            self.run_id = thrice.run("Tidy all the files", project, critique=False).wait().run_id
            self.states = [picture(project)]
            for step in self.steps(thrice):
                step()
                self.states.append(picture(project))
            thrice.undo(self.run_id)
        self.original = self.states[0]

    def steps(self, thrice):
        yield lambda: thrice.apply(self.run_id, hunks={f"{n}.txt": [0] for n in range(20)})
        yield lambda: thrice.apply(self.run_id)

    def work(self, root, tell):
        with opened(root) as thrice:
            tell(None)
            for step in self.steps(thrice):
                tell(step().changes)

    def check(self, thrice, root, told):
        found = picture(root / "project")
        assert found in self.states, "half of a step is in place"
        require_kept(range(len(told)), range(self.states.index(found)))
        is_applied = found != self.original
        assert (thrice.runs()[0].changes == "applied") == is_applied
        if not is_applied:
            thrice.apply(self.run_id)
        thrice.undo(self.run_id)
        assert picture(root / "project") == self.original


class Undo(Apply):
    def prepare(self, root, ollama):
        applying = Apply()
        applying.prepare(root, ollama)
        self.run_id, self.original = applying.run_id, applying.original
        self.states = [applying.states[-1], self.original]
        with opened(root) as thrice:
            thrice.apply(self.run_id)

    def steps(self, thrice):
        yield lambda: thrice.undo(self.run_id)


class Import:
    """Four folders of notes, with a memory written after each."""

    def prepare(self, root, ollama):
        self.notes = {f"{n % 4}/{n}.md": f"Barge {n} carries gravel on day {n}." for n in range(24)}
        fill(root / "notes", self.notes)

    def work(self, root, tell):
        with opened(root) as thrice:
            thrice.memory.status()  # loads LanceDB
            tell(None)
            for part in "0123":
                thrice.library.add(root / "notes" / part)
                for name, text in self.notes.items():
                    if name.startswith(part):
                        tell(text)
                tell(thrice.memorize(f"Barge crew {part} starts at dawn.").entry.text)

    def check(self, thrice, root, told):
        require_kept(told, texts(thrice))
        thrice.library.resume()
        assert not any(item.unfinished or item.waiting for item in thrice.library.items())
        thrice.library.add([root / "notes" / part for part in "0123"])
        found = [entry.text for entry in thrice.recall("barge", 99) if entry.kind == "passage"]
        assert sorted(found) == sorted(self.notes.values())


class Reflect:
    """A pass that draws a lesson, replays it and looks for lessons to merge."""

    def prepare(self, root, ollama):
        pupil = Pupil(ollama, root)
        with opened(root) as thrice:
            thrice.configure(rounds=2)
            pupil.task(thrice, yes=True)
            for what in ("invoice", "receipt", "order"):
                plant(thrice, f"Write {what} dates with the year first.")
            self.before = self.in_use(thrice)

    def in_use(self, thrice):
        return {(e.id, e.state) for e in thrice.memory.entries() if e.state != "archived"}

    def work(self, root, tell):
        with opened(root) as thrice:
            thrice.recall("dates")
            tell(None)
            done = thrice.reflection.reflect()
            assert done.ending == "done" and done.changes, done
            tell(done.model_dump_json())

    def check(self, thrice, root, told):
        passes = thrice.reflection.passes()
        require_kept(told, [each.model_dump_json() for each in passes])
        for each in passes:  # whatever it had changed, its record can take back
            thrice.reflection.undo(each.id)
        assert self.in_use(thrice) == self.before
        assert thrice.reflection.reflect().ending == "done"


class Migrate:
    """The first release's data folder, with 4 MB more of prompts."""

    def prepare(self, root, ollama):
        self.contents = stored.unpack(1, root)
        with closing(sqlite3.connect(root / "data" / "journal.sqlite3")) as journal, journal:
            rows = [(self.contents["runs"][0]["id"], "word " * 800)] * 1000
            journal.executemany("INSERT INTO prompts (run_id, text) VALUES (?, ?)", rows)

    def work(self, root, tell):
        opened(root).close()

    def check(self, thrice, root, told):
        if lost := stored.missing_from(stored.contents_of(thrice), self.contents):
            raise Lost(lost)
        with closing(sqlite3.connect(root / "data" / "journal.sqlite3.format-1")) as backup:
            assert backup.execute("PRAGMA user_version").fetchone() == (1,)
            assert backup.execute("SELECT count(*) FROM prompts").fetchone()[0] > 1000


class Restore:
    def prepare(self, root, ollama):
        stored.unpack(1, root)
        with opened(root) as thrice:
            thrice.backup(root / "backup.zip")
            self.old = texts(thrice)
            self.newer = thrice.memorize("Written after the backup.").entry.text

    def work(self, root, tell):
        tell(Thrice.restore(root / "backup.zip", root / "data").sentence)

    def check(self, thrice, root, told):
        require_kept(self.old, texts(thrice))
        assert all(thrice.changes(run.id) for run in thrice.runs() if run.changes != "none")
        if told or self.newer not in texts(thrice):
            assert texts(thrice) == self.old
            with Thrice(next(root.glob("data/set-aside/*"))) as earlier:
                require_kept([self.newer], texts(earlier))


SCENES = {
    scene.__name__.lower(): scene for scene in (Run, Apply, Undo, Import, Reflect, Migrate, Restore)
}
