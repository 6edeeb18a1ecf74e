"""The calls of anydoc, the library that parses documents and slides and formats numbers."""

import anydoc

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.formats import DAMAGED, LOCKED, UNREADABLE
from botsmith.knowledge.convert.office.package import TOO_LARGE


def read(data: bytes, kind: anydoc.Format) -> anydoc.Document:
    try:
        return anydoc.to_document(data, kind)
    except anydoc.EncryptedError as error:
        raise BotsmithError(LOCKED) from error
    except anydoc.ResourceLimitError as error:
        raise BotsmithError(TOO_LARGE) from error
    except anydoc.UnsupportedError as error:
        raise BotsmithError(UNREADABLE) from error
    except (anydoc.MalformedError, anydoc.MissingPartError) as error:
        raise BotsmithError(DAMAGED) from error


def read_corrected(corrected: bytes, original: bytes, kind: anydoc.Format) -> anydoc.Document:
    try:
        return read(corrected, kind)
    except BotsmithError as error:
        if isinstance(error.__cause__, anydoc.ResourceLimitError):
            raise
        read(original, kind)  # The user's file is to blame only if it fails as it came.
        raise AssertionError("our corrections broke a sound file") from error
