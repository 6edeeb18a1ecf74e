"""The edited bot, and how it differs from the bot as it is."""

from botsmith.bot import access, difference, layout, passages, persona, work_folder
from botsmith.bot.change import Change, Content
from botsmith.bot.contents import contents
from botsmith.bot.difference import FileDifference
from botsmith.bot.folder import folder_name
from botsmith.workflows.edit.session import EditSession
from botsmith.workflows.steps import Preview


def preview(session: EditSession, cost: float) -> Preview:
    bot, real, change = session.bot, session.copy.real, Change(session.bot)
    level = access.read(change)
    return Preview(
        name=session.name or passages.name(bot),
        job=persona.job(bot),
        destination=str(
            real.root.with_name(folder_name(session.name)) if session.name else real.root
        ),
        kind="",
        contents=contents(bot),
        access=level,
        work_folder=work_folder.read(change),
        to_install=tuple(session.undecided),
        outcomes=tuple(session.outcomes),
        changes=tuple(_differences(session)),
        cost=cost,
        may_build=not session.options.dry_run,
        may_try=not session.options.offline,
        is_edit=True,
        earlier_access=None if level == session.earlier_access else session.earlier_access,
    )


def is_unchanged(session: EditSession, shown: Preview) -> bool:
    return not (
        session.copy.edited()
        or session.undecided
        or shown.destination != str(session.copy.real.root)
    )


def fingerprint(session: EditSession) -> object:
    """Equal for as long as no operation has changed anything."""
    return session.copy.edited(), session.name, [*session.undecided]


def _differences(session: EditSession) -> list[FileDifference]:
    def texts(side: dict[str, Content | None]) -> dict[str, str]:
        return {path: difference.shown(each.data) for path, each in side.items() if each}

    edited = {p: e for p, e in session.copy.edited().items() if not layout.is_record(p)}
    before, after = (texts({path: pair[side] for path, pair in edited.items()}) for side in (0, 1))
    found = difference.between(before, after, context=0)
    return sorted(map(_brief, found), key=lambda each: each.path != layout.PERSONA)


def _brief(file: FileDifference) -> FileDifference:
    is_document = layout.is_document(file.path) and file.path != layout.NOTES
    if not is_document or file.status == "changed":
        return file
    return file._replace(lines=(difference.DifferenceLine(file.status, "The whole document."),))
