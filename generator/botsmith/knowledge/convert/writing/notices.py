"""What the user is told about a document that was stored, but not all of it."""

from collections.abc import Sequence

HIDDEN_TEXT = "Text that a reader of the original cannot see was left out."
HIDDEN_CELLS = "Hidden rows or columns were left out. Unhide any that you need."
NEVER_WORKED_OUT = (
    "Some formulas were never worked out, and are stored in place of their values. Open the file "
    "in a spreadsheet program, save it, and add it again."
)
NOT_ALL_READ = 'Some things in it could not be read. Each is marked "Not read" in the text.'
USE_OCR = "Run it through text recognition (OCR), and add the result."

_MOST_NAMED = 12


def scanned_pages(numbers: Sequence[int]) -> str:
    more = " and more" if len(numbers) > _MOST_NAMED else ""
    named = ", ".join(map(str, numbers[:_MOST_NAMED])) + more
    return f"Pages that are only pictures were left out ({named}). {USE_OCR}"


def poor_format(better: str) -> str:
    return (
        "In this format Botsmith cannot tell what is hidden, raised or crossed out, so a number "
        f"may be misread. Save it as {better}, and add that."
    )


def hidden_parts(kind: str, names: Sequence[str]) -> str:
    """`kind` is a plural, such as "slides"."""
    named = ", ".join(names[:_MOST_NAMED]) + (" and more" if len(names) > _MOST_NAMED else "")
    return f"Hidden {kind} were left out ({named}). Unhide any that you need."
