"""A new name for a bot: its heading, its folder, and what is kept under the old name."""

from pathlib import Path

from botsmith.base.errors import BotsmithError, Cancelled
from botsmith.bot import answers, passages, writes
from botsmith.bot.folder import Bot, folder_name
from botsmith.bot.history import place
from botsmith.bot.layout import PERSONA
from botsmith.bot.transaction import changing
from botsmith.claude import config
from botsmith.skills.install import waiting
from botsmith.template import questions, writing
from botsmith.workflows.edit.session import EditSession, Operation
from botsmith.workflows.steps import Ask, Choice, Workflow


def rename(session: EditSession, wanted: Operation) -> Workflow[None]:
    real, now = session.copy.real, session.name or passages.name(session.bot)

    def check(name: str) -> None:
        questions.check("name", name)
        destination(real, name)

    if wanted.text:
        check(wanted.text)
    asking = session.dialogue.ask(Ask("name", questions.wording("name", {}), default=now), check)
    if (name := wanted.text or (yield from asking)) == now and not wanted.text:
        return
    if destination(real, name) != real.root and (memory := config.memory_of(real.root)):
        warning = (
            f"Claude Code keeps a memory for this bot in {memory}, and will no longer find it."
        )
        session.dialogue.say(warning)
        session.needs_yes.append("parts it from its automatic memory")
        choices = Choice("rename", "Rename it all the same"), Choice("keep", "Keep its name")
        if (yield from session.dialogue.choose("memory", "Rename it?", *choices)) == "keep":
            raise Cancelled
    with changing(session.bot, "Rename") as change:
        text, line = change.text(PERSONA), writing.line(name)
        title = passages.title(text)
        text = (
            passages.reworded(text, title, line)
            if title
            else passages.with_opening(text, f"# {line}")
        )
        change.write(PERSONA, text)
        answers.replace(change, "name", name)
    session.name = name


def destination(bot: Bot, name: str) -> Path:
    """Where the bot will lie under a new name. Refused if another folder is there."""
    root = bot.root.with_name(folder_name(name)) if name else bot.root
    if not place.is_free_for(bot, root):
        raise BotsmithError(f"{root} already exists, and was left as it is. Choose another name.")
    return root


def moved(bot: Bot, root: Path) -> Bot:
    """Move a bot's folder, with its history and the skills that wait for approval in it."""
    with writes.exclusive():
        renamed = place.rename(bot, root)
        waiting.readdress(bot, renamed)
        return renamed
