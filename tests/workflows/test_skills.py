"""The skill workflows, and that the interview and the commands agree."""

import pytest
import yaml

from botsmith.base.errors import Cancelled
from botsmith.bot import persona
from botsmith.bot.folder import Bot
from botsmith.skills.install import waiting
from botsmith.workflows import skills
from botsmith.workflows.steps import Approve
from tests.support.interview import JOB, talk
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import make_bot, skill


@pytest.fixture
def bot(bots, home):
    write_tree(home, {"wrap/SKILL.md": skill("wrap")})
    return make_bot(bots)


def test_a_folder_outranks_a_bundled_name_in_new_as_in_install(botsmith, home, bot):
    write_tree(home, {"dataviz/SKILL.md": skill("dataviz")})
    botsmith("skill", "install", "dataviz", "--bot", "desk", status=3)
    botsmith("new", JOB, "--skill", "dataviz", "--offline", "--yes", status=3)
    assert [each[1:3] for each in waiting.listing()] == [
        ("desk", "dataviz"),
        ("refund-desk", "dataviz"),
    ]


def test_a_waiting_skill_is_named_once_a_personal_copy_has_appeared(botsmith, terminal, home, bot):
    botsmith("skill", "install", "wrap", "--when", "it is a gift", "--bot", "desk", status=3)
    write_tree(home, {".claude/skills/wrap/SKILL.md": skill("wrap")})
    child = terminal("skill", "approve")
    assert "named, not copied" in " ".join(child.read().split())
    assert child.wait() == 0
    assert "`wrap` skill when it is a gift." in persona.read(bot)
    assert (waiting.listing(), (bot.root / ".claude/skills").exists()) == ([], False)


@pytest.mark.parametrize(
    ("reply", "line"), [("it is a gift", "it is a gift"), (Cancelled(), "the task calls for it")]
)
def test_an_install_asks_when_to_use_the_skill(bot, reply, line):
    (approval, when), _ = talk(skills.add, bot, "wrap", replies=[True, reply])
    assert (type(approval), when.key) == (Approve, "when")
    assert f"`wrap` skill when {line}." in persona.read(bot)


def test_a_decision_ends_the_wait_wherever_it_is_made(bot):
    assert talk(skills.add, bot, "wrap", replies=[None])[1].waiting == (*waiting.listing(),) != ()
    talk(skills.add, bot, "wrap", replies=[False])
    assert waiting.listing() == []


def test_a_taken_name_is_refused_before_the_steps_are_typed(bot):
    talk(skills.write, bot, "Pack", "asked", ["Fold"])
    steps, report = talk(skills.write, bot, replies=["Pack", "Ship", "asked", "Post it"])
    assert "already has a skill called pack" in steps[1].error
    assert report.to_open == (str(bot.root / ".claude/skills/ship/SKILL.md"),)


def test_the_answers_follow_the_skills_and_make_the_same_bot_again(botsmith, bots):
    botsmith("new", JOB, "--offline", "--yes")
    path = bots / "refund-desk/.copier-answers.yml"
    path.write_text(path.read_text().replace("\nrole:", "\n# My remark\nrole:"))
    for title in "Pack", "Ship", "Řízení škod":
        botsmith("skill", "new", title, "--when", "asked", "--step", "Do: it", cwd=path.parent)
    botsmith("skill", "name", "dataviz", "--when", "charts help", cwd=path.parent)
    botsmith("skill", "remove", "ship", cwd=path.parent)

    answers = yaml.safe_load(path.read_text())
    assert [each["skill"] for each in answers["procedures"]] == ["pack", "rizeni-skod"]
    assert answers["skills"] == {"dataviz": "charts help"}
    assert "\n# My remark\n" in path.read_text()
    botsmith("new", "--answers", path, "--name", "Twin", "--offline", "--yes")
    first, twin = bots / "refund-desk", bots / "twin"
    assert read_tree(twin / ".claude/skills") == read_tree(first / ".claude/skills")
    assert persona.read(Bot(twin)) == persona.read(Bot(first)).replace("Refund Desk", "Twin")
