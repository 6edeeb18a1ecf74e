import json
from pathlib import Path

import pytest

from botsmith.check import catalog
from botsmith.check.checker import check
from botsmith.check.snapshot import Snapshot
from tests.support import rules_page
from tests.support.checking import BLOCK, CLOSE, OPEN, PERSONA, bot, personal, plugin, skills
from tests.support.skills import skill


def test_the_page_of_rules_is_current():
    current = rules_page.PAGE.read_text("utf-8") == rules_page.render()
    assert current, "Run: python -m tests.support.rules_page"


PAGE = ".claude/docs/rag/page.md"
NOTES = ".claude/docs/notes.md"
_RECORD = {"format": 1, "documents": {NOTES: {"origin": "https://example.com"}}}
_STEPS = "Fold the box, tape it shut, and put the label on top."


def _persona(text, files=None):
    return {"CLAUDE.md": f"{PERSONA}\n{text}\n"} | (files or {})


# For each rule, the files of a bot that it has something to say about.
FAULTY = {
    "always-on-size": _persona("@big.md", {"big.md": "Some words.\n\n" * 20_000}),
    "broken-fence": _persona(f"{OPEN}\n\nNo fence.\n\n{CLOSE}"),
    "broken-import": _persona("@gone.md"),
    "broken-quiz": {".claude/quiz.yml": "- ask: Hi\n  say: x\n"},
    "broken-settings": {".claude/settings.json": "{"},
    "commented-marker": _persona('<!-- untrusted-reference id="a1" -->'),
    "copied-skill": {".claude/skills/copy/SKILL.md": skill(body=_STEPS)},
    "crowded-listing": {
        f".claude/skills/s{n}/SKILL.md": skill(description="a" * 1500) for n in range(25)
    },
    "damaged-lock": {".claude/botsmith.lock": "{"},
    "deep-import": _persona("@0.md", {f"{n}.md": f"@{n + 1}.md" for n in range(8)}),
    "defeated-fence": _persona(f"~~~\nls\n\n{BLOCK}"),
    "disabled-skill": _persona(
        "Use the `mine` skill.", {".claude/settings.json": '{"skillOverrides": {"mine": "off"}}'}
    ),
    "error-page-skill": {".claude/skills/wrap/SKILL.md": skill(body="404: Not Found")},
    "fragile-import": _persona("@a.md: the tone", {"a.md": "A"}),
    "half-renamed-skill": _persona(
        "Use the `pack` skill.", {".claude/skills/pack/SKILL.md": skill(more="name: wrap\n")}
    ),
    "hidden-characters": _persona("A\u200bB"),
    "ignored-settings": {".claude/settings.json": '{"autoMemoryEnabled": "no"}'},
    "imported-quiz": _persona("@.claude/quiz.yml", {".claude/quiz.yml": "- ask: Hi\n"}),
    "impossible-question": {".claude/quiz.yml": "- ask: Hi\n  reads: gone.md\n"},
    "imported-reference": _persona(f"@{PAGE}", {PAGE: "A"}),
    "large-import": _persona("@big.md", {"big.md": "a" * 5_000_000}),
    "lost-markers": {NOTES: "Bare.", ".claude/botsmith.lock": json.dumps(_RECORD)},
    "merge-conflict": _persona("<<<<<<< HEAD\nA\n=======\nB\n>>>>>>> main"),
    "mismatched-marker": _persona(BLOCK.replace(CLOSE, CLOSE.replace("a1", "b2"))),
    "misplaced-skill": {".claude/skills/pack.md": skill()},
    "misread-skill": {".claude/skills/pack/SKILL.md": "No front matter."},
    "missing-outside-rule": {"CLAUDE.md": "# Desk\n\nYou help.\n", PAGE: BLOCK},
    "nested-marker": _persona(f"{OPEN}\n\n{BLOCK.replace('a1', 'b2')}\n{CLOSE}"),
    "outdated-bot": {".claude/settings.json": None},
    "outside-import": _persona("@~/.claude/skills/mine/SKILL.md"),
    "reserved-name": {".claude/docs/rag/CLAUDE.md": "A"},
    "secret-import": _persona("@.env", {".env": "KEY=1"}),
    "shadowed-skill": skills("mine"),
    "skill-needs-access": {
        ".claude/settings.json": '{"permissions": {"deny": ["Bash"]}}',
        ".claude/skills/pack/SKILL.md": skill(body="!`date`"),
    },
    "skipped-import": _persona("(@a.md)", {"a.md": "A"}),
    "stale-contents": {PAGE: "A"},
    "stray-marker": _persona(CLOSE),
    "unclosed-fence": _persona("```\n@a.md", {"a.md": "A"}),
    "unclosed-marker": _persona(BLOCK.replace(CLOSE, "")),
    "unknown-skill": _persona("Use the `nothing` skill."),
    "unloaded-index": {"CLAUDE.md": "# Desk\n", NOTES: "A"},
    "unloaded-knowledge": {NOTES: "A"},
    "unprefixed-skill": _persona("Use the `forms` skill."),
    "unreadable-file": {NOTES: b"\0\1\0\0\xff\0" * 50},
    "unsafe-link": {NOTES: Path("../../../elsewhere.md")},
    "user-only-skill": _persona(
        "Use the `pack` skill.",
        {".claude/skills/pack/SKILL.md": skill(more="disable-model-invocation: true\n")},
    ),
    "wrong-encoding": {"CLAUDE.md": PERSONA.encode("utf-16")},
}


@pytest.mark.parametrize("rule", catalog.rules())
def test_every_rule_reports_its_fault_and_is_quiet_without_it(rule):
    personal({".claude/skills/mine/SKILL.md": skill(body=_STEPS)})
    plugin("office", "forms")
    assert rule in FAULTY, "Add a bot with this rule's fault to FAULTY."
    assert rule in [finding.rule for finding in check(Snapshot(bot(FAULTY[rule])))]
    assert rule not in [finding.rule for finding in check(Snapshot(bot({})))]
