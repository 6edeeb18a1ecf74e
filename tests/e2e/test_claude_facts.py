"""Each fact about Claude Code that the checker relies on. A version that differs fails here."""

import json
import re

import pytest

from botsmith.claude import imports, limits, loading, names
from tests.support.checking import BLOCK, OPEN, bot, personal, project
from tests.support.skills import skill


def tokens(text):
    return set(re.findall(r"TOKEN_(\w+)", text))


def loaded(root):
    return tokens(" ".join(file.text for file in loading.load(root).files.values()))


def test_what_loads_by_itself(sent):
    files = {
        "CLAUDE.md": "TOKEN_persona @gone.md @docs @docs/*.md @.env @../outside.md",
        ".claude/CLAUDE.md": "TOKEN_inner",
        "CLAUDE.local.md": "TOKEN_local",
        "../CLAUDE.md": "TOKEN_parent",
        ".claude/rules/a/b.md": "TOKEN_rule",
        ".env": "TOKEN_secret",
    }
    others = ["AGENTS.md", ".claude/docs/a.md", "docs/a.md", "docs/CLAUDE.md", "../outside.md"]
    root = project(files | dict.fromkeys(others, "TOKEN_other"))
    assert tokens(sent(root)) == loaded(root) == tokens(" ".join(files.values()))


def test_the_limits_of_depth_and_size(sent):
    chain = {f"{n}.md": f"TOKEN_{n} @{n + 1}.md" for n in range(1, 7)}
    sizes = {
        "fits.md": "TOKEN_fits".ljust(limits.FILE_BYTES),
        "over.md": "TOKEN_over".ljust(limits.FILE_BYTES + 1),
    }
    root = project(chain | sizes | {"CLAUDE.md": "@1.md @fits.md @over.md"})
    assert tokens(sent(root)) == loaded(root) == {"1", "2", "3", "4", "fits"}


def test_imports_go_by_extension(sent):
    extensions = [*names.TEXT_EXTENSIONS, ".MD", "", ".markdown", ".mdx", ".tsv", ".pdf", ".pem"]
    files = {f"a{each}": f"TOKEN_x{each[1:]}" for each in extensions}
    root = project(files | {"CLAUDE.md": " ".join(f"@{name}" for name in files)})
    assert tokens(sent(root)) == loaded(root)
    assert len(loaded(root)) == len(extensions) - 5


@pytest.mark.parametrize(
    "text",
    [
        "---\nTOKEN_a\n---\nText",
        "Text\n<!-- TOKEN_a -->",
        "Text <!-- TOKEN_a -->",
        "- <!-- TOKEN_a -->",
        "```\n<!-- TOKEN_a -->\n```",
        "<!-- TOKEN_a",
        "<notes>TOKEN_a</notes>",
    ],
)
def test_what_is_removed_before_sending(sent, text):
    assert imports.drops_text(text) == ("a" not in tokens(sent(project(text))))


def test_hidden_characters_arrive_and_utf16_does_not(sent):
    hiding = "a\u200b\u202e\U000e0041\x1bb"
    request = sent(project({"CLAUDE.md": f"{hiding} @a.md", "a.md": "TOKEN_a".encode("utf-16")}))
    assert hiding in request and not tokens(request)


def test_only_a_sound_fence_keeps_an_import_from_firing(sent):
    pages = {
        "sound": BLOCK,
        "saved": "\ufeff" + BLOCK.replace("\n", "\r\n"),
        "bare": BLOCK.replace("````text\n", "").replace("````\n", ""),
        "touching": f"{OPEN}\n````\n\nThe text.\n````\n",
        "defeated": "```\n\n" + BLOCK.replace("The text.", "```\nThe text."),
    }
    files = {
        f"{name}.md": text.replace("The text.", f"@{name}.txt") for name, text in pages.items()
    }
    files |= {f"{name}.txt": f"TOKEN_{name}" for name in pages}
    root = project(files | {"CLAUDE.md": " ".join(f"@{name}.md" for name in pages)})
    assert tokens(sent(root)) == loaded(root) == {"bare", "touching", "defeated"}


@pytest.mark.parametrize("name", ["CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"])
def test_reading_a_file_loads_the_instructions_beside_it(api, claude, name):
    root = bot({".claude/docs/rag/page.md": "Text", f".claude/docs/rag/{name}": "TOKEN_beside"})
    api.replies = [("Read", {"file_path": str(root / ".claude/docs/rag/page.md")}), "ok"]
    claude("-p", "hello", "--no-session-persistence", cwd=root)
    assert [tokens(json.dumps(each)) for each in api.requests] == [set(), {"beside"}]


def test_settings_that_are_not_json_are_ignored_whole(sent):
    files = {"CLAUDE.md": "@a.md", "a.md": "TOKEN_a"}
    valid = '{"claudeMdExcludes": ["**/a.md"]}'
    for settings, expected in [(f"\ufeff{valid}", set()), (valid.replace("]", "],"), {"a"})]:
        assert tokens(sent(project(files | {".claude/settings.json": settings}))) == expected


def test_which_of_two_skills_runs(sent):
    personal({".claude/skills/pdf/SKILL.md": skill(body="TOKEN_personal")})
    own = {
        f".claude/skills/{name}/SKILL.md": skill(body="TOKEN_own") for name in ("pdf", "simplify")
    }
    root = bot(own)
    assert (tokens(sent(root, "/pdf")), tokens(sent(root, "/simplify"))) == ({"personal"}, {"own"})


def test_a_description_is_cut_at_its_limit(sent):
    request = sent(bot({".claude/skills/long/SKILL.md": skill(description="y" * 2_000)}))
    assert len(re.search("- long: (.*)", request)[1]) == limits.DESCRIPTION_CHARACTERS


@pytest.mark.parametrize(("share", "all_fit"), [(0.7, True), (1.0, False)])
def test_the_listing_is_cut_near_its_limit(sent, share, all_fit):
    number = int(limits.LISTING_CHARACTERS * share / 1_000)
    request = sent(
        bot(
            {f".claude/skills/s{n}/SKILL.md": skill(description="y" * 1_000) for n in range(number)}
        )
    )
    assert (request.count("y" * 1_000) == number) == all_fit
