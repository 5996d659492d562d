"""Set up whatever Thrice is missing, then start it. Needs nothing but Python.

python packaging/launch.py            open the window
python packaging/launch.py test       run every test; further arguments go to pytest
python packaging/launch.py ARGS...    run `thrice ARGS...`
"""

# An old Python must get as far as the message that it is too old.
from __future__ import annotations

import os
import subprocess
import sys

from console import Failure, say
from environment import ROOT, Environment
from system import require_support


def command_for(environment: Environment, arguments: list[str]) -> list[str]:
    if arguments[:1] == ["test"]:
        return [str(environment.python), "-m", "pytest", *arguments[1:]]
    return [str(environment.program("thrice" if arguments else "thrice-desktop")), *arguments]


def launch(arguments: list[str]) -> int:
    require_support()
    environment, for_tests = Environment(ROOT), arguments[:1] == ["test"]
    environment.prepare(["test"] if for_tests else [])
    environment.prepare_system(needs_qt=for_tests or not arguments)
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not arguments and not any(map(os.environ.get, screens)):
        raise Failure("There is no screen for the window. Add --help to see the commands.")
    if for_tests:
        os.chdir(ROOT)
    command = command_for(environment, arguments)
    if sys.platform != "win32":
        os.execv(command[0], command)  # so that signals reach Thrice itself
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    try:
        return launch(arguments)
    except Failure as failure:
        say(str(failure))
    except OSError as error:
        say(f"Set-up failed: {error}. Correct that, or delete .venv, then run this again.")
    except KeyboardInterrupt:
        say("Stopped. Run this again to go on.")
        return 130
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
