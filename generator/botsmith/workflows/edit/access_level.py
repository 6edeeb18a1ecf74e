"""Operations on what the bot may do, and where."""

from botsmith.bot import work_folder
from botsmith.bot.access import Access, read
from botsmith.bot.change import Change
from botsmith.bot.transaction import changing
from botsmith.workflows import access
from botsmith.workflows.edit.session import EditSession, Operation
from botsmith.workflows.steps import Workflow


def change_level(session: EditSession, wanted: Operation) -> Workflow[None]:
    named: dict[str, Access] = {"answers": "answers", "full": "full"}
    default = named.get(wanted.text) or read(Change(session.bot))
    set_level(session, (yield from access.ask_level(session.dialogue, default)))


def set_level(session: EditSession, level: Access) -> None:
    with changing(session.bot, "Change its access") as change:
        if level != read(change):
            access.set_level(change, level)
            session.needs_yes += ["gives it full access"] if level == "full" else []


def change_work_folder(session: EditSession, wanted: Operation) -> Workflow[None]:
    now = work_folder.read(Change(session.bot))
    default = work_folder.parse(wanted.text) if wanted.text else now
    if (folder := (yield from access.ask_work_folder(session.dialogue, default))) != now:
        with changing(session.bot, "Change its work folder") as change:
            work_folder.save(change, folder)
        session.needs_yes += [f"lets it read {folder}"] if folder else []


def drop_work_folder(session: EditSession, _: Operation) -> Workflow[None]:
    yield from ()
    with changing(session.bot, "Drop its work folder") as change:
        work_folder.save(change, None)
