from contextlib import ExitStack

import pytest


@pytest.fixture(scope="session")
def vsix(tmp_path_factory):
    from tests.support import vscode  # Only the tests of VS Code need Playwright.

    return vscode.package(tmp_path_factory.mktemp("vsix"))


@pytest.fixture
def start(vsix, tmp_path_factory):
    """Starts VS Code, which ends with the test."""
    from tests.support import vscode

    with ExitStack() as editors:
        data = tmp_path_factory.mktemp("code")
        yield lambda **options: editors.enter_context(vscode.started(vsix, data, **options))
