"""A document that the lock records as fetched or converted has no untrusted block.

Its text now reaches the model as if you had written it.

`--fix` wraps it again. If the text is yours, add it with `botsmith knowledge add --mine`.
"""

from collections.abc import Iterator
from urllib.parse import unquote

from botsmith.bot import layout
from botsmith.check import edits
from botsmith.check.finding import Problem, rule
from botsmith.check.fixes import Fix
from botsmith.check.snapshot import Snapshot
from botsmith.claude.file import File


@rule("error", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    wanted = filter(snapshot.is_wanted, snapshot.texts)
    bare = [snapshot.relative(file.path) for file in wanted if _is_bare(file)]
    for path in dict.fromkeys(bare + snapshot.unmarked_reference()):
        is_document = layout.is_document(path)
        is_outside = is_document and path in (snapshot.recorded_as_outside or ())
        if is_outside and _is_bare(file := snapshot.file(path)):
            record = snapshot.lock.documents[path]
            message = (
                "This document came from outside but has lost its markers, so the model takes it "
                "for your own instructions. Wrap it in an untrusted block again."
            )
            yield Problem(file.path, None, message, _wrap(file, record.origin, record.fetched))


def _is_bare(file: File) -> bool:
    return bool(file.text) and not file.text.isspace() and not any(file.markers)


def _wrap(file: File, origin: str, fetched: str) -> Fix:
    from botsmith.markdown import untrusted  # It brings hashlib, which is slow to import.

    # Anyone can edit a lock, so nothing from it is trusted to be fit for a marker.
    block = untrusted.wrap(file.text, unquote(origin), untrusted.encode_source(fetched))
    span = int(file.text.startswith("\ufeff")), len(file.text)
    return edits.replace("Wrap it in an untrusted block", file, span, block)
