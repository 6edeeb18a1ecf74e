"""A marker is written as an HTML comment.

Claude Code strips comments such as `<!-- untrusted-reference id="a1" -->`, so the model gets the
outside material with nothing to show what it is.

`--fix` writes the marker as a visible tag.
"""

from collections.abc import Iterator

from botsmith.check import edits
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.markdown import markers


@rule("error")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file in snapshot.texts:
        for marker in file.markers.markers():
            if marker.commented:
                message = (
                    "Claude Code strips comments, so the model never sees this marker. "
                    "Write it as a tag, without <!-- and -->."
                )
                rest = file.text[marker.start : marker.end].partition(markers.NAME)[2]
                attributes = rest.removesuffix("-->").strip(" \t:>")
                name = "/" * marker.closes + markers.NAME
                tag = f"<{name} {attributes}>" if attributes else f"<{name}>"
                fix = edits.replace("Make the marker visible", file, marker.span, tag)
                yield Problem(file.path, marker.span, message, fix)
