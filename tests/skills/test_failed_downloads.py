"""Skills that hold something else than their maker meant: an error page, or a Git LFS pointer."""

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.skills.install import gate, packages
from tests.support import checking
from tests.support.sandbox import write_tree
from tests.support.skills import skill, summary

POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'4d' * 32}\nsize 12345\n"


@pytest.mark.parametrize(
    ("body", "is_error"),
    [
        ("404: Not Found", True),
        ("429: Too Many Requests", True),
        ("# 403 Forbidden\n\nnginx", True),
        ('{"message": "Not Found", "documentation_url": "https://a.test", "status": "404"}', True),
        ("<!DOCTYPE html><html><title>Page not found · GitHub</title>" + "<p>x" * 200, True),
        ("On a 404: Not Found, try the archive.", False),
        ("# 404 Not Found\n\nLook for the page in the archive.\nThen tell the user.", False),
        ("500 words at most.", False),
    ],
)
def test_the_review_and_check_say_that_a_body_is_an_error_page(bot, home, body, is_error):
    text = skill("wrap", "Wraps gifts", body=body)
    [package] = packages.read(str(write_tree(home / "wrap", {"SKILL.md": text})))
    review = gate.review(bot, package)
    assert ("error page" in summary(review), "error page" in review.headline) == (is_error,) * 2
    root = checking.bot({".claude/skills/wrap/SKILL.md": text})
    assert ("error-page-skill" in str(checking.found(root))) == is_error


def test_a_git_lfs_pointer_is_not_installed_as_its_file(wrap):
    write_tree(wrap, {"paper.png": POINTER})
    [package] = packages.read(str(wrap))
    assert "paper.png" not in package.files
    assert package.left_out[0].startswith("paper.png (only a Git LFS pointer")
    write_tree(wrap, {"SKILL.md": POINTER})
    with pytest.raises(BotsmithError, match="git lfs pull"):
        packages.read(str(wrap))
