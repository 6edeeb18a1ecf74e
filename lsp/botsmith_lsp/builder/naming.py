"""A bot as the editor's messages name it: as its row does, and not by its folder."""

from functools import cached_property

from botsmith.bot import recovery
from botsmith.bot.folder import Bot
from botsmith_lsp.builder import rows


class TitledBot(Bot):
    @cached_property
    def label(self) -> str:
        return self.title or rows.title(Bot(self.root))


def find(name: str) -> Bot:
    return TitledBot(*recovery.find(name))
