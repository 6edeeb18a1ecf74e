"""The table of contents in INDEX.md does not match the files under `.claude/docs/rag/`.

The bot will not think of a document that is not listed, and looks in vain for one that has gone.

`--fix` brings the index up to date, and keeps the lines that you wrote in it.
"""

from collections.abc import Iterator

from botsmith.base.cache import cached
from botsmith.base.text import count
from botsmith.bot.layout import DOCS, INDEX
from botsmith.check import knowledge
from botsmith.check.finding import Problem, rule
from botsmith.check.fixes import UPDATE_INDEX
from botsmith.check.snapshot import Snapshot
from botsmith.markdown import lines


@rule("warning", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    index = snapshot.file(INDEX)
    if index.trouble:
        return
    if missing := knowledge.unlisted(snapshot):
        shown = ", ".join(path.removeprefix(f"{DOCS}/") for path in missing[:3])
        more = f" and {count(len(missing) - 3, 'other')}" if missing[3:] else ""
        message = (
            f"The table of contents lacks {shown}{more}, so the bot will not think to look there. "
            "Run `botsmith check --fix`."
        )
        yield Problem(index.path, None, message, UPDATE_INDEX)
    for file, listed in knowledge.contents(snapshot).items():
        for path in _gone(snapshot, listed):
            name = path.removeprefix(f"{DOCS}/")
            start = file.text.find(name)
            # The index drops an entry of a list, but never a sentence that the user wrote.
            is_entry = file.text.startswith(("- ", "* ", "| "), lines.start(file.text, start))
            message = f"{name} is gone, so the bot will look for it in vain. Remove its entry."
            fix = UPDATE_INDEX if is_entry else None
            yield Problem(file.path, (start, start + len(name)), message, fix)


def _gone(snapshot: Snapshot, listed: frozenset[str]) -> list[str]:
    strangers = listed - _present(snapshot)
    return sorted(path for path in strangers if not snapshot.disk.stamp(snapshot.root / path).mode)


@cached
def _present(snapshot: Snapshot) -> set[str]:
    return {*snapshot.documents.reference, *snapshot.documents.pages}
