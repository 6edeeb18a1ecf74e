"""The bot that a command is about."""

from botsmith.bot import folder
from botsmith.bot.folder import Bot


def find(name: str | None) -> Bot:
    """As `folder.find`. If a change to the bot was cut off, that is taken back first."""
    bot = folder.find(name)
    if folder.work_folders(bot):
        from botsmith.bot import transaction

        transaction.recover(bot)
    return bot
