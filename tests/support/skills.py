"""Skills, and the places that they come from."""

import json
import subprocess

from botsmith.bot.folder import Bot
from botsmith.skills.install import gate
from botsmith.skills.install.packages import read as read_packages
from tests.support.documents import package
from tests.support.sandbox import write_tree
from tests.support.template import commit

PERSONA = "# Desk\n\nYour job: answer.\n\n## What you know\n\nLittle.\n"


def skill(name="", description="Does a thing", more="", body="Do it."):
    """A SKILL.md. `more` is further lines of its front matter."""
    matter = [name and f"name: {name}", f"description: {description}", more.rstrip("\n")]
    return "\n".join(["---", *filter(None, matter), "---", "", body, ""])


def marketplace(folder, entries):
    listing = {"name": "shop", "owner": {"name": "Shop"}, "plugins": entries}
    return write_tree(folder, {".claude-plugin/marketplace.json": json.dumps(listing)})


def make_bot(bots, name="desk", persona=PERSONA):
    return Bot(write_tree(bots / name, {"CLAUDE.md": persona}))


def approve(bot, source, *picks, when=""):
    """Go through the gate as a front end does after a yes."""
    [request] = read_packages(str(source), picks)
    return gate.install(bot, gate.review(bot, request._replace(when=when)))


def summary(review):
    return "\n\n".join("\n  ".join([title, *lines]) for _, title, lines in review.sections)


def git(folder, *arguments, **options):
    return subprocess.check_output(["git", *arguments], cwd=folder, **options).decode().strip()


def repository(folder, files):
    """Commit `files` on top of whatever is there, and return the commit."""
    commit(write_tree(folder, files))
    return git(folder, "rev-parse", "HEAD")


def local_github(home):
    """A folder that git takes for GitHub: `owner/repo` is `owner/repo.git` in it."""
    folder = home / "github"
    for prefix in "https://github.com/", "git@github.com:", "https://me:secret@github.com/":
        git(home, "config", "--global", "--add", f"url.{folder.as_uri()}/.insteadOf", prefix)
    return folder


def archive(path, files):
    path.write_bytes(package(files))
    return path
