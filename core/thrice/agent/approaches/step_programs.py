"""Runs the programs of a model that takes its own steps, with tables as Thrice reads them."""

from dataclasses import replace

from thrice.agent.approaches.loading import Inputs
from thrice.agent.context.brief import Brief
from thrice.agent.context.files import FileCache
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.prompts import paragraphs, prompt
from thrice.workspace import Outcome


class StepPrograms:
    def __init__(self, run: RunContext, brief: Brief) -> None:
        self._run, self._brief = run, brief
        self.doubts: tuple[str, ...] = ()

    def run_script(self, script: str) -> Outcome:
        run = self._run
        as_it_is_now = FileCache(run.workspace, run.reader, run.stop)
        inputs = Inputs(replace(self._brief, folder=as_it_is_now, inputs=()), script)
        wired = inputs.wired(script) if inputs.needs_preamble else script
        if wired == script:
            outcome = run.run_script(script)
        else:
            outcome = run.run_script(wired, inputs.files(), own_python=True)
        misread = inputs.misread(wired)
        doubts = [f"{path} is not a plain table, but a script read it raw." for path in misread]
        self.doubts = tuple(dict.fromkeys([*self.doubts, *doubts, *inputs.doubts(wired)]))
        warnings = [prompt("awkward_table", path=path) for path in misread]
        return replace(outcome, stderr=paragraphs(outcome.stderr, *warnings))

    def run_command(self, command: str) -> Outcome:
        return self._run.run_command(command)
