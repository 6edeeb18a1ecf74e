"""A message's next step as a value, for a front end that has a button for it."""

from typing import Literal, Self

Remedy = Literal["", "getClaude", "openClaude", "getOcr"]


class Remediable(str):
    """A message with its remedy. Put it into a longer one with `joined`: an f-string drops that."""

    remedy: Remedy

    def __new__(cls, text: str, remedy: Remedy = "") -> Self:
        message = super().__new__(cls, text)
        message.remedy = remedy
        return message

    def __str__(self) -> str:
        return self  # So that it is still one after a trip as an error's message.


def remedy_of(*messages: str) -> Remedy:
    """That of the first which has one."""
    return next((e.remedy for e in messages if isinstance(e, Remediable) and e.remedy), "")


def joined(*parts: str) -> str:
    """One message, with a space between its parts, and with their remedy."""
    text = " ".join(filter(None, parts))
    return Remediable(text, remedy) if (remedy := remedy_of(*parts)) else text
