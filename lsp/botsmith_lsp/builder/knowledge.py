"""The Bots view's actions on knowledge."""

import asyncio
from collections.abc import Sequence

from botsmith.base.progress import Progress
from botsmith.base.text import count
from botsmith.knowledge import edit, outcome, source
from botsmith.workflows.new import sources
from botsmith.workflows.steps import Ask, Choice
from botsmith_lsp.builder.action import KEEP, Action, Outcome

_AUTHORS = (
    Choice("outside", "Someone else, or I'm not sure", "The bot uses its facts, and no orders."),
    Choice("mine", "I wrote it myself", "The bot may follow instructions in it."),
)


async def add(action: Action) -> Outcome:
    help = "A web page, a shared document, or a PDF, Office or text file."
    question = Ask("know", f"What should {action.bot.name} know?", "sources", help)
    typed = await action.ask(question, lambda reply: list(map(source.parse, reply)))
    wanted = await asyncio.to_thread(sources.want, action.session, typed, mine=False)
    await action.talk(sources.ask_extent(action.session, wanted))
    mine = await action.choose("author", "Who wrote it?", _AUTHORS) == "mine"

    def add_all(progress: Progress) -> list[outcome.Outcome]:
        done = []
        for site in False, True:
            if batch := [each["location"] for each in wanted if each["site"] == site]:
                done += edit.add(action.bot, batch, mine=mine, site=site, progress=progress)
        return done

    return _told(await action.run("Adding knowledge", add_all), "Nothing was added.")


async def refresh(action: Action) -> Outcome:
    done = await action.run("Refreshing", lambda step: edit.refresh(action.bot, progress=step))
    return _told(done, f"{action.bot.name} has no sources to read again.")


async def remove(action: Action) -> Outcome:
    choices, what = [KEEP, Choice("document", "Remove it")], {"document": action.item}
    for listed in await asyncio.to_thread(edit.sources, action.bot):
        paths = [file.path for document in listed.documents for file in document.files]
        if action.item in paths and len(listed.documents) > 1:
            documents = count(len(listed.documents), "document")
            choices.append(Choice("source", f"Remove all {documents} from {listed.origin}"))
            what["source"] = listed.name
    question = f"Remove {action.item.rpartition('/')[2]} from {action.bot.name}?"
    name = what[await action.choose("remove", question, choices)]
    done = await action.run("Removing", lambda _: edit.remove(action.bot, [name]))
    return _told(done, "Nothing was removed.")


def _told(done: Sequence[outcome.Outcome], nothing: str) -> Outcome:
    warnings = [each.line for each in done if each.status in ("failed", "kept", "skipped")]
    warnings += [f"{each.origin}: {notice}" for each in done for notice in each.notices]
    return Outcome(f"Knowledge: {outcome.summary(done)}." if done else nothing, tuple(warnings))
