"""The persona does not import `.claude/docs/INDEX.md`.

Claude Code does not look into `.claude/docs/` by itself. Without the index the bot does not know
that it has reference, and never gets a document that is added later.

`--fix` writes the index and adds the import.
"""

from collections.abc import Iterator

from botsmith.base import next_steps
from botsmith.bot import persona
from botsmith.bot.layout import INDEX, PERSONA
from botsmith.check import edits, knowledge
from botsmith.check.finding import Problem, rule
from botsmith.check.fixes import UPDATE_INDEX
from botsmith.check.snapshot import Snapshot


@rule("warning", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    file = snapshot.file(PERSONA)
    if knowledge.is_imported(snapshot, INDEX) or file.trouble:
        return
    if knowledge.never_imported(snapshot) or knowledge.unknown_reference(snapshot):
        message = (
            f"The persona does not import {INDEX}, so the bot lacks its documents. "
            f"Add the line @{INDEX}, or {next_steps.FIX()}."
        )
        text = (
            f"Your documents, and a list of those that you can look up:\n\n{persona.INDEX_IMPORT}"
        )
        if section := persona.section(file, persona.KNOWLEDGE):
            place = section.end
        else:
            place = persona.place_for(file, persona.KNOWLEDGE)
            text = f"## {persona.KNOWLEDGE}\n\n{text}"
        fix = edits.add_to_persona("Import INDEX.md", file, text, place)
        yield Problem(file.path, None, message, fix._replace(action=UPDATE_INDEX.action))
