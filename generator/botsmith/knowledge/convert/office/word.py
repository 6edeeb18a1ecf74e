"""What the converting library misses in a Word file: hidden runs, and comments."""

from collections.abc import Iterator

from lxml import etree

from botsmith.knowledge.convert.office import parts
from botsmith.knowledge.convert.office.package import Corrections, OfficePackage
from botsmith.knowledge.convert.writing import blocks

_Element = etree._Element


def corrections(package: OfficePackage) -> Corrections:
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True, recover=True)
    trees = {name: parts.parse(data, parser) for name, data in package.xml_parts().items()}
    trees = {name: tree for name, tree in trees.items() if tree is not None}
    styles = {
        _get(each, "styleId"): each for tree in trees.values() for each in tree.iter("{*}style")
    }
    visible, comments = {}, []
    for name, tree in trees.items():
        hidden = [run for run in tree.iter("{*}r") if _is_hidden(run, styles)]
        had_text = any(_text(run).strip() for run in hidden)
        for run in hidden:
            run.clear()
        if had_text:
            visible[name] = etree.tostring(tree)
        comments += [each for each in tree.iterchildren("{*}comment") if _text(each).strip()]
    labelled = [
        (_get(each, "author") or "Comment", " ".join(map(_text, each.iter("{*}p"))))
        for each in comments
    ]
    return Corrections(visible, blocks.notes("Comments in the margin", labelled))


def _is_hidden(run: _Element, styles: dict[str, _Element]) -> bool:
    """The run's own setting counts first, then its style's, then its paragraph's style's."""
    paragraph = next(run.iterancestors("{*}p"), run)
    for holder in (
        run,
        *_lineage(run.find("{*}rPr/{*}rStyle"), styles),
        *_lineage(paragraph.find("{*}pPr/{*}pStyle"), styles),
    ):
        if (setting := holder.find("{*}rPr/{*}vanish")) is not None:
            return _get(setting, "val") not in ("0", "false", "off")
    return False


def _lineage(reference: _Element | None, styles: dict[str, _Element]) -> Iterator[_Element]:
    for _ in range(20):  # Styles can be based on each other in a ring.
        if reference is None or (style := styles.get(_get(reference, "val"))) is None:
            return
        yield style
        reference = style.find("{*}basedOn")


def _get(element: _Element, attribute: str) -> str:
    """Word writes one of two namespaces, so attributes are found by their own name."""
    return next((v for k, v in element.items() if k.rpartition("}")[2] == attribute), "")


def _text(element: _Element) -> str:
    return "".join(each.text or "" for each in element.iter("{*}t"))
