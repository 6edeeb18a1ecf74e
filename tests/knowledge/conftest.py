import pytest

from botsmith.bot.folder import Bot
from botsmith.knowledge.convert import formats
from tests.support.sandbox import read_tree, write_tree


@pytest.fixture
def bot(bots):
    return Bot(write_tree(bots / "desk", {"CLAUDE.md": "# Desk\n\n@.claude/docs/INDEX.md\n"}))


@pytest.fixture
def stored(bot):
    """The text of each stored document, by its path inside .claude/docs."""

    def read():
        files = read_tree(bot.root / ".claude/docs")
        own = (name for name in files if name != "INDEX.md" and "_contents" not in name)
        return {name: files[name].decode() for name in own}

    return read


@pytest.fixture
def convert():
    """Convert a file's bytes in this process."""

    def run(name, data, url=""):
        data = data.encode() if isinstance(data, str) else data
        return formats.convert(formats.Material(data, formats.detect(data, name), url))

    return run
