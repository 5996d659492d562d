"""Every failure that a user can meet, each with its cause and its remedy."""

from thrice.messages import matching, msg, sentences

_SYSTEM_REASONS = (
    msg("File name too long"),
    msg("Is a directory"),
    msg("No space left on device"),
    msg("No such file or directory"),
    msg("Not a directory"),
    msg("Permission denied"),
    msg("Read-only file system"),
)


def reason_of(error: BaseException) -> str:
    """What the system said, without the number and the path."""
    return matching(getattr(error, "strerror", None) or str(error), _SYSTEM_REASONS)


class ThriceError(Exception):
    """Something went wrong that the user can put right."""

    exit_code = 1

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return sentences(self.cause, self.remedy).strip()

    def as_problem(self) -> dict[str, str | int]:
        """The fields of `events.Problem`."""
        where = {"kind": type(self).__name__, "cause": self.cause, "remedy": self.remedy}
        return {**where, "exit_code": self.exit_code}


class InputError(ThriceError):
    """A goal, folder, file, check or setting cannot be used as given."""

    exit_code = 2


class NameTaken(InputError):
    """Something of that name exists, and `replace=True` would overwrite it."""


class FolderTooLarge(InputError):
    """Working on so many files needs the user's consent."""


class UnreadableFile(InputError):
    """A file is empty, binary, encrypted, corrupt, oversized or ambiguous."""


class NoText(UnreadableFile):
    """The file is sound, but there is nothing in it to read."""


class OllamaUnavailable(ThriceError):
    """No server answers, or it went away."""

    exit_code = 3


class ModelUnavailable(ThriceError):
    """The model is not installed, does not fit, or is not local."""

    exit_code = 3


class BadReply(ThriceError):
    """The model's reply cannot be used. Asking again may help."""


class PromptTooLong(ThriceError):
    """The prompt does not fit the model's window."""


class Conflict(ThriceError):
    """The user's files changed since Thrice saw them."""


class ChangedInput(Conflict):
    """A file that a result was worked out from has changed. `force=True` applies it anyway."""


class ReadOnlyFile(InputError):
    """A change would replace or delete a read-only file. `force=True` applies it anyway."""


class StorageError(ThriceError):
    """The data folder cannot be read or written."""


class Stopped(ThriceError):
    """The user asked to stop."""

    exit_code = 130

    def __init__(self, cause: str = msg("Stopped."), remedy: str = "") -> None:
        super().__init__(cause, remedy)
