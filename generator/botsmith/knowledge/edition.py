"""A digest of all that decides what text a document becomes, so that no number has to be raised."""

import hashlib
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import botsmith
from botsmith.knowledge.convert import formats


def current() -> str:
    """It changes with Botsmith's code, with any installed library, and with Python."""
    installed = []
    for folder in sys.path:
        with suppress(OSError):
            # These names hold each version. `importlib.metadata` would take 50 times as long.
            installed += [each.name for each in os.scandir(folder) if each.name.endswith("-info")]
    facts = _code(), sorted(set(installed)), formats.has_ocr(), sys.version
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


@cache
def _code() -> str:
    """Once, since a running process keeps the code that it started with."""
    digest = hashlib.sha256()
    for folder, inner, names in os.walk(Path(botsmith.__file__).parent):
        inner[:] = sorted(name for name in inner if name != "__pycache__")
        for name in sorted(name for name in names if name.endswith(".py")):
            with open(f"{folder}/{name}", "rb", buffering=0) as file:  # noqa: PTH123 - for speed
                digest.update(file.read())
    return digest.hexdigest()
