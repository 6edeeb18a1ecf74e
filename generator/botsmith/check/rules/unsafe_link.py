"""A link in a bot leads out of it or to another kind of file, or stands in place of a document.

A bot may come from anyone, and such a link could bring a private file of yours into a conversation.
Botsmith follows a link only within the bot, to a folder or from one Markdown file to another, and
never takes a link for a document. Claude Code may follow it all the same.

Mend it by deleting the link. To give the bot a document, use `botsmith knowledge add`.
"""

from collections.abc import Iterator
from pathlib import Path

from botsmith.bot import layout
from botsmith.bot.layout import ANSWERS
from botsmith.check import knowledge
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude import names
from botsmith.claude.config import CONNECTORS

# Beside these, a bot's folder holds its work, whose links are no concern of ours.
_AT_THE_TOP = (*names.INSTRUCTIONS, *names.FALLBACK_INSTRUCTIONS, ".claude", CONNECTORS, ANSWERS)
_OTHER_PEOPLES = ("worktrees", "node_modules", ".venv", ".git")


@rule("error", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for path in _links(snapshot):
        name = snapshot.relative(path)
        if snapshot.disk.is_barred(path):
            message = (
                "This link leads out of the bot or to another kind of file, so it could give the "
                "model a private file. Delete it, or put a real file or folder in its place."
            )
            yield Problem(path, (0, 0), message)
        elif layout.is_document(name) and not knowledge.is_imported(snapshot, name):
            message = (
                "A link is no document, so the index leaves it out. Put the file in its place."
            )
            yield Problem(path, (0, 0), message, severity="warning")


def _links(snapshot: Snapshot) -> Iterator[Path]:
    disk, top = snapshot.disk, snapshot.disk.links(snapshot.root)
    yield from (snapshot.path(name) for name in top if name in _AT_THE_TOP)
    waiting = [] if ".claude" in top else [str(snapshot.path(".claude"))]
    while waiting:
        folder = waiting.pop()
        links = disk.links(folder)
        yield from (Path(folder, name) for name in links if name not in _OTHER_PEOPLES)
        waiting += [
            f"{folder}/{name}"
            for name, is_folder in disk.entries(folder).items()
            if is_folder and name not in links and name not in _OTHER_PEOPLES
        ]
