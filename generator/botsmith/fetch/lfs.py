"""Git LFS keeps a large file elsewhere, and leaves a few lines of text under its name."""

import re

from botsmith.base import next_steps

_POINTER = re.compile(
    rb"version https://(?:git-lfs|hawser)\.github\.com/spec/v1\r?\n(?:ext-.*\n)*"
    rb"oid sha256:[0-9a-f]{64}\r?\nsize \d+\s*"
)


def not_fetched() -> str:
    return f"It is only a Git LFS pointer to the file. {next_steps.FETCH_LFS()}, and add that."


def is_pointer(data: bytes) -> bool:
    return len(data) < 1024 and _POINTER.fullmatch(data) is not None
