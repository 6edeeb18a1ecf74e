"""The few rules of a linked style sheet that may cross out text or draw a sign before it.

A site's CSS may run to megabytes. Parsing all of it takes seconds, so it is sifted as text first.
"""

import re
from collections.abc import Iterator, Set
from functools import cached_property, lru_cache

import tinycss2
from tinycss2.ast import Node

_COMMENT = r"/\*.*?(?:\*/|\Z)"
# A brace, after all that is none or may hold one.
_NEXT_BRACE = re.compile(
    rf"""(?:[^{{}}"'/\\(]++|{_COMMENT}|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|\\.?"""
    r"""|(?<=url)\([^)("']*+\)|[/(])*+([{}]|\Z)""",
    re.DOTALL | re.IGNORECASE,
)
_MAY_MARK = re.compile("text-decoration|:before|awesome|@layer")
_PLAIN_SELECTORS = re.compile(rf"(?:\s|{_COMMENT})*+([\w\s.,:>+~#*-]*+)\{{", re.DOTALL | re.ASCII)
_CLASS = re.compile(r"\.[\w-]+")


class _Rule:
    def __init__(self, text: str) -> None:
        self._text = text
        plain = _PLAIN_SELECTORS.match(text)
        # The classes that each of its selectors asks for, if that is easy to see.
        self.needs = [set(_CLASS.findall(x)) for x in (plain[1] if plain else "").split(",")]

    @cached_property
    def nodes(self) -> list[Node]:
        return list(tinycss2.parse_stylesheet(self._text, skip_comments=True, skip_whitespace=True))


def of(css: str, names: Set[str]) -> list[Node]:
    """For a page that has these `names`, such as `.plan`."""
    fitting = (x for x in _sifted(css) if any(needed <= names for needed in x.needs))
    return [node for rule in fitting for node in rule.nodes]


@lru_cache(maxsize=256)  # The pages of a site link to the same sheets.
def _sifted(css: str) -> list[_Rule]:
    return [_Rule(each) for each in _outermost(css) if _MAY_MARK.search(each.lower())]


def _outermost(css: str) -> Iterator[str]:
    start = depth = 0
    for brace in _NEXT_BRACE.finditer(css):
        if brace[1] == "{":
            depth += 1
        elif brace[1] and depth and not (depth := depth - 1):
            yield css[start : brace.end()]
            start = brace.end()
    yield css[start:]
