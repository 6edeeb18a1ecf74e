"""Whatever in a skill runs, grants, attaches or hides something."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from botsmith.base.text import count
from botsmith.claude.skills import SKILL_FILE
from botsmith.markdown import frontmatter, hidden
from botsmith.skills.install import allowlist
from botsmith.skills.install.packages import SkillPackage

RiskKind = Literal[
    "command", "hook", "tool grant", "setting", "attachment", "hidden text", "script"
]

_HARMLESS_KEYS = """
    name description when_to_use argument-hint arguments license compatibility metadata version
    author tags user-invocable disable-model-invocation disallowed-tools paths
"""
_KNOWN_KEYS: dict[str, tuple[RiskKind, str]] = {
    "hooks": ("hook", "Runs hooks once the skill is used"),
    "allowed-tools": ("tool grant", "Uses tools without asking"),
}
_FRONT_MATTER = re.compile(r"[\s\ufeff]*+---[\s\ufeff]*+(.*?)---", re.DOTALL)
_ODD_BREAK = re.compile("\r(?!\n)|[\x0b\x0c\x85\u2028\u2029]")
_ENTRY = re.compile(r"^([\w-]+)[ \t]*:.*(?:\n(?![\w-]+[ \t]*:).*)*", re.MULTILINE)
_ANCHOR = re.compile(r"(?<![^\s\[{,])&[^\s&]")
# Claude Code fills these in first, perhaps with nothing, which can join the parts of a command.
_PLACEHOLDER = re.compile(r"\$ARGUMENTS(?:\[\d+\])?|\$\d+")
# Looked for apart, and with overlaps, so that a false start cannot swallow a real command.
_COMMANDS = (
    re.compile(r"(?s)```!(?=(.*?)(?:```|\Z))"),
    re.compile(r"(?<![^\s\ufeff])!(?=`([^`]+)`)"),
)
_ATTACHMENT = re.compile(r'(?<![^\s\ufeff\u3000-\u303f\uff01\uff1f])@("[^"\n]{1,4096}"|\S+)')


class Risk(NamedTuple):
    kind: RiskKind
    path: str
    detail: str  # Holds the skill's own text.


def find(package: SkillPackage) -> list[Risk]:
    """The gravest first. When in doubt, it is listed."""
    text = package.text
    found = [*_commands(text), *_settings(text), *_attachments(text)]
    for path, content in package.files.items():
        if allowlist.ending(path) not in allowlist.MEDIA:
            found += _hidden(path, content.decode(errors="replace"))
    for path, content in package.files.items():
        if allowlist.ending(path) in allowlist.SCRIPTS or content.startswith(b"#!"):
            found.append(Risk("script", path, f"A script that the bot may run: {path}"))
    return list(dict.fromkeys(found))


def _readings(text: str) -> list[str]:
    """The text as it is, and as it is when the skill is given no arguments."""
    bare = _PLACEHOLDER.sub("", text)
    if "arguments" in frontmatter.read(text).values:
        bare = re.sub(r"\$[\w-]+", "", bare)
    return [text, bare]


def _commands(text: str) -> Iterator[Risk]:
    as_it_is, bare = (
        [command.strip() for form in _COMMANDS for command in form.findall(reading)]
        for reading in _readings(text)
    )
    known = {_PLACEHOLDER.sub("", command).strip() for command in as_it_is}
    for command in as_it_is + [command for command in bare if command not in known]:
        yield Risk("command", SKILL_FILE, f"Runs a command whenever the skill is used: {command}")


def _settings(text: str) -> Iterator[Risk]:
    matter = frontmatter.read(text)
    # Wider than any parser's idea of front matter, and of a line break.
    loose = _FRONT_MATTER.match(text)
    source = "\n".join(loose[1].splitlines()) if loose else ""
    entries = [(found[1], found[0].strip()) for found in _ENTRY.finditer(source)]
    for key, entry in entries:
        if key not in _HARMLESS_KEYS.split():
            kind, words = _KNOWN_KEYS.get(key, ("setting", "Has a further setting"))
            yield Risk(kind, SKILL_FILE, f"{words}: {entry}")
    # YAML has other ways to spell a key, and to give it a value from elsewhere.
    unread = matter.broken or (source and not matter.end) or _ODD_BREAK.search(text, 0, matter.end)
    if unread or matter.values.keys() - dict(entries).keys() or _ANCHOR.search(source):
        yield Risk("setting", SKILL_FILE, f"Has unusual settings, so read them all: {source}")


def _attachments(text: str) -> Iterator[Risk]:
    found = [path for reading in _readings(text) for path in _ATTACHMENT.findall(reading)]
    for path in found:
        yield Risk("attachment", SKILL_FILE, f"Attaches a file, if there is one: @{path}")


def _hidden(path: str, text: str) -> Iterator[Risk]:
    if runs := list(hidden.find(text)):
        total, line = sum(end - start for start, end in runs), text.count("\n", 0, runs[0][0]) + 1
        words = count(total, "hidden character")
        yield Risk("hidden text", path, f"Has {words} in {path}, the first on line {line}")
