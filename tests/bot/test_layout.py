import pytest

from botsmith.bot import layout
from tests.support.changing import add
from tests.support.sandbox import write_tree
from tests.support.skills import make_bot


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("INDEX.md", "index"),
        ("a.MD", "always"),
        ("team/a.md", "always"),
        ("rag/site/a.md", "reference"),
        ("rag/_contents/list-1.md", "contents page"),
        ("rag/a.pdf", "not markdown"),
        ("rag/Claude.md", "self-loading"),
        (".trash/old.md", "other"),
    ],
)
def test_what_a_file_among_the_documents_is(path, kind):
    assert layout.kind_of(f"{layout.DOCS}/{path}") == kind


def test_hidden_files_take_no_always_on_room(home, bots):
    bot = make_bot(bots)
    write_tree(home, {"a.md": "One line.", bot.root / ".claude/docs/.trash/old.md": "x" * 36_000})
    assert add(bot, ["a.md"])[0].files[0].tier == "always"
