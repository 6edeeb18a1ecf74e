"""A closing marker closes no block.

Its opening marker was probably deleted, and then the outside material above it reads as your own
instructions.

Mend it by putting the opening marker back. If the text above is yours, delete the closing marker.
"""

from collections.abc import Iterator

from botsmith.check import edits
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot


@rule("error")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file in snapshot.texts:
        for marker in file.markers.at_fault("stray"):
            message = (
                "This marker closes no block, so outside material near it reads as your own "
                "instructions. Put its opening marker back, or delete it."
            )
            fix = edits.replace("Delete the marker", file, marker.span, "", safe=False)
            yield Problem(file.path, marker.span, message, fix)
