"""The bot has older wording, lacks the protective settings, or has an index in an older form.

It works as it is. A new bot finds its documents more surely, is warier of outside material, and
cannot edit its own persona or skills without Claude Code asking you first.

`--fix` brings it up to date. It replaces only paragraphs that stand as Botsmith wrote them, and
adds only the rules that ask before edits and hide the quiz: the bot keeps its tools and its memory.
"""

from collections.abc import Iterator

from botsmith.base import next_steps
from botsmith.bot import upgrade
from botsmith.bot.layout import PERSONA
from botsmith.check.finding import Problem, rule
from botsmith.check.fixes import FileAction, Fix
from botsmith.check.snapshot import Snapshot

_WORDS: dict[upgrade.Outdated, str] = {
    "wording": "has older wording",
    "settings": "lacks settings that make Claude Code ask before it edits itself",
    "index": "has an index in an older form",
}
_UPGRADE = Fix("Bring the bot up to date", action=FileAction("upgrade"))


@rule("hint", bots_only=True)
def check(snapshot: Snapshot) -> Iterator[Problem]:
    if parts := [_WORDS[part] for part in upgrade.due(snapshot.file)]:
        what = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
        message = f"This bot {what}. {next_steps.FIXER()} updates it, and keeps your own words."
        yield Problem(snapshot.file(PERSONA).path, None, message, _UPGRADE)
