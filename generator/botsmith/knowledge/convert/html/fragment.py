"""HTML that is no web page, such as a message's body. It has no menus, so all of it is kept."""

from botsmith.knowledge.convert.formats import Converted
from botsmith.knowledge.convert.html import markdown, reading, tree


def read(markup: str) -> Converted:
    page = tree.parse(markup)
    notices = reading.as_seen(page)
    return Converted(markdown.write(page.findall("body")[0]), notices=notices)
