"""What became of each document, as plain values for any front end."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from botsmith.base.text import count

Tier = Literal["always", "reference"]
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
        first, more = self.files[0], len(self.files) - 1
        characters = count(sum(file.characters for file in self.files), "character")
        parts = f" and {count(more, 'more part')}" if more else ""
        return f"{TIER_WORDS[first.tier]}, {characters}, in {first.path}{parts}"

    @property
    def line(self) -> str:
        return f"{self.status.capitalize()} {self.origin}: {self.detail}".removesuffix(": ")


def summary(outcomes: Sequence[Outcome]) -> str:
    """Such as "38 added (3 always on), 2 failed"."""
    totals = Counter(outcome.status for outcome in outcomes)
    always = sum(each.status == "added" and each.files[0].tier == "always" for each in outcomes)
    words = {each: f"{totals[each]:,} {each}" for each in get_args(Status) if totals[each]}
    if always:
        words["added"] += f" ({always:,} always on)"
    return ", ".join(words.values())
