import json

import pytest

from tests.support.checking import (
    BLOCK,
    PERSONA,
    bot,
    fixed,
    found,
    messages,
    personal,
    plugin,
    project,
    repaired,
    skills,
)
from tests.support.skills import skill

OWN = skills("decide-refund", "pdf", "release", "e2e")
SKILL = ".claude/skills/pdf/SKILL.md"


def saying(text, files=OWN):
    return project(files | {"CLAUDE.md": f"{text}\n"})


@pytest.mark.parametrize(
    "form",
    [
        "Use the `X` skill.",
        "The **X** skill helps.",
        'Call the skill "X" first.',
        "Use the “X” skill.",
        "Use the `pdf` or `X` skills.",
        "Skills: `pdf`, `X`",
        "Nutze den `X`-Skill.",
        "返金には /X と入力します。",
        "Run /X.",
        "Run `/X` directly.",
        "Run `/X <order>` or **/pdf**",
        "Call Skill(X)",
        "See [it](.claude/skills/X/SKILL.md)",
        "## Skills\n\n- `X`: for refunds",
        "## Skills\n\n### For money\n\n1. **X** - for refunds",
        "## Available skills\n\n- X: for refunds",
        "## Skills\n\n| Name | When |\n|---|---|\n| `X` | Refunds |",
        "| Skill | When |\n|---|---|\n| X | Refunds |",
        "<skills>\nUse the `X` skill.\n</skills>",
        "Load `X` first.",
    ],
)
def test_each_form_of_reference_is_reported_once_mistyped(form):
    assert found(saying(form.replace("X", "decide-refund"))) == []
    root = saying(form.replace("X", "decide-refnud"))
    assert found(root) == ["warning unknown-skill: decide-refnud"]
    assert messages(root)[0].endswith("Did you mean decide-refund?")


@pytest.mark.parametrize(
    "text",
    [
        "Use and/or, 24/7, I/O, https://example.com/pdff and src/pdff.",
        "Files go in /tmp, `/usr/bin`, `/pdff/x`, /pdff.md and `cd /data`.",
        "Call GET /users, or the `/health` endpoint. See [docs](/pdff).",
        "Type /help, /compact or /code-review.",
        "Each `/add-<name>` skill lives in `.claude/skills/<name>/SKILL.md`; type `/skill-name`.",
        "Use the **right** skill. Good skills **alone** are not enough.",
        "## Skill files\n\n- `description`: what it does\n- **Testing**: how to test",
        "## Skills\n\nNone.\n\n## Tools\n\n- `pdff`: a program",
        "Ask the `decide-refunder` agent about `decide-refunds`.",
        "```\nUse the `pdff` skill.\n```\n\n<!-- /pdff -->\n\nText <!-- /pdff -->",
        BLOCK.replace("The text.", "Use the `pdff` skill."),
    ],
)
def test_lookalikes_pass(text):
    assert found(saying(text)) == []


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        ("Use the `gift-wrap` skill when it is a present.", "warning"),
        ("Presents are handled by the `gift-wrap` skill.", "warning"),
        ("Read .claude/skills/gift-wrap/SKILL.md", "warning"),
        ("Use the `gift-wrap` skill if it is installed.", "hint"),
        ("Type /gift-wrap", "hint"),
        ("Run .claude/skills/gift-wrap/run.sh", "hint"),
        ("## Skills\n\n- `gift-wrap`: presents", "hint"),
    ],
)
def test_a_name_like_no_other_is_a_warning_only_beyond_doubt(text, severity):
    assert found(saying(text)) == [f"{severity} unknown-skill: gift-wrap"]


def test_an_address_that_is_a_skills_plural_is_only_a_hint():
    assert found(saying("Open /releases")) == ["hint unknown-skill: releases"]


def test_every_kind_of_skill_and_command_resolves():
    personal(skills("mine") | {".claude/commands/team/sync.md": "Sync"})
    plugin("shop", "stock")
    files = {".claude/commands/ship.md": "Ship", SKILL: skill(more="name: documents\n")}
    text = "/mine /team:sync /shop:stock /ship /pdf /documents /simplify /clear"
    assert found(saying(text, files)) == []


def test_references_count_in_imported_files_and_rules_but_not_in_other_files():
    files = dict.fromkeys(("a.md", "b.md", ".claude/rules/c.md"), "Use the `pdff` skill.\n")
    assert found(saying("@a.md", OWN | files)) == ["warning unknown-skill: pdff"] * 2


@pytest.mark.parametrize(
    "record",
    [
        {".copier-answers.yml": "# Botsmith\nskills:\n  pdfs: an invoice comes\n"},
        {".claude/botsmith.lock": json.dumps({"format": 1, "named_skills": ["pdfs"]})},
    ],
)
def test_a_personal_skill_that_a_teammate_lacks_is_a_hint(record):
    root = bot(OWN | record | {"CLAUDE.md": f"{PERSONA}\nUse the `pdfs` skill.\n"})
    assert found(root) == ["hint unknown-skill: pdfs"]


def test_a_skill_that_the_lock_has_but_the_folder_lacks_is_a_warning():
    lock = json.dumps({"format": 1, "skills": {"gift-wrap": {}}})
    root = bot({"CLAUDE.md": f"{PERSONA}\nType /gift-wrap\n", ".claude/botsmith.lock": lock})
    assert found(root) == ["warning unknown-skill: gift-wrap"]


def test_a_plugins_skill_gets_its_prefix():
    plugin("shop", "stock")
    root = saying("Use the `stock` skill.")
    assert found(root) == ["warning unprefixed-skill: stock"]
    assert fixed(root) == "Use the `shop:stock` skill.\n"


def test_a_plugin_that_is_switched_off():
    plugin("shop", "stock", enabled=False)
    root = saying("Use the `shop:stock` skill.")
    assert found(root) == ["warning disabled-skill: shop:stock"]
    assert "shop@market" in messages(root)[0]


def test_a_skill_that_only_a_person_may_invoke():
    files = {SKILL: skill(more="disable-model-invocation: true\n")}
    assert found(saying("Use the `pdf` skill.", files)) == ["warning user-only-skill: pdf"]
    assert found(saying("Ask your user to type /pdf.", files)) == []


def test_a_clash_of_names_says_which_skill_will_run():
    personal({SKILL: skill(description="Mine.")})
    root = bot({SKILL: skill(more="name: pdf\n")} | skills("simplify"))
    assert found(root) == ["warning shadowed-skill: pdf", "warning shadowed-skill: ---"]
    assert messages(root)[0].startswith("Your personal skill pdf")
    assert messages(root)[1].startswith("This skill will run instead of the simplify")
    assert found(project(skills("simplify"))) == ["hint shadowed-skill: ---"]


def test_a_copy_of_a_personal_skill_but_not_a_link_to_it(home):
    personal(
        {".claude/skills/mine/SKILL.md": skill(description="Mine.", body="Step by step. " * 5)}
    )
    assert found(bot({SKILL: skill(description="Ours.", body="Step by step. " * 5)})) == [
        "warning copied-skill: ---"
    ]
    root = bot(skills("other"))
    (root / ".claude/skills/mine").symlink_to(home / ".claude/skills/mine")
    assert found(root) == ["error unsafe-link: "]


@pytest.mark.parametrize("path", ["pdf/skill.md", "pdf.md", "office/pdf/SKILL.md"])
def test_a_misplaced_skill_is_moved(path):
    root = bot({f".claude/skills/{path}": skill(), ".claude/skills/README.md": "About"})
    assert found(root) == ["warning misplaced-skill: ---"]
    assert fixed(root, SKILL) == skill()


@pytest.mark.parametrize(
    "path", [".agents/skills/x", ".claude/skills/synced", ".claude/skills/a/pdf"]
)
def test_a_misplaced_skill_that_cannot_be_moved_safely_stays(path):
    root = bot({f"{path}/SKILL.md": skill(description="Other."), SKILL: skill()})
    assert found(root) == ["warning misplaced-skill: ---"]
    assert repaired(root).applied == []


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff---\r\nname: pdf\r\ndescription: Reads PDFs.\r\n---\r\nSteps",
        "---\nname: PDF Tools\ndescription: >\n  Reads\n  PDFs.\n---\nSteps",
        "---\ndescription: Reads\n  PDFs.\nallowed-tools:\n  - Read\ncontext: fork\nnew: 1\n---\n",
        "---\ndescription: Use when: a PDF comes, in C#\nargument-hint: [file] [page]\n---\n",
        "---\ndescription: 'Reads issue #3'  # a comment\n---\n",
    ],
)
def test_skills_are_read_as_leniently_as_claude_code_reads_them(text):
    assert found(bot({SKILL: text})) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# Steps\n", "no front matter"),
        ("---\nname: pdf\n---\nSteps\n", "no description"),
        ("---\ndescription: a: b\n  c\n---\n", "not valid YAML"),
        ("---\ndescription: Reads --- all\n---\n", "these dashes"),
        (skill(description="word " * 400), "1,536"),
    ],
)
def test_a_misread_skill(text, cause):
    root = bot({SKILL: text})
    assert [each.partition(":")[0] for each in found(root)] == ["warning misread-skill"]
    assert cause in messages(root)[0]


def test_blank_lines_and_a_cut_description_are_mended():
    root = bot({SKILL: "\n" + skill(description='Reads "issue" #3')})
    assert found(root) == ["warning misread-skill: ---"]
    assert fixed(root, SKILL) == skill(description='"Reads \\"issue\\" #3"')


def test_so_many_skills_that_descriptions_are_cut():
    personal({f".claude/skills/s{n}/SKILL.md": skill(description="x" * 1000) for n in range(31)})
    root = bot({})
    assert found(root) == ["hint crowded-listing: # Desk"]
    assert "30,000" in messages(root)[0] and "take 3" in messages(root)[0]
