"""Full disks, wrong clocks, lost files and unseen notices."""

import errno
import gzip
import json
import os
import time
from contextlib import contextmanager
from datetime import datetime, timedelta

import pytest

from shared import run as run_module
from shared.files import readable
from shared.replay.model import ReplayError
from shared.storage import backlog
from shared.storage.folders import Folders
from shared.storage.profile import Profile
from shared.storage.records_file import Record
from shared.storage.replay_folder import KEEP_RECENT
from shared.storage.replays import KEEP_SUSPENDED
from tests.shared.replay.toy import TOY, play, toy_run


@pytest.fixture
def told():
    return []


@pytest.fixture
def launch(tmp_path, told):
    """Closes the launch before, if there was one."""
    opened = []

    def launch(before=lambda: None):
        if opened:
            opened.pop().close()
        before()
        told.clear()
        opened.append(Profile(Folders.under(tmp_path), told.append))
        opened[0].poll(told)
        return opened[0]

    yield launch
    opened.pop().close()


@contextmanager
def full_disk():
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", full)
        yield


def finish(profile, run, score=0):
    if score:
        profile.records.add(Record("toy", "normal", score, replay_id=run.id))
    profile.replays.keep(run, profile.records.replay_ids())
    profile.replays.discard_suspended(run)
    profile.replays.wait()
    return run.id


def hold(profile, run):
    profile.replays.suspend(run)
    profile.replays.wait()
    return run.id


def kept(profile):
    return [entry.header.id for entry in profile.replays.entries()]


def held(profile):
    return [header.id for header in profile.replays.all_suspended("toy")]


def others(profile, count):
    return [finish(profile, toy_run(1, seed=100 + n)) for n in range(count)]


def test_a_suspended_game_stays_until_its_replay_is_written(launch, told):
    profile = launch()
    run = play(toy_run(0), 240, profile.replays.autosave)
    profile.replays.wait()
    with full_disk():
        finish(profile, run)
        assert (held(profile), kept(profile), profile.replays.recoveries) == ([run.id], [], 0)
    assert len(told) == 1 and "The replay could not be saved (the disk is full)" in told[0]
    assert (held(profile), kept(profile), profile.replays.recoveries) == ([], [run.id], 1)


def test_each_save_and_quit_that_fails_is_told_and_tried_again(launch, told, tmp_path, monkeypatch):
    monkeypatch.setattr(backlog, "RETRY_SECONDS", 0)
    profile = launch()
    with full_disk():
        hold(profile, toy_run(10))
        hold(profile, toy_run(20))
    assert ["The game could not be saved" in text for text in told] == [True, True]
    for _frame in range(2000):
        profile.poll(())
        if len(list(tmp_path.rglob("*.suspended"))) == 2:
            break
        time.sleep(0.01)
    else:
        pytest.fail("the games were never saved")


def test_a_game_lost_at_the_very_end_is_told_at_the_next_launch(launch, told):
    profile = launch()
    hold(profile, toy_run(10))
    with full_disk():
        profile.replays.suspend(toy_run(20))
        profile = launch()
    assert "closed with a game or replay that it could not save" in told[-1]
    profile.poll(())
    launch()
    assert told == []


def test_an_unseen_notice_outlasts_a_kill_and_another_copy(launch, told, tmp_path):
    killed, other = launch(), Profile(Folders.under(tmp_path), [].append)
    other.poll(())
    killed.notify("Seen")
    killed.poll(())
    other.notify("The other copy's")
    killed.notify("Unseen")
    other.poll(())
    after_the_kill = Profile(Folders.under(tmp_path), (shown := []).append)
    after_the_kill.poll(())
    assert shown == ["Unseen"]
    other.close()
    after_the_kill.close()


@pytest.mark.parametrize("order_files", ["kept", "never written"])
def test_files_dated_tomorrow_do_not_push_out_todays(launch, tmp_path, monkeypatch, order_files):
    class Tomorrow(datetime):
        @classmethod
        def now(cls):
            return datetime.now() + timedelta(days=1)

    profile = launch()
    with monkeypatch.context() as patch:
        patch.setattr(run_module, "datetime", Tomorrow)
        replays = others(profile, KEEP_RECENT)
        games = [hold(profile, toy_run(5)) for _game in range(KEEP_SUSPENDED)]
    for age, name in enumerate(replays + games):
        os.utime(next(tmp_path.rglob(f"{name}.*")), (time.time() + 86_400 + age,) * 2)
    for path in tmp_path.rglob("*.order") if order_files == "never written" else ():
        path.unlink()
    profile = launch()
    game, replay = hold(profile, toy_run(5)), finish(profile, toy_run(5))
    profile = launch()
    assert held(profile) == [game, games[2], games[1]]
    assert kept(profile) == [replay, games[0], *reversed(replays[1:])]


@pytest.mark.parametrize("mishap", [lambda path: path.write_bytes(b""), os.unlink])
@pytest.mark.parametrize("while_running", [True, False])
def test_losing_the_records_file_loses_nothing_else(launch, mishap, while_running):
    profile = launch()
    best = [finish(profile, toy_run(1, seed=n), score=n) for n in range(1, 11)]
    profile.records.set_many_progress({"stage": 7, "medal": 1})
    if while_running:
        mishap(profile.records.path)
    else:
        profile = launch(before=lambda: mishap(profile.records.path))
    others(profile, KEEP_RECENT + 2)
    profile = launch()
    newer = others(profile, KEEP_RECENT + 2)
    assert set(kept(profile)) == {*best, *newer[2:]}
    if while_running:
        assert (len(profile.records.top("toy")), profile.records.progress("stage")) == (10, 7)


def test_runs_that_never_set_a_record_are_still_pruned(launch):
    for _launch in range(3):
        profile = launch()
        others(profile, KEEP_RECENT // 2)
    assert len(kept(profile)) == KEEP_RECENT


def test_a_game_pushed_out_as_the_window_closes_is_told_of_and_never_pruned(launch, told):
    games = []
    for _close in range(KEEP_SUSPENDED + 1):
        games.append(toy_run(5))
        launch().replays.suspend(games[-1])
    profile = launch()
    assert told == ["Only 3 games are held. The oldest is now in Replays, pinned."]
    others(profile, KEEP_RECENT + 1)
    assert games[0].id in kept(profile)


def test_unpinned_replays_last_as_long_as_the_latest_run(launch):
    profile = launch()
    old = []
    for _run in range(KEEP_RECENT + 2):
        old += others(profile, 1)
        profile.replays.saved.set_pinned(profile.replays.entries()[0], True)
    recent = others(profile, KEEP_RECENT)
    for entry in profile.replays.entries():
        if entry.pinned:
            profile.replays.saved.set_pinned(entry, False)
    recent += others(profile, 1)
    assert set(kept(profile)) == {*old, *recent[1:]}


def test_litter_from_a_kill_is_cleared_and_nothing_else_is(launch, tmp_path):
    names = (".0123456789ab.tmp", "stages/war/.0123456789ab.tmp", "replays/.ba9876543210.tmp")
    litter = [tmp_path / name for name in names]
    for path in (*litter, own := tmp_path / "stages" / "notes.tmp"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    for path in litter[:2]:
        os.utime(path, (0, 0))
    launch()
    assert [path.exists() for path in litter] == [False, False, True]  # it may be another copy's
    launch()
    assert list(tmp_path.rglob("*.tmp")) == [own]


def other_rules(lines):
    for line in lines[1:-1]:
        line |= {"rules": "another", "state": {"laid out": "otherwise"}}


def headers_with(**changes):
    return lambda lines: [line.update(changes) for line in (lines[0], lines[-1])]


UNUSABLE = {
    "newer": headers_with(version=99),
    "another game": headers_with(mode="pinball"),
    "another program": headers_with(format="pinball-replay"),
    "other rules": other_rules,
}


@pytest.mark.parametrize("change", UNUSABLE.values(), ids=UNUSABLE)
def test_a_sound_file_that_we_cannot_continue_is_left_alone(launch, told, tmp_path, change):
    profile = launch()
    path = next(tmp_path.rglob(hold(profile, toy_run(130)) + ".suspended"))
    lines = [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]
    change(lines)
    data = b"".join(gzip.compress(json.dumps(line).encode() + b"\n") for line in lines)
    path.write_bytes(data)
    with pytest.raises(ReplayError) as refusal:
        profile.replays.resume(TOY)
    assert "damaged" not in " ".join([str(refusal.value), *told])
    assert path.read_bytes() == data


def test_a_name_in_any_encoding_is_shown_as_text():
    for encoding in ("gbk", "utf-8"):
        assert readable("战役".encode(encoding).decode("ascii", "surrogateescape")) == "战役"
    assert readable("\udcff\x1b").isprintable()
