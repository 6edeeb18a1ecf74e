"""Sources on their way into a bot. They are read, the user may be asked, and they are stored."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from pathlib import Path

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError, Cancelled
from botsmith.base.progress import Progress
from botsmith.base.remedy import joined
from botsmith.bot import lock
from botsmith.bot.folder import Bot
from botsmith.bot.layout import DOCS
from botsmith.bot.lock import SourceRecord
from botsmith.fetch import address, limits
from botsmith.knowledge import choices, identity, naming, placement, source
from botsmith.knowledge.fetched import SHARED, FetchedSource
from botsmith.knowledge.gather import gather
from botsmith.knowledge.identity import KnownSources, Namesake
from botsmith.knowledge.outcome import Outcome, called, title
from botsmith.knowledge.source import WEB_KINDS, Source
from botsmith.knowledge.store import DocumentStore, opened, to_read
from botsmith.knowledge.wanted import Consent, WantedSource

_UNSURE = (
    "Yours says something else, so git may have brought another of its name. The stored text "
    "was kept. If yours should be in the bot, add it again with {}."
)


class Intake:
    """A source's key is its location as it was wanted, or in a refresh its name."""

    def __init__(self, bot: Bot, consent: Consent) -> None:
        self.before = to_read(bot)  # A bot that cannot be changed is refused before the slow part.
        self.batch: dict[str, FetchedSource] = {}
        self._bot, self._consent, self._known = bot, consent, KnownSources(self.before)
        self._wanted: dict[str, WantedSource] = {}  # Empty in a refresh.
        self._beside: dict[str, str] = {}  # The namesake that each new source does not replace.
        self._replacing: set[str] = set()
        self._disowned: set[str] = set()  # Sources that may not be where the local file says.
        self._refused: dict[str, list[Outcome]] = {}

    def want(self, wanted: Iterable[WantedSource]) -> None:
        places = set()
        for each in wanted:
            try:
                found = source.identify(each.location, site=each.site)
                path = Path(place := identity.place(found.location))
                # A PDF that was dropped there still has to be converted.
                is_stored = path.suffix.lower() == ".md" or path.is_dir()
                if is_stored and path.is_relative_to(self._documents):
                    raise BotsmithError(
                        f"It is in the bot already. {next_steps.FIXER()} lists it in the index."
                    )
                if place not in places:
                    self.batch[each.location] = self._as_wanted(found, each)
                    self._wanted[each.location] = each
                places.add(place)
            except BotsmithError as error:
                failure = Outcome("", source.shown(each.location), "failed", message=str(error))
                self._refused[each.location] = [failure]

    def want_again(self, name: str, scope: str = "") -> None:
        """A source, or part of a folder. Of a site, all is read."""
        record = self.before.lock.sources[name]
        if record.kind != "folder" or (name in self.batch and self.batch[name].scope != scope):
            scope = ""
        try:
            self.batch[name] = self._prepared(self._find_again(name), name, scope)
            self.batch[name].named_by_user = name in self.before.locations
        except BotsmithError as error:
            message = joined(str(error), "The stored text was kept.")
            self._refused[name] = [Outcome(name, record.origin, "failed", message=message)]

    def read(self, progress: Progress) -> None:
        """Read what is not read yet. If that is interrupted, what was finished is stored."""
        unread = [each for each in self.batch.values() if not (each.finished or each.problems)]
        try:
            gather(unread, progress)
        except Cancelled:
            again = "Add it again." if self._wanted else "Refresh it again."
            for fetched in (each for each in unread if not each.finished):
                fetched.note(fetched.source.origin, "failed", f"Stopped before the end. {again}")
        except BaseException:
            self._set_namesakes_apart()
            self.store()
            raise
        if self._set_namesakes_apart():
            self.read(progress)

    def namesakes(self) -> Iterator[tuple[str, Namesake]]:
        """The new sources that may be another form of one that the bot has."""
        for key, fetched in list(self.batch.items()):
            is_new = fetched.documents and fetched.finished and not fetched.name
            found = self._known.namesake(fetched) if is_new else None
            if found and all(each.name != found.name for each in self.batch.values()):
                self._beside[key] = found.name
                yield key, found

    def take_for(self, key: str, namesake: Namesake) -> None:
        """Have a new source take the place of its namesake. Call `read` afterwards."""
        read = self.batch[key]
        fetched = self._prepared(read.source, namesake.name, "", self._wanted[key])
        is_single = read.source.kind in ("file", "page")
        if is_single and (read.source.origin, read.mine) == (fetched.source.origin, fetched.mine):
            fetched.documents, fetched.stamp, fetched.finished = read.documents, read.stamp, True
        del self._beside[key]
        if not namesake.certain:
            self._replacing.add(key)
        self.batch[key] = fetched

    def store(self) -> dict[str, list[Outcome]]:
        """The outcomes of each source, by its key."""
        origins = [each.scope or each.source.origin for each in self.batch.values()]
        with opened(self._bot, title("Add" if self._wanted else "Refresh", origins)) as store:
            for name in self._disowned:
                store.forget_location(name)
            known = KnownSources(store)
            batch = {
                key: each for key, each in self.batch.items() if self._enrol(store, known, key)
            }
            _leave_to_own_sources(store, KnownSources(store), list(batch.values()))
            placed = placement.place(store, list(batch.values()), redate=not self._wanted)
            for (key, fetched), outcomes in zip(batch.items(), placed, strict=True):
                _point_out_doubles(store, known, self._beside.get(key), fetched, outcomes)
                _settle(store, fetched)
        return self._refused | dict(zip(batch, placed, strict=True))

    @property
    def _documents(self) -> Path:
        return self._bot.real_root / DOCS

    def _set_namesakes_apart(self) -> bool:
        """Keep what was read from replacing someone else's text. True if more is to be read."""
        before = len(self._disowned)
        for key, fetched in list(self.batch.items()):
            is_trusted = key in self._replacing or not fetched.documents
            if is_trusted or not self._known.may_be_another(fetched):
                continue
            del self.batch[key]
            if (wanted := self._wanted.get(key)) and not fetched.scope:
                self._disowned.add(fetched.name)
                self.batch[key] = self._prepared(fetched.source, "", "", wanted)
            else:
                failure = Outcome(
                    fetched.name,
                    fetched.source.origin,
                    "failed",
                    message=_UNSURE.format(next_steps.ADD_KNOWLEDGE()),
                )
                self._refused[key] = [failure]
        return len(self._disowned) > before

    def _as_wanted(self, found: Source, wanted: WantedSource) -> FetchedSource:
        name, scope = self._known.same(found), ""
        if not name:
            name, scope = self._known.around(found)
        if scope and found.kind not in WEB_KINDS:
            found = self._find_again(name)
        is_site = name and not scope and self.before.lock.sources[name].kind == "site"
        is_shared_text = wanted.location.endswith(SHARED)
        if is_site and (wanted.mine is not None or wanted.tier or wanted.limit or is_shared_text):
            found = found._replace(kind="site")  # These are for all its pages.
        return self._prepared(found, name, scope, wanted)

    def _prepared(
        self, found: Source, name: str, scope: str, wanted: WantedSource | None = None
    ) -> FetchedSource:
        record = deepcopy(self.before.lock.sources[name]) if name else SourceRecord()
        if wanted:
            _choose(record, wanted, scope)
        if name and not scope:
            found = found._replace(origin=record.origin)
        only = found.origin if found.kind == "page" else scope
        stored = self.before.documents.get(name, {})
        return FetchedSource(
            found,
            record.mine,
            record.limit or limits.SITE_PAGES,
            tier=(wanted.tier or None) if wanted else None,
            stored=frozenset(each for each in stored if choices.covers(only, each)),
            left_out=frozenset(choices.left_out(record)),
            name=name,
            scope=scope,
            choices=record.choices,
            take_large=self._consent.large_changes,
            discard_edits=self._consent.discard_edits,
            is_refresh=wanted is None,
            stored_parts=lambda origin: (self.before.text(p) or "" for p in stored.get(origin, ())),
        )

    def _find_again(self, name: str) -> Source:
        record, location = self.before.lock.sources[name], self.before.locations.get(name)
        if location is None and not (record.kind in WEB_KINDS and "?" not in record.origin):
            raise BotsmithError(
                "It was added on another computer, and only that one knows where it is. "
                f"Add it again here with {next_steps.ADD_KNOWLEDGE()}."
            )
        place = location or address.normal(record.origin)
        found = source.identify(place, site=record.kind == "site")
        if found.kind != record.kind:
            raise BotsmithError(f"It is no longer a {record.kind}. Remove it and add it again.")
        return found._replace(origin=record.origin)

    def _enrol(self, store: DocumentStore, known: KnownSources, key: str) -> bool:
        """Record a source that gave anything. False if it is not to be stored at all."""
        fetched, wanted = self.batch[key], self._wanted.get(key)
        found, was = fetched.source, self.before.lock.sources.get(fetched.name)
        now = store.lock.sources.get(fetched.name)
        is_untouched = now == was
        if now and is_untouched:
            now.choices = choices.respelled(now.choices, fetched.respelled)
            for origin, mark in fetched.renamed.items():
                choices.leave_out(now, origin, [mark])
        if not wanted:
            return is_untouched  # A source that was removed or replaced meanwhile stays so.
        if not (was and now and was.id == now.id):
            fetched.name, fetched.gone = known.same(found), set()
        if not fetched.documents:
            return True
        if not fetched.name:
            fetched.name = naming.for_source(store, found.name)
            store.lock.sources[fetched.name] = SourceRecord(
                found.origin, found.kind, id=_id(fetched)
            )
            store.documents[fetched.name], fetched.scope = {}, ""
        record = store.lock.sources[fetched.name]
        if key in self._replacing:  # What another computer has under this name is the old one.
            record.id = _id(fetched)
        _choose(record, wanted, fetched.scope)
        if found.kind == "site":
            record.kind, record.limit = "site", fetched.limit
        if not fetched.scope:
            store.locate(fetched.name, found.location)
        return True


def _id(fetched: FetchedSource) -> str:
    """From the text, since the location is private."""
    return lock.digest("".join(each.parts[0] for each in sorted(fetched.documents)))[-12:]


def _choose(record: SourceRecord, wanted: WantedSource, scope: str) -> None:
    if wanted.mine is not None:
        choices.set_mine(record, scope, wanted.mine)
    if wanted.tier:
        choices.set_tier(record, scope, wanted.tier)
    if scope:
        choices.bring_back(record, scope)
    elif wanted.location.endswith(SHARED):
        choices.bring_back(record, wanted.location)
    elif wanted.limit:
        record.limit = wanted.limit


def _leave_to_own_sources(
    store: DocumentStore, known: KnownSources, batch: list[FetchedSource]
) -> None:
    """A folder or site makes no second copy of what is a source itself."""
    arriving = {
        each.name: {document.origin for document in each.documents}
        for each in batch
        if each.documents and each.source.kind in ("folder", "site")
    }
    for name, location in store.locations.items() if arriving else ():
        inner = store.lock.sources[name]
        for outer, scope in known.holders(location, inner.origin, inner.kind):
            origins = arriving.get(outer, set())
            is_folder = inner.kind == "folder"
            if scope in origins or (is_folder and any(choices.covers(scope, o) for o in origins)):
                choices.leave_out(store.lock.sources[outer], scope)
                for fetched in (each for each in batch if each.name == outer):
                    fetched.note(scope, "skipped", "The bot has it as a source of its own.")
    for fetched in (each for each in batch if each.name in store.lock.sources):
        fetched.choices = store.lock.sources[fetched.name].choices
        fetched.documents = [d for d in fetched.documents if not fetched.is_left_out(d.origin)]
        for origin in filter(fetched.is_left_out, list(store.documents[fetched.name])):
            placement.drop(store, fetched.name, origin, discard_edits=False)


def _point_out_doubles(
    store: DocumentStore,
    known: KnownSources,
    namesake: str | None,
    fetched: FetchedSource,
    outcomes: list[Outcome],
) -> None:
    """So that an old and a new form of a source are never side by side in silence."""
    first = next((n for n, each in enumerate(outcomes) if each.status == "added"), None)
    if first is None or fetched.stored:
        return
    notices = []
    if namesake:
        notices.append(
            f"The bot has another source called {fetched.source.origin}. "
            f"If this one replaces it, {next_steps.REMOVE_SOURCE(name=namesake)}."
        )
    notices += [
        f"It says much the same as {store.lock.sources[name].origin}, which is no longer where it "
        f"was. If this one replaces it, {next_steps.REMOVE_SOURCE(name=name)}."
        for name in known.moved_forms(fetched)
        if name != namesake
    ]
    if paths := store.strays.like(fetched):
        notices.append(
            f"The bot also has {called(store.lock, paths)}, of no known source. "
            f"If this replaces that, delete it and {next_steps.FIX()}."
        )
    outcomes[first] = outcomes[first]._replace(notices=(*outcomes[first].notices, *notices))


def _settle(store: DocumentStore, fetched: FetchedSource) -> None:
    name = fetched.name
    if name in store.lock.sources and fetched.gone and not store.documents[name]:
        store.forget(name)
    elif fetched.stamp and fetched.documents and fetched.finished and not fetched.scope:
        store.stamps[name] = fetched.stamp
