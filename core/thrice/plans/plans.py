"""Plans: made and mended by the model, and run as the goals of one run."""

from typing import Unpack

from thrice.agent.execution.request import RunOptions, RunRequest
from thrice.agent.execution.services import Approve
from thrice.agent.runs.run import Run
from thrice.agent.runs.runner import Folder, Runner
from thrice.errors import InputError
from thrice.messages import msg
from thrice.plans import briefing
from thrice.plans.store import PlanStore
from thrice.plans.tree import Node, Plan, step_text
from thrice.progress import OnProgress, ignore_progress
from thrice.stopping import StopSignal
from thrice.thinking import Mind, Thinker, deducing


class UnappliedSteps(InputError):
    """Earlier steps are in separate sets of pending changes, and a run can build on one only."""

    def __init__(self, run_ids: list[str]) -> None:
        super().__init__(
            msg(
                "Several runs hold changes of earlier steps: {run_ids}.", run_ids=", ".join(run_ids)
            ),
            msg("Apply or reject them, and then go on."),
        )
        self.run_ids = run_ids


class Plans(PlanStore):
    def __init__(self, runner: Runner) -> None:
        super().__init__(runner.services().journal, runner.services().toolbox.keys)
        self._runner = runner
        runner.on_start.append(self._link)
        runner.on_end.append(self._note_the_end)

    def make(
        self,
        goal: str,
        folder: Folder = None,
        depth: int = deducing.DEPTH,
        *,
        calls: int = deducing.CALLS,
        namespace: str | None = None,
        memory: bool = True,
        stop: StopSignal | None = None,
        on_progress: OnProgress = ignore_progress,
    ) -> Plan:
        plan, stop = self._draft(goal, folder, namespace), stop or StopSignal()
        files = briefing.files_for(plan.goal, plan.folder, stop)
        mind = self._mind(plan, memory, stop)
        plan.root = Node.of(deducing.deduce(mind, plan.goal, files, depth, calls, on_progress))
        return self.save(plan)

    def new(self, goal: str, folder: Folder = None, *, namespace: str | None = None) -> Plan:
        """A plan without steps, to be written by hand."""
        return self.save(self._draft(goal, folder, namespace))

    def expand(
        self, plan_id: str, step: str | None, *, memory: bool = True, stop: StopSignal | None = None
    ) -> Plan:
        """Break a step down, however concrete it is. One that has steps gets those it lacks."""
        plan, stop = self.get(plan_id), stop or StopSignal()
        node = plan.node(step)
        context = [
            "" if node is plan.root else deducing.part_of(plan.parent_of(node).text),
            briefing.files_for(node.text, plan.folder, stop),
            *briefing.what_happened(node.steps, None),
        ]
        known = [each.text for each in plan.nodes()]
        mind = self._mind(plan, memory, stop)
        texts = deducing.split(mind, node.text, context, known, least=1 if node.steps else 2)
        with self._editing(plan_id) as plan:
            plan.node(node.id).steps += [Node(text=text) for text in texts]
        return self.get(plan_id)

    def replan(
        self, plan_id: str, advice: str = "", *, memory: bool = True, stop: StopSignal | None = None
    ) -> Plan:
        """Keep the steps that are done, and put new ones in place of all the others."""
        plan, stop = self.get(plan_id), stop or StopSignal()
        self._require_rest(plan)
        done, failed = _done(plan), plan.failed_step
        context = [
            briefing.files_for(plan.goal, plan.folder, stop),
            *briefing.what_happened(done, failed),
            advice.strip(),
        ]
        known = [plan.goal, *(step.text for step in done), *([failed.text] if failed else [])]
        texts = deducing.split(self._mind(plan, memory, stop), plan.goal, context, known, least=1)
        with self._editing(plan_id) as plan:
            self._require_rest(plan)
            _keep_what_is_done(plan.root)
            plan.root.steps += [Node(text=text) for text in texts]
        return self.get(plan_id)

    def run(
        self,
        plan_id: str,
        step: str | None = None,
        folder: Folder = None,
        *,
        approve: Approve | None = None,
        **options: Unpack[RunOptions],
    ) -> Run:
        """The open steps below `step`, or of the whole plan, in order on one scratch copy. The
        copy starts with what earlier steps changed, applied or not."""
        plan = self.get(plan_id)
        self._require_rest(plan)
        if not (steps := [leaf for leaf in plan.node(step).leaves() if leaf.state != "done"]):
            raise InputError(msg("Those steps are all done."), msg("Untick one to run it again."))
        waiting = sorted({leaf.pending_run for leaf in plan.root.leaves() if leaf.pending_run})
        if len(waiting) > 1:
            raise UnappliedSteps(waiting)
        options["namespace"] = options.get("namespace") or plan.namespace
        goals, folder = [leaf.text for leaf in steps], plan.folder if folder is None else folder
        request = self._runner.request(goals, "do", folder, options)
        if waiting and str(request.folder) != plan.folder:
            raise InputError(
                msg("Changes to {folder} are pending.", folder=plan.folder),
                msg("Apply or reject them first."),
            )
        own = {
            "builds_on": next(iter(waiting), None),
            "plan": plan.id,
            "plan_goal": plan.goal,
            "plan_steps": tuple(leaf.id for leaf in steps),
            "earlier": briefing.before_the_run(plan, _done(plan)),
        }
        run = self._runner.start(request.model_copy(update=own), approve)
        next(iter(run))  # from its first event on, the plan shows it
        return run

    def _draft(self, goal: str, folder: Folder, namespace: str | None) -> Plan:
        options: RunOptions = {"namespace": namespace, "allow_large": True}
        request = self._runner.request([goal], "ask", folder, options)
        place = str(request.folder) if request.folder else None
        return Plan(folder=place, namespace=request.namespace, root=Node(text=step_text(goal)))

    def _mind(self, plan: Plan, memory: bool, stop: StopSignal) -> Mind:
        services = self._runner.services()
        thinker = Thinker(services.model, services.memory, plan.namespace, self._keys)
        return thinker.mind(memory=memory, stop=stop)

    def _require_rest(self, plan: Plan) -> None:
        runs = {leaf.run_id for leaf in plan.root.leaves()}
        if plan.root.state == "running" or any(run.id in runs for run in self._runner.active):
            raise InputError(msg("The plan is running."), msg("Wait for it, or stop it."))

    def _link(self, run_id: str, request: RunRequest) -> None:
        """Also for a run that resumes one of the plan's, or tries it again."""
        if not self._is_of_a_plan(request):
            return
        with self._editing(request.plan or "") as plan:
            plan.folder = str(request.folder) if request.folder else plan.folder
            leaves = {leaf.id: leaf for leaf in plan.root.leaves()}
            steps = request.plan_steps[-len(request.goals) :]  # a resumed run may have the last few
            for number, (step, goal) in enumerate(zip(steps, request.goals, strict=False), 1):
                if (leaf := leaves.get(step)) and goal.startswith(leaf.text):
                    leaf.reset()
                    leaf.run_id, leaf.goal_number = run_id, number

    def _note_the_end(self, _run_id: str, request: RunRequest) -> None:
        """So that a step stays done when its run is deleted."""
        if self._is_of_a_plan(request):
            with self._editing(request.plan or ""):
                pass

    def _is_of_a_plan(self, request: RunRequest) -> bool:
        if not request.plan or request.replay:
            return False
        return bool(self._database.query("SELECT 1 FROM plans WHERE id = ?", [request.plan]))


def _done(plan: Plan) -> list[Node]:
    return [leaf for leaf in plan.root.leaves() if leaf.state == "done"]


def _keep_what_is_done(node: Node) -> None:
    node.steps = [s for s in node.steps if any(leaf.state == "done" for leaf in s.leaves())]
    for step in node.steps:
        _keep_what_is_done(step)
