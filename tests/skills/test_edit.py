import json
import re

import pytest
import yaml

from botsmith.base.errors import BotsmithError
from botsmith.bot import lock, persona
from botsmith.claude import skill_risks
from botsmith.claude.skills import Skill
from botsmith.cli.main import main
from botsmith.skills import available, edit
from botsmith.skills.install.packages import read as read_packages
from tests.support.changing import private
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import PERSONA, approve, skill


def test_naming_adds_one_line_and_copies_nothing(home, bot):
    write_tree(
        home, {".claude/skills/pdf/SKILL.md": skill("forms", "Fills. Use when a form comes.")}
    )

    edit.name(bot, "/forms")
    edit.name(bot, "pdf")

    assert read_tree(bot.root).keys() == {"CLAUDE.md", ".claude/botsmith.lock"}
    assert persona.read(bot).count("- Use the `pdf` skill when a form comes.\n") == 1
    assert lock.read(bot).named_skills == ["pdf"]

    edit.name(bot, "pdf", "an invoice comes")
    edit.name(bot, "pdf")
    assert re.findall("`pdf` skill (.*)", persona.read(bot)) == ["when an invoice comes."]

    edit.remove(bot, "forms")
    assert (persona.read(bot), lock.read(bot).named_skills) == (PERSONA, [])
    assert (home / ".claude/skills/pdf/SKILL.md").exists()


@pytest.mark.parametrize(
    ("name", "message"),
    [("datavis", "Did you mean dataviz"), ("simplify", "is off"), ("clear", "cannot start")],
)
def test_only_a_skill_that_the_bot_can_use_is_named(home, bot, name, message):
    write_tree(home, {".claude/settings.json": json.dumps({"skillOverrides": {"simplify": "off"}})})

    with pytest.raises(BotsmithError, match=message):
        edit.name(bot, name)


@pytest.mark.parametrize(
    ("description", "origin", "when"),
    [
        ("Fills forms. Use this skill whenever a .pdf\ncomes. More.", "plugin", "a .pdf comes"),
        ("Use when a form comes", "project", ""),
        ("Use when the `other` one fails.", "personal", ""),
        ("Use when a file comes, e.g. a form.", "personal", ""),
        ("Fills forms.", "personal", ""),
    ],
)
def test_the_default_occasion(description, origin, when):
    assert available.occasion(Skill("x", description, origin)) == when


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Look\r\n\r\nDecide\r\n", ["Look", "Decide"]),
        ("1. Look\n2) Decide", ["Look", "Decide"]),
        ("1. Look\n   closely", "1. Look\n   closely"),
        ("First:\n- Look", "First:\n- Look"),
    ],
)
def test_typed_lines_become_steps(text, steps):
    assert edit.steps(text) == steps


def test_a_written_skill_meets_the_spec_and_runs_nothing(bot):
    steps = ["Run !`rm x`", "Read @.env", "---\nhooks: x", "```!\nls\n```"]

    name = edit.write(bot, "Café: Décide!", "a: b # c", steps).name

    [request] = read_packages(str(bot.root / ".claude/skills" / name))
    assert yaml.safe_load(request.text.split("---")[1]) == {
        "name": "cafe-decide",
        "description": "Café: Décide!. Use when a: b # c.",
    }
    assert (list(request.files), skill_risks.in_skill(request.files)) == (["SKILL.md"], [])


def test_a_written_skill_takes_a_name_that_nothing_else_answers_to(home, bot):
    write_tree(home / ".claude", {"skills/a/SKILL.md": skill("pack"), "commands/pack-2.md": "Go"})

    assert edit.write(bot, "Pack", "asked", "Fold").name == "pack-3"
    assert available.free_name("Clear", ["clear-2"]) == "clear-3"


def test_a_written_skill_joins_no_english_to_a_german_persona(bot):
    write_tree(bot.root, {"CLAUDE.md": "# Laden\n\nDu hilfst den Kunden mit der Rückgabe.\n"})
    edit.write(bot, "Erstatten", "Reklamation", "Prüfen")
    text = (bot.root / ".claude/skills/erstatten/SKILL.md").read_text("utf-8")
    assert 'description: "Erstatten: Reklamation"' in text


def test_writing_never_replaces_a_skill(bot):
    edit.write(bot, "Pack", "asked", "Fold")
    before = read_tree(bot.root)

    with pytest.raises(BotsmithError, match="already has a skill called pack"):
        edit.write(bot, "pack", "asked", "Tape")
    with pytest.raises(BotsmithError, match="its steps"):
        edit.write(bot, "Other", "asked", [])
    assert read_tree(bot.root) == before


def test_removing_takes_the_folder_the_line_and_the_record(home, bot, wrap):
    approve(bot, wrap)

    change = edit.remove(bot, "wrap")

    assert (persona.read(bot), lock.read(bot), private(bot)) == (PERSONA, lock.Lock(), {})
    assert not (bot.root / ".claude/skills").exists()
    assert not any("copy" in note for note in change.notes)


@pytest.mark.parametrize(
    ("folder", "stated"), [("pack", "wrap"), ("pack", "pack"), ("wrap", "pack")]
)
def test_a_half_renamed_skill_is_removed_under_each_of_its_names(bot, wrap, folder, stated):
    approve(bot, wrap)
    file = (bot.root / ".claude/skills/wrap").rename(
        bot.root / ".claude/skills" / folder
    ) / "SKILL.md"
    file.write_text(file.read_text().replace("name: wrap", f"name: {stated}"))

    edit.remove(bot, folder)

    assert (persona.read(bot), lock.read(bot), private(bot)) == (PERSONA, lock.Lock(), {})


def test_removing_a_skill_keeps_the_line_of_another_whose_name_it_states(bot, wrap):
    approve(bot, wrap)
    before = read_tree(bot.root)
    write_tree(bot.root, {".claude/skills/pack/SKILL.md": (wrap / "SKILL.md").read_text()})

    edit.remove(bot, "pack")

    assert read_tree(bot.root) == before


def test_removing_can_be_undone_and_says_what_still_names_it(bot, wrap):
    approve(bot, wrap)
    write_tree(bot.root, {".claude/skills/wrap/paper.md": "Blue"})
    write_tree(bot.root, {"CLAUDE.md": persona.read(bot) + "\nThe `wrap` skill is slow.\n"})

    before = read_tree(bot.root)

    _, left = edit.remove(bot, "wrap").notes

    assert left == "CLAUDE.md still speaks of it on line 9."
    assert main(["undo", bot.name]) == 0
    assert read_tree(bot.root) == before


def test_a_skill_is_not_removed_with_a_secrets_file_that_the_user_put_in_it(bot, wrap):
    approve(bot, wrap)
    before = read_tree(write_tree(bot.root, {".claude/skills/wrap/.env": "KEY=1"}))

    with pytest.raises(BotsmithError, match=r"\.env may hold secrets"):
        edit.remove(bot, "wrap")

    assert read_tree(bot.root) == before


def test_removing_a_linked_skill_removes_only_the_link(bot, wrap):
    (bot.root / ".claude/skills").mkdir(parents=True)
    (bot.root / ".claude/skills/wrap").symlink_to(wrap)

    assert f"was a link to {wrap}" in edit.remove(bot, "wrap").notes[0]

    assert (wrap / "SKILL.md").exists() and not (bot.root / ".claude/skills").exists()


@pytest.mark.parametrize("name", ["", ".", "..", "../..", "dataviz"])
def test_only_a_skill_of_the_bot_can_be_removed(bot, wrap, name):
    approve(bot, wrap)

    with pytest.raises(BotsmithError, match="has no skill"):
        edit.remove(bot, name)
