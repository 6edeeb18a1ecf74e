"""`botsmith new --from`, and `--answers` with a bot's own file."""

import json
from contextlib import closing

import pytest

from botsmith.base.progress import Progress
from botsmith.bot import approvals, inventory
from botsmith.bot.folder import Bot
from botsmith.workflows.copying import Copying
from tests.support.interview import JOB
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import skill

HOOKS = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}}


@pytest.fixture
def original(botsmith, bots, home):
    write_tree(home, {"returns.md": "# Returns\n\nThirty days."})
    botsmith("new", JOB, "--know", "returns.md", "--offline", "--yes")
    with (bots / "refund-desk/CLAUDE.md").open("a") as file:
        file.write("\nSign as   Ann. @notes/tone.md\n")
    own = {"notes/tone.md": "Warm.", ".claude/skills/wrap/SKILL.md": skill("wrap")}
    return write_tree(bots / "refund-desk", own)


def test_a_copy_has_the_edits_and_nothing_private(original, botsmith, bots, home):
    kept = read_tree(original)
    private = ".git/HEAD", ".env", ".claude/.env", ".claude/settings.local.json", "notes/work.md"
    before = read_tree(write_tree(original, dict.fromkeys(private, "{}")))

    said = botsmith("new", "--from", "refund-desk", "--name", "Warranty", "--yes").stdout

    assert "Not copied: its history, .claude/.env, .claude/settings.local.json, .env, .git" in said
    for path, old in ("CLAUDE.md", b"# Refund Desk"), (".copier-answers.yml", b"name: Refund Desk"):
        kept[path] = kept[path].replace(old, old.replace(b"Refund Desk", b"Warranty"))
    assert read_tree(bots / "warranty") == kept
    history = json.loads(botsmith("history", "warranty", "--format", "json").stdout)
    assert [each["title"] for each in history] == ["Build Warranty"]
    write_tree(home, {"returns.md": "# Returns\n\nSixty days."})
    botsmith("knowledge", "refresh", "--bot", "warranty")
    assert "Sixty" in (bots / "warranty/.claude/docs/returns.md").read_text()
    assert read_tree(original) == before


def test_what_was_approved_for_the_original_is_not_for_the_copy(original, botsmith, bots):
    write_tree(original, {".claude/settings.json": json.dumps(HOOKS)})
    approvals.grant(Bot(original), inventory.take(inventory.of_folder(original)))
    botsmith("new", "--from", "refund-desk", "--yes")
    copy = bots / "refund-desk-2"
    assert approvals.unapproved(Bot(copy), inventory.take(inventory.of_folder(copy)))


def test_a_link_within_the_bot_leads_within_the_copy(original, botsmith, bots):
    write_tree(original, {"mine/pack/SKILL.md": skill("pack"), "hours.md": "Nine to five."})
    (original / ".claude/skills/pack").symlink_to(original / "mine/pack")
    (original / ".claude/docs/hours.md").symlink_to("../../hours.md")
    botsmith("new", "--from", "refund-desk", "--name", "B", "--yes")
    for link, target in (
        ("skills/pack/SKILL.md", "mine/pack/SKILL.md"),
        ("docs/hours.md", "hours.md"),
    ):
        assert (bots / "b/.claude" / link).resolve(strict=True) == bots / "b" / target


@pytest.mark.parametrize(
    ("more", "status", "said"),
    [
        (["--dry-run", "--name", "B"], 0, "Sign as   Ann."),
        (["--yes", "--name", "Refund Desk"], 1, "already exists"),
        (["--yes", "--know", "returns.md"], 2, "only a --name"),
    ],
)
def test_nothing_is_built(original, botsmith, bots, more, status, said):
    before = read_tree(bots)
    done = botsmith("new", "--from", "refund-desk", *more, status=status)
    assert said in done.stdout + done.stderr
    assert read_tree(bots) == before


@pytest.mark.parametrize("last", ["build", "cancel"])
def test_it_can_be_changed_before_the_yes(original, bots, last):
    before = read_tree(original)
    replies = None, "Sales", "change", "set_job", "Sell bikes", "change", "rename", "Shop"
    with closing(Copying(Bot(original))) as copying:
        for reply in replies:
            step = copying.advance(reply, Progress())
        assert (step.name, step.job, step.destination) == (
            "Shop",
            "Sell bikes.",
            str(bots / "shop"),
        )
        assert [each.name for each in bots.glob("[!.]*")] == ["refund-desk"]
        copying.advance(last, Progress())
    assert {each.name for each in bots.iterdir()} - {"refund-desk"} == (
        {"shop"} if last == "build" else set()
    )
    assert read_tree(original) == before


def test_a_bots_own_answers_say_what_stays_behind(original, botsmith):
    answers = original / ".copier-answers.yml"
    said = botsmith("new", "--answers", answers, "--name", "B", "--offline", "--yes").stdout
    assert "edits, documents and installed skills stay behind" in said
    assert '--from "refund-desk"' in said
