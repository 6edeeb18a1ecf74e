"""How work can end badly, and the one line that the user reads about it."""

from botsmith.base import next_steps


class BotsmithError(Exception):
    """A failure that the user can mend. The message is one line, and ends with the next step."""


class UsageError(BotsmithError):
    """The command was called wrongly."""


class InternalError(BotsmithError):
    """A fault of Botsmith's own, caught so that the rest of the work can go on."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"Botsmith itself went wrong ({cause}); your files are not to blame. Please report "
            f"it, with {next_steps.SEE_LOG()}."
        )


class Cancelled(Exception):
    """The user stopped the work. It is no failure, so what handles failures lets it pass."""

    def __init__(self) -> None:
        super().__init__("Cancelled.")


def explain(error: Exception) -> str:
    """One line for the user about any exception. One that we did not foresee is our fault."""
    if isinstance(error, BotsmithError | Cancelled):
        return str(error)
    if not isinstance(error, OSError):
        return str(InternalError(type(error).__name__))
    where = f"{error.filename}: " if error.filename else ""
    cause = error.strerror or str(error)
    return f"{where}{cause}. Check the path, its permissions and the free space, then try again."
