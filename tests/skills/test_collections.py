import pytest

from botsmith.skills.install import packages
from tests.support.sandbox import write_tree
from tests.support.skills import repository, skill


@pytest.fixture
def collection(home):
    """300 skills, each also linked, mirrored and reworded for other agents."""
    root = home / "kit"
    for number in range(300):
        name, about = f"s{number}", "Reads invoices" if number % 100 == 7 else f"Does job {number}"
        copies = {
            f"teams/a/{name}/SKILL.md": skill(name, about),
            f"bundles/all/skills/{name}/SKILL.md": skill(name, about, body="Do it.\r"),
            f".codex/{name}/SKILL.md": skill(name, "For another agent"),
            f".cursor/{name}/SKILL.md": f"../../teams/a/{name}/SKILL.md",
        }
        (write_tree(root, copies) / f".gemini/a-{name}").mkdir(parents=True)
        (root / f".gemini/a-{name}/SKILL.md").symlink_to(f"../../teams/a/{name}/SKILL.md")
    return root


def test_each_skill_is_listed_once_and_a_copy_can_still_be_picked(collection):
    repository(collection, {})
    for source in str(collection), collection.as_uri():
        with pytest.raises(packages.Several) as several:
            packages.read(source)
        assert [pick for pick, _ in several.value.choices] == sorted(f"s{n}" for n in range(300))
    picked = packages.read(str(collection), ["s1", "./.codex/s1"])
    assert [each.subpath for each in picked] == ["teams/a/s1", ".codex/s1"]


def test_without_a_terminal_the_list_is_short_and_can_be_searched(botsmith, bot, collection):
    whole = botsmith("skill", "install", "kit", "--bot", "desk", status=2)
    found = botsmith("skill", "install", "kit", "--skill", "invoice", "--bot", "desk", status=2)

    assert len(whole.stdout.splitlines()) < 40
    assert "270 more" in whole.stdout
    assert "--skill WORD" in whole.stderr
    assert [line.split()[0] for line in found.stdout.splitlines()[1:-1]] == ["s107", "s207", "s7"]


def test_a_search_goes_by_the_starts_of_words_and_puts_names_first(collection):
    about = {"a": "Makes art", "b": "Starts partners", "pixel-art": "Draws for Claude"}
    write_tree(collection, {f"teams/{n}/SKILL.md": skill(n, text) for n, text in about.items()})
    write_tree(collection, {"codex/pixel-art/SKILL.md": skill("pixel-art", "Draws for Codex")})

    with pytest.raises(packages.Several) as several:
        packages.read(str(collection), ["art"])

    assert several.value.choices == [("pixel-art", "Draws for Claude"), ("a", "Makes art")]
