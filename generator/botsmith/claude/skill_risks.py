"""Whatever in a skill, a command or an agent runs, grants, attaches or hides something."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import PurePosixPath

from botsmith.base.text import count
from botsmith.claude import risk
from botsmith.claude.risk import Risk, RiskKind
from botsmith.claude.skills import SKILL_FILE
from botsmith.markdown import frontmatter, hidden


def endings(words: str) -> frozenset[str]:
    return frozenset(f".{word}" for word in words.split())


SCRIPTS = endings("""
    applescript awk bash bat cjs cmd cts fish go ipynb jl js jsx lua mjs mts nu php pl ps1 psm1 py r
    rb sh swift tcl ts tsx vbs zsh
""")
MEDIA = endings("""
    avif bmp gif ico jpeg jpg png tif tiff webp eot otf ttc ttf woff woff2 mp3 mp4 ogg wav webm
    docx dotx odp ods odt pdf potx pptx xlsx xltx parquet
""")
_HARMLESS_IN_A_SKILL = """
    name description when_to_use argument-hint arguments license compatibility metadata version
    author tags user-invocable disable-model-invocation disallowed-tools paths model effort
"""
HARMLESS_IN_AN_AGENT = "name description tools disallowedTools model color effort maxTurns skills"
_KNOWN_KEYS: dict[str, tuple[RiskKind, str]] = {
    "hooks": ("hook", "Runs commands by itself once it is used"),
    "mcpServers": ("connector", "Starts a program or connects to a service once it is used"),
    "permissionMode": ("tool grant", "Changes when you are asked first"),
    "initialPrompt": ("message", "Sends a first message in your name"),
}
_FRONT_MATTER = re.compile(r"[\s\ufeff]*+---[\s\ufeff]*+(.*?)---", re.DOTALL)
_ODD_BREAK = re.compile("\r(?!\n)|[\x0b\x0c\x85\u2028\u2029]")
_ENTRY = re.compile(r"^([\w-]+)[ \t]*:.*(?:\n(?![\w-]+[ \t]*:).*)*", re.MULTILINE)
_ANCHOR = re.compile(r"(?<![^\s\[{,])&[^\s&]")
# Claude Code fills these in first, perhaps with nothing, which can join the parts of a command.
_PLACEHOLDER = re.compile(r"\$ARGUMENTS(?:\[\d+\])?|\$\d+")
# Looked for apart, and with overlaps, so that a false start cannot swallow a real command.
# Each begins with its sign and then looks back, which is far quicker than the other way round.
_COMMANDS = (
    re.compile(r"(?s)```!(?=(.*?)(?:```|\Z))"),
    re.compile(r"!(?<![^\s\ufeff]!)(?=`([^`]+)`)"),
)
_ATTACHMENT = re.compile(r'@(?<![^\s\ufeff\u3000-\u303f\uff01\uff1f]@)("[^"\n]{1,4096}"|\S+)')


def in_skill(files: Mapping[str, bytes]) -> list[Risk]:
    """Of all of a skill's files. When in doubt, it is listed."""
    found = in_instructions(SKILL_FILE, files[SKILL_FILE].decode(errors="replace"))
    for path, content in files.items():
        found += hidden_in(path, content) + as_script(path, content)
    return risk.gravest_first(found)


def in_instructions(path: str, text: str) -> list[Risk]:
    """Of a SKILL.md or a command."""
    settings = _settings(path, text, _HARMLESS_IN_A_SKILL.split())
    return [*commands_in(path, text), *settings, *_attachments(path, text)]


def in_agent(path: str, text: str) -> list[Risk]:
    return list(_settings(path, text, HARMLESS_IN_AN_AGENT.split()))


def as_script(path: str, content: bytes) -> list[Risk]:
    is_script = ending(path) in SCRIPTS or content.startswith(b"#!")
    return [Risk("script", path, f"A script that the bot may run: {path}")] if is_script else []


def hidden_in(path: str, content: bytes) -> list[Risk]:
    if ending(path) in MEDIA or not hidden.may_hide(content):
        return []
    if not (runs := list(hidden.find(text := content.decode(errors="replace")))):
        return []
    total, line = sum(end - start for start, end in runs), text.count("\n", 0, runs[0][0]) + 1
    words = count(total, "hidden character")
    return [Risk("hidden text", path, f"Has {words} in {path}, the first on line {line}")]


def ending(path: str) -> str:
    return PurePosixPath(path).suffix.lower()


def _readings(text: str) -> list[str]:
    """The text as it is, and as it is when the skill is given no arguments."""
    bare = _PLACEHOLDER.sub("", text)
    if "$" in bare and "arguments" in frontmatter.read(text).values:
        bare = re.sub(r"\$[\w-]+", "", bare)
    return [text, bare]


def commands_in(path: str, text: str) -> Iterator[Risk]:
    as_it_is, bare = (
        [command.strip() for form in _COMMANDS for command in form.findall(reading)]
        for reading in _readings(text)
    )
    known = {_PLACEHOLDER.sub("", command).strip() for command in as_it_is}
    for each in dict.fromkeys(as_it_is + [command for command in bare if command not in known]):
        yield Risk("command", path, f"Runs a command whenever the skill is used: {each}", (each,))


def _settings(path: str, text: str, harmless: Collection[str]) -> Iterator[Risk]:
    matter = frontmatter.read(text)
    # Wider than any parser's idea of front matter, and of a line break.
    loose = _FRONT_MATTER.match(text)
    source = "\n".join(loose[1].splitlines()) if loose else ""
    entries = [(found[1], found[0].strip()) for found in _ENTRY.finditer(source)]
    for key, entry in dict.fromkeys(entries):
        if key == "allowed-tools" and (granted := _granted(path, entry)):
            yield from granted
        elif key not in harmless:
            kind, words = _KNOWN_KEYS.get(key, ("setting", "Has a further setting"))
            yield Risk(kind, path, f"{words}: {entry}", (entry,))
    # YAML has other ways to spell a key, and to give it a value from elsewhere.
    unread = matter.broken or (source and not matter.end) or _ODD_BREAK.search(text, 0, matter.end)
    if unread or matter.values.keys() - dict(entries).keys() or _ANCHOR.search(source):
        yield Risk("setting", path, f"Has unusual settings, so read them all: {source}", (source,))


def _granted(path: str, entry: str) -> list[Risk]:
    """Empty if an escape or a comment could make the rules other than they look."""
    rules = re.sub(r"(?m)^[ \t]*- ", "", entry.partition(":")[2].lstrip(" >|").removeprefix("-\n"))
    return [] if re.search(r"[\\#]", rules) else risk.grants(path, rules)


def _attachments(path: str, text: str) -> Iterator[Risk]:
    for name in dict.fromkeys(n for each in _readings(text) for n in _ATTACHMENT.findall(each)):
        detail = f"Attaches a file, if there is one: @{name}"
        yield Risk("attachment", path, detail, attached=name.strip('"'))
