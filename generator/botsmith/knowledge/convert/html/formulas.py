"""Formulas, each on one line: as the TeX that the page gives, or else spelled from its MathML."""

import re

from lxml.html import HtmlElement

from botsmith.knowledge.convert.html import tree
from botsmith.knowledge.convert.writing import inline

# KaTeX, MathJax and MediaWiki draw a formula, and keep its MathML out of sight beside the drawing.
_DRAWN = """
    ancestor::*[position() < 4][self::mjx-container or @class='katex'
        or contains(@class, 'mwe-math-element')]
"""


def spell(page: HtmlElement) -> None:
    for script in page.xpath("//body//script[starts-with(@type, 'math/tex')]"):
        tree.spell(script, f"${tree.text(script)}$")
    for formula in page.xpath("//math[not(ancestor::math)]"):
        source = formula.get("alttext") or formula.xpath(
            "string(.//annotation[contains(@encoding, 'tex') or contains(@encoding, 'TeX')])"
        )
        words = f"${source.strip()}$" if source else _linear(formula)
        tree.spell(next(iter(formula.xpath(_DRAWN)), formula), words)


def _linear(formula: HtmlElement) -> str:
    written: dict[HtmlElement, str] = {}
    for element in reversed(list(formula.iter("*"))):
        parts = [written[child] for child in element.iterchildren("*")]
        written[element] = _one(str(element.tag), parts) if parts else _leaf(element)
    return written[formula]


def _leaf(element: HtmlElement) -> str:
    if element.tag == "annotation":
        return ""
    return " " if element.tag == "mspace" else element.text or ""


def _one(tag: str, parts: list[str]) -> str:
    match tag, parts:
        case "mfrac", [above, below]:
            return f"({_grouped(above)}/{_grouped(below)})"
        case "msup" | "mover", [base, above]:
            return _grouped(base) + inline.raised(above)
        case "msub" | "munder", [base, below]:
            return _grouped(base) + inline.lowered(below)
        case "msubsup" | "munderover", [base, below, above]:
            return _grouped(base) + inline.lowered(below) + inline.raised(above)
        case "mroot", [base, degree]:
            return f"{inline.raised(degree)}√({base})"
        case "msqrt", _:
            return f"√({''.join(parts)})"
        case "mfenced" | "mtr", _:
            return f"({', '.join(parts)})"
        case "annotation-xml" | "mphantom", _:
            return ""
    return re.sub(r"(?<!\d)\0|\0(?!\d)", "", "\0".join(parts)).replace("\0", " ")


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\w.]+|.|\([^()]*\)", text) else f"({text})"
