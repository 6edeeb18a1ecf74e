"""What the converter misses in Word files and books: hidden text to drop, and text to add.

Each function gives the parts that it took hidden text out of, and Markdown to go at the end.
"""

from collections.abc import Iterator
from zipfile import ZipFile

from lxml import etree, html

from botsmith.knowledge.convert import unseen

_Element = etree._Element


def word(package: ZipFile) -> tuple[dict[str, bytes], str]:
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True, recover=True)
    names = [name for name in package.namelist() if name.endswith(".xml")]
    trees = {name: etree.fromstring(package.read(name) or b"<a/>", parser) for name in names}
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
    lines = [
        f"- {_get(each, 'author') or 'Comment'}: {' '.join(map(_text, each.iter('{*}p')))}"
        for each in comments
    ]
    return visible, "\n".join(["## Comments in the margin\n", *lines]) if lines else ""


def book(package: ZipFile) -> tuple[dict[str, bytes], str]:
    parser = html.XHTMLParser(resolve_entities=False, recover=True)
    visible, about = {}, []
    for name in package.namelist():
        if not name.lower().endswith((".opf", ".xhtml", ".html", ".htm")):
            continue
        if (tree := etree.fromstring(package.read(name) or b"<a/>", parser)) is None:
            continue
        if name.lower().endswith(".opf"):
            for label, tag in ("Author", "creator"), ("Description", "description"):
                about += [
                    f"- {label}: {each.text}" for each in tree.iter(f"{{*}}{tag}") if each.text
                ]
            continue
        html.xhtml_to_html(tree)
        if unseen.drop(tree):
            visible[name] = etree.tostring(tree)
    return visible, "\n".join(["## About this book\n", *about]) if about else ""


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
