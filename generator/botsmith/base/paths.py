"""Paths as people type, paste and drop them."""

import os
import re
from pathlib import Path


def existing(text: str) -> Path | None:
    """The file or folder that `text` means: terminals quote or escape what is dropped on them."""
    bare = text.strip().removeprefix("& ").strip("'\"")
    spellings = [text, bare, re.sub(r"\\(.)", r"\1", bare)]
    if text.startswith("file://"):
        from urllib.request import url2pathname

        spellings = [url2pathname(text.strip().removeprefix("file://").removeprefix("localhost"))]
    # Path's own methods raise on `~nobody` and on a very long name.
    found = next(filter(os.path.exists, map(os.path.expanduser, spellings)), None)
    return None if found is None else Path(found)
