"""The XML inside an Office file or book."""

from typing import Any

from lxml import etree


def parse(data: bytes, parser: "etree.XMLParser[Any]") -> Any:
    """The root element, or None. Whether the file can do without it is the converter's to say."""
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError:
        return None
