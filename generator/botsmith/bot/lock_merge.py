"""Settling a merge conflict in the lock, by keeping the records of both sides."""

import json
from itertools import count
from typing import Any

from botsmith.base import merging
from botsmith.base.errors import BotsmithError
from botsmith.bot import lock
from botsmith.bot.change import Change
from botsmith.bot.layout import LOCK
from botsmith.markdown import conflicts


def can_settle(text: str) -> bool:
    sides = [lock.parse(side.encode(errors="replace")) for side in conflicts.sides(text)]
    return len(sides) == 2 and all(side and side.format <= lock.FORMAT for side in sides)


def settle(change: Change) -> None:
    if not can_settle(text := change.text(LOCK)):
        raise BotsmithError(f"{change.bot.root / LOCK} has no conflict to settle. Check it again.")
    ours, theirs = (json.loads(side.encode(errors="replace")) for side in conflicts.sides(text))
    set_apart = _set_namesakes_apart(ours, theirs)
    merged = merging.merged(ours, theirs)
    for path in list(documents := merged.get("documents", {})):
        records = [side.get("documents", {}).get(path) for side in (ours, theirs)]
        if records[0] == records[1]:
            continue
        # The file itself shows whose record holds, and whether one side removed the document.
        if (digest := _digest(change, path)) is None:
            del documents[path]
        else:
            fitting = (each for each in records if each and each.get("digest") == digest)
            documents[path] = next(fitting, documents[path])
    used = {record.get("source") for record in documents.values()}
    for name in (ours.get("sources", {}).keys() ^ theirs.get("sources", {}).keys()) - used:
        del merged["sources"][name]
    for name, stand_in in set_apart.items():
        if name not in merged["sources"] and stand_in in merged["sources"]:
            _rename(merged, stand_in, name)
    lock.save(change, lock.parse_or_empty(json.dumps(merged).encode()))


def _set_namesakes_apart(ours: Any, theirs: Any) -> dict[str, str]:
    """Rename each of their sources that has the name of another of ours. Returns the new names.

    As one record, a refresh of our file would replace their text.
    """
    our_sources, their_sources, names = ours.get("sources", {}), theirs.get("sources", {}), {}
    for name in sorted(our_sources.keys() & their_sources.keys()):
        if our_sources[name].get("id") != their_sources[name].get("id"):
            numbered = (f"{name}-{number}" for number in count(2))
            names[name] = next(each for each in numbered if each not in our_sources | their_sources)
            _rename(theirs, name, names[name])
    return names


def _rename(side: Any, old: str, new: str) -> None:
    side["sources"][new] = side["sources"].pop(old)
    for record in side.get("documents", {}).values():
        if record.get("source") == old:
            record["source"] = new


def _digest(change: Change, path: str) -> str | None:
    try:
        data = change.read(path)
    except (BotsmithError, OSError, ValueError):
        return None
    return None if data is None else lock.digest(data)
