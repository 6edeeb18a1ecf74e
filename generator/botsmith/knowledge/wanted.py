"""A source that the user asks to add, with their choices about it."""

from typing import Literal

from msgspec import Struct

from botsmith.bot.layout import Tier
from botsmith.fetch import limits


class WantedSource(Struct):
    location: str  # A path or an address. Private to this computer.
    mine: bool = False
    tier: Literal[Tier, ""] = ""  # Empty where Botsmith decides.
    site: bool = False
    limit: int = limits.SITE_PAGES
