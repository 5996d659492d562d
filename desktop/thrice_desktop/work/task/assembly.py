"""A task's view, with the parts that act for it."""

from thrice.app import Thrice
from thrice_desktop.bridge import Bridge
from thrice_desktop.work.task.keeping import Keeping
from thrice_desktop.work.task.user_input import Steering
from thrice_desktop.work.task.view import TaskView


def assemble(thrice: Thrice, bridge: Bridge) -> tuple[TaskView, Steering, Keeping]:
    task = TaskView(thrice, bridge)
    return task, Steering(task), Keeping(task)
