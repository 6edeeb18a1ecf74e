"""Following fences line by line gives what the parser gives."""

from collections import deque
from itertools import accumulate

import pytest
from markdown_it import MarkdownIt

from botsmith.knowledge import split
from botsmith.markdown import fences, outline


@pytest.mark.parametrize(
    "fenced",
    [
        "```py\n# code\n```",
        "```\n# code\n```  ",
        "````\n```\n# code\n````",
        "~~~\n```\n# code\n~~~",
        "```\n``` not the end\n# code\n```",
        "```md\n- ```\n> ```\n    ```\n# code\n```",
        "- ```\n  # code\n  ```",
        "1. Step\n\n    ```\n    # code\n\n    ```",
        "> ```\n> # code\n> ```",
        "> ```\n> # code\n```\n# code\n```",
        "``` `not a fence`",
    ],
)
def test_a_fence_ends_where_the_parser_ends_it(fenced):
    text = f"{fenced}\n\n# After"
    spans = [token.map for token in MarkdownIt().parse(text) if token.type == "fence"]
    open_after = {number for start, end in spans for number in range(start, end - 1)}
    lines = text.split("\n")

    _, *closers = accumulate(lines, fences.following, initial="")

    is_code = [n for n, line in enumerate(lines) if line.endswith("# code")]
    assert {n for n, closer in enumerate(closers) if closer} == open_after | set(is_code)
    assert outline.headings(outline.prose(text)) == [(1, "After")]


@pytest.mark.parametrize("unclosed", ["> ```", "- ~~~ Chapter one", "1. ```\n   run", "    ```"])
def test_a_fence_ends_with_its_quote_or_list(unclosed):
    chapters = [f"## Part {number}\n\n" + "Some words.\n" * 50 for number in range(3)]
    text = "\n".join([unclosed, "", *chapters])

    pieces = list(split.split(deque([text]), 900))

    assert [piece.text[:9] for piece in pieces[1:]] == ["## Part 1", "## Part 2"]
    assert " ".join(piece.text for piece in pieces).split() == text.split()
    assert outline.headings(outline.prose(text)) == [(2, f"Part {n}") for n in range(3)]


def test_a_cut_closes_a_fence_in_a_list_item_at_its_depth():
    first, second = split.split(deque(["1. ```sh\n" + "   run it\n" * 100 + "   ```"]), 900)

    assert (first.text[-7:], second.text[:9]) == ("\n   ```", "1. ```sh\n")


def test_a_fence_that_opens_a_list_item_does_not_turn_the_rest_into_code():
    chapters = [f"## Part {number}\n\n" + "Some words.\n" * 50 for number in range(3)]

    pieces = list(split.split(deque(["- ```\n  run\n  ```\n", *chapters]), 900))

    assert [piece.text.count("```") for piece in pieces] == [2, 0, 0]
