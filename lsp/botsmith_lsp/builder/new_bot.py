"""The `botsmith.newBot` command: answers in, a preview or a bot out. It asks nothing."""

from contextlib import closing
from functools import partial

from botsmith.base.errors import UsageError
from botsmith.base.progress import Progress
from botsmith.workflows.new.interview import Interview
from botsmith.workflows.steps import Done, NewBotOptions, Preview
from botsmith_lsp import work
from botsmith_lsp.builder.params import Params
from botsmith_lsp.builder.rows import Json
from botsmith_lsp.builder.steps import file_text
from botsmith_lsp.server import Server

_OPTIONS = ("job", "name", "know", "mine", "skills", "answers", "offline", "build")


async def run(server: Server, params: Params) -> Json:
    params.allow_only(_OPTIONS)
    request = NewBotOptions(
        job=params.get("job", ""),
        name=params.get("name", ""),
        know=params.strings("know"),
        mine=params.strings("mine"),
        skills=params.strings("skills"),
        answers=params.get("answers", {}),
        offline=params.get("offline", False),
        yes=True,
        dry_run=not params.get("build", False),
    )
    if not (request.job or request.answers.get("job")):
        raise UsageError('There is no job. Send one, such as {"job": "Answer refund requests"}.')
    return await work.run(server, "New Bot", partial(_make, request))


def _make(request: NewBotOptions, progress: Progress) -> Json:
    with closing(Interview(request)) as interview:
        step = interview.start(progress)
        assert isinstance(step, Preview | Done), "With `yes`, the interview asks nothing."
        common = {"name": step.name, "failures": step.failures, "notes": step.notes}
        return common | (_built(step) if isinstance(step, Done) else _preview(step))


def _built(done: Done) -> Json:
    return {
        "built": True,
        "path": done.path,
        "firstMessage": done.first_message,
        "waiting": done.waiting,
    }


def _preview(preview: Preview) -> Json:
    found = preview.contents
    reference = {entry.path: entry.size for entry in found.reference}
    return {
        "built": False,
        "path": preview.destination,
        "notes": [*preview.notes, *preview.notices],
        "files": {path: file_text(found, path) for path in found.files if path not in reference},
        "alwaysOn": {entry.path: entry.size for entry in found.always},
        "reference": reference,
        "skills": {skill.name: skill.how for skill in found.skills},
        "toInstall": preview.to_install,
        "cost": preview.cost,
    }
