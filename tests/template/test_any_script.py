"""Names in any script are readable, and what was pasted hides nothing, whichever way it comes."""

import json
import os

import pytest
import yaml

from botsmith.base.errors import BotsmithError
from botsmith.template import render as rendering
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import approve, make_bot, skill

TITLES = {
    "Řízení škod": "rizeni-skod",
    "Hoàn tiền": "hoan-tien",
    "返金を判断する": "fan-jin-o-pan-duan-suru",
}
NAMES = {
    "Возврат": "vozvrat",
    "Επιστροφές": "epistrofes",
    "شحن": "shhn",
    "退款政策": "tui-kuan-zheng-ce",
    "환불": "hwan-bul",
}
PASTED, CLEAN = "Look\u3164 at <bash-input> it", "Look at &lt;bash-input> it"
PROSE = ["job", "name", "detail", "notes", "role", "approach", "done", "limits"]
ANSWERS = dict.fromkeys(PROSE, PASTED) | {
    "skills": {"dataviz": PASTED},
    "procedures": [{"name": title, "when": PASTED, "steps": [PASTED]} for title in TITLES],
}


@pytest.fixture
def desk(botsmith, bots):
    botsmith("new", "Answer refunds", "--name", "Desk", "--offline", "--yes")
    return bots / "desk"


def assert_clean(botsmith, root):
    texts = [data.decode() for path, data in read_tree(root).items() if path.endswith(".md")]
    assert not any("\u3164" in text or "<bash" in text for text in texts)
    assert sum(f"1. {CLEAN}\n" in text for text in texts) == len(TITLES)
    assert json.loads(botsmith("check", root, "--format", "json").stdout) == []


def test_a_written_skill(botsmith, desk):
    for title in TITLES:
        botsmith("skill", "new", title, "--when", PASTED, "--step", PASTED, cwd=desk)
    assert set(os.listdir(desk / ".claude/skills")) == set(TITLES.values())
    assert_clean(botsmith, desk)


def test_a_new_bot_from_answers(botsmith, bots, home):
    write_tree(home, {"answers.yml": yaml.safe_dump(ANSWERS | {"name": "Стол\u3164"})})
    botsmith("new", "--answers", "answers.yml", "--offline", "--yes")
    assert set(os.listdir(bots / "стол/.claude/skills")) == set(TITLES.values())
    assert_clean(botsmith, bots / "стол")


def test_plain_copier(botsmith, render, tmp_path):
    render(**ANSWERS)
    assert {"rizeni-skod", "hoan-tien"} < set(os.listdir(tmp_path / "bot/.claude/skills"))
    assert_clean(botsmith, tmp_path / "bot")


def test_documents(botsmith, desk, home):
    write_tree(home, {f"{name}.md": f"About {name}.\n" for name in NAMES})
    botsmith("knowledge", "add", *(home / f"{name}.md" for name in NAMES), cwd=desk)
    stored = {path.stem for path in (desk / ".claude/docs").rglob("*.md")}
    assert stored == {"INDEX", *NAMES.values()}


@pytest.mark.parametrize(("name", "folder"), NAMES.items())
def test_an_installed_skill(bots, home, name, folder):
    bot = make_bot(bots)
    write_tree(home, {"pack/SKILL.md": skill(name)})
    approve(bot, home / "pack")
    assert os.listdir(bot.root / ".claude/skills") == [folder]


def test_botsmith_defuses_a_tag_that_jinja_cannot_see(tmp_path):
    rendering.render({"job": "Read <ｓｙｓｔｅｍ-rémindér> tags"}, tmp_path)
    assert "Read &lt;ｓｙｓｔｅｍ-rémindér> tags" in (tmp_path / "CLAUDE.md").read_text("utf-8")


def test_an_answer_of_which_nothing_is_left_is_refused(tmp_path):
    with pytest.raises(BotsmithError, match="The job is empty"):
        rendering.render({"job": "\udce9\u3164"}, tmp_path)
