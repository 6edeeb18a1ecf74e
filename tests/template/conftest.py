import copier
import pytest

from tests.support.sandbox import read_tree
from tests.support.template import copy_template


@pytest.fixture
def template(tmp_path):
    return copy_template(tmp_path / "template")


@pytest.fixture
def render(template, tmp_path):
    """Render with real Copier into `tmp_path / "bot"`, and return the text of each file."""

    def run(**answers):
        copier.run_copy(str(template), tmp_path / "bot", answers, defaults=True, quiet=True)
        files = read_tree(tmp_path / "bot").items()
        return {name: data.decode().replace(str(template), "TEMPLATE") for name, data in files}

    return run
