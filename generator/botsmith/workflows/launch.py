"""Starting Claude Code in a bot."""

from pathlib import Path

from botsmith.base.errors import BotsmithError
from botsmith.bot import work_folder
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.claude import program


def command(bot: Bot, on: Path | None = None) -> list[str]:
    """To run at the bot's root: in a subfolder, Claude Code drops the persona's imports.

    `on` takes the place of the bot's work folder.
    """
    folder = on or work_folder.read(Change(bot))
    if folder and not folder.is_dir():
        raise BotsmithError(
            f"{bot.name} works on {folder}, which is not there. "
            "Plug it in, name another with --on, or edit the bot."
        )
    return program.launch(folder)
