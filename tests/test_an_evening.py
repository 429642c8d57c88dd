"""An evening's play, again and again, with another of its file operations failing each time.

Whatever was on the disk before the failure must still be there, or in what replaced it. And as
failed writes are tried again, the evening's games must come out as if nothing had happened.
"""

import errno
import io
import os
import random
import shutil
import sqlite3
import tempfile
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from shared.replay import read_replay
from shared.replay.journal import read_journal
from shared.replay.model import ReplayError
from shared.storage import replay_folder, replays
from shared.storage.backlog import Backlog
from shared.storage.folders import Folders
from shared.storage.profile import Profile
from shared.storage.records import Records
from shared.storage.records_file import Record
from tanks.editor.document import Document
from tanks.editor.stage_folder import StageFolder
from tanks.stages import Stage, read_stage
from tanks.stages.library import StageFile
from tests.shared.replay.toy import TOY, play, toy_run

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


MEMORY = "/dev/shm"
NEEDING_ROOM = ("fsync", "mkdir", "connect")
OPERATIONS = (
    *((os, name) for name in ("fsync", "replace", "rename", "unlink", "mkdir", "truncate")),
    (io, "open"),
    (sqlite3, "connect"),
)


class Disk:
    """Fails one operation; or from that one on is full, when it can still read and delete."""

    def __init__(self, patch, fail_at, for_good):
        self.done, self._fail_at, self._for_good = 0, fail_at, for_good
        self.working = True
        for module, name in OPERATIONS:
            patch.setattr(module, name, self._failing(name, QUICK.get(name, getattr(module, name))))

    def _failing(self, name, real):
        def operation(*args, **options):
            if not (self.working or (name == "mkdir" and Path(args[0]).is_dir())):
                self.done += 1
                full = self._for_good and self.done > self._fail_at and name in NEEDING_ROOM
                if full or self.done == self._fail_at:
                    raise OSError(errno.ENOSPC, "No space left on device")
            return real(*args, **options)

        return operation


def unsynced(*args, connect=sqlite3.connect, **options):
    database = connect(*args, **options)
    database.execute("PRAGMA synchronous = OFF")
    return database


QUICK = {"fsync": lambda descriptor: None, "connect": unsynced}


def evening(profile, dice):
    """Yields after each thing that the player does. A run's seed says which it is."""
    library, seeds = profile.replays, count(1)

    def finish(run, score=0):
        if score:
            profile.records.add(Record("toy", "normal", score, replay_id=run.id))
            profile.records.set_progress(f"stage {score}", 1)
        library.keep(run, profile.records.replay_ids())
        library.discard_suspended(run)

    def started(**extras):
        run = toy_run(dice.randrange(1, 9), next(seeds), **extras)
        library.autosave(run)
        return run

    run = started(wanted=True)
    yield
    finish(play(run, 5), score=50)
    yield
    for _game in range(2):
        library.suspend(started(wanted=True))
        yield
    with suppress(ReplayError):
        run = library.resume(TOY)
        yield
        library.suspend(play(run, 3))
        yield
    for _run in range(2):
        finish(started())
        yield

    shelf = StageFolder(profile.folders, profile.notify)
    document = Document(shelf.store)
    document.change(Stage(enemies=("fast",) * dice.randrange(1, 9)))
    yield
    with suppress(OSError):
        path = document.save()
        yield
        path = shelf.rename(StageFile(path, document.stage), "Ford")
        yield
        shelf.delete(path)
        yield
        if deleted := shelf.last_deleted():
            shelf.restore(deleted)
    document.close()
    yield


def thing_in(path):
    if path.suffix in (".bumpreplay", ".suspended"):
        replay = read_replay(path) if path.suffix == ".bumpreplay" else read_journal(path)[0]
        header = replay.header
        return {("run", header.options.seed): header.ticks} if header.options.extras else {}
    return {("stage", replace(read_stage(path), name="")): 1}


READ = {}  # by a file's bytes


def stored(home):
    """Each thing worth keeping, with how far it had got, from the files alone."""
    things = {}
    for place, _folders, names in os.walk(home):
        for name in names:
            if name.endswith((".bumpreplay", ".suspended", ".stage", ".draft-1")):
                data = (path := Path(place, name)).read_bytes()
                for thing, extent in READ.setdefault(
                    data, READ.get(data) or thing_in(path)
                ).items():
                    things[thing] = max(things.get(thing, 0), extent)
    return things | records_in(home)


def records_in(home):
    data = tuple(path.read_bytes() for path in sorted(home.glob("records.sqlite*")))
    if data not in READ:
        records = Records(Folders.under(home), print)
        READ[data] = {("record", record.score): 1 for record in records.top("toy")}
        READ[data]["progress",] = records.progress("stage 50")
    return READ[data]


AS_USUAL = {}


def spend(home, fail_at, for_good, seed=2026):
    """Returns what is stored at the end, what the player was told, and the operations counted."""
    told, before = [], {}
    with pytest.MonkeyPatch.context() as patch:
        # Small limits, so that a short evening prunes and retires; and no thread, for one order.
        patch.setattr(replay_folder, "KEEP_RECENT", 1)
        patch.setattr(replays, "KEEP_SUSPENDED", 1)
        patch.setattr(Backlog, "_start_round", Backlog._round)
        disk = Disk(patch, fail_at, for_good)
        profile = Profile(Folders.under(home), told.append)
        disk.working = False
        for step, _done in enumerate(evening(profile, random.Random(seed))):
            disk.working = True
            # Until the failure, every evening is the same one.
            now = stored(home) if disk.done >= fail_at or step not in AS_USUAL else AS_USUAL[step]
            AS_USUAL.setdefault(step, now)
            assert all(now.get(thing, -1) >= extent for thing, extent in before.items()), fail_at
            before, disk.working = now, False
        disk.working = True
        profile.close()
    things = stored(home)
    shutil.rmtree(home)
    return things, told, disk.done


def games(things):
    return {thing for thing in things if thing[0] != "stage"}


@pytest.fixture
def home(tmp_path):
    """In memory where there is such a folder: a real disk is slow to replace and remove files."""
    with tempfile.TemporaryDirectory(dir=MEMORY if os.access(MEMORY, os.W_OK) else tmp_path) as top:
        yield Path(top, "home")


@pytest.mark.parametrize("for_good", [False, True], ids=["once", "until quitting"])
def test_no_failing_file_operation_loses_anything(home, for_good):
    whole, _told, operations = spend(home, 10**9, False)
    assert len(whole) == 6 and operations > 100
    for fail_at in range(1, operations + 1, 4 if for_good else 1):
        things, told, _operations = spend(home, fail_at, for_good)
        assert games(things) == games(whole), fail_at
        assert not any("damaged" in text for text in told), fail_at
