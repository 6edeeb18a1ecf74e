"""A bot from outside, as bytes. Its source is read once, so what is taken is what was shown."""

import posixpath
import re
import stat
from typing import NamedTuple

from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.bot import lock
from botsmith.bot.folder import folder_name
from botsmith.bot.layout import LOCK, PERSONA
from botsmith.fetch import tree, tree_source
from botsmith.fetch.tree import CLUTTER, Tree, TreeEntry
from botsmith.sharing import selection
from botsmith.skills.install import waiting
from botsmith.skills.install.waiting import Waiting


class ReceivedBot(NamedTuple):
    name: str  # Of the folder that it is to have.
    origin: str  # Safe to share.
    files: dict[str, bytes]
    executable: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()  # Each path with its reason.
    commit: str = ""


def read(source: str, progress: Progress) -> ReceivedBot:
    parsed = tree_source.parse(source, "bot")
    with tree.opened(parsed, progress, selection.check_zip) as whole:
        root = _root(whole, parsed.origin)
        files, executable, left_out = selection.select(_inside(whole, root), from_outside=True)
    if not files.get(PERSONA, b"").strip():
        raise BotsmithError(f"The {PERSONA} of {parsed.origin} is empty. Ask for the bot again.")
    if lock.parse_or_empty(files.get(LOCK)).format > lock.FORMAT:
        raise BotsmithError(f"{parsed.origin} is from a newer Botsmith. Upgrade yours first.")
    name = posixpath.basename(root) or re.sub(
        r"\.(git|zip)\Z", "", posixpath.basename(parsed.origin.rstrip("/"))
    )
    reasons = tuple(f"{path} ({why})" for path, why in left_out.items())
    return ReceivedBot(folder_name(name), parsed.origin, files, executable, reasons, whole.commit)


def keep(bot: ReceivedBot) -> Waiting:
    """Have it wait for approval."""
    facts = {key: value for key, value in bot._asdict().items() if key != "files"}
    return waiting.put({"bot": bot.name, waiting.WHOLE_BOT: True, **facts}, bot.files)


def load(id: str) -> ReceivedBot:
    """One that waits. Anything could have written the request, so every check is made again."""
    with waiting.opened(id) as (facts, files):
        entries = {path: TreeEntry(stat.S_IFREG, len(data)) for path, data in files.items()}
        kept = Tree(entries, lambda paths: [files[path] for path in paths])
        if selection.select(kept, from_outside=True).left_out or PERSONA not in files:
            raise ValueError(id)
        lists = tuple(facts["executable"]), tuple(facts["left_out"])
        name, origin, commit = (str(facts[key]) for key in ("name", "origin", "commit"))
        return ReceivedBot(folder_name(name), origin, files, *lists, commit)


def _root(whole: Tree, origin: str) -> str:
    """The outermost folder with a persona."""
    prefix = f"{whole.subpath}/" if whole.subpath else ""
    personas = [
        path
        for path in whole.entries
        if path.startswith(prefix) and posixpath.basename(path) == PERSONA
        if (CLUTTER | {".claude"}).isdisjoint(path.split("/"))
    ]
    depth = min((path.count("/") for path in personas), default=0)
    roots = sorted(posixpath.dirname(path) for path in personas if path.count("/") == depth)
    if not roots:
        raise BotsmithError(
            f"{origin} is not a bot: it has no {PERSONA}. For a skill, use `skill install`."
        )
    if roots[1:]:
        raise BotsmithError(
            f"{origin} holds several bots, such as {roots[0]!r} and {roots[1]!r}. "
            "Give the folder of one."
        )
    return roots[0]


def _inside(whole: Tree, folder: str) -> Tree:
    prefix = f"{folder}/" if folder else ""
    entries = {p.removeprefix(prefix): e for p, e in whole.entries.items() if p.startswith(prefix)}
    return Tree(entries, lambda paths: whole.read([prefix + path for path in paths]))
