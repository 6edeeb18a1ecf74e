"""A settings file of the project cannot be understood.

Claude Code ignores a `.claude/settings.json` that is not valid JSON, with its permissions and
plugins. Botsmith ignores a damaged `.claude/botsmith.json`, and a name in it that is no rule's.

Mend it where the message points.
"""

import json
from collections.abc import Iterator

from botsmith.base.cache import cached
from botsmith.base.text import nearest
from botsmith.bot.layout import OPTIONS
from botsmith.check import catalog, options
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot
from botsmith.claude.config import PROJECT_SETTINGS
from botsmith.claude.file import File


@rule("warning")
def check(snapshot: Snapshot) -> Iterator[Problem]:
    for path in PROJECT_SETTINGS:
        yield from _invalid_json(snapshot.file(path))
    yield from _bad_options(snapshot.file(OPTIONS))


@cached
def _invalid_json(file: File) -> list[Problem]:
    try:
        json.loads(file.text.replace("\ufeff", " ", 1) if file.text.strip() else "{}")
    except (ValueError, RecursionError) as error:
        position = min(getattr(error, "pos", 0), len(file.text.rstrip()))
        message = "This is not valid JSON, so Claude Code ignores the whole file. Mend it here."
        # Such files can hold keys, and a finding shows its line.
        return [Problem(file.path, (position, position), message)]
    return []


@cached
def _bad_options(file: File) -> list[Problem]:
    values = options.parse(file.text)
    if values is None:
        message = f"This cannot be read, so it silences nothing. Write it like {options.EXAMPLE}."
        return [Problem(file.path, None, message)]
    problems = []
    for name in sorted(set(values["ignore"]) - catalog.rules().keys()):
        near = nearest(name, catalog.rules())
        step = f"Did you mean {near}?" if near else "Use the name that a finding shows."
        start = file.text.find(name)
        span = (start, start + len(name)) if start >= 0 else None
        problems.append(Problem(file.path, span, f"No rule is called {name!r}. {step}"))
    return problems
