import errno
import gzip
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from shared.replay import Playback, read_replay
from shared.replay.journal import Journal, read_journal
from shared.replay.model import ReplayError
from shared.storage.folders import Folders
from shared.storage.replay_folder import KEEP_RECENT
from shared.storage.replays import KEEP_SUSPENDED, ReplayLibrary
from shared.world import TICK_RATE, Options
from tests.shared.replay.toy import TOY, play, toy_run


@pytest.fixture
def told():
    return []


@pytest.fixture
def open_library(tmp_path, told):
    opened = []

    def open_library():
        opened.append(ReplayLibrary(Folders.under(tmp_path), told.append))
        return opened[-1]

    yield open_library
    for library in opened:
        library.close()


@pytest.fixture
def library(open_library):
    return open_library()


def journals(tmp_path):
    return sorted((tmp_path / "suspended" / "toy").iterdir())


def test_the_last_twenty_are_kept_with_the_pinned_and_those_in_the_records(library):
    runs = [toy_run(1) for _ in range(KEEP_RECENT + 4)]
    library.keep(runs[0], set())
    library.saved.set_pinned(library.entries()[0], True)
    for run in runs[1:]:
        library.keep(run, {runs[2].id})
    kept = [entry.header.id for entry in library.entries()]
    assert kept == [run.id for run in reversed([runs[0], runs[2], *runs[4:]])]


def test_the_best_run_on_a_seed_stays_until_that_seed_is_left(library):
    best = toy_run(90)
    for run in (best, *(toy_run(10) for _ in range(KEEP_RECENT + 1))):
        library.keep(run, set())
    assert library.best_on_seed("toy", Options(1)).header.id == best.id
    for _ in range(KEEP_RECENT):
        library.keep(toy_run(10, seed=2), set())
    assert library.find(best.id) is None


def test_nothing_is_pruned_while_the_records_are_unknown(library):
    for _ in range(KEEP_RECENT + 1):
        library.keep(toy_run(1), None)
    assert len(library.entries()) == KEEP_RECENT + 1


def test_a_bad_file_is_listed_with_its_cause_and_hides_no_other(library):
    library.keep(toy_run(5), set())
    library.wait()
    (library.saved.folder / "notes.bumpreplay").write_text("hello")
    assert {entry.problem for entry in library.entries()} == {"", "This is not a Bumpcade replay."}


def test_pinning_never_overwrites(library):
    run = toy_run(5)
    library.keep(run, set())
    (entry,) = library.entries()
    (library.saved.folder / entry.path.name).write_text("a friend's file")
    assert read_replay(library.saved.set_pinned(entry, True)).header.id == run.id
    assert (library.saved.folder / entry.path.name).read_text() == "a friend's file"


def test_the_ghost_is_a_person_s_best_run_on_the_same_options(library):
    best = toy_run(90)
    for run in (toy_run(30), best, toy_run(200, seed=2), toy_run(200, bots=[0]), toy_run(60)):
        library.keep(run, set())
    assert library.best_on_seed("toy", Options(1)).header.id == best.id
    assert library.best_on_seed("toy", Options(3)) is None


def test_a_suspended_game_goes_on_from_the_same_tick(open_library, tmp_path):
    run = toy_run(333, players=2, bots=[1])
    run.assisted, run.notes = True, {"campaign": "河"}
    first = open_library()
    first.suspend(run)
    first.close()

    second = open_library()
    assert second.suspended("toy").ticks == 333
    resumed = second.resume(TOY)
    assert (resumed.ticks, resumed.assisted, resumed.notes) == (333, True, {"campaign": "河"})
    assert play(resumed, 300).world.hash() == play(run, 300).world.hash()
    Playback(resumed.replay(), TOY).verify()
    second.discard_suspended(resumed)
    assert second.suspended("toy") is None
    assert journals(tmp_path) == []


def test_autosave_follows_a_rewind(library):
    run = play(toy_run(0), 500, library.autosave)
    run.rewind(300)
    library.autosave(run)
    resumed = library.resume(TOY)
    assert (resumed.ticks, resumed.rewound) == (200, True)
    Playback(resumed.replay(), TOY).verify()


def test_a_save_only_appends_however_long_the_run_is(library, tmp_path):
    run = toy_run(6000)
    library.autosave(run)
    library.wait()
    (path,) = journals(tmp_path)
    before, inode = path.read_bytes(), path.stat().st_ino
    play(run, 120, library.autosave)
    library.wait()
    assert path.stat().st_ino == inode
    assert len(gzip.decompress(path.read_bytes().removeprefix(before)).splitlines()) == 2


def test_play_goes_on_while_the_disk_hangs(library, monkeypatch):
    disk = threading.Event()
    monkeypatch.setattr(os, "fsync", lambda descriptor: disk.wait())
    play(toy_run(0), 600, library.autosave)
    disk.set()
    assert library.suspended("toy").ticks == 600


def test_a_full_disk_is_told_once_and_loses_no_earlier_save(library, told, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    run = play(toy_run(0), 240, library.autosave)
    library.wait()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        play(run, 360, library.autosave)
        assert library.suspended("toy").ticks == 240
        library.resume(TOY)
        assert library.suspended("toy").ticks == 240
    assert len(told) == 1 and "The game could not be saved (the disk is full)." in told[0]
    play(run, 120, library.autosave)
    assert library.resume(TOY).world.hash() == run.world.hash()


def test_a_game_that_could_not_be_saved_is_not_said_to_be_stuck_there(library, told, tmp_path):
    (tmp_path / "suspended").write_text("a file where the folder should be")
    library.discard_suspended(play(toy_run(0), 240, library.autosave))
    library.wait()
    assert len(told) == 1 and "could not be saved" in told[0]


def test_a_power_cut_in_mid_save_leaves_the_save_before(tmp_path):
    path, run = tmp_path / "game", toy_run(120)
    journal = Journal(path)
    journal.save(run.replay())
    whole = path.stat().st_size
    journal.save(play(run, 120).replay())
    data = path.read_bytes()
    for length in (*range(whole, len(data) - 4, 17), len(data) - 4):
        for garbage in (b"", bytes(50)):
            path.write_bytes(data[:length] + garbage)
            replay, later_saves_lost = read_journal(path)
            assert (replay.header.ticks, later_saves_lost) == (120, False)


PLAY_UNTIL_KILLED = """
from shared.storage.replays import ReplayLibrary
from shared.storage.folders import Folders
from tests.shared.replay.toy import play, toy_run
library, run = ReplayLibrary(Folders.find(), print), toy_run(0)
while True:
    play(run, 100, library.autosave)
    print(run.ticks, flush=True)
    library.wait()  # in real play the disk has two seconds to catch up
"""


def test_a_kill_loses_at_most_five_seconds(library, tmp_path):
    with subprocess.Popen(
        [sys.executable, "-c", PLAY_UNTIL_KILLED],
        cwd=Path(__file__).parents[3],
        env=os.environ | {"BUMPCADE_HOME": str(tmp_path)},
        stdout=subprocess.PIPE,
    ) as game:
        reports = [game.stdout.readline() for _ in range(20)]
        game.kill()
        reached = int([*reports, *game.stdout][-1])
    resumed = library.resume(TOY)
    assert resumed.ticks >= reached - 5 * TICK_RATE
    assert resumed.world.hash() == toy_run(resumed.ticks).world.hash()


def test_two_copies_playing_on_from_one_game_both_keep_theirs(open_library, tmp_path):
    first, second = open_library(), open_library()
    one = play(toy_run(0), 240, first.autosave)
    first.wait()
    other = second.resume(TOY)
    second.wait()
    play(one, 120, first.autosave)
    play(other, 240, second.autosave)
    first.wait()
    second.wait()
    saved = [read_journal(path)[0] for path in journals(tmp_path)]
    assert {(r.header.id, r.header.ticks) for r in saved} == {(one.id, 360), (other.id, 480)}


def test_a_game_pushed_out_by_newer_ones_becomes_a_replay(library, tmp_path):
    runs = [toy_run(10) for _ in range(KEEP_SUSPENDED + 1)]
    for age, run in enumerate(runs):
        library.suspend(run)
        library.wait()
        os.utime(tmp_path / "suspended" / "toy" / f"{run.id}.suspended", (age, age))
    assert [entry.header.id for entry in library.entries()] == [runs[0].id]
    assert library.suspended("toy").id == runs[-1].id


def test_damage_in_the_middle_resumes_from_before_it_and_keeps_the_file(library, told, tmp_path):
    play(toy_run(0), 1200, library.autosave)
    library.wait()
    (path,) = journals(tmp_path)
    data = path.read_bytes()
    damaged = data[: len(data) // 2] + bytes(40) + data[len(data) // 2 + 40 :]
    path.write_bytes(damaged)
    assert 0 < library.resume(TOY).ticks < 1200
    library.wait()
    assert path.with_name(path.name + ".damaged").read_bytes() == damaged
    assert "damaged" in told[0]


@pytest.mark.parametrize(
    ("data", "suffix", "news"),
    [
        (b"", ".damaged", "damaged"),
        (b"hello", ".damaged", "damaged"),
        (gzip.compress(b'{"format":"bumpcade-replay","version":3}\n'), ".suspended", "newer"),
    ],
    ids=["empty", "foreign", "newer"],
)
def test_an_unusable_suspended_game_is_kept_and_told(library, told, tmp_path, data, suffix, news):
    (tmp_path / "suspended" / "toy").mkdir(parents=True)
    (tmp_path / "suspended" / "toy" / "old.suspended").write_bytes(data)
    assert library.suspended("toy") is None
    with pytest.raises(ReplayError, match="no suspended game"):
        library.resume(TOY)
    assert [(path.suffix, path.read_bytes()) for path in journals(tmp_path)] == [(suffix, data)]
    assert len(told) == 1 and news in told[0]


def test_a_version_2_suspended_game_opens_with_its_seats():
    replay, later_saves_lost = read_journal(Path(__file__).parent / "samples" / "v2.suspended")
    Playback(replay, TOY).verify()
    header = replay.header
    assert (header.version, header.ticks, later_saves_lost) == (2, 350, False)
    assert [(seat.name, seat.bot) for seat in header.seats()] == [
        ("小梅", None),
        ("Tom", None),
        ("", "casual"),
        ("", "expert"),
    ]


def test_a_version_1_suspended_game_opens():
    replay, later_saves_lost = read_journal(Path(__file__).parent / "samples" / "v1.suspended")
    playback = Playback(replay, TOY)
    playback.verify()
    assert (playback.tick, replay.header.rewound, later_saves_lost) == (350, True, False)
