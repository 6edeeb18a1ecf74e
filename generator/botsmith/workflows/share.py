"""Sending a bot as one zip file, and receiving one."""

from collections.abc import Iterator
from pathlib import Path

from botsmith.base import next_steps, paths
from botsmith.base.aside import Aside
from botsmith.base.errors import BotsmithError, Cancelled
from botsmith.base.text import count, size, some_of
from botsmith.bot import passages
from botsmith.bot.folder import Bot, folder_name
from botsmith.bot.layout import PERSONA
from botsmith.sharing import import_review, importing, named_skills, received, selection
from botsmith.sharing.received import ReceivedBot
from botsmith.sharing.selection import Selection
from botsmith.skills.install import waiting
from botsmith.skills.install.review import one_line
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.steps import Ask, Report, Workflow

_MOST_NAMED = 12


def export(dialogue: Dialogue, bot: Bot, to: Path | None = None) -> Workflow[Report]:
    """`to` is the zip file, or a folder to put it in."""
    from botsmith.sharing import export  # An import has no need of its detector of secrets.

    if to is None:
        default = str(Path.home() / f"{bot.name}.zip")
        typed = yield from dialogue.ask(Ask("file", "Where shall it be saved?", default=default))
        to = Path.home() / Path(typed).expanduser()
    target = (to / f"{bot.name}.zip" if to.is_dir() else to).absolute()
    taken = export.gather(bot, dialogue.progress)
    total = export.save(bot.name, taken, target)
    notes = list(_export_notes(taken))
    if naming := export.naming_this_computer(bot, taken.files):
        notes.append(f"Text that you wrote or added names a folder of yours: {_some(naming)}")
    done = f"Exported {bot.label} to {target}: {count(len(taken.files), 'file')}, {size(total)}."
    return Report((done,), tuple(notes))


def import_(dialogue: Dialogue, source: str = "", name: str = "") -> Workflow[Report]:
    """`source` is a zip file, a folder or a git address. A bot imported as `name` is updated."""
    if not source:
        advice = "Give a zip file, a folder, a git address or a GitHub link."
        if not (source := (yield from dialogue.ask(Ask("source", "Which bot?", help=advice)))):
            raise Cancelled
    bot = received.read(str(paths.existing(source) or source), dialogue.progress)
    return (yield from _decide(dialogue, bot._replace(name=folder_name(name)) if name else bot))


def review_waiting(dialogue: Dialogue, id: str) -> Workflow[Report]:
    report = yield from _decide(dialogue, received.load(id))
    if not report.waiting:
        waiting.drop(id)
    return report


def _decide(dialogue: Dialogue, bot: ReceivedBot) -> Workflow[Report]:
    bot = bot._replace(name=(yield from _free_name(dialogue, bot.name)))
    called = _called(bot)
    proposal = importing.propose(bot, called)
    if not (review := proposal.review):
        notes = map(one_line, import_review.notes(proposal.merged))
        return Report((f"That copy has nothing new for {called}.",), tuple(notes))
    if (verdict := (yield from dialogue.approve(review))) is None:
        return Report(waiting=(received.keep(bot),))
    waiting.drop_like(bot.name, bot.name, bot.origin)
    if not verdict:
        return Report(
            notes=(f"{called} was not {'updated' if proposal.is_update else 'imported'}.",)
        )
    made, merged = importing.take(proposal, whole=verdict is True)
    imported = next_steps.IMPORTED(bot=called, root=made.root)
    done = f"Updated {called}" if proposal.is_update else imported
    done += "." if verdict is True else ", without what runs or grants."
    notes = map(one_line, import_review.notes(merged))
    return Report((done,), tuple(notes), to_open=(str(made.root / PERSONA),))


def _called(bot: ReceivedBot) -> str:
    """Its persona's heading counts only if that spells the folder's name."""
    heading = passages.title(bot.files[PERSONA].decode("utf-8-sig", "replace"))
    title = one_line(heading.text.replace("\\", "")) if heading else ""
    is_same = title and folder_name(title) == bot.name
    return next_steps.BOT_NAME(folder=bot.name, title=title if is_same else bot.name)


def _free_name(dialogue: Dialogue, name: str) -> Workflow[str]:
    def check(reply: str) -> None:
        if not reply:
            raise Cancelled
        importing.check_name(reply)

    try:
        importing.check_name(name)
    except BotsmithError:
        if not dialogue.attended:
            raise
    else:
        return name
    question = Ask(
        "name",
        f"You have another bot called {name}. What shall this one be called?",
        help="Leave it empty to import nothing.",
    )
    return folder_name((yield from dialogue.ask(question, check)))


def _export_notes(taken: Selection) -> Iterator[str]:
    for why in sorted(set(taken.left_out.values())):
        left = [path for path, each in taken.left_out.items() if each == why]
        yield Aside(f"Left out ({why}): {_some(left)}")
    if beside := selection.beside_the_bot(taken.files):
        yield f"Also taken, since the bot names or remembers it: {_some(beside)}"
    if needed := named_skills.needed(taken.files):
        yield Aside(f"The receiver needs these skills, which it only names: {', '.join(needed)}")


def _some(names: list[str]) -> str:
    return some_of(names, _MOST_NAMED)
