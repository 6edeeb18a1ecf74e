"""What one source gave, before any of it is stored."""

from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass, field
from datetime import date

from botsmith.base.errors import BotsmithError, explain
from botsmith.base.log import logger
from botsmith.bot.layout import Tier
from botsmith.bot.lock import DocumentChoice
from botsmith.fetch import limits
from botsmith.fetch.limits import LeftOut
from botsmith.knowledge import choices
from botsmith.knowledge.convert.formats import Converted
from botsmith.knowledge.convert.writing import notices
from botsmith.knowledge.document import PreparedDocument, dated, prepare
from botsmith.knowledge.memo import DocumentNote, Memo, digest
from botsmith.knowledge.outcome import Outcome, Status
from botsmith.knowledge.source import Source

SHARED = "#shared"


@dataclass
class FetchedSource:
    source: Source
    mine: bool
    limit: int = limits.SITE_PAGES
    named_by_user: bool = True  # Else its address comes from a lock, which anyone can write.
    tier: Tier | None = None  # Where the user wants it now. That also moves what is stored.
    stored: frozenset[str] = frozenset()  # The origins of the documents that the bot has of it.
    left_out: frozenset[str] = frozenset()  # Origins that the user does not want: skip them.
    name: str = ""  # In the bot. Empty while it is not known to be there.
    scope: str = ""  # The one file or subfolder to read, as in `choices`. Empty for all.
    choices: dict[str, DocumentChoice] = field(default_factory=dict)
    respelled: dict[str, str] = field(default_factory=dict)  # Scopes whose letter case changed.
    missing_marks: Set[str] = frozenset()  # Of left-out files that no longer have their names.
    renamed: dict[str, str] = field(default_factory=dict)  # The new origins of those, with marks.
    take_large: bool = False  # The user has agreed to a change that looks like an outage.
    discard_edits: bool = False  # And to losing what they changed in the stored files.
    is_refresh: bool = False  # Then a server's "not modified" is believed.
    memo: Memo = field(default_factory=Memo)
    stored_parts: Callable[[str], Iterable[str]] = lambda _: ()  # What an origin's files hold.
    day: str = field(default_factory=lambda: date.today().isoformat())
    documents: list[PreparedDocument] = field(default_factory=list)
    problems: list[Outcome] = field(default_factory=list)
    gone: set[str] = field(default_factory=set)  # Of `stored`, those proven to be no more.
    in_empty_folders: set[str] = field(default_factory=set)  # Of `gone`. A drive may be unplugged.
    stamp: str = ""  # Of a local source's sizes and times, just before it was read.
    finished: bool = False  # Else the work was stopped before its end.

    @property
    def shared_origin(self) -> str:
        """Of the document that holds what the pages of a site repeat."""
        return self.source.origin + SHARED

    @property
    def unread(self) -> set[str]:
        return {each.origin for each in self.problems}

    def is_mine(self, origin: str) -> bool:
        chosen = choices.of(self.choices, origin).mine
        return self.mine if chosen is None else chosen

    def is_left_out(self, origin: str) -> bool:
        return bool(choices.of(self.choices, origin).left_out)

    def note(self, origin: str, status: Status, message: str) -> None:
        self.problems.append(Outcome("", origin, status, message=message))

    def recall(self, origin: str, made_from: str) -> PreparedDocument | DocumentNote | None:
        """What the same input gave last time: the document, if the bot has it so, or a refusal."""
        note = self.memo.last.documents.get(origin)
        if not note or note.made_from != made_from:
            return None
        if not note.parts:
            return note
        parts = tuple(dated(part, self.day) for part in self.stored_parts(origin))
        if self._digest(origin, parts) != note.parts:
            return None
        self.memo.now.documents[origin] = note
        return PreparedDocument(origin, parts, tuple(map(notices.unpack, note.notices)))

    def take(self, origin: str, converted: Converted | BotsmithError, made_from: str = "") -> None:
        """Keep a converted document, or the reason why there is none.

        `made_from` is the digest of its file, where `recall` has been asked already.
        """
        try:
            if isinstance(converted, BotsmithError):
                raise converted
            if not made_from:
                made_from = digest(converted.text, converted.title, *converted.notices)
                if isinstance(document := self.recall(origin, made_from), PreparedDocument):
                    self.documents.append(document)
                    return
            document = prepare(converted, origin, self.day, mine=self.is_mine(origin))
            parts = self._digest(origin, document.parts)
            packed = tuple(map(notices.pack, document.notices))
            self.memo.now.documents[origin] = DocumentNote(made_from, parts, packed)
            self.documents.append(document)
        except BotsmithError as error:
            self.note(origin, "skipped" if isinstance(error, LeftOut) else "failed", str(error))
        except Exception as error:  # One document must not cost the others.
            logger.exception("Preparing %s failed.", origin)
            self.note(origin, "failed", explain(error))

    def _digest(self, origin: str, parts: Iterable[str]) -> str:
        return digest(str(self.is_mine(origin)), *(digest(dated(part, "")) for part in parts))
