import json

import pytest

from botsmith.bot.folder import Bot
from tests.support.sandbox import write_tree
from tests.support.skills import skill

FILES = {
    "CLAUDE.md": "# Desk\n\nAnswer refund requests.\n\n## What you never do\n\n- Never name a day."
    "\n\n## What you know\n\n@.claude/docs/INDEX.md\n",
    ".claude/docs/INDEX.md": "@hours.md\n",
    ".claude/docs/hours.md": "# Hours\n\nWe open at nine.\n",
    ".claude/docs/rag/returns.md": "# Returns\n\nSaddles go back within 30 days.\n",
    ".claude/docs/rag/prices.md": "# Prices\n\nA lock costs 9 euros.\n",
    ".claude/skills/decide/SKILL.md": skill(
        description="Decides a refund.", body="Weigh the damage."
    ),
}


@pytest.fixture
def desk(bots):
    return Bot(write_tree(bots / "desk", FILES))


@pytest.fixture
def quiz(desk, api, botsmith):
    """Run a quiz with the model's replies scripted, and return its JSON."""

    def run(text, *replies, status=0, flags=()):
        write_tree(desk.root, {".claude/quiz.yml": text})
        api.replies = list(replies) or ["ok"]
        return json.loads(botsmith("quiz", "desk", *flags, "--format=json", status=status).stdout)

    return run
