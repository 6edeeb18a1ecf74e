import json

from botsmith.check.checker import check
from botsmith.check.snapshot import Snapshot
from tests.support.checking import PERSONA, bot, personal, project
from tests.support.sandbox import write_tree
from tests.support.skills import skill


def test_text_output_shows_the_line_with_a_caret(botsmith):
    root = project(
        {"CLAUDE.md": "# 日本\n\n日本\tsee @my tone.md a\u200bb\n", "my tone.md": "Warm"}
    )
    assert botsmith("check", status=1, cwd=root).stdout == (
        "CLAUDE.md:3:8: error[broken-import] Claude Code finds no file at my and skips this import."
        " Write @my\\ tone.md.\n"
        "    3 | 日本 see @my tone.md a\\u200bb\n"
        "      |          ^^^\n\n"
        "CLAUDE.md:3:21: warning[hidden-characters] This line has 1 hidden character (U+200B here),"
        " which the model reads and you cannot see. Remove it.\n"
        "    3 | 日本 see @my tone.md a\\u200bb\n"
        "      |                       ^^^^^^\n\n"
        "1 error, 1 warning. `botsmith check --fix` can mend some.\n"
    )


def test_json_counts_code_points_from_one_and_hints_exit_zero(botsmith):
    root = project("\ufeff😀 /oops\r\n")
    [finding] = json.loads(botsmith("check", "--format", "json", cwd=root).stdout)
    place = {"path": "CLAUDE.md", "line": 1, "column": 4}
    assert finding == place | {
        "rule": "unknown-skill",
        "severity": "hint",
        "message": finding["message"],
    }


def test_fix_says_what_it_did_and_then_all_is_well(botsmith):
    root = bot({".claude/docs/tone.md": "Warm"})
    output = botsmith("check", "--fix", cwd=root / ".claude").stdout
    assert output == "fixed docs/tone.md: Update INDEX.md\nNo problems found.\n"


def test_a_folder_of_bots_nested_projects_and_single_files(botsmith, home):
    first, second = (bot({"CLAUDE.md": f"{PERSONA}@gone.md\n"}) for _ in "ab")
    names = ["CLAUDE.md", "app/CLAUDE.md", "node_modules/a/CLAUDE.md"]
    root = project(dict.fromkeys(names, "@gone.md\n"))

    def reported(*paths):
        found = json.loads(botsmith("check", "--format=json", *paths, status=1).stdout)
        return sorted(home / each["path"] for each in found)

    assert reported(home / "Bots", first) == sorted([first / "CLAUDE.md", second / "CLAUDE.md"])
    assert reported(root) == [root / "CLAUDE.md", root / "app/CLAUDE.md"]
    assert reported(root / "app/CLAUDE.md") == [root / "app/CLAUDE.md"]


def test_a_path_that_is_missing_or_in_no_project_is_wrong_usage(botsmith):
    assert "There is no nowhere" in botsmith("check", "nowhere", status=2).stderr
    assert "no bot or Claude Code project" in botsmith("check", status=2).stderr


def test_a_secret_beside_a_fault_in_the_settings_is_not_shown(botsmith):
    root = project({"CLAUDE.md": "Hello", ".claude/settings.local.json": '{"KEY": "hunter2",}'})
    assert "hunter2" not in botsmith("check", root, status=1).stdout


def test_a_freshly_built_bot_has_no_finding(botsmith, home, bots):
    personal({"policy.html": "<h1>Refunds</h1><p>Ask @maria or see @.env within 30 days.</p>"})
    personal({"tone.md": "---\na: b\n---\nBe warm, as in @gone.md and the `other` skill.\n"})
    job = "Answer refunds; see @.env, <!-- and ``` or {{ 7*7 }}"
    sources = ["--know", "policy.html", "--mine", "tone.md"]
    botsmith("new", job, "--name", "desk", "--offline", "--yes", *sources)
    assert botsmith("check", "--format", "json", bots / "desk").stdout == "[]\n"


def test_a_fault_among_much_reference_text_is_found(botsmith):
    pages = {f".claude/docs/rag/{n}.md": f"# Page {n}" for n in range(400)}
    root = bot(pages | {".claude/docs/rag/7.md": "# Page\u202e 7"})
    findings = json.loads(botsmith("check", "--format", "json", status=1, cwd=root).stdout)
    assert [each["path"] for each in findings if each["rule"] == "hidden-characters"] == [
        ".claude/docs/rag/7.md"
    ]


def test_a_bot_is_found_by_its_name_unless_a_path_has_it(botsmith, home):
    write_tree(home, {"Projects/Bots/refund-desk/CLAUDE.md": "@gone.md\n"})
    for name in "refund-desk", "Refund Desk":
        assert "broken-import" in botsmith("check", name, status=1, cwd=home).stdout
    assert "refund-desk?" in botsmith("check", "refund-dsk", status=2, cwd=home).stderr
    write_tree(home, {"refund-desk/CLAUDE.md": "Be brief.\n"})
    assert botsmith("check", "refund-desk", cwd=home).stdout == "No problems found.\n"


def test_projects_share_one_hint_about_personal_skills_and_keep_their_own_skills(botsmith):
    many = {f".claude/skills/s{n}/SKILL.md": skill(description="x" * 1000) for n in range(31)}
    personal(many)
    root = project(
        {f"{name}/CLAUDE.md": "Use the `s1` skill, then use the `pack` skill.\n" for name in "abcd"}
        | {"b/.claude/skills/pack/SKILL.md": skill()}
        | {"c/.claude/settings.json": '{"skillOverrides": {"s1": "off"}}'}
        | {f"d/{path}".replace("skills/s", "skills/t"): text for path, text in many.items()}
    )
    for fix in [], ["--fix"]:
        shown = json.loads(botsmith("check", *fix, "--format", "json", status=1, cwd=root).stdout)
        assert [(each["path"][0], each["rule"]) for each in shown] == [
            ("a", "crowded-listing"),
            ("a", "unknown-skill"),
            ("c", "disabled-skill"),
            ("c", "unknown-skill"),
            ("d", "crowded-listing"),
            ("d", "unknown-skill"),
        ]


def test_a_large_bot_is_checked_on_two_cores_as_on_one(botsmith):
    pages = {f".claude/docs/rag/p{n}.md": f"# Page {n}\n" for n in range(301)}
    records = {".claude/docs/rag/p7.md": {"origin": "https://example.com/"}}
    locks = {"lost-markers": json.dumps({"format": 2, "documents": records}), "damaged-lock": "{"}
    for rule, lock in locks.items():
        root = bot(pages | {".claude/botsmith.lock": lock})
        shown = json.loads(botsmith("check", "--format", "json", status=1, cwd=root).stdout)
        assert [each["rule"] for each in shown] == [each.rule for each in check(Snapshot(root))]
        assert [each["rule"] for each in shown if each["severity"] == "error"] == [rule]
