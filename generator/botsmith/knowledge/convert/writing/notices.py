"""What the user is told about a document that was stored, but not all of it."""

from collections.abc import Sequence
from typing import Self

from botsmith.base import next_steps
from botsmith.base.remedy import Remediable, remedy_of

SMALLEST_TEXT = 1.5  # Points. Smaller letters are specks, and count as hidden.
HIDDEN_TEXT = "Text that a reader of the original cannot see was left out."
HIDDEN_CELLS = "Hidden rows or columns were left out. Unhide any that you need."
NEVER_WORKED_OUT = (
    "Some formulas were never worked out, and are stored in place of their values. Open the file "
    "in a spreadsheet program, save it, and add it again."
)
NOT_ALL_READ = 'Some things in it could not be read. Each is marked "Not read" in the text.'
NO_STYLE_SHEET = (
    "One of its style sheets could not be read, so crossed-out text may be unmarked. Refresh it, "
    "or save it from your browser as MHTML and add that."
)
READ_BY_OCR = "It was read by text recognition (OCR), which makes mistakes. Check its numbers."
NO_TEXT_IN_PICTURE = "It is a picture with no text to speak of."

_MOST_NAMED = 12

# A notice or a refusal in a cache: its words, or in a list the cause of a `NeedsOcr`.
Packed = str | list[str]


class NeedsOcr(Remediable):
    """A cause, and how to get text recognition.

    The advice depends on the front end, which neither a worker nor a cache knows. So only the
    cause is pickled or packed, and the advice is added again where it arrives.
    """

    cause: str

    def __new__(cls, cause: str) -> Self:
        advice = next_steps.read_scan()
        notice = super().__new__(cls, f"{cause} {advice}", remedy_of(advice))
        notice.cause = cause
        return notice

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.cause,)


def pack(notice: str) -> Packed:
    return [notice.cause] if isinstance(notice, NeedsOcr) else notice


def unpack(packed: Packed) -> str:
    return packed if isinstance(packed, str) else NeedsOcr(*packed)


def unread_scan() -> str:
    return NeedsOcr("It is a scan or a picture, which needs text recognition (OCR).")


def scanned_pages(numbers: Sequence[int]) -> str:
    more = " and more" if len(numbers) > _MOST_NAMED else ""
    named = ", ".join(map(str, numbers[:_MOST_NAMED])) + more
    return NeedsOcr(f"Pages that are only pictures were left out ({named}).")


def hidden_parts(kind: str, names: Sequence[str]) -> str:
    """`kind` is a plural, such as "slides"."""
    named = ", ".join(names[:_MOST_NAMED]) + (" and more" if len(names) > _MOST_NAMED else "")
    return f"Hidden {kind} were left out ({named}). Unhide any that you need."
