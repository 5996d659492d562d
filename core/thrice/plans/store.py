"""Stored plans, and the edits that need no model."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from thrice.agent.runs.runner import Folder
from thrice.errors import InputError, StorageError
from thrice.files import expanded
from thrice.journal import Journal
from thrice.messages import msg
from thrice.plans.completion import bring_up_to_date
from thrice.plans.tree import FORMAT_VERSION, Node, Plan
from thrice.text import storable
from thrice.tools.keys import Keys


class PlanStore:
    """A step is named by its id or its number. Each edit returns the plan as it is then."""

    def __init__(self, journal: Journal, keys: Keys) -> None:
        self._journal, self._keys = journal, keys
        self._database = journal.database

    def list(self, folder: Folder = None, limit: int = 50) -> list[Plan]:
        """The newest first; all of them, or one folder's."""
        place = None if folder is None else storable(str(expanded(folder).resolve()))
        rows = self._database.query(
            "SELECT id, body FROM plans WHERE :place IS NULL OR folder = :place"
            " ORDER BY created_at DESC LIMIT :limit",
            {"place": place, "limit": limit},
        )
        return [self._opened(*row) for row in rows]

    def get(self, plan_id: str) -> Plan:
        for row in self._database.query("SELECT body FROM plans WHERE id = ?", [storable(plan_id)]):
            return self._opened(plan_id, row[0])
        raise _no_such_plan(plan_id)

    def save(self, plan: Plan) -> Plan:
        stored = plan.model_copy(deep=True)
        stored.check()
        for node in stored.nodes():
            node.text = self._keys.redact(node.text)
            node.answer = ""  # it stays with its run, to be erased along with that
        row = [stored.id, stored.created_at.isoformat(), stored.folder, stored.model_dump_json()]
        with self._database.transaction() as connection:
            connection.execute("INSERT OR REPLACE INTO plans VALUES (?, ?, ?, ?)", row)
        return self.get(plan.id)

    def delete(self, plan_id: str) -> None:
        """Its runs stay. It need not be readable."""
        with self._database.transaction() as connection:
            sql = "DELETE FROM plans WHERE id = ?"
            if not connection.execute(sql, [storable(plan_id)]).rowcount:
                raise _no_such_plan(plan_id)
        self._database.scrub()

    def markdown(self, plan_id: str) -> str:
        return self.get(plan_id).markdown()

    def edit(self, plan_id: str, step: str | None, text: str) -> Plan:
        """In other words it is another step, so it is open again."""
        with self._editing(plan_id) as plan:
            node = plan.node(step)
            if node.text != text.strip():
                node.text = text
                node.reset()
        return self.get(plan_id)

    def add(self, plan_id: str, text: str, under: str | None = None, at: int | None = None) -> Plan:
        """`at` counts from 0. The default is the end."""
        with self._editing(plan_id) as plan:
            _insert(plan.node(under).steps, at, Node(text=text))
        return self.get(plan_id)

    def remove(self, plan_id: str, step: str) -> Plan:
        with self._editing(plan_id) as plan:
            _take_out(plan, plan.node(step))
        return self.get(plan_id)

    def move(self, plan_id: str, step: str, at: int, under: str | None = None) -> Plan:
        """To place `at`, from 0, among its siblings or among the steps of `under`."""
        with self._editing(plan_id) as plan:
            node = plan.node(step)
            parent = plan.parent_of(node) if under is None else plan.node(under)
            if parent is node or any(parent is below for _, below in node.walk()):
                raise InputError(
                    msg("A step cannot go under itself."), msg("Choose another place.")
                )
            _take_out(plan, node)
            _insert(parent.steps, at, node)
        return self.get(plan_id)

    def tick(self, plan_id: str, step: str | None, done: bool = True) -> Plan:
        """Mark a step and all below it as done by hand, or as open."""
        with self._editing(plan_id) as plan:
            for leaf in plan.node(step).leaves():
                if not (done and leaf.state == "done"):
                    leaf.reset("done" if done else "todo")
        return self.get(plan_id)

    @contextmanager
    def _editing(self, plan_id: str) -> Iterator[Plan]:
        """Read and written in one transaction, so that no other edit is lost."""
        with self._database.transaction():
            plan = self.get(plan_id)
            yield plan
            self.save(plan)

    def _opened(self, plan_id: str, body: str) -> Plan:
        try:
            fields = json.loads(body)
            if fields["version"] > FORMAT_VERSION:
                raise StorageError(
                    msg("Plan {plan_id} is from a newer Thrice.", plan_id=plan_id),
                    msg("Upgrade Thrice."),
                )
            plan = Plan.model_validate(fields)
        except (ValueError, KeyError, TypeError) as error:
            raise StorageError(
                msg("The record of plan {plan_id} cannot be read.", plan_id=plan_id),
                msg(
                    "Restore a backup, or erase it with `thrice plans delete {plan_id}`.",
                    plan_id=plan_id,
                ),
            ) from error
        bring_up_to_date(plan, self._journal)
        return plan


def _no_such_plan(plan_id: str) -> InputError:
    return InputError(
        msg("There is no plan {plan_id!r}.", plan_id=plan_id),
        msg("Choose one from the list of plans."),
    )


def _insert(steps: list[Node], at: int | None, node: Node) -> None:
    steps.insert(len(steps) if at is None else min(max(at, 0), len(steps)), node)


def _take_out(plan: Plan, node: Node) -> None:
    parent = plan.parent_of(node)
    parent.steps = [step for step in parent.steps if step is not node]
    if not parent.steps:
        parent.reset()
