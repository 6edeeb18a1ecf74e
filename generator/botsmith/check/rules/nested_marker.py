"""An untrusted block opens inside another.

The inner block's closing marker looks like the end of the outside material, and what follows it
may be obeyed.

Mend it by moving the inner block out, or by deleting its two markers.
"""

from collections.abc import Iterator

from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot


@rule("error")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file in snapshot.texts:
        for marker in file.markers.at_fault("nested"):
            message = (
                "This block opens inside another, so its end can pass for the end of both. "
                "Move it out, or delete its markers."
            )
            yield Problem(file.path, marker.span, message)
