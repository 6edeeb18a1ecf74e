"""A bot as one zip file with nothing private in it."""

import io
import os
import re
import stat
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.bot import index, inventory, layout, lock, work_folder, writes
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.bot.layout import ANSWERS, LOCK, PERSONA
from botsmith.claude import skill_risks
from botsmith.claude.risk import Risk
from botsmith.fetch import tokens, tree
from botsmith.fetch.tree_source import TreeSource
from botsmith.knowledge import secrets
from botsmith.sharing import parts, selection, stated_passwords
from botsmith.sharing.selection import Selection

_SIGNATURE = b"A bot, exported by Botsmith"
_ABSOLUTE = re.compile(r"[/\\~]|[A-Za-z]:[/\\]|file:")
# Unless it is an address that others can reach, and has no password. YAML may fold the line.
_TEMPLATE_PATH = re.compile(
    rb"(?m)^_src_path:(?![ '\"]*(?:g[hl]:|git@|https?://[^@\s]*\s)).*\n?(?:[ \t]+.*\n?)*"
)
# In settings and connectors. `${NAME}` takes the value from the environment, which is safe.
_LOGIN = re.compile(
    r"""\b(?:Bearer|Basic)\ (?!\$)[\w.~+/=-]{6,} | ://[^/\s:@]*:(?!\$)[^/\s@]+@
    | (?:key|token|secret|password|passwd|_pat|(?<![a-z])(?:pass|authorization|cookie|sig))["']?
      (?:[:=]\ ?["']?|\ (?=\S*\d))(?!Bearer\ )[\w.~+/=!@#%-]{6,}""",
    re.VERBOSE | re.IGNORECASE,
)


def gather(bot: Bot, progress: Progress) -> Selection:
    with tree.opened(TreeSource("folder", str(bot.root), bot.name), progress) as whole:
        files, executable, left_out = selection.select(whole, from_outside=False)
    if PERSONA not in files:
        raise BotsmithError(
            f"{bot.root / PERSONA} is a link, and an export has none. Replace it with a real file."
        )
    if not files[PERSONA].strip():
        raise BotsmithError(f"{bot.root / PERSONA} is empty. Say in it what the bot is for.")
    if ANSWERS in files:
        files[ANSWERS] = _TEMPLATE_PATH.sub(b"", files[ANSWERS])
    files = _without_private_settings(bot, files, left_out)
    for path, content in list(files.items()):
        progress.check()
        if secret := _secret_in(path, content):
            if path == PERSONA:
                raise BotsmithError(f"{bot.root / path} holds {secret}. Take that out first.")
            left_out[path] = f"holds {secret}"
            del files[path]
    return Selection(_in_step(bot, files), executable, left_out)


def naming_this_computer(bot: Bot, files: Mapping[str, bytes]) -> list[str]:
    """The files in whose own text a folder of this user's stands."""
    pattern = re.compile(_local_paths(bot).pattern.encode(errors="surrogateescape"))
    names = [os.fsencode(each.name) for each in _local_folders(bot)]  # Much quicker to look for.
    likely = (path for path, content in files.items() if any(name in content for name in names))
    return [path for path in likely if pattern.search(files[path])]


def save(name: str, taken: Selection, target: Path) -> int:
    """The same bytes for the same bot. Returns their number."""
    if target.exists() and not _may_replace(target):
        raise BotsmithError(f"{target} is already there, and is no export. Choose another name.")
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.comment = _SIGNATURE
        for path, content in sorted(taken.files.items()):
            member = zipfile.ZipInfo(f"{name}/{path}")  # Its date is the first that zip knows.
            mode = stat.S_IFREG | (0o755 if path in taken.executable else 0o644)
            member.create_system, member.external_attr = 3, mode << 16  # 3 is Unix.
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    writes.write(target, data.getvalue())
    return data.tell()


def _may_replace(file: Path) -> bool:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(file) as archive:
        return archive.comment == _SIGNATURE
    return False


def _local_folders(bot: Bot) -> list[Path]:
    return list(filter(None, (Path.home(), bot.root, work_folder.read(Change(bot)))))


def _local_paths(bot: Bot) -> re.Pattern[str]:
    folders = _local_folders(bot)
    spellings = (r"[/\\]+".join(map(re.escape, each.as_posix().split("/"))) for each in folders)
    return re.compile(rf"(?<![\w.])(?:{'|'.join(spellings)})(?![\w-])")


def _without_private_settings(
    bot: Bot, files: dict[str, bytes], left_out: dict[str, str]
) -> dict[str, bytes]:
    """Only the private setting goes, since the others may be what restricts the bot."""
    private, local = [], _local_paths(bot)
    for item in inventory.take(inventory.of_files(files)):
        path, detail, key = item.risk.path, item.risk.detail, item.risk.key
        is_local = local.search(detail) or (
            key[1:] == ("additionalDirectories",) and any(map(_ABSOLUTE.match, item.risk.commands))
        )
        if (key and is_local) or _has_login(item.risk):
            private.append(item.part)
            why = "names a folder of this computer" if key and is_local else "may hold a secret"
            left_out[f"{'.'.join(key[:2])} in {path}" if key else item.part[0]] = why
    return parts.without(files, private)


def _has_login(risk: Risk) -> bool:
    """In a setting, or in what an agent or a skill runs. An address may be a key by itself."""
    if not (risk.key or risk.commands):
        return False
    words = [word for text in risk.commands for word in re.split(r"""[\s"'?&=,\[\]]""", text)]
    may_be_any_word = risk.kind in ("connector", "environment")
    return bool(_LOGIN.search(risk.detail) or secrets.held("", risk.detail)) or any(
        tokens.in_path(word) for word in words if word.isascii() if may_be_any_word or "://" in word
    )


def _secret_in(path: str, content: bytes) -> str:
    if secrets.by_name(path):
        return "passwords or keys"
    is_ours = layout.kind_of(path) in layout.GENERATED
    if is_ours or skill_risks.ending(path) in skill_risks.MEDIA:
        return ""
    text = content.decode(errors="replace")
    return secrets.held(path, text) or ("a password" if any(stated_passwords.find(text)) else "")


def _in_step(bot: Bot, files: dict[str, bytes]) -> dict[str, bytes]:
    """With an index and a lock that tell nothing of documents that were left out."""
    change = Change(bot)  # Never applied.
    gone = [
        path
        for path in (change.files(layout.DOCS) if layout.INDEX in files else ())
        if path not in files and layout.is_document(path)
    ]
    if gone:
        for path in gone:
            change.delete(path)
        index.update(change)
        files = {path: content for path, content in files.items() if path not in change.planned}
        files |= {path: content.data for path, content in change.planned.items() if content}
    if LOCK in files:
        recorded = lock.read_for_change(change)
        recorded.documents = {p: each for p, each in recorded.documents.items() if p not in gone}
        for records in recorded.sources, recorded.documents, recorded.skills:
            for record in records.values():
                if _ABSOLUTE.match(record.origin):
                    record.origin = re.split(r"[/\\]", record.origin.rstrip("/\\"))[-1]
        if recorded != lock.parse(files[LOCK]):
            lock.save(change, recorded)
            files[LOCK] = change.read(LOCK) or b""
    return files
