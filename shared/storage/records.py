"""The best runs of each game and difficulty, and campaign progress, in SQLite.

Every save is one transaction, so a kill or a second copy of the app loses nothing earlier. What
cannot be saved is kept in memory and offered again at the next save. So is whatever was once read
from the file and has since gone from it. Progress is merged with the file's inside the
transaction, so one copy never lowers what another has earned.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from shared.files import DAMAGED, FileNews, NewerFileError, Notify, cause, set_aside
from shared.plain import BadDataError
from shared.storage import records_file
from shared.storage.folders import Folders
from shared.storage.records_file import TABLE_LENGTH, Record
from shared.text.i18n import _
from shared.text.names import typeable

LOCK_WAIT = 2.0  # seconds to wait for another copy of the app to finish saving
# Progress keys that name a replay which may be all that is left of a record.
_AFTER_LOSS, _AFTER_DAMAGE = "spared/lost/", "spared/damaged/"
_MARK = "/assisted"  # after the key of a score

Merge = Callable[[int, int], int]
"""Combines the stored value, or 0, with a new one: `max`, `least`, `operator.or_` or `add`."""
Change = Callable[[Mapping[str, int]], Mapping[str, int]]
"""Takes all the progress that is stored, and gives the values to write."""


def least(stored: int, new: int) -> int:
    """The `Merge` for a best time, where 0 means that there is none."""
    return min(stored, new) if stored else new


class Records:
    """No trouble with the file ever raises. `best`, `top` and `progress` do not touch the disk."""

    def __init__(self, folders: Folders, notify: Notify) -> None:
        self.path = folders.data / "records.sqlite"
        self._recent_replays = folders.recent_replays
        self._news = FileNews(self.path, notify)
        self._stored: dict[str, Record] = {}
        self._unsaved: dict[str, Record] = {}
        self._stored_progress: dict[str, int] = {}
        self._unsaved_progress: dict[str, int] = {}
        """Keys that the file lacks: those that it has lost, and the names of spared replays."""
        self._changes: list[Change] = []
        self._troubled = False
        self._on_disk = True
        """False once the file has been found missing or empty, until it is written."""
        self.refresh()
        if not self._on_disk:
            self._spare_replays(_AFTER_LOSS)

    def top(self, mode_id: str, difficulty: str | None = None) -> list[Record]:
        """The best ten. Of two equal scores the earlier stands higher."""
        table = [
            record
            for record in (self._stored | self._unsaved).values()
            if record.mode == mode_id and difficulty in (None, record.difficulty)
        ]
        return sorted(table, key=lambda record: -record.score)[:TABLE_LENGTH]

    def tables(self) -> set[str]:
        """Every `Record.mode` that has a record."""
        return {record.mode for record in (self._stored | self._unsaved).values()}

    def best(self, mode_id: str, difficulty: str | None = None) -> Record | None:
        return next(iter(self.top(mode_id, difficulty)), None)

    def rank(self, mode_id: str, difficulty: str, score: int) -> int | None:
        """The place, from 1, that a new run with this score would take in the table."""
        place = 1 + sum(record.score >= score for record in self.top(mode_id, difficulty))
        return place if score > 0 and place <= TABLE_LENGTH else None

    def add(self, record: Record) -> Record:
        """Returns it as stored. A run has one record: one with the same replay is replaced."""
        identity = record.id or record.replay_id or os.urandom(8).hex()
        record = replace(record, id=identity, name=typeable(record.name))
        if earlier := (self._stored | self._unsaved).get(identity):
            record = replace(record, score=max(record.score, earlier.score))
        self._unsaved[identity] = record
        self._save()
        return record

    def rename(self, record: Record, name: str) -> Record:
        """`record` is one that `add` or `top` returned."""
        return self.add(replace(record, name=name))

    def replay_ids(self) -> set[str] | None:
        """The replays that the tables may point to; None if the file cannot be read to say."""
        self.refresh()
        if self._troubled:
            return None
        known = {r.replay_id for r in (self._stored | self._unsaved).values() if r.replay_id}
        return known | self._spared(_AFTER_LOSS) | self._replays_from_before_damage()

    def progress(self, key: str) -> int:
        known = self._stored_progress
        if self._changes or self._unsaved_progress:
            known = self._changed(self._unsaved_progress | known)
        return known.get(key, 0)

    def set_progress(self, key: str, value: int, merge: Merge = max) -> None:
        self.set_many_progress({key: value}, merge)

    def set_many_progress(self, values: Mapping[str, int], merge: Merge = max) -> None:
        """Writes in one transaction: after a kill the file has all the values or none."""
        new = dict(values)
        self.change_progress(lambda old: {key: merge(old.get(key, 0), new[key]) for key in new})

    def change_progress(self, change: Change) -> None:
        """Updates values that depend on each other. `change` may be called many times."""
        self._changes.append(change)
        self._save()

    def absorb(self, other: "Records", merge_of: Callable[[str], Merge]) -> int:
        """Adds another file's records and progress in one transaction. Returns how many are new."""
        self.refresh()
        known = self._stored | self._unsaved
        new = {
            name: record
            for name, record in other._stored.items()
            if name not in known or record.score > known[name].score
        }
        theirs = {k: v for k, v in other._stored_progress.items() if not k.startswith("spared/")}

        def merged(ours: Mapping[str, int]) -> dict[str, int]:
            values = {
                key: merge_of(key)(ours[key], value) if ours.get(key) and value else value
                for key, value in theirs.items()
                if value or key not in ours
            }
            for key, value in theirs.items():  # A score's mark goes with the score that is kept.
                score = key.removesuffix(_MARK)
                if score != key and score in theirs:
                    values[key] = value if theirs[score] > ours.get(score, 0) else ours.get(key, 0)
            return values

        self._unsaved |= new
        self.change_progress(merged)
        return len(new.keys() & (self._stored | self._unsaved).keys())

    def retry(self) -> None:
        """Saves what could not be saved before."""
        self.refresh()
        # Replays with no file beside them would look like a loss at the next launch.
        if self._owes() or (not self._on_disk and self._replays()):
            self._save()

    def refresh(self) -> None:
        """Reads the file again: another copy of the app may have added to it."""
        with self._trouble_told(saving=False):
            if not self.path.exists():
                self._on_disk = False
                self._reclaim(set(), set())
                return
            with closing(self._connect()) as database:
                database.execute("BEGIN")
                self._on_disk = records_file.has_tables(database)
                if self._on_disk:
                    contents = records_file.contents(database)
                    self._reclaim(*records_file.keys(database))
                    self._stored, self._stored_progress = contents
                elif self._stored or self._stored_progress:
                    self._reclaim(set(), set())
                elif not self._owes():
                    self._news.empty()

    def _owes(self) -> bool:
        return bool(self._unsaved or self._unsaved_progress or self._changes)

    def _changed(self, progress: dict[str, int]) -> dict[str, int]:
        for change in self._changes:
            progress = {**progress, **change(progress)}
        return progress

    def _reclaim(self, ids: set[str], keys: set[str]) -> None:
        """We never delete a row, so one that the file now lacks is to be saved again."""
        records = {name: record for name, record in self._stored.items() if name not in ids}
        progress = {key: value for key, value in self._stored_progress.items() if key not in keys}
        if records or progress:
            self._news.tell(_("{file} was emptied or deleted. What was in it is being put back."))
            self._unsaved = records | self._unsaved
            self._unsaved_progress = progress | self._unsaved_progress

    def _replays(self) -> list[Path]:
        """The replays that pruning could delete. Our own are named by their id, in ASCII."""
        try:
            return [path for path in self._recent_replays.iterdir() if path.name.isascii()]
        except OSError:
            return []

    def _spare_replays(self, prefix: str) -> None:
        self._unsaved_progress |= {prefix + path.stem: 1 for path in self._replays()}

    def _spared(self, prefix: str) -> set[str]:
        keys = self._stored_progress | self._unsaved_progress
        return {key.removeprefix(prefix) for key in keys if key.startswith(prefix)}

    def _replays_from_before_damage(self) -> set[str]:
        """These replays are spared for as long as the damaged file is kept."""
        lost = max(map(_modified, self.path.parent.glob(f"{self.path.name}{DAMAGED}*")), default=0)
        if not lost:
            return set()
        # Version 1.0 noted no names, so for a file that it set aside the dates are all there is.
        older = {path.stem for path in self._replays() if _modified(path) <= lost}
        return older | self._spared(_AFTER_DAMAGE)

    def _save(self) -> None:
        with self._trouble_told(saving=True):
            self._write()

    def _write(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(self._connect()) as database:
            database.execute("BEGIN IMMEDIATE")
            records_file.make_tables(database)
            self._reclaim(*records_file.keys(database))
            before = records_file.progress(database)
            changed = self._changed(self._unsaved_progress | before).items() - before.items()
            records_file.write(database, self._unsaved.values(), dict(changed))
            contents = records_file.contents(database)
            database.execute("COMMIT")
        self._stored, self._stored_progress = contents
        self._unsaved, self._unsaved_progress, self._changes = {}, {}, []
        self._on_disk = True
        self._news.saved()

    def _connect(self) -> sqlite3.Connection:
        database = sqlite3.connect(self.path, timeout=LOCK_WAIT, isolation_level=None)
        database.row_factory = sqlite3.Row
        database.text_factory = lambda data: data.decode(errors="replace")
        return database

    @contextmanager
    def _trouble_told(self, saving: bool) -> Iterator[None]:
        tell = self._news.unsaved if saving else self._news.unreadable
        self._troubled = True
        try:
            yield
            self._troubled = False
        except NewerFileError:
            self._news.newer()
        except sqlite3.ProgrammingError:
            raise  # Our fault, and no reason to set a file aside.
        except OSError as problem:
            tell(cause(problem))
        except (sqlite3.Error, BadDataError, UnicodeDecodeError) as problem:
            if why := records_file.outside_cause(problem):
                tell(why)
            elif self._set_aside() and self._owes():
                with suppress(OSError, sqlite3.Error):  # The next save will tell.
                    self._write()

    def _set_aside(self) -> bool:
        try:
            kept = set_aside(self.path)
        except OSError:
            self._news.unreadable(_("it is damaged"))
            return False
        self._news.set_aside_as(kept)
        with suppress(OSError):
            kept.touch()  # Dates the loss.
        # Whatever was read before the damage goes into the next file.
        self._unsaved = self._stored | self._unsaved
        self._unsaved_progress = self._stored_progress | self._unsaved_progress
        self._stored, self._stored_progress = {}, {}
        self._spare_replays(_AFTER_DAMAGE)
        return True


def _modified(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:  # It has just been removed.
        return 0
