"""The XML inside an Office file or book."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from html import escape
from typing import Any, NamedTuple
from urllib.parse import unquote

from lxml import etree

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.formats import DAMAGED
from botsmith.knowledge.convert.office.package import TOO_LARGE, OfficePackage

Element = etree._Element
SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_MOST_TAGS = 4_000_000  # Of the trees that are held whole.
_LONGEST_ROW = 16_000_000  # Bytes.


class Relation(NamedTuple):
    kind: str
    target: str  # A part's name, or an address outside the package.


class Parts:
    """The trees of a package, each parsed once."""

    def __init__(self, package: OfficePackage) -> None:
        self.package = package
        self._names = {name.lower(): name for name in package.names}
        self._trees: dict[str, Element] = {}
        self._tags = 0

    def has(self, name: str) -> bool:
        return self._names.get(name.lower()) == name

    def tree(self, name: str) -> Element:
        """The root element. Of a part that is missing, an empty one."""
        if name not in self._trees:
            data = self.package.read(name) if self.has(name) else b""
            self._tags += data.count(b"<")
            if self._tags > _MOST_TAGS:
                raise BotsmithError(TOO_LARGE)
            root = parse(
                data, etree.XMLParser(resolve_entities=False, recover=True, huge_tree=True)
            )
            self._trees[name] = etree.Element("missing") if root is None else root
            etree.strip_elements(self._trees[name], etree.Entity, etree.Comment, with_tail=False)
        return self._trees[name]

    def stream(self, name: str, *tags: str) -> Iterator[Element]:
        """Each such element as it ends. It is then emptied, so a sheet is never held whole."""
        if not self.has(name):
            raise BotsmithError(DAMAGED)
        wanted = [f"{{*}}{each}" for each in tags]
        parser = etree.XMLPullParser(tag=wanted, resolve_entities="internal", remove_comments=True)
        held = 0
        for chunk in self.package.chunks(name):
            if (held := held + len(chunk)) > _LONGEST_ROW:
                raise BotsmithError(TOO_LARGE)
            try:
                parser.feed(chunk)
            except etree.XMLSyntaxError as error:
                raise BotsmithError(DAMAGED) from error
            for _, element in parser.read_events():
                yield element
                element.clear()
                if (before := element.getprevious()) is not None and before.tag == element.tag:
                    remove(before)
                held = 0
        try:
            parser.close()
        except etree.XMLSyntaxError as error:
            raise BotsmithError(DAMAGED) from error

    def relations(self, name: str) -> dict[str, Relation]:
        folder, file = posixpath.split(name)
        found = {}
        for each in self.tree(self._spelled(folder, f"_rels/{file}.rels")).iter("{*}Relationship"):
            target = get(each, "Target")
            if get(each, "TargetMode") != "External":
                target = self._spelled(folder, target)
            found[get(each, "Id")] = Relation(get(each, "Type").rpartition("/")[2], target)
        return found

    def related(self, name: str, kind: str) -> str:
        """The first part of that kind that `name` points to, or ""."""
        return next((to for each, to in self.relations(name).values() if each == kind), "")

    def main(self, usual: str) -> str:
        return self.related("", "officeDocument") or usual

    def written(self, *names: str) -> dict[str, bytes]:
        kept = (name for name in names if self.tree(name).tag != "missing")
        return {name: etree.tostring(self.tree(name), encoding="utf-8") for name in kept}

    def _spelled(self, folder: str, target: str) -> str:
        """Part names are addresses, and their case does not count."""
        name = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
        return self._names.get(name.lower()) or self._names.get(unquote(name).lower(), name)


def parse(data: bytes, parser: "etree.XMLParser[Any]") -> Any:
    """The root element, or None. Whether the file can do without it is the converter's to say."""
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError:
        return None


def tag(element: Element) -> str:
    """Office has two sets of namespaces, so elements and attributes go by their own names."""
    return str(element.tag).rpartition("}")[2]


def get(element: Element | None, attribute: str) -> str:
    items = () if element is None else element.items()
    return next((value for name, value in items if name.rpartition("}")[2] == attribute), "")


def by(attribute: str, tree: Element, name: str) -> dict[str, Element]:
    """One that lacks the attribute is left out, or whatever names none would get it."""
    return {key: each for each in tree.iter(f"{{*}}{name}") if (key := get(each, attribute))}


def relation_id(element: Element) -> str:
    return next((value for name, value in element.items() if name.endswith("}id")), "")


def number(text: str | None, otherwise: int = 0) -> int:
    try:
        return int(text or "")
    except ValueError:
        return otherwise


def is_on(setting: Element | None) -> bool:
    return setting is not None and get(setting, "val") not in ("0", "false", "off")


def is_true(value: str | None) -> bool:
    return value in ("1", "true")


def text(element: Element) -> str:
    """Of a paragraph or run of Word, PowerPoint or Excel."""
    pieces = element.iter("{*}t", "{*}tab", "{*}ptab", "{*}br", "{*}p")
    return "".join(each.text or "" if tag(each) == "t" else " " for each in pieces)


def escaped(words: str) -> str:
    """For XML that we write, which cannot hold most control codes."""
    return escape(_NOT_IN_XML.sub(" ", words))


def relations_part(relations: Mapping[str, tuple[str, str]]) -> str:
    """The XML that lists them. Each has a kind and a target, by its id."""
    entries = "".join(
        f'<Relationship Id="{name}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
        for name, (kind, target) in relations.items()
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{entries}</Relationships>'


def sibling_tag(element: Element, name: str) -> str:
    """`name` in the namespace of `element`."""
    return etree.QName(etree.QName(element).namespace, name).text


def remove(element: Element, words: str = "") -> None:
    """Leave `words` in its place, and keep the text that follows it."""
    parent, before = element.getparent(), element.getprevious()
    if parent is None:
        return
    if before is None:
        parent.text = (parent.text or "") + words + (element.tail or "")
    else:
        before.tail = (before.tail or "") + words + (element.tail or "")
    parent.remove(element)
