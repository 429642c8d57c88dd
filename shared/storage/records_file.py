"""The tables of `records.sqlite`, and the SQL that reads and writes them."""

import datetime
import errno
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from shared.files import NewerFileError, cause
from shared.plain import BadDataError, from_plain
from shared.text.i18n import _
from shared.text.names import typeable

VERSION = 1
TABLE_LENGTH = 10

# A seed is text because it may not fit SQLite's integers.
_SCHEMA = (
    """CREATE TABLE records (
        id TEXT PRIMARY KEY, mode TEXT NOT NULL, difficulty TEXT NOT NULL, score INTEGER NOT NULL,
        name TEXT NOT NULL, players INTEGER NOT NULL, seed TEXT NOT NULL,
        assisted INTEGER NOT NULL, with_bot INTEGER NOT NULL, replay_id TEXT,
        date TEXT NOT NULL)""",
    "CREATE TABLE progress (key TEXT PRIMARY KEY, value INTEGER NOT NULL)",
    f"PRAGMA user_version = {VERSION}",
)
_BEST = f"""
    SELECT * FROM (
        SELECT *, rowid AS age, row_number() OVER (
            PARTITION BY mode, difficulty ORDER BY score DESC, rowid) AS place FROM records)
    WHERE place <= {TABLE_LENGTH} ORDER BY age"""
_INSERT = """
    INSERT INTO records VALUES (:id, :mode, :difficulty, :score, :name, :players,
        :seed, :assisted, :with_bot, :replay_id, :date)
    ON CONFLICT (id) DO UPDATE SET
        score = max(score, :score), name = :name, assisted = :assisted, with_bot = :with_bot,
        date = :date"""


@dataclass(frozen=True)
class Record:
    mode: str
    difficulty: str
    score: int
    name: str = ""
    players: int = 1
    seed: int = 0
    assisted: bool = False
    """Played at a slower speed."""
    with_bot: bool = False
    replay_id: str | None = None
    date: str = field(default_factory=lambda: datetime.date.today().isoformat())
    id: str = ""
    """Given by `Records.add`."""


def write(
    database: sqlite3.Connection, records: Iterable[Record], progress: Mapping[str, int]
) -> None:
    database.executemany(_INSERT, [vars(record) | {"seed": str(record.seed)} for record in records])
    database.executemany("INSERT OR REPLACE INTO progress VALUES (?, ?)", sorted(progress.items()))


def make_tables(database: sqlite3.Connection) -> None:
    for statement in () if has_tables(database) else _SCHEMA:
        database.execute(statement)


def has_tables(database: sqlite3.Connection) -> bool:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise NewerFileError
    if version < VERSION and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise BadDataError("some other program's database")
    return version == VERSION


def keys(database: sqlite3.Connection) -> tuple[set[str], set[str]]:
    """The ids of all records, in the top ten or not, and all the keys of progress."""
    ids = {row[0] for row in database.execute("SELECT id FROM records")}
    return ids, {row[0] for row in database.execute("SELECT key FROM progress")}


def contents(database: sqlite3.Connection) -> tuple[dict[str, Record], dict[str, int]]:
    if database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise BadDataError("it fails SQLite's own check")
    rows = [dict(row) for row in database.execute(_BEST)]
    try:
        for row in rows:
            row |= {"seed": int(row["seed"]), "name": typeable(row["name"])}
            row |= {flag: bool(row[flag]) for flag in ("assisted", "with_bot")}
    except (KeyError, TypeError, ValueError) as problem:
        raise BadDataError(str(problem)) from None
    return {record.id: record for record in from_plain(rows, list[Record])}, progress(database)


def progress(database: sqlite3.Connection) -> dict[str, int]:
    rows = database.execute("SELECT key, value FROM progress").fetchall()
    return from_plain(dict(rows), dict[str, int])


def outside_cause(problem: Exception) -> str | None:
    """What went wrong, unless it is the file itself that is at fault."""
    match getattr(problem, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return cause(OSError(errno.ENOSPC, ""))
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return cause(OSError(errno.EROFS, ""))
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED | sqlite3.SQLITE_PROTOCOL:
            return _("another program is using it")
        case sqlite3.SQLITE_IOERR | sqlite3.SQLITE_NOMEM | sqlite3.SQLITE_NOLFS:
            return _("the disk is full or failing")
    return None
