"""The `botsmith.newBot` command: answers in, a preview or a bot out. It asks nothing."""

import asyncio
from collections.abc import Sequence

from botsmith.base.errors import UsageError
from botsmith.knowledge.outcome import remarks
from botsmith.workflows.new.interview import Interview
from botsmith.workflows.new.options import Built, NewBotOptions
from botsmith.workflows.steps import Preview
from botsmith_lsp.builder.driver import Driver
from botsmith_lsp.builder.shapes import NewBotBuilt, NewBotParams, NewBotPreview
from botsmith_lsp.builder.showing import file_text
from botsmith_lsp.server import Server


async def run(server: Server, params: NewBotParams) -> NewBotBuilt | NewBotPreview:
    if not (params.job or params.answers.get("job")):
        raise UsageError('There is no job. Send one, such as {"job": "Answer refund requests"}.')
    options = NewBotOptions(
        job=params.job,
        name=params.name,
        know=tuple(params.know),
        mine=tuple(params.mine),
        skills=tuple(params.skills),
        answers=params.answers,
        offline=params.offline,
        yes=True,
        dry_run=not params.build,
    )
    interview = Interview(options)
    driver = Driver(server, "New Bot", interview)
    try:
        result, notes = await driver.finish()
        assert result, "With nobody to ask, nobody cancels."
        if isinstance(result, Built):
            return _built(result, notes)
        return await asyncio.to_thread(_preview, result, notes)
    finally:
        await asyncio.to_thread(driver.when_idle, interview.close)


def _built(built: Built, notes: Sequence[str]) -> NewBotBuilt:
    return NewBotBuilt(
        built=True,
        name=built.name,
        path=str(built.path),
        notes=list(notes),
        failures=list(built.failures),
        first_message=built.first_message,
        waiting=[each.id for each in built.waiting],
    )


def _preview(preview: Preview, notes: Sequence[str]) -> NewBotPreview:
    found = preview.contents
    reference = {entry.path: entry.size for entry in found.reference}
    return NewBotPreview(
        built=False,
        name=preview.name,
        path=preview.destination,
        notes=[*notes, *remarks(preview.outcomes)],
        failures=list(preview.failures),
        files={path: file_text(found, path) for path in found.files if path not in reference},
        always_on={entry.path: entry.size for entry in found.always},
        reference=reference,
        skills={skill.name: skill.how or "installed" for skill in found.skills},
        to_install=list(preview.to_install),
        cost=preview.cost,
    )
