"""How the user's word, or the lack of it, breaks into a goal."""

from collections.abc import Sequence
from difflib import get_close_matches

from thrice.errors import ThriceError
from thrice.messages import msg


class Refused(Exception):
    """The user turned a step down. `feedback` may be empty."""

    def __init__(self, feedback: str = "") -> None:
        super().__init__(msg("The user refused this step. {feedback}", feedback=feedback).strip())
        self.feedback = feedback


class Replan(Exception):
    """The user said something that the goal's plan knows nothing of."""


class NobodyThere(ThriceError):
    """The run needs a reply, and is unattended. It can be resumed."""


class Unclear(ThriceError):
    """The goal fails with this cause, unless the user answers `question`.

    `about` is the name in the goal that the answer replaces.
    """

    def __init__(
        self,
        cause: str,
        remedy: str = "",
        *,
        question: str,
        options: Sequence[str] = (),
        about: str = "",
    ) -> None:
        super().__init__(cause, remedy)
        self.question, self.options, self.about = question, tuple(options), about


def missing_file(path: str, files: Sequence[str]) -> Unclear:
    alike = get_close_matches(path, files[:2000], n=1, cutoff=0.7)
    hint = msg("The closest name is {similar}. ", similar=alike[0]) if alike else ""
    return Unclear(
        msg("There is no file {path} in the folder, and the goal needs it.", path=path),
        msg("{hint}Add the file or correct its name.", hint=hint),
        question=msg("There is no file {path}. Which file do you mean?", path=path),
        options=tuple(alike),
        about=path,
    )
