"""Finding a bot to work on, whole even if its last change was cut off."""

from botsmith.bot import folder
from botsmith.bot.folder import Bot


def find(name: str | None) -> Bot:
    """As `folder.find`."""
    return recovered(folder.find(name))


def find_anywhere(name_or_path: str | None) -> Bot:
    """As `folder.find_anywhere`. Not for installs or editors, which name a bot and no place."""
    return recovered(folder.find_anywhere(name_or_path))


def recovered(bot: Bot) -> Bot:
    if folder.work_folders(bot):
        from botsmith.bot import transaction  # Slow to load, and seldom needed.

        transaction.recover(bot)
    return bot
