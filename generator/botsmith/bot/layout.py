"""Where everything lies in a bot, and the one classifier of its files. It reads nothing."""

import re
from collections.abc import Iterable
from typing import Literal

from botsmith.claude import names

# Paths from the bot's root, as the lock and the findings spell them.
PERSONA = "CLAUDE.md"
ANSWERS = ".copier-answers.yml"
DOCS = ".claude/docs"
INDEX = f"{DOCS}/INDEX.md"
NOTES = f"{DOCS}/typed-notes.md"
REFERENCE = f"{DOCS}/rag"
CONTENTS_PAGES = f"{REFERENCE}/_contents"
SKILLS = ".claude/skills"
NAMING_SKILLS = SKILLS, ".claude/commands", ".claude/agents"  # Their texts may mention skills.
LOCK = ".claude/botsmith.lock"
LOCAL = ".claude/botsmith.local.json"
OPTIONS = ".claude/botsmith.json"
QUIZ = ".claude/quiz.yml"
IGNORE_RULES = ".claude/.gitignore"

Tier = Literal["always", "reference"]
FileKind = Literal[
    "persona",
    "answers",
    "index",
    "contents page",  # A further page of the table of contents.
    "always",  # A document that the index should import.
    "reference",  # A document that the table of contents should name.
    "not markdown",  # Among the documents, but in no index.
    "self-loading",  # Among the documents, under a name that Claude Code loads unasked.
    "skill",
    "lock",
    "local",
    "options",
    "quiz",
    "other",  # Also whatever is hidden among the documents, such as an editor's .trash.
]

# What Botsmith makes from a bot's other files.
GENERATED: tuple[FileKind, ...] = ("lock", "index", "contents page")

_FIXED: dict[str, FileKind] = {
    PERSONA: "persona",
    ANSWERS: "answers",
    INDEX: "index",
    LOCK: "lock",
    LOCAL: "local",
    OPTIONS: "options",
    QUIZ: "quiz",
}
_NUMBER = re.compile(r"\d+")


def kind_of(path: str) -> FileKind:
    if path in _FIXED:
        return _FIXED[path]
    if not path.startswith(f"{DOCS}/"):
        return "skill" if path.startswith(f"{SKILLS}/") else "other"
    inner = path[len(DOCS) :]
    if "claude" in inner.casefold() and any(map(names.loads_by_itself, inner.split("/"))):
        return "self-loading"
    if "/." in inner:
        return "other"
    if not (inner.lower().endswith(".md") and inner.isprintable()):
        return "not markdown"
    return "contents page" if path.startswith(f"{CONTENTS_PAGES}/") else tier_of(path)


def is_document(path: str) -> bool:
    return kind_of(path) in ("always", "reference")


def is_record(path: str) -> bool:
    """Whether Botsmith keeps the file for itself, so that a change to it tells the user little."""
    return kind_of(path) in (*GENERATED, "answers", "local")


def tier_of(document: str) -> Tier:
    return "reference" if document.startswith(f"{REFERENCE}/") else "always"


def of_kind(kind: FileKind, paths: Iterable[str]) -> list[str]:
    """In the order in which they are listed: part 2 before part 10."""
    return sorted((path for path in paths if kind_of(path) == kind), key=_in_natural_order)


def _in_natural_order(path: str) -> str:
    return _NUMBER.sub(lambda number: number[0].zfill(9), path.rpartition(".")[0])
