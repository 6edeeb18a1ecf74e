"""A block's closing marker has another id than its opening marker.

The id is what tells the real end of a block from an imitation in its text.

Mend it by giving both markers the same id. `--fix` does so when the block's fence is sound.
"""

from collections.abc import Iterator

from botsmith.check import edits
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.markdown import markers


@rule("error")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for file in snapshot.texts:
        for block in file.markers.blocks:
            if block.closing.id != block.id:
                tag, span = markers.closing_tag(block.id), block.closing.span
                message = (
                    f"This id is not the one on line {file.position(block.start)[0]}, so the model "
                    f"cannot be sure that the block ends here. Write {tag}."
                )
                title, safe = "Use the opening marker's id", block.fence == "sound"
                yield Problem(
                    file.path, span, message, edits.replace(title, file, span, tag, safe=safe)
                )
