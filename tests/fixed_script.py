"""Runs whose goal is met by one given script, for testing what becomes of their changes."""

from thrice.workspace import ChangeSet


def meet_goals_with(monkeypatch, script, doubts=()):
    class OneScript:
        def __init__(self, run, *_):
            self._run, self.changes = run, ChangeSet()

        def work_through(self):
            run = self._run
            code = f"import os, shutil\n{script}"
            outcome = run.sandbox.run_python(code, run.workspace, run.stop, 60)
            assert outcome.ok, outcome.output
            self.changes = run.workspace.changes()
            return {"status": "unverified", "answer": "Done.", "doubts": doubts}

    monkeypatch.setattr("thrice.agent.runs.executor.Agenda", OneScript)
