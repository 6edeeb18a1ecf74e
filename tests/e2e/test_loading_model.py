"""Our model of what Claude Code loads, against the real program on generated folders."""

import json
import posixpath
import random
import re

import pytest

from botsmith.claude import imports, loading, skills
from tests.support.sandbox import write_tree

# X stands for the path of a file that exists.
INLINE = [
    *("@X", "@X", "@./X", "@X.", "@X,", "@X:", "@X?!", "@X)", "@X]", "@X#part", "@X。", "@X's"),
    *("(@X)", "(see @X)", '"@X"', "bob@X", "https://example.com/@X", "\\@X", "\\\\@X", "@@X"),
    *("*@X*", "**@X**", "_@X_", "**see @X**.", "**a**@X", "a*@X", "~~@X~~", "`@X`", "`a @X b`"),
    *("``a ` @X b``", "`a`@X", "[@X](url)", "[a](@X)", '[a](url "b @X c")', "![a @X b](url)"),
    *("<b>@X</b>", '<a href=" @X ">', "a <!-- @X --> b", "a\xa0@X", "a\u200b@X", "@X\\*", "@X|"),
    *("plain words", "Dear <name>", "@maria", "@acme/billing-team", "2 * 3", "snake_case"),
]
BLOCKS = [
    *("T", "T", "T\nT", "# T", "T\n---", "> T", "> T\n> T", ">T\nT", "- T", "- T\n- T", "1. T"),
    *("- T\n\n  T", "- T\n  - T", "- a\n\n      T", "> - T", "- > T", "    T", "\tT", "* [ ] T"),
    *("```\nT\n```", "~~~md\nT\n~~~", "````\n```\nT\n````", "- a\n  ```\n  T\n  ```", "***"),
    *("<!-- a\nT\n-->", "<!-- a --> @X", "<div>\nT\n</div>", "<notes>\n\nT\n\n</notes>"),
    *("<pre>\n\nT\n\n</pre>", "| a | b |\n|---|---|\n| T | T |", "[name]: @X"),
]
ENDINGS = ["", "", "", "\n\n```\nT", "\n\n<!--\nT"]
NAMES = ["a{}.md", "a{}.md", "a{}.txt", "my notes {}.md", "é{}.md", "sub/a{}.md", "a{}.pdf", "a{}"]


def loaded_tokens(folder):
    texts = (file.text for file in loading.load(folder).files.values())
    return {token for text in texts for token in re.findall(r"TOKEN\d+", text)}


@pytest.mark.parametrize("seed", range(12))
def test_imports_fire_in_the_same_places(seed, home, sent):
    chance, files, origins = random.Random(seed), {}, {}

    def target(_):
        name = chance.choice(NAMES).format(len(files))
        files[name] = token = f"TOKEN{len(files)}"
        origins[token] = f"page{page}.md", name
        return name.replace(" ", "\\ ")

    def line(_):
        return " ".join(chance.choices(INLINE, k=chance.randint(1, 3)))

    for page in range(40):
        layout = "\n\n".join(chance.choices(BLOCKS, k=chance.randint(1, 5))) + chance.choice(
            ENDINGS
        )
        text = chance.choice(["", "", "\ufeff", "---\nsee: @X\n---\n"]) + re.sub("T", line, layout)
        text = re.sub("X", target, text) + "\n"
        files[f"page{page}.md"] = text.replace("\n", chance.choice(["\n", "\n", "\r\n"]))
    files["CLAUDE.md"] = "".join(f"@page{page}.md\n" for page in range(40))
    project = write_tree(home / "project", files)

    real, ours = set(re.findall(r"TOKEN\d+", sent(project))), loaded_tokens(project)

    assert [(origins[t][1], t in real, files[origins[t][0]]) for t in real ^ ours] == []
    assert 20 < len(real) < len(origins) - 20


@pytest.mark.parametrize("seed", range(10))
def test_the_same_files_load_through_chains_cycles_and_links(seed, home, sent):
    chance = random.Random(seed)
    starts = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "../CLAUDE.md"]
    # One rule only: Claude Code takes several in whatever order the file system lists them.
    starts += [chance.choice([".claude/rules/a.md", ".claude/rules/deep/b.md"]), "sub/CLAUDE.md"]
    folders = ["", "", "docs/", "docs/my notes/", ".claude/docs/", "../outside/"]
    others = [f"{chance.choice(folders)}n{number}.md" for number in range(24)]
    links = {f"link{number}.md": chance.choice(others) for number in range(3)}
    files = {}
    for number, name in enumerate(chance.sample(starts, chance.randint(2, 5)) + others):
        targets = chance.choices(
            [*others, *links, "gone.md", "docs"], k=chance.choice([1, 1, 2, 3])
        )
        here = posixpath.dirname(f"/top/project/{name}")
        paths = [posixpath.relpath(f"/top/project/{each}", here) for each in targets]
        matter = chance.choice(["", "", "---\npaths: src/**\n---\n"])
        files[name] = f"{matter}TOKEN{number}\n\n" + "\n".join(map(imports.spell, paths))
    project = write_tree(home / "top" / "project", files)
    for name, target in links.items():
        (project / name).symlink_to(target)

    assert set(re.findall(r"TOKEN\d+", sent(project))) == loaded_tokens(project)


HEADERS = [
    "---\nname: N\ndescription: D\n---\nSteps",
    "\ufeff---\r\ndescription: D: with a colon\r\nallowed-tools: [Read]\r\n---\r\nSteps",
    "---\ndescription: >\n  D\n  wrapped\n---\nSteps",
    '---\nname: other-N\ndescription: "D # kept"\nwhen_to_use: Always\n---\nSteps',
    "---\ndescription: D # cut\n---\nSteps",
    "---\ndescription: D --- cut\n---\nSteps",
    "---\ndescription: broken: here\n  and here\n---\n# D",
    "\n---\ndescription: D\n---\nSteps",
    "D\n\nSteps",
]
PLACES = [
    *("skills/N/SKILL.md", "skills/N/SKILL.md", "skills/N/SKILL.md", "commands/N.md"),
    *("commands/zzz/N.md", "skills/N/skill.md", "skills/group/N/SKILL.md", "skills/N.md"),
]


@pytest.mark.parametrize("seed", range(8))
def test_the_same_skills_are_listed_with_the_same_descriptions(seed, home, sent):
    chance = random.Random(seed)
    files = {"top/project/CLAUDE.md": "Hello"}
    owners = [".claude", "top/.claude", "top/project/.claude", "top/project/.agents", "plugin"]
    for number in range(40):
        owner, name = chance.choice(owners), f"zz-{chance.randrange(20)}"
        if owner == "plugin":
            name = f"zz-{number}"  # Our model does not cover clashes inside one plugin.
        path = f"{owner}/{chance.choice(PLACES).replace('N', name)}"
        files[path] = chance.choice(HEADERS).replace("N", name).replace("D", f"Does job {number}")
    hidden = "---\ndescription: Hidden\ndisable-model-invocation: true\n---\nSteps"
    files[f"{chance.choice(owners)}/skills/zz-hidden/SKILL.md"] = hidden
    files["plugin/skills/zz-sure/SKILL.md"] = "---\ndescription: Sure\n---\nSteps"
    copy = {"scope": "user", "installPath": str(home / "plugin"), "version": "1"}
    market = {
        "source": {"source": "github", "repo": "a/b"},
        "installLocation": str(home / "market"),
    }
    listed = {
        "name": "market",
        "owner": {"name": "a"},
        "plugins": [{"name": "zz", "source": "./zz"}],
    }
    settings = {
        "plugin/.claude-plugin/plugin.json": {"name": "zz"},
        "market/.claude-plugin/marketplace.json": listed,
        ".claude/plugins/installed_plugins.json": {"version": 2, "plugins": {"zz@market": [copy]}},
        ".claude/plugins/known_marketplaces.json": {"market": market | {"lastUpdated": "2027"}},
        ".claude/settings.json": {"enabledPlugins": {"zz@market": seed % 4 > 0}},
    }
    write_tree(home, files | {path: json.dumps(value) for path, value in settings.items()})

    real = dict(re.findall(r"^- (zz\S*?)(?: \(.*?\))?: (.*)", sent(home / "top/project"), re.M))

    active = [s for s in skills.discover(home / "top/project").active if s.description]
    ours = {s.name: s.description for s in active if s.model_invocable and s.name.startswith("zz")}
    assert real == ours
    assert any(name.startswith("zz:") for name in real) == (seed % 4 > 0)


@pytest.mark.parametrize("place", ["home/project", "elsewhere/project"])
def test_personal_instructions_import_from_anywhere(place, home, tmp_path, sent):
    project = home / "project" if place == "home/project" else tmp_path / place
    personal = {
        ".claude/CLAUDE.md": "TOKEN1 @~/notes/me.md @tone.md",
        ".claude/tone.md": "TOKEN2",
        ".claude/rules/a.md": "TOKEN3 @../../rule.md",
        "notes/me.md": "TOKEN4 @more.md",
        "notes/more.md": "TOKEN5",
        "rule.md": "TOKEN6",
        "asked.md": "TOKEN7",
    }
    write_tree(home, personal)
    write_tree(project, {"CLAUDE.md": "TOKEN8 @~/asked.md"})

    real = re.findall(r"TOKEN\d+", sent(project))

    texts = "".join(file.text for file in loading.load(project).files.values())
    assert re.findall(r"TOKEN\d+", texts) == real
    assert {"TOKEN4", "TOKEN5"} <= set(real) and "TOKEN7" not in real


@pytest.mark.parametrize(
    ("personal", "own"),
    [
        (["**/top/CLAUDE.md", "HOME/notes.md"], ["**/docs/a.md"]),
        (["**/.claude/CLAUDE.md"], ["**/rules/**", "CLAUDE.md", "docs/*.md", "", "**/docs"]),
        ([], ["**/{a,b}.md", "**/claude.md", "~/notes.md", "HOME/*/CLAUDE.md"]),
        ([], ["**/CLAUDE.md"]),
        ([], ["**/link.md", "**/shared.md"]),
        ([], ["**/target.md", "**/linked-rule.md"]),
        (["HOME/alias/project/docs/[ab].md"], ["**/CLAUDE.md", 5]),
    ],
)
def test_the_same_files_are_excluded(personal, own, home, sent):
    inner = ["docs/b.md", "docs/c.md", "docs/target.md", ".claude/rules/r.md", "AGENTS.md"]
    files = {
        ".claude/CLAUDE.md": "@~/notes.md",
        "notes.md": "",
        "top/CLAUDE.md": "",
        "top/project/CLAUDE.md": "@docs/a.md @docs/b.md @link.md",
        "top/project/docs/a.md": "@c.md",
        **{f"top/project/{name}": "" for name in (*inner, "shared.md")},
    }
    tokens = {name: f"TOKEN{number}" for number, name in enumerate(files)}
    write_tree(home, {name: f"{tokens[name]} {text}" for name, text in files.items()})
    project = home / "top/project"
    (project / "link.md").symlink_to("docs/target.md")
    (project / ".claude/rules/linked-rule.md").symlink_to("../../shared.md")
    (home / "alias").symlink_to("top")
    for folder, patterns in ((home, personal), (project, own)):
        settings = json.dumps({"claudeMdExcludes": patterns}).replace("HOME", home.as_posix())
        write_tree(folder, {".claude/settings.json": settings})

    real, ours = set(re.findall(r"TOKEN\d+", sent(project))), loaded_tokens(project)

    assert {name: each in real for name, each in tokens.items() if each in real ^ ours} == {}
    assert len(real) < len(files) - 1
