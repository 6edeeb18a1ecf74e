"""What became of each document, as plain values for any front end."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args

from botsmith.base import next_steps
from botsmith.base.remedy import joined
from botsmith.base.text import count, some_of
from botsmith.bot.layout import Tier
from botsmith.bot.lock import Lock

# "kept": the user edited the stored file, so it was neither replaced nor deleted.
Status = Literal["added", "updated", "moved", "removed", "unchanged", "kept", "skipped", "failed"]

TIER_WORDS = {"always": "always on", "reference": "reference"}


class StoredFile(NamedTuple):
    path: str  # From the bot's root.
    tier: Tier
    characters: int


class Outcome(NamedTuple):
    source: str  # The source's name in the bot. Empty if nothing of it is stored.
    origin: str  # The file or page, safe to show and share.
    status: Status
    files: tuple[StoredFile, ...] = ()
    message: str = ""  # The cause and the next step.
    notices: tuple[str, ...] = ()

    @property
    def detail(self) -> str:
        if self.message or not self.files:
            return self.message
        characters = count(sum(file.characters for file in self.files), "character")
        return f"{next_steps.IN_TIER[self.files[0].tier]()}, {characters}"

    @property
    def account(self) -> str:
        """What follows the status in `line`."""
        said = joined(f"{self.origin}:", self.detail) if self.detail else self.origin
        if self.message or not self.files:
            return said
        parts = f" and {count(len(self.files) - 1, 'more part')}" if self.files[1:] else ""
        return f"{said}, in {self.files[0].path}{parts}"

    @property
    def line(self) -> str:
        return joined(self.status.capitalize(), self.account)


def remarks(outcomes: Sequence[Outcome]) -> list[str]:
    """Each notice and each reason to skip, once, with the documents that it is about."""
    groups: dict[tuple[str, str], list[str]] = {}
    for outcome in outcomes:
        reasons = [("Skipped", outcome.message)] if outcome.status == "skipped" else []
        for key in (*reasons, *(("Note on", notice) for notice in outcome.notices)):
            groups.setdefault(key, []).append(outcome.origin)
    return [
        joined(f"{word} {some_of(origins)}:", text)
        for (word, text), origins in sorted(groups.items())
    ]


def by_cause(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """Those with the same status and message as one, whose origin names them all."""
    groups: dict[object, list[Outcome]] = {}
    for number, outcome in enumerate(outcomes):
        key = (outcome.status, outcome.message) if outcome.message else number
        groups.setdefault(key, []).append(outcome)
    return [
        group[0]._replace(origin=some_of([each.origin for each in group]))
        for group in groups.values()
    ]


def summary(outcomes: Sequence[Outcome]) -> str:
    """Such as "38 added (3 always on), 2 failed"."""
    totals = Counter(outcome.status for outcome in outcomes)
    always = sum(each.status == "added" and each.files[0].tier == "always" for each in outcomes)
    words = {each: f"{totals[each]:,} {each}" for each in get_args(Status) if totals[each]}
    if always:
        words["added"] += f" ({always:,} {next_steps.IN_TIER['always']()})"
    return ", ".join(words.values())


def called(recorded: Lock, paths: Iterable[str]) -> str:
    """Some stored files. An editor's rows show a document's title, or else its file's name."""

    def name(path: str) -> str:
        record = recorded.documents.get(path)
        shown = (record and record.title) or path.rpartition("/")[2]
        return next_steps.DOCUMENT_NAME(path=path, title=shown)

    return some_of(list(dict.fromkeys(map(name, paths))))


def title(verb: str, origins: Iterable[str]) -> str:
    """Of a change, such as "Add prices.csv and 2 others"."""
    first, *others = [*origins] or ["nothing"]
    return f"{verb} {first}" + (f" and {count(len(others), 'other')}" if others else "")
