import json
import socket

import pytest

from botsmith.skills.find.search import find, suggest
from botsmith.skills.install.packages import read as read_packages
from tests.support.sandbox import write_tree
from tests.support.skills import marketplace, repository, skill

SKILLS = {
    "pdf": "Read, merge and fill PDF documents, and extract text from scanned pages.",
    "sheets": "Create and edit Excel spreadsheets with formulas.",
    "social": "Write and schedule posts for social media such as Twitter and Facebook.",
    "postgres": "Tune slow SQL queries and database indexes.",
}


@pytest.fixture(autouse=True)
def personal(home):
    files = {f"{name}/SKILL.md": skill(name, text) for name, text in SKILLS.items()}
    return write_tree(home / ".claude/skills", files)


@pytest.mark.parametrize(
    ("job", "best"),
    [
        ("Merge scanned PDFs", "pdf"),
        ("Keep our Instagram lively", "social"),
        ("MySQL is sluggish", "postgres"),
    ],
)
def test_meaning_counts_as_well_as_words_with_no_network(monkeypatch, job, best):
    monkeypatch.delattr(socket, "socket")

    assert find(job, fetch=False).matches[0].name == best


@pytest.mark.parametrize("job", ["Answer refund requests for a bike shop", "the", "返金", "\ud800"])
def test_nothing_is_suggested_when_nothing_fits(job):
    assert suggest(job) == []


def test_only_skills_that_a_bot_can_start_are_suggested(personal):
    hidden = skill("pdf-by-hand", SKILLS["pdf"], "disable-model-invocation: true")
    write_tree(personal, {"pdf-by-hand/SKILL.md": hidden, "empty/SKILL.md": ""})

    assert [match.name for match in suggest("Merge scanned PDFs")] == ["pdf"]


def test_catalogs_are_fetched_only_when_asked(github):
    files = {"skills/slides/SKILL.md": skill("slides", "Make slide decks for presentations.")}
    repository(github / "anthropics/skills.git", files | {"pdf/SKILL.md": skill("pdf")})
    job = "Make a slide deck from a PDF"

    assert not any(match.source for match in suggest(job) + find(job, fetch=False).matches)
    [match] = [match for match in find(job).matches if match.source]
    assert (match.name, match.origin) == ("slides", "anthropics/skills")
    assert read_packages(match.source, [match.pick])[0].subpath == "skills/slides"


def test_the_users_marketplaces_are_catalogs(home, claude):
    market = marketplace(home / "market", [{"name": "gifts", "source": "./gifts"}])
    write_tree(market, {"gifts/skills/bow/SKILL.md": skill("bow", "Tie ribbons on gifts.")})
    claude("plugin", "marketplace", "add", market)

    def ribbons():
        return [m[:2] for m in find("Tie ribbons", fetch=False).matches if "bow" in m.name]

    assert ribbons() == [("bow", "marketplace shop")]
    claude("plugin", "install", "gifts@shop")
    assert ribbons() == [("gifts:bow", "plugin")]


def test_a_catalog_that_fails_does_not_hide_the_rest(home, github, botsmith):
    repository(github / "acme/kit.git", {"SKILL.md": skill("bow", "Tie ribbons on gifts.")})
    write_tree(home, {".config/botsmith/config.toml": 'catalogs = ["acme/none", "acme/kit"]'})

    done = botsmith("skill", "find", "Tie ribbons", "--format", "json", status=1)

    best = {"name": "bow", "origin": "acme/kit", "description": "Tie ribbons on gifts."}
    assert json.loads(done.stdout)[0] == best
    assert "acme/none" in done.stderr and len(done.stderr.splitlines()) == 1
