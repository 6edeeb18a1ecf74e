"""One bot's history as an SQLite file, which a kill or a full disk leaves as it was.

It holds the files as they were last noted, and for each entry the files that it changed.
"""

import hashlib
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError

MOST_DAYS = 90
MOST_ENTRIES = 1000
MOST_BYTES = 200_000_000  # Of replaced and removed files. The present ones come on top.

# "start" is the first state, and "outside" what was changed by hand or by the bot.
EntryKind = Literal["start", "command", "outside"]

_FORMAT = 1
_TABLES = f"""
    PRAGMA auto_vacuum = FULL;
    BEGIN;
    CREATE TABLE bot (root BLOB, opened_at INTEGER);
    INSERT INTO bot VALUES (x'', 0);
    CREATE TABLE contents (digest BLOB UNIQUE, data BLOB);
    CREATE TABLE noted (path BLOB PRIMARY KEY, mode, digest, stamp) WITHOUT ROWID;
    CREATE TABLE entries (
        number INTEGER PRIMARY KEY, time, title, kind, undoes, renamed_from BLOB, size, pending
    );
    CREATE TABLE edits (
        number INTEGER, path BLOB, old_mode, old_digest, new_mode, new_digest,
        PRIMARY KEY (number, path)
    ) WITHOUT ROWID;
    PRAGMA user_version = {_FORMAT};
    COMMIT;
"""


class Version(NamedTuple):
    mode: int
    digest: bytes

    @staticmethod
    def of(data: bytes, mode: int) -> "Version":
        return Version(mode, hashlib.sha256(data).digest())


ABSENT = Version(0, b"")


class Noted(NamedTuple):
    mode: int
    digest: bytes
    stamp: str = ""  # While `stat` gives this, the file need not be read again.

    @property
    def version(self) -> Version:
        return Version(self.mode, self.digest)


class FileEdit(NamedTuple):
    path: str
    old: Version
    new: Version


class StoredEntry(NamedTuple):
    number: int
    time: float
    title: str
    kind: EntryKind
    undoes: int  # The entry that a plain undo took back, or 0.
    renamed_from: str  # The name that the bot's folder had before it, if it changed that.


class HistoryUnavailable(BotsmithError):
    """It cannot be read or written."""


class HistoryStore:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._run = database.execute

    def commit(self) -> None:
        self._database.commit()

    def root(self) -> Path:
        """Where the bot was last seen."""
        return Path(os.fsdecode(self._run("SELECT root FROM bot").fetchone()[0]))

    def set_root(self, root: str) -> None:
        if self.root() != Path(root):
            self._run("UPDATE bot SET root = ?", [os.fsencode(root)])

    def mark_opened(self) -> int:
        """Note that the bot is being started. Returns the latest entry of the time before."""
        before: int = self._run("SELECT opened_at FROM bot").fetchone()[0]
        self._run("UPDATE bot SET opened_at = (SELECT max(number) FROM entries)")
        return before

    def keep(self, data: bytes, mode: int) -> Version:
        version = Version.of(data, mode)
        self._run("INSERT OR IGNORE INTO contents VALUES (?, ?)", [version.digest, data])
        return version

    def data(self, version: Version) -> bytes:
        if version == ABSENT:
            return b""
        row = self._run("SELECT data FROM contents WHERE digest = ?", [version.digest]).fetchone()
        if not row or Version.of(row[0], version.mode) != version:
            raise sqlite3.DatabaseError("a file in it is not as it was kept")
        return bytes(row[0])

    def noted(self) -> dict[str, Noted]:
        rows = self._run("SELECT * FROM noted").fetchall()
        return {os.fsdecode(row[0]): Noted._make(row[1:]) for row in rows}

    def note(self, files: Mapping[str, Noted]) -> None:
        rows = [(os.fsencode(path), *each) for path, each in files.items()]
        self._database.executemany("REPLACE INTO noted VALUES (?, ?, ?, ?)", rows)

    def forget(self, paths: Iterable[str]) -> None:
        rows = [[os.fsencode(path)] for path in paths]
        self._database.executemany("DELETE FROM noted WHERE path = ?", rows)

    def entries(self) -> list[StoredEntry]:
        """Oldest first."""
        rows = self._run("SELECT * FROM entries WHERE NOT pending ORDER BY number")
        return [StoredEntry._make((*row[:5], os.fsdecode(row[5]))) for row in rows]

    def edits(self, number: int) -> list[FileEdit]:
        rows = self._run("SELECT * FROM edits WHERE number = ? ORDER BY path", [number])
        return [FileEdit(os.fsdecode(r[1]), Version(*r[2:4]), Version(*r[4:])) for r in rows]

    def add(
        self,
        title: str,
        kind: EntryKind,
        edits: list[FileEdit],
        undoes: int = 0,
        renamed_from: str = "",
    ) -> None:
        """A command's entry is pending until it is known whether its change was made."""
        query = "SELECT length(data) FROM contents WHERE digest = ?"
        size = sum(row[0] for each in edits for row in self._run(query, [each.old.digest]))
        title = title.encode(errors="replace").decode()
        facts = time.time(), title, kind, undoes, os.fsencode(renamed_from), size, kind == "command"
        number = self._run(
            "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", facts
        ).lastrowid
        rows = [(number, os.fsencode(path), *old, *new) for path, old, new in edits]
        self._database.executemany("INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?)", rows)

    def pending(self) -> int | None:
        number: int | None = self._run("SELECT max(number) FROM entries WHERE pending").fetchone()[
            0
        ]
        return number

    def confirm(self, number: int) -> None:
        self._run("UPDATE entries SET pending = 0 WHERE number = ?", [number])

    def drop(self, first: int, last: int) -> None:
        for table in "entries", "edits":
            self._run(f"DELETE FROM {table} WHERE number BETWEEN ? AND ?", [first, last])
        self.drop_unused_contents()

    def drop_unused_contents(self) -> None:
        self._run("""
            DELETE FROM contents WHERE digest IN (
                SELECT digest FROM contents EXCEPT SELECT digest FROM noted
                EXCEPT SELECT old_digest FROM edits EXCEPT SELECT new_digest FROM edits
            )
        """)

    def prune(self) -> None:
        """Drop the oldest entries until the bounds are met, but never the latest."""
        rows = self._run("SELECT number, time, size FROM entries ORDER BY 1 DESC").fetchall()
        earliest, total = time.time() - MOST_DAYS * 86_400, 0
        for newer, (number, made, size) in enumerate(rows):
            total += size
            if newer and (newer >= MOST_ENTRIES or total > MOST_BYTES or made < earliest):
                self.drop(0, number)
                return


@contextmanager
def opened(file: Path) -> Iterator[HistoryStore]:
    """What was written is saved when the block ends, unless it raises."""
    try:
        file.parent.mkdir(mode=0o700, exist_ok=True)
        with closing(sqlite3.connect(file)) as database:
            database.execute("PRAGMA temp_store = MEMORY")
            if not (version := database.execute("PRAGMA user_version").fetchone()[0]):
                file.chmod(0o600)
                database.executescript(_TABLES)
            elif version > _FORMAT:
                raise HistoryUnavailable(
                    "A newer Botsmith wrote this bot's history. Upgrade Botsmith, or erase the "
                    f"history with {next_steps.ERASE_HISTORY()}."
                )
            yield HistoryStore(database)
            database.commit()
    except sqlite3.OperationalError as error:
        raise HistoryUnavailable(
            f"The history cannot be kept in {file.parent} ({error}). Check that folder's "
            "permissions and free space, then try again."
        ) from error
    except sqlite3.DatabaseError as error:
        raise HistoryUnavailable(
            f"This bot's history is damaged ({error}). Erase it with {next_steps.ERASE_HISTORY()}."
        ) from error
