import json
import shutil
import subprocess
import textwrap

import pytest
import yaml

from botsmith.bot import lock, protection
from botsmith.bot.folder import Bot
from botsmith.bot.layout import INDEX, LOCK
from botsmith.template import engine, render
from botsmith.workflows import history, launch
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.upgrade import offer
from tests.support import checking
from tests.support.checking import SETTINGS, found, messages, repaired
from tests.support.interview import talk
from tests.support.sandbox import REPOSITORY, SCRIPTS, read_tree, write_tree
from tests.support.template import commit, copy_template

NAMES = "looking-up.md", "outside-material.md", "wrapping-fetched-text.md"
EARLIER = [engine.source(f"earlier-wording/1/{name}") for name in NAMES]
TODAY = [engine.source(name).rpartition("\n\n")[2] for name in NAMES]
HINT = ["hint outdated-bot: # Desk"]


@pytest.fixture
def stored(bots):
    return shutil.copytree(REPOSITORY / "tests/fixtures/format-1", bots / "refund-desk")


def with_persona(text):
    return checking.bot({"CLAUDE.md": f"{checking.PERSONA}\n{text}"})


def test_the_protective_rules_are_the_templates():
    settings = engine.fill("bot/.claude/settings.json.jinja", access="full", memory=True)
    assert json.loads(settings) == {"permissions": protection.RULES}


def test_a_released_bot_gets_all_three_as_one_change(stored, botsmith):
    before = read_tree(stored)
    assert "older wording, lacks settings" in botsmith("check", stored).stdout
    assert "No problems found" in botsmith("check", "--fix", stored).stdout

    expected = before["CLAUDE.md"].decode()
    for earlier, today in zip(EARLIER, TODAY, strict=True):
        assert earlier in expected
        expected = expected.replace(earlier, today)
    after = read_tree(stored)
    assert after["CLAUDE.md"].decode() == expected
    assert json.loads(after[SETTINGS]) == {"permissions": protection.RULES}
    assert "Workshop" in after[INDEX].decode().title() and b"_contents" not in after[INDEX]
    assert lock.read(Bot(stored)).template == render.version()
    talk(history.undo, Bot(stored))
    assert read_tree(stored) == before


@pytest.mark.parametrize("width", [40, 10_000])
def test_rewrapped_text_is_still_ours(width):
    wrapped = textwrap.fill(EARLIER[1], width, break_on_hyphens=False)
    root = with_persona(f"{wrapped}\nAnd be brief.\n")
    assert found(root) == HINT
    assert checking.fixed(root) == f"{checking.PERSONA}\n{TODAY[1]}And be brief.\n"


@pytest.mark.parametrize(
    "text",
    [
        EARLIER[0].replace("say which one", "never say which one"),
        EARLIER[0].replace("used. If", "used.\n\nIf"),
        f"```\n{EARLIER[0]}```\n",
        f"<!--\n{EARLIER[0]}-->\n",
        checking.BLOCK.replace("The text.\n", EARLIER[0]),
    ],
    ids=["reworded", "split", "code", "comment", "outside material"],
)
def test_what_the_user_changed_or_only_quotes_is_left_in_peace(text):
    assert found(with_persona(text)) == []


def test_a_bots_own_settings_stay():
    own = {"model": "haiku", "permissions": {"allow": ["Bash"], "ask": ["WebFetch"]}}
    root = checking.bot({SETTINGS: json.dumps(own)})
    assert found(root) == HINT
    rules = protection.RULES | {"allow": ["Bash"], "ask": ["WebFetch", *protection.RULES["ask"]]}
    assert json.loads(checking.fixed(root, SETTINGS)) == {"model": "haiku", "permissions": rules}


def test_a_rule_that_is_taken_out_afterwards_stays_out():
    root = checking.bot({SETTINGS: None})
    settings = json.loads(checking.fixed(root, SETTINGS))
    settings["permissions"]["ask"].remove("Edit(/.claude/**)")
    assert found(write_tree(root, {SETTINGS: json.dumps(settings)})) == []


@pytest.mark.parametrize("settings", ["{", "[]", '{"permissions": {"ask": "Edit"}}'])
def test_damaged_settings_are_not_touched(settings):
    root = write_tree(with_persona(EARLIER[0]), {SETTINGS: settings})
    repaired(root)
    assert (root / SETTINGS).read_text() == settings
    assert TODAY[0] in (root / "CLAUDE.md").read_text()
    assert not any("check --fix" in each for each in messages(root))


@pytest.mark.parametrize("record", ['{"format": 99}', '{"format": 2, "template": 99}'])
def test_a_bot_from_a_later_botsmith_is_left_alone(record):
    root = write_tree(with_persona(EARLIER[0]), {LOCK: record})
    assert not any("older wording" in each for each in messages(root))


def test_it_is_offered_once_and_never_unattended(stored):
    bot, before = Bot(stored), read_tree(stored)
    assert list(offer(Dialogue(attended=False), bot)) == []
    [asked, shown], _ = talk(offer, bot, replies=["show", "leave"])
    assert "today's wording" in " ".join(asked.notes)
    assert f"+ {TODAY[2].splitlines()[-1]}" in shown.notes
    assert read_tree(stored) == before
    assert talk(offer, Bot(stored.rename(stored.with_name("renamed"))))[0] == []


def test_a_yes_to_the_offer_upgrades(stored):
    _, report = talk(offer, Bot(stored), replies=["upgrade"])
    assert report.messages == ("refund-desk is up to date.",)
    assert messages(stored) == []


def test_open_offers_it_before_claude_code_starts(stored, api):
    [asked, *_], started = talk(launch.start, Bot(stored), replies=["upgrade", True])
    assert asked.key == "upgrade"
    assert started.command and messages(stored) == []


def test_copier_update_has_no_conflict_after_an_upgrade(home):
    template, bot = copy_template(home / "template"), home / "bot"
    for name, earlier, today in zip(NAMES, EARLIER, TODAY, strict=True):
        (template / "templates" / name).write_text(engine.source(name).replace(today, earlier))
    config = yaml.safe_load((template / "copier.yml").read_text())
    config = {key: each for key, each in config.items() if key not in ("access", "memory")}
    (template / "copier.yml").write_text(yaml.safe_dump(config, sort_keys=False))
    for name in "settings.json.jinja", "botsmith.lock":
        (template / "templates/bot/.claude" / name).unlink()
    commit(template, "v1.0.0")
    copy = ["copy", "--defaults", "--data", "job=Answer refunds", template, bot]
    subprocess.run([SCRIPTS / "copier", *copy], check=True)
    persona = (
        (bot / "CLAUDE.md").read_text().replace("## How you work", "## How you work\n\nSmile.")
    )
    assert repaired(write_tree(bot, {"CLAUDE.md": persona})).applied
    commit(bot)
    upgraded = read_tree(bot / ".claude"), (bot / "CLAUDE.md").read_text()
    shutil.copytree(copy_template(home / "today"), template, dirs_exist_ok=True)
    commit(template, "v2.0.0")

    subprocess.run([SCRIPTS / "copier", "update", "--defaults"], cwd=bot, check=True)

    assert (read_tree(bot / ".claude"), (bot / "CLAUDE.md").read_text()) == upgraded
    assert "Smile." in upgraded[1] and all(each in upgraded[1] for each in TODAY)
