"""The errors that front ends show as they are."""


class BotsmithError(Exception):
    """A failure that the user can mend. The message is one line, and ends with the next step."""


class UsageError(BotsmithError):
    """The command was called wrongly."""


class Cancelled(BotsmithError):
    """The user stopped the work."""

    def __init__(self, message: str = "Cancelled.") -> None:
        super().__init__(message)


def explain(error: Exception) -> str:
    """One line for the user about a `BotsmithError` or an `OSError`."""
    if not isinstance(error, OSError):
        return str(error)
    where = f"{error.filename}: " if error.filename else ""
    cause = error.strerror or str(error)
    return f"{where}{cause}. Check the path, its permissions and the free space, then try again."
