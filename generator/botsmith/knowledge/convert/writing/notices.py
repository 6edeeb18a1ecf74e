"""What the user is told about a document that was stored, but not all of it."""

from collections.abc import Sequence

SMALLEST_TEXT = 1.5  # Points. Smaller letters are specks, and count as hidden.
HIDDEN_TEXT = "Text that a reader of the original cannot see was left out."
HIDDEN_CELLS = "Hidden rows or columns were left out. Unhide any that you need."
NEVER_WORKED_OUT = (
    "Some formulas were never worked out, and are stored in place of their values. Open the file "
    "in a spreadsheet program, save it, and add it again."
)
NOT_ALL_READ = 'Some things in it could not be read. Each is marked "Not read" in the text.'
GET_OCR = (
    "To read scans and photos, run one of these in Botsmith's own folder, as you installed it, and "
    "add it again: python3 run.py install-ocr (on Windows, py run.py install-ocr), pipx install "
    '--force ".[ocr]" or uv tool install ".[ocr]".'
)
UNREAD_SCAN = f"It is a scan or a picture, which needs text recognition (OCR). {GET_OCR}"
READ_BY_OCR = "It was read by text recognition (OCR), which makes mistakes. Check its numbers."
NO_TEXT_IN_PICTURE = "It is a picture with no text to speak of."

_MOST_NAMED = 12


def scanned_pages(numbers: Sequence[int]) -> str:
    more = " and more" if len(numbers) > _MOST_NAMED else ""
    named = ", ".join(map(str, numbers[:_MOST_NAMED])) + more
    return f"Pages that are only pictures were left out ({named}). {GET_OCR}"


def hidden_parts(kind: str, names: Sequence[str]) -> str:
    """`kind` is a plural, such as "slides"."""
    named = ", ".join(names[:_MOST_NAMED]) + (" and more" if len(names) > _MOST_NAMED else "")
    return f"Hidden {kind} were left out ({named}). Unhide any that you need."
