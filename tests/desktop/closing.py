"""The real command with a hand on it: it sends a goal, and closes the window on a line of input.

python -m tests.desktop.closing GOAL [FOLDER CHECK]
"""

import sys
import threading
from pathlib import Path

from PySide6.QtCore import Signal

from thrice_desktop import main
from thrice_desktop.launcher import Launcher


class Driven(Launcher):
    told = Signal()

    def __init__(self, home):
        super().__init__(home)
        self.settled.connect(self.send)
        self.told.connect(self.window.close)
        threading.Thread(target=lambda: (input(), self.told.emit()), daemon=True).start()

    def send(self):
        from thrice.agent.checks import CommandPasses
        from thrice_desktop.state import Draft

        goal, folder, check = [*sys.argv[1:], None, None][:3]
        checks = (CommandPasses(command=check),) if check else ()
        self.window.projects.switch(folder and Path(folder), Draft(goals=(goal,), done_when=checks))
        self.window.work.start.composer.send()


if __name__ == "__main__":
    main.Launcher = Driven
    sys.exit(main.main([]))
