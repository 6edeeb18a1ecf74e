"""The checker's one cache. Put `@cached` on a function, and it runs again only if it has to.

A result is kept with the function's first argument, its subject: a chunk of Markdown, a file's
text, a path as it was last seen, a snapshot of a project. No subject ever changes. While the
function runs, whatever hands it something that an edit can change says so with `note`. The subject
that follows an edit then starts from `without`: all the results that did not read what was edited.
"""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast


class _Result:
    __slots__ = ("read", "value")

    def __init__(self, value: Any, read: set[Hashable]) -> None:
        self.value = value
        self.read = read or None  # What was noted, and the other results that were used.


Cache = dict[Hashable, _Result]


class _HasCache(Protocol):
    @property
    def cache(self) -> Cache: ...


_Subject = TypeVar("_Subject", bound=_HasCache)
_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")

# Noted for something that differs between subjects which share a cache. No reader of it is kept.
UNSHARED = object()
# What the innermost cached function of this thread has read so far.
_reading: ContextVar[set[Hashable] | None] = ContextVar("reading", default=None)


def cached(
    work: Callable[Concatenate[_Subject, _Arguments], _Value],
) -> Callable[Concatenate[_Subject, _Arguments], _Value]:
    """Further arguments are positional and hashable. Callers must not change the result."""

    @wraps(work)
    def look_up(subject: _Subject, /, *arguments: Any) -> Any:
        key = (work, arguments) if arguments else work
        if (result := subject.cache.get(key)) is None:
            read: set[Hashable] = set()
            outer = _reading.set(read)
            try:
                value = cast("Callable[..., _Value]", work)(subject, *arguments)
            finally:
                _reading.reset(outer)
            if UNSHARED in read:
                note(UNSHARED)
                return value
            # If two threads did the same work, both go on with the result that is kept.
            result = subject.cache.setdefault(key, _Result(value, read))
        if result.read:
            note(result)
        return result.value

    return cast("Callable[Concatenate[_Subject, _Arguments], _Value]", look_up)


def note(source: Hashable) -> None:
    """Say that the cached function which is running, if any, has read `source`."""
    if (read := _reading.get()) is not None:
        read.add(source)


def without(cache: Cache, source: Hashable) -> Cache:
    """The results that still hold when `source` has changed."""
    kept, stale = cache.copy(), {source}
    # A result is stored after all those that it used, so one pass finds them all.
    for key, result in list(kept.items()):
        if result.read and not result.read.isdisjoint(stale):
            stale.add(result)
            del kept[key]
    return kept
