import pytest

from botsmith.bot.documents import about
from botsmith.markdown.untrusted import fence, wrap


@pytest.mark.parametrize(
    "store", [str, lambda text: "\n" + fence(text), lambda text: wrap(text, "a.md", "2027-01-02")]
)
@pytest.mark.parametrize(
    ("text", "title", "topics"),
    [
        ("---\ntitle: Leave\n---\n\n# Introduction\n\n## Sick\n", "Leave", "Introduction; Sick"),
        ('# UTL\\_MAIL **now**<a name="x"></a>\n\n## [`ls`](u) {#id}', "UTL_MAIL now", "ls"),
        ("# A\n\n```sh\n# comment\n```\n\n## B\n\n### Small\n\n## C", "A", "B; C; Small"),
        ("Prices\n======\n\nBikes\n-----\n", "Prices", "Bikes"),
        ("# 1. One\n\n# 2. Two\n", "a", "1. One; 2. Two"),
        ("# Sums\n\nSums\n=B2*1.2 *or* $5*", "Sums", "=B2*1.2 or $5*"),
        ("## One\n\n## Two\n", "a", "One; Two"),
        ("```\ncode\n```\n\nWe ship on *Mondays*.", "a", "We ship on Mondays."),
        ('{\n    "key": 1\n}', "a", ""),
        ("# C# (part 2 of 3, page 4)\n\nMore.", "C#", "More."),
    ],
)
def test_title_and_topics(store, text, title, topics):
    found = about(".claude/docs/rag/a.md", store(text).encode())
    assert (found.title, found.topics) == (title, topics)
