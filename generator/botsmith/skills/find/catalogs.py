"""Skills that the user could install: in their marketplaces, and in the repositories they list."""

from collections.abc import Iterator
from typing import NamedTuple

from botsmith.base import settings
from botsmith.base.errors import BotsmithError, explain
from botsmith.base.progress import Progress
from botsmith.claude import plugins
from botsmith.claude.disk import Disk
from botsmith.fetch import tree, tree_source
from botsmith.skills.install.packages import Offer, offers


class Catalog(NamedTuple):
    label: str
    source: str  # What to give `packages.read`.
    offers: list[Offer]
    failure: str = ""


def read(*, fetch: bool, progress: Progress) -> Iterator[Catalog]:
    """Marketplaces are read from Claude Code's copies. Without `fetch`, no server is asked."""
    markets = plugins.marketplaces(Disk()).values()
    places = {str(each.folder): f"marketplace {each.name}" for each in markets if each.entries}
    for place in dict.fromkeys([*places, *settings.load().catalogs]):
        label = places.get(place, "")
        try:
            parsed = tree_source.parse(place)
            label = label or parsed.origin.removeprefix("https://github.com/")
            if fetch or parsed.local:
                with tree.opened(parsed, progress) as files:
                    yield Catalog(label, place, offers(parsed, files))
        except (BotsmithError, OSError) as error:
            failure = (
                f"A catalog was left out ({label or settings.config_file()}). {explain(error)}"
            )
            yield Catalog(label, place, [], failure)
