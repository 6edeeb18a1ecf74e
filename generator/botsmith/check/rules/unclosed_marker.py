"""An untrusted block has no closing marker.

The model cannot tell where the outside material ends, so it may take your own instructions after
it for outside material, or the other way round.

Mend it by adding `</untrusted-reference id="...">`, with the block's id, after the text. `--fix`
does so when the block's fence shows where the text ends.
"""

from collections.abc import Iterator

from botsmith.check import edits
from botsmith.check.finding import Problem, rule
from botsmith.check.fixes import Fix
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import File
from botsmith.markdown import fences, markers
from botsmith.markdown.markers import Marker


@rule("error")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file in snapshot.texts:
        unclosed = file.markers.at_fault("unclosed")
        starts = [marker.start for marker in file.markers.markers()] if unclosed else []
        next_start = dict(zip(starts, [*starts[1:], len(file.text)], strict=False))
        for marker in unclosed:
            message = (
                "This block is never closed, so the model cannot tell where the outside material "
                f"ends. Add {markers.closing_tag(marker.id)} after its text."
            )
            yield Problem(
                file.path, marker.span, message, _close(file, marker, next_start[marker.start])
            )


def _close(file: File, marker: Marker, stop: int) -> Fix | None:
    opening = markers.opening_fence(file.text, marker.end, stop)
    closing = opening and fences.closing(file.text, opening[1], opening.end(), stop)
    if not closing:
        return None
    end, tag = closing[1], markers.closing_tag(marker.id)
    # Text after the fence may be the user's own, or outside material that has broken out of it.
    rest = file.text[end:stop]
    gap = "\n" if rest.strip() and not rest.replace("\r", "").startswith("\n\n") else ""
    return edits.replace(
        "Close the block", file, (end, end), f"\n\n{tag}{gap}", safe=not rest.strip()
    )
