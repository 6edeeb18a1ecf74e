"""Changes that wait for a yes: those that look like an outage, and those that undo an edit.

An outage is told by what happened, never by a page's wording, which may be in any language.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from botsmith.base.text import count, some_of
from botsmith.knowledge import likeness
from botsmith.knowledge.fetched import FetchedSource
from botsmith.knowledge.source import WEB_KINDS
from botsmith.knowledge.store import DocumentStore

_SEVERAL = 3  # So many gone is a large change if they are over half. So many alike always is.
_MANY = 20  # So many gone is one if they are over a fifth.
_NOTICE_CHARACTERS = 2_000  # An error page or a sign-in is seldom longer.
_TOO_SHORT_TO_JUDGE = 30
_LITTLE_KEPT = 0.35


class Doubt(NamedTuple):
    origins: list[str]
    what: str  # One sentence, which names them.
    # The source's earlier text is not kept, so what would go may be what the user has added.
    is_about_edits: bool = False


def large(store: DocumentStore, fetched: FetchedSource) -> list[Doubt]:
    """What would go, or lose its text, in a way that an outage would explain."""
    stored = store.documents.get(fetched.name, {})
    found = [*_gone(store, fetched), *_replaced(store, fetched)] if stored else []
    return [each for each in found if fetched.discard_edits or not each.is_about_edits]


def about_edits(store: DocumentStore, fetched: FetchedSource) -> list[Doubt]:
    """What `large` would add, if the user's edits were to go."""
    found = _replaced(store, fetched) if fetched.name in store.documents else ()
    return [each for each in found if each.is_about_edits]


def edits_at_stake(store: DocumentStore, fetched: FetchedSource) -> list[str]:
    """The files that the user edited, and that the source has since changed or dropped.

    Of their own documents that the lock has lost, nobody can tell, so those count too.
    """
    stored = store.documents.get(fetched.name, {})
    origins = [*fetched.gone, *(each.origin for each in store.differing(fetched))]
    edited = [path for each in origins for path in stored.get(each, []) if store.edited(path)]
    new = (each for each in fetched.documents if each.origin not in stored)
    return sorted(
        [*edited, *(path for each in new for path in store.strays.own_form(fetched, each))]
    )


def _gone(store: DocumentStore, fetched: FetchedSource) -> Iterator[Doubt]:
    stored = store.documents[fetched.name]
    gone = fetched.gone & stored.keys()
    if gone and (new := [each for each in fetched.documents if each.origin not in stored]):
        renamed = {likeness.body(each.parts) for each in new}
        gone = {origin for origin in gone if store.body(stored[origin]) not in renamed}
    lost, had = len(gone), len(stored)
    if (
        (lost >= _SEVERAL and lost * 2 > had)
        or (lost >= _MANY and lost * 5 > had)
        or (lost == had and not fetched.documents)
    ):
        share = f"{lost:,} of its {had:,} documents are" if had > 1 else "It is"
        names = f": {some_of(sorted(gone))}" if had > 1 else ""
        yield Doubt(sorted(gone), f"{share} gone{names}.")
    elif emptied := sorted(gone & fetched.in_empty_folders):
        what = f"A folder in it is empty, as when a drive is unplugged. It had {some_of(emptied)}."
        yield Doubt(emptied, what)


def _replaced(store: DocumentStore, fetched: FetchedSource) -> Iterator[Doubt]:
    stored = store.documents[fetched.name]
    texts = {
        each.origin: (store.body(stored[each.origin]), likeness.body(each.parts))
        for each in store.differing(fetched)
    }
    # By how many different texts each new one replaces: copies may well change together.
    replaces = Counter(new for old, new in set(texts.values()) if old != new)
    alike = sorted(origin for origin, (_, new) in texts.items() if replaces[new] >= _SEVERAL)
    if alike:
        now = _opening(texts[alike[0]][1])
        documents = count(len(alike), "document")
        yield Doubt(alike, f"{documents} now say the same, {now}: {some_of(alike)}.")
    others = sorted(texts.keys() - alike)
    # A site's pages also shrink when text of theirs goes to what the site shares.
    shared = fetched.shared_origin
    has_moved = shared in texts or shared in {d.origin for d in fetched.documents} - stored.keys()
    # A file that was rewritten is what its owner saved. A server may answer with anything.
    is_served = fetched.source.kind in WEB_KINDS
    losing = [
        origin
        for origin in others
        if (not has_moved and _has_shrunk(*texts[origin]))
        or (is_served and _may_be_a_notice(*texts[origin]))
    ]
    if edited := [origin for origin in losing if any(map(store.edited, stored[origin]))]:
        now = _opening(texts[edited[0]][1])
        which = f" of {some_of(edited)}" if len(stored) > 1 else ""
        what = f"Taking it would leave little of your edited copy{which}. It now says {now}."
        yield Doubt(edited, what, is_about_edits=True)
    if lost := sorted(set(losing) - set(edited)):
        now = _opening(texts[lost[0]][1])
        which = f"the text of {some_of(lost)}" if len(stored) > 1 else "its text"
        yield Doubt(lost, f"Most of {which} is gone. It now says {now}.")


def _has_shrunk(old: str, new: str) -> bool:
    return len(old) >= _TOO_SHORT_TO_JUDGE and len(new) * 2 < len(old)


def _may_be_a_notice(old: str, new: str) -> bool:
    if len(old) < _TOO_SHORT_TO_JUDGE or len(new) > max(_NOTICE_CHARACTERS, len(old) // 2):
        return False
    return likeness.share_kept(old, new) < _LITTLE_KEPT


def _opening(text: str) -> str:
    return f'"{text.lstrip("# ")[:80]}{"..." if len(text) > 80 else ""}"'
