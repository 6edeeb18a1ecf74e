"""A source that the user asks to add, with their choices about it."""

from typing import Literal

from msgspec import Struct

from botsmith.bot.layout import Tier


class WantedSource(Struct):
    """What is not said stays as it was, if the bot has the source already."""

    location: str  # A path or an address. Private to this computer.
    mine: bool | None = None
    tier: Literal[Tier, ""] = ""  # Empty where Botsmith decides.
    site: bool = False
    limit: int = 0  # The most pages of a site.


class Consent(Struct, frozen=True):
    """What the user has agreed to beforehand, so that it need not be asked."""

    large_changes: bool = False
    discard_edits: bool = False
