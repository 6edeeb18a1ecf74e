"""A new bot that starts as a copy of another. It is staged, and built by one rename."""

import os
from contextlib import suppress
from pathlib import Path

from botsmith.base import settings
from botsmith.base.errors import BotsmithError
from botsmith.base.text import some_of
from botsmith.bot import folder, lock, passages, staging, transaction, writes
from botsmith.bot.files import BotFiles
from botsmith.bot.folder import Bot
from botsmith.bot.history import covered
from botsmith.bot.layout import ANSWERS
from botsmith.bot.working_copy import WorkingCopy
from botsmith.claude.config import LOCAL_SETTINGS
from botsmith.knowledge import private
from botsmith.skills.install import waiting
from botsmith.template import questions
from botsmith.workflows.dialogue import Dialogue, Run
from botsmith.workflows.edit import previewing, renaming
from botsmith.workflows.edit.operations import OPERATIONS, ask_which
from botsmith.workflows.edit.session import EditOptions, EditSession, Operation
from botsmith.workflows.new.options import Built
from botsmith.workflows.steps import Ask, Preview, Workflow, failures

# The bot; or its preview, after a dry run that asked nothing; or None, if the user cancelled.
CopyResult = Built | Preview | None


class Copying(Run[CopyResult]):
    """`close` it at the end."""

    resumable = False

    def __init__(
        self, original: Bot, name: str = "", *, yes: bool = False, dry_run: bool = False
    ) -> None:
        self._original, self._dry_run = original, dry_run
        self._staging: staging.Staging | None = None
        super().__init__(Dialogue(attended=not yes), self._converse(name))

    def close(self) -> None:
        self.over = True
        if self._staging:
            self._staging.close()

    def _converse(self, given_name: str) -> Workflow[CopyResult]:
        dialogue, original, dry_run = self._dialogue, self._original, self._dry_run
        name = yield from _name(dialogue, original, given_name)
        parent = staging.scratch() if dry_run else settings.bots_folder()
        self._staging = staged = staging.Staging(parent)
        copy = _copied(original, staged.bot.root)
        dialogue.say(_left_behind(original, copy.bot))
        as_copied = set(copy.edited())
        copy.real = Bot(staging.destination(name))  # What the edits are for.
        session = EditSession(dialogue, EditOptions(offline=True, dry_run=dry_run), copy)
        yield from renaming.rename(session, Operation("rename", name))
        while True:
            preview = previewing.preview(session, 0.0)
            changes = tuple(each for each in preview.changes if each.path not in as_copied)
            preview = preview._replace(
                kind=f"A copy of {original.label}", changes=changes, is_edit=False
            )
            if not dialogue.attended:
                return preview if dry_run else _build(staged, session)
            reply = yield preview._replace(notes=dialogue.take_notes())
            if reply == "cancel" or (reply == "build" and dry_run):
                return None
            with dialogue.surviving():
                if reply == "build":
                    return _build(staged, session)
                if chosen := (yield from ask_which(dialogue)):
                    yield from OPERATIONS[chosen.do].run(session, chosen)


def left_out_of(answers: Path) -> str:
    """What a bot's own answers file does not carry. Empty for any other file."""
    bot = Bot(answers.absolute().parent)
    if answers.name != ANSWERS or not folder.is_bot(bot.root):
        return ""
    is_listed = bot.root.parent.resolve() == settings.bots_folder().resolve()
    return (
        f"These are only the answers that {bot.name} was made from. Its later edits, documents "
        "and installed skills stay behind. To take those too, run: "
        f'botsmith new --from "{bot.name if is_listed else bot.root}"'
    )


def _name(dialogue: Dialogue, original: Bot, given: str) -> Workflow[str]:
    def check(name: str) -> None:
        questions.check("name", name)
        staging.check_free(name)

    if given:
        check(given)
        return given
    free = staging.free_name(passages.name(original))
    question = Ask("name", "What is the new bot called?", default=free)
    return str((yield from dialogue.ask(question, check)))


def _copied(original: Bot, root: Path) -> WorkingCopy:
    with writes.exclusive():
        transaction.recover(original)
        lock.refuse_newer_format(original, lock.read(original))
        copy = WorkingCopy(original, root)
        with transaction.changing(copy.bot, "Copy") as change:
            private.hand_over(original, change)
        # It holds what the user allowed the original in Claude Code, and perhaps keys.
        (root / LOCAL_SETTINGS).unlink(missing_ok=True)
    return copy


def _left_behind(original: Bot, copy: Bot) -> str:
    paths = {each.name for each in original.root.iterdir()}
    paths.update(covered.scan(BotFiles(original.root)).files)
    left = sorted(path for path in paths if not os.path.lexists(copy.root / path))
    return f"Not copied: {some_of(['its history', *left], 9)}."


def _build(staged: staging.Staging, session: EditSession) -> Built:
    first_message = _first_message(staged.bot)
    bot = staged.build(session.name)
    waits = tuple(waiting.add(bot, package) for package in session.undecided.values())
    return Built(bot.root, session.name, first_message, waits, failures(session.outcomes))


def _first_message(bot: Bot) -> str:
    with suppress(BotsmithError, OSError):
        if message := questions.read_answers(bot.root / ANSWERS).get("first_message"):
            return str(message)
    return str(questions.playbook("general")["first_message"])
