"""The review of what runs or grants in a bot that is about to start, and is not yet approved."""

from collections.abc import Sequence

from botsmith.bot.folder import Bot
from botsmith.bot.inventory import FileView, RiskyItem
from botsmith.claude import risk
from botsmith.skills.install import review
from botsmith.skills.install.review import Review, ReviewButtons, ReviewFile, one_line


def make(bot: Bot, view: FileView, items: Sequence[RiskyItem]) -> Review:
    name, risks = one_line(bot.label), tuple(item.risk for item in items)
    paths = dict.fromkeys(path for item in items for path in (item.risk.path, *item.files))
    contents = {path: _shown(bot, view, path) for path in paths}
    files = tuple(ReviewFile(path, len(content), "new") for path, content in contents.items())
    about = [f"In: {bot.root}", "You are asked again only when one of these is new or has changed."]
    return Review(
        name=name,
        opening=f"{name} runs or grants things that you have not approved.",
        headline=risk.warning(risks),
        question=f"Approve these, and start {name}?",
        buttons=ReviewButtons("Approve and start", "Don't start"),
        risks=risks,
        sections=review.sections(
            ("risks", review.RISKS_TITLE, (item.line for item in items)),
            ("about", "About it", about),
            review.file_list(files, contents.values()),
        ),
        files=files,
        contents=contents,
    )


def _shown(bot: Bot, view: FileView, path: str) -> bytes:
    real = (bot.root / path).resolve()
    if not real.is_relative_to((bot.root / ("../" * path.split("/").count(".."))).resolve()):
        return f"(It is a link to {real}, outside the bot, so it is not shown.)".encode(
            errors="replace"
        )
    return view.read(path) or b""
