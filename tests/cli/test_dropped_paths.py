from botsmith.fetch import tree_source
from tests.support.interview import JOB
from tests.support.sandbox import write_tree


def test_dropped_files_and_patterns_are_each_added(botsmith, home, bots):
    write_tree(home, {name: f"About {name}." for name in ("a b.md", "c.md", "d.txt", "e.txt")})

    botsmith("new", JOB, "--know", "& 'a b.md' 'c.md'", "--offline", "--yes")
    botsmith("knowledge", "add", "~/*.txt", "--bot", "refund-desk")

    stored = {path.stem for path in bots.glob("refund-desk/.claude/docs/**/*.md")}
    assert stored >= {"a-b", "c", "d", "e"}


def test_a_tilde_that_the_shell_has_left_means_the_home_folder(botsmith, home):
    write_tree(home, {"a.yml": f"job: {JOB}", "steps.md": "Fold it.", "far/a": ""})
    for command in (
        "new --answers ~/a.yml --offline --yes",
        "skill new pack --when asked --from ~/steps.md --bot refund-desk",
        "check ~/Projects/Bots",
        "export refund-desk -o ~/desk.zip",
    ):
        botsmith(*command.split(), cwd=home / "far")
    assert (home / "desk.zip").is_file()


def test_a_skill_may_be_dropped_too(home):
    write_tree(home, {"my skill/SKILL.md": ""})

    assert (home / "my skill").samefile(tree_source.parse("& 'my skill'").location)
