"""The one definition of what passes between the builder and a client.

docs/protocol.md says what it means, and lsp/vscode/src/protocol.ts is generated from it.
"""

from typing import Any, Literal

from msgspec import Struct, to_builtins

from botsmith.base.remedy import Remedy
from botsmith.workflows.steps import AskKind


def as_sent(value: object) -> Any:
    """As JSON values. Some messages are of a subclass of `str`, which msgspec does not take."""
    return to_builtins(value, enc_hook=str.__str__)


class Shape(Struct, rename="camel"):
    pass


# What a client sends. Every field may be left out.


class NoParams(Shape):
    pass


class BotParams(Shape):
    bot: str = ""


class ActParams(Shape, forbid_unknown_fields=True):
    action: str = ""
    bot: str = ""
    item: str = ""


class StartParams(Shape):
    offline: bool = False
    resume: bool = False
    bot: str = ""
    start_with: str = ""
    copy: bool = False


class ReplyParams(Shape):
    reply: str | list[str] = ""
    back: bool = False
    empty: bool = False
    offline: bool = False


class CloseParams(Shape):
    forget: bool = False


class HistoryEntryParams(Shape):
    bot: str = ""
    number: int = 0


class QuizParams(Shape):
    bot: str = ""
    questions: list[str] = []


class RenameSkillParams(Shape):
    uri: str = ""
    line: int = 0
    character: int = 0
    name: str = ""


class MergeParams(Shape):
    saved: str = ""
    typed: str = ""
    written: str = ""


class FileParams(Shape):
    path: str = ""


class SkillFileParams(Shape):
    id: str = ""
    path: str = ""


class DocumentParams(Shape):
    uri: str = ""


class NewBotParams(Shape, forbid_unknown_fields=True):
    job: str = ""
    name: str = ""
    know: list[str] = []
    mine: list[str] = []
    skills: list[str] = []
    answers: dict[str, Any] = {}
    offline: bool = False
    build: bool = False


# What the server sends.


class Row(Shape):
    """`path` leads to its file from the root of its bot or skill. An action names it by `item`."""

    kind: str
    label: str
    detail: str
    help: str
    path: str
    item: str
    rows: list["Row"]
    line: int = 0


class ShownChoice(Shape):
    value: str
    label: str
    detail: str = ""


class ShownLine(Shape):
    kind: Literal["added", "removed", "same"]
    text: str


class ShownDifference(Shape):
    path: str
    status: Literal["added", "changed", "removed"]
    lines: list[ShownLine]


class ShownSource(Shape):
    source: str
    state: Literal["waiting", "working", "stored", "failed"]
    detail: str
    remedy: Remedy


class ShownSection(Shape):
    title: str
    lines: list[str]


class ShownBot(Shape):
    name: str
    facts: list[str]
    rows: list[Row]


class ShownWarning(Shape):
    """One of a step's `notes`, and what would help."""

    text: str
    remedy: Literal["getClaude", "openClaude", "getOcr"]


class ShownExchange(Shape):
    question: str
    reply: list[str]


class AskStep(Shape, tag="ask"):
    key: str
    question: str
    kind: AskKind
    help: str
    default: str
    choices: list[ShownChoice]
    notes: list[str]
    error: str
    remedy: Remedy  # For `error`.
    warnings: list[ShownWarning]
    path: Literal["", "file", "folder", "any"]
    if_empty: str
    may_be_empty: bool
    may_go_back: bool


class PreviewStep(Shape, tag="preview"):
    """`access` tells in words what `settings` do. `changes` is those and `differences` as text."""

    question: str
    help: str
    choices: list[ShownChoice]
    notes: list[str]
    changes: str
    differences: list[ShownDifference]
    access: list[str]
    settings: list[ShownDifference]
    warnings: list[ShownWarning]


class DoneStep(Shape, tag="done"):
    """`path` is empty if nothing was built."""

    notes: list[str]
    path: str = ""
    name: str = ""
    first_message: str = ""
    warnings: list[ShownWarning] = []


class Turn(Shape):
    step: AskStep | PreviewStep | DoneStep
    bot: ShownBot | None
    sources: list[ShownSource]
    said: list[ShownExchange] | None = None


class InterviewProgress(Shape):
    message: str
    done: int
    total: int
    sources: list[ShownSource]


class ApprovalButtons(Shape):
    yes: str
    no: str
    without: str


class ApprovalRequest(Shape):
    """`headline` is one sentence on what the skill runs or grants. `risks` has each such thing."""

    id: str
    skill: str
    question: str
    headline: str
    summary: str
    risks: list[str]
    sections: list[ShownSection]
    changes: str
    differences: list[ShownDifference]
    files: Row
    opening: str
    buttons: ApprovalButtons


class BotEntry(Shape):
    name: str
    path: str
    title: str


class BotList(Shape):
    bots: list[BotEntry]
    waiting: list[Row]
    watch: list[str]


class BotDetails(Shape):
    problems: int
    summary: str
    help: str
    rows: list[Row]


class Launch(Shape):
    """`held` is `command` in a program that keeps its last words on show if it fails."""

    command: list[str]
    cwd: str
    held: list[str]
    notes: list[str]


class ShownEntry(Shape):
    number: int
    time: str
    title: str
    summary: str


class BotHistory(Shape):
    entries: list[ShownEntry]
    notes: list[str]


class ShownQuestion(Shape):
    number: int
    label: str
    line: int


class ShownQuiz(Shape):
    path: str
    questions: list[ShownQuestion]


class QuizVerdict(Shape):
    bot: str
    number: int
    verdict: Literal["passed", "failed", "error"]
    answer: str
    failures: list[str]
    remedy: Remedy


class ActionResult(Shape):
    """`open` is a file to show, or empty."""

    message: str
    warnings: list[str]
    open: str
    remedy: Remedy = ""


class TextPosition(Shape):
    line: int
    character: int


class TextRange(Shape):
    start: TextPosition
    end: TextPosition


class TextChange(Shape):
    range: TextRange
    text: str


class MergedText(Shape):
    """`has_both` if some lines now stand twice, as they were written and as they were typed."""

    edits: list[TextChange]
    has_both: bool


class ShownBlock(Shape):
    range: TextRange
    source: str
    fetched: str


class AlwaysOnSize(Shape):
    characters: int
    limit: int
    label: str


class DocumentBot(Shape):
    name: str
    uri: str
    always_on: AlwaysOnSize


class DocumentFacts(Shape):
    blocks: list[ShownBlock]
    bot: DocumentBot | None


class NewBotResult(Shape):
    built: bool
    name: str
    path: str
    notes: list[str]
    failures: list[str]


class NewBotBuilt(NewBotResult):
    first_message: str
    waiting: list[str]


class NewBotPreview(NewBotResult):
    files: dict[str, str]
    always_on: dict[str, int]
    reference: dict[str, int]
    skills: dict[str, Literal["written", "installed", "named"]]
    to_install: list[str]
    cost: float


# The requests that are answered at once, without the builder: what each takes and gives.
ABOUT_DOCUMENTS = {"botsmith/document": (DocumentParams, DocumentFacts | None)}

# The server's own requests and notifications, and what each carries.
FROM_SERVER = {
    "botsmith/ask": AskStep,
    "botsmith/approve": ApprovalRequest,
    "botsmith/interview/progress": InterviewProgress,
    "botsmith/quiz/verdict": QuizVerdict,
}
