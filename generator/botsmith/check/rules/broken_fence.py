"""The text of an untrusted block is not wholly inside a code fence.

Markers alone do not stop Claude Code from following an `@path` in the text, so a web page could
make it load any file of the bot. The fence needs a blank line between it and the opening marker,
and more backticks than any run in the text.

`--fix` puts the whole text in such a fence.
"""

import re
from collections.abc import Iterator

from botsmith.check import edits
from botsmith.check.finding import Problem, rule
from botsmith.check.fixes import Fix
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import File
from botsmith.markdown import lines, markers
from botsmith.markdown.markers import Block

_CAUSES = {
    "missing": "This block's text is not in a code fence",
    "touching": "No blank line parts this marker from its fence",
    "unclosed": "This block's fence is never closed",
    "partial": "This block's fence closes before its text ends",
}
_NOTICE = re.compile(r"\s*+Outside material\.[^\r\n@]*+")
_LAST_FENCE_LINE = re.compile(r"[\r\n] {0,3}(?:`{3,}+|~{3,}+)\Z")


@rule("error")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file in snapshot.texts:
        for block in file.markers.blocks:
            if cause := _CAUSES.get(block.fence):
                message = (
                    f"{cause}, so Claude Code could follow an @path in the text or miss yours. "
                    "Put all of it in one fence, with a blank line before and after."
                )
                yield Problem(file.path, block.opening.span, message, _refence(file, block))


def _refence(file: File, block: Block) -> Fix | None:
    from botsmith.markdown import untrusted  # It brings hashlib, which is slow to import.

    text, start, stop = file.text, block.opening.end, block.closing.start
    if text[lines.start(text, block.start) : block.start].strip("\ufeff"):
        return None
    if opening := markers.opening_fence(text, start, stop):
        notice, body = text[start : opening.start()], text[opening.end() : stop].rstrip()
        if last := _LAST_FENCE_LINE.search(body):
            body = body[: last.start()]
        elif block.fence == "partial":
            body = text[opening.start() : stop]
    else:
        found = _NOTICE.match(text, start, stop)
        notice = found[0] if found else ""
        body = text[start + len(notice) : stop]
    parts = filter(None, [notice.strip(), untrusted.fence(body.strip("\r\n"))])
    inside = "".join(f"\n\n{part}" for part in parts) + "\n\n"
    return edits.replace("Put the text in a fence", file, (start, stop), inside)
