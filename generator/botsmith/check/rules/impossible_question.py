"""A question of the quiz expects a document or a skill that the bot does not have.

It can never pass. Perhaps the name is misspelt, or the document or skill was removed.

Correct the name after `reads` or `uses`, or take that line out.
"""

from collections.abc import Iterator

from botsmith.base import next_steps
from botsmith.base.cache import cached
from botsmith.base.paths import is_inside
from botsmith.base.text import did_you_mean
from botsmith.bot.document_names import DocumentNames
from botsmith.check import quiz
from botsmith.check.finding import Problem, rule
from botsmith.check.snapshot import Snapshot


@rule("warning", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    file, parsed = quiz.of(snapshot)
    for name, span in parsed.documents:
        if not _documents(snapshot).called(name):
            yield Problem(file.path, span, _documents(snapshot).unknown(name))
    for name, span in parsed.skills:
        skill = snapshot.skills.resolve(name.lstrip("/"))
        if not (skill and skill.enabled and skill.model_invocable):
            usable = (each.name for each in snapshot.skills.active if each.model_invocable)
            step = did_you_mean(name, usable) or next_steps.LIST_OWN_SKILLS()
            called = " ".join(name.split())
            yield Problem(file.path, span, f"The bot can use no skill called {called}. {step}")


@cached
def _documents(snapshot: Snapshot) -> DocumentNames:
    stored, loading = snapshot.documents, snapshot.loading
    loaded = (path for path in loading.files | loading.on_demand if is_inside(path, snapshot.root))
    paths = [*stored.always, *stored.reference, *stored.pages, *map(snapshot.relative, loaded)]
    return DocumentNames(paths, snapshot.lock.documents)
