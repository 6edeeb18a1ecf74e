import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from botsmith.claude import skill_risks
from botsmith.skills.install import gate
from botsmith.skills.install.packages import SkillPackage
from botsmith.skills.install.packages import read as read_packages
from tests.support.sandbox import write_tree
from tests.support.skills import repository, skill, summary


def request(text, **files):
    return SkillPackage("x", "here", {"SKILL.md": text.encode(), **files})


def found(text, **files):
    return skill_risks.in_skill(request(text, **files).files)


def kinds(text, **files):
    return [risk.kind for risk in found(text, **files)]


def test_whatever_runs_or_grants_comes_first(bot, github):
    more = "license: Apache-2.0\nallowed-tools:\n  - Bash(rm:*)\n  - Read\nhooks:\n  Stop: [go]"
    text = skill("kit", "Packs boxes", more, "Status: !`git status`\nSee @~/notes.md\nA\u200bB")
    commit = repository(github / "acme/kit.git", {"SKILL.md": text, "pack.py": "pass\n"})

    review = gate.review(bot, read_packages("acme/kit")[0])

    assert summary(review).splitlines() == [
        "What it runs or grants",
        "  Runs commands by itself once it is used: hooks: ⏎ Stop: [go]",
        "  Runs a command whenever the skill is used: git status",
        "  Can run this command without asking: Bash(rm:*)",
        "  Can read files without asking: Read",
        "  Attaches a file, if there is one: @~/notes.md",
        "  Has 1 hidden character in SKILL.md, the first on line 14",
        "  A script that the bot may run: pack.py",
        "",
        "About it",
        "  From: https://github.com/acme/kit",
        f"  Commit: {commit}",
        "  Licence: Apache-2.0",
        "  It says: Packs boxes",
        "",
        "Files (2, 172 B)",
        "  SKILL.md (167 B)",
        "  pack.py (5 B)",
    ]
    assert review.text("SKILL.md").endswith("A\\u200bB\n")


@pytest.mark.parametrize(
    ("body", "acts"),
    [
        ("!`RUN`", True),
        ("```\n!`RUN`\n```", True),
        ("```!\nRUN\n```", True),
        ("a\xa0!`RUN`", True),
        ("<!-- !`RUN` -->", True),
        ("a !`true` `` !`RUN`", True),
        ("` !`true ```!\nRUN\n```", True),
        ("`a`!`RUN`", False),
        ("(!`RUN`)", False),
        ("@mark.txt", True),
        ("```\n@mark.txt\n```", True),
        ('@"mark.txt"', True),
        ("。@mark.txt", True),
        ("$ARGUMENTS@mark.txt", True),
        ("(@mark.txt)", False),
    ],
)
def test_what_claude_code_runs_or_attaches_is_listed(bot, api, claude, body, acts):
    text = skill("x", more="allowed-tools: Bash", body=body.replace("RUN", "cat mark.txt"))
    write_tree(bot.root, {".claude/skills/x/SKILL.md": text, "mark.txt": "CANARY"})

    claude("-p", "/x", "--no-session-persistence", cwd=bot.root)

    listed = any("mark.txt" in risk.detail for risk in found(text))
    assert listed == ("CANARY" in str(api.requests)) == acts


@pytest.mark.parametrize(
    "more",
    [
        '"hooks": {Stop: SECRET}',
        '"\\x68ooks": SECRET',
        "? hooks\n: SECRET",
        "metadata: &a SECRET\nallowed-tools: *a",
        "<<: {hooks: SECRET}",
        "hooks: SECRET\n\tbroken: [",
        "shell: SECRET",
        "license: MIT\rhooks: SECRET",
        'license: MIT\r"hooks": SECRET',
    ],
)
def test_no_spelling_of_a_setting_hides_it(more):
    assert any("SECRET" in risk.detail for risk in found(skill("x", more=more)))


def test_an_odd_opening_line_hides_no_setting():
    assert "hook" in kinds("---\ufeff\nhooks: x\n---\nGo")


def test_ordinary_writing_raises_no_alarm():
    body = "Mail bob@example.com. Fix `#REF!` and `#DIV/0!`. 👨‍👩‍👧 می‌خواهم"
    text = "\ufeff" + skill("x", "Q&A", "license: MIT\nmetadata:\n  hooks: no", body)

    assert kinds(text.replace("\n", "\r\n"), **{"a.png": b"\x89PNG\0"}) == []


def test_a_script_is_one_under_any_name(bot):
    files = {"run": b"#!/bin/sh\nls", "logo.png": b"#!/bin/sh\nls\n\0", "a.ttf": b"\0\1"}
    review = gate.review(bot, request("Go", **files))

    assert [risk.path for risk in review.risks] == ["run", "logo.png"]
    assert review.text("logo.png") == "#!/bin/sh\nls\n\\x00"
    assert review.text("a.ttf") == "(Not text: 2 B.)"


PIECES = ["\x1b[2J", "\r", "\x9b", "\b", "\u202e", "\u2028", "\n", "!`", "`", "@", "---", "a", ": "]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_text_of_a_skill_can_redraw_the_screen_or_add_a_line(bot, text):
    hostile = request(skill("x", text, f"license: {text}\nhooks: {text}", text))._replace(
        origin=text, subpath=text, left_out=(text,), outer_license=text
    )
    review = gate.review(bot, hostile)

    assert all(line.isprintable() for _, _, lines in review.sections for line in lines)
    assert not re.search("[\x1b\r\x9b\b\u202e]", review.text("SKILL.md"))


@pytest.mark.parametrize(
    "piece", ["!`", " !`a", "```!", " @", ' @"', "\u200b ", "$ARGUMENTS[", "a:\n"]
)
def test_a_megabyte_of_awkward_text_is_reviewed(bot, piece):
    text = "---\n" + piece * (1_000_000 // len(piece)) + "\n---\n"

    assert len(summary(gate.review(bot, request(text)))) < 20_000
