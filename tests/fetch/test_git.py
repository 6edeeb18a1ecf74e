import os

import pytest

from botsmith.base.progress import Progress
from botsmith.fetch import git
from tests.support import sandbox


@pytest.mark.unix
def test_git_is_told_to_ask_for_no_login_on_the_terminal_or_in_a_window(home):
    script = f'echo "$GIT_TERMINAL_PROMPT $GCM_INTERACTIVE" > {home}/told'
    os.environ["PATH"] = str(sandbox.stand_in(home / "bin/git", script).parent)
    os.environ["GCM_INTERACTIVE"] = "always"
    with git.repository(str(home / "kit.git"), Progress()):
        assert (home / "told").read_text() == "0 never\n"
