import json

import pytest

from botsmith.bot import lock
from botsmith.bot.contents import contents
from botsmith.bot.folder import Bot
from botsmith.check.checker import check
from botsmith.check.snapshot import Snapshot
from botsmith.skills.listing import listing
from tests.support.checking import PERSONA, apply, bot, fixed, found, messages, project, repaired
from tests.support.skills import skill

PACK = ".claude/skills/pack/SKILL.md"
LOCK, LOCAL = ".claude/botsmith.lock", ".claude/botsmith.local.json"


def called(name, body="Do it."):
    return skill(name, body=body)


def using(name):
    return {"CLAUDE.md": f"{PERSONA}\nUse the `{name}` skill.\n"}


def recorded(name, text, indent=2):
    record = {"origin": "shop/skills", "files": {"SKILL.md": lock.digest(text)}}
    return {LOCK: json.dumps({"format": 2, "skills": {name: record}}, indent=indent)}


@pytest.mark.parametrize("known", [using("pack"), recorded("pack", called("pack"))])
def test_a_name_that_nothing_uses_is_put_back(known):
    root = bot({PACK: called("wrap", "Edited."), **known})

    assert found(root) == ["warning half-renamed-skill: wrap"]
    assert fixed(root, PACK) == called("pack", "Edited.")


@pytest.mark.parametrize("indent", [2, "\t", None])
def test_a_name_that_is_in_use_is_changed_everywhere_but_only_on_request(indent):
    private = {LOCAL: json.dumps({"sources": {".claude/skills/wrap": "/shop/wrap"}})}
    records = recorded("wrap", called("wrap"), indent) | private
    root = bot({PACK: called("wrap", "Edited."), **using("wrap"), **records})
    assert messages(root) == [
        "This skill's folder is pack, but its front matter says wrap and the lock has it as wrap. "
        "Give it one name."
    ]

    [finding] = repaired(root).findings
    apply(Snapshot(root), finding.fixes)

    assert check(Snapshot(root)) == []
    assert "`pack`" in (root / "CLAUDE.md").read_text()
    assert list(lock.parse((root / LOCK).read_bytes()).skills) == ["pack"]
    assert ".claude/skills/pack" in (root / LOCAL).read_text()


def test_a_lock_that_alone_has_the_other_name_is_noticed():
    records = recorded("wrap", called("wrap"))

    assert found(bot({PACK: called("pack"), **records})) == ["warning half-renamed-skill: pack"]
    assert found(bot({PACK: called("pack", "Edited."), **records})) == ["hint half-renamed-skill: "]


@pytest.mark.parametrize(
    "files",
    [
        {PACK: called("acme-pack")},
        {PACK: called("Pack"), **using("pack")},
        {PACK: called("shop:pack"), **using("pack")},
        {PACK: skill(), **using("pack")},
        {PACK: called("acme-pack"), **using("pack"), **recorded("pack", called("acme-pack"))},
    ],
)
def test_a_skill_may_come_with_another_name(files):
    assert found(bot(files)) == []


def test_outside_a_bot_two_names_are_nobodys_business():
    assert found(project({PACK: called("wrap"), "CLAUDE.md": "Use the `wrap` skill.\n"})) == []


@pytest.mark.parametrize(
    ("installed", "now", "how"),
    [
        (called("wrap"), called("wrap", "Edited."), "installed"),
        (called("wrap"), called("pack"), "installed"),
        (called("acme-wrap"), called("acme-wrap"), "installed"),
        (called("wrap"), called("pack", "Edited."), ""),
    ],
    ids=["by its name", "by its other text", "by its whole text", "by nothing"],
)
def test_a_skill_in_a_renamed_folder_is_known_alike_everywhere(installed, now, how):
    own = {".claude/skills/fold/SKILL.md": called("fold", "Fold it.")}
    root = bot({PACK: now, **own, **recorded("wrap", installed)})
    expected = {"pack": how, "fold": how and "written"}

    assert {each.name: each.how for each in contents(Bot(root)).skills} == expected
    assert {each.name: each.how for each in listing(Bot(root)).this_bot} == expected
    assert any("the lock has it as wrap" in each for each in messages(root)) == bool(how)
