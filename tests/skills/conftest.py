import pytest

from tests.support.sandbox import write_tree
from tests.support.skills import local_github, make_bot, skill


@pytest.fixture(autouse=True)
def github(home):
    """Always on, so that not even the default catalog is looked for on the network."""
    return local_github(home)


@pytest.fixture
def bot(bots):
    return make_bot(bots)


@pytest.fixture
def wrap(home):
    """A skill's folder, outside any bot."""
    files = {"SKILL.md": skill("wrap", "Wraps gifts", body="Fold once."), "paper.md": "Red"}
    return write_tree(home / "downloads/wrap", files)
