import operator
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shared.storage import records as records_module
from shared.storage.folders import Folders
from shared.storage.records import Records, least
from shared.storage.records_file import Record

SAMPLE = Path(__file__).parent / "samples/records-1.sqlite"


@pytest.fixture
def records(folders, told):
    return Records(folders, told.append)


def scores(records, difficulty="easy"):
    return [record.score for record in records.top("tanks", difficulty)]


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def test_the_version_1_sample_opens(folders, told):
    shutil.copy(SAMPLE, folders.data / "records.sqlite")
    records = Records(folders, told.append)
    assert records.best("tanks") == Record(
        "tanks", "hard", 12300, "Zoë 小明", 2, 2**64 - 1, True, True, "run-1", "2026-01-02", "run-1"
    )
    assert (records.best("down100", "easy").score, records.progress("tanks"), told) == (41, 7, [])


def test_looking_creates_nothing(records, folders):
    assert (records.best("tanks"), records.progress("tanks"), records.replay_ids()) == (
        None,
        0,
        set(),
    )
    records.retry()
    assert list(folders.data.iterdir()) == []


def test_each_game_and_difficulty_has_its_best_ten(records, folders):
    for score in range(1, 13):
        records.add(Record("tanks", "easy", score, replay_id=f"run{score}"))
    records.add(Record("tanks", "hard", 99))
    records.add(Record("down100", "easy", 500))
    again = Records(folders, print)
    assert scores(again) == list(range(12, 2, -1))
    assert again.best("tanks").score == 99
    assert again.replay_ids() == {f"run{score}" for score in range(3, 13)}
    ranks = [again.rank("tanks", "easy", score) for score in (13, 12, 4, 3)]
    assert ranks == [1, 2, 10, None]
    assert again.rank("tanks", "normal", 0) is None


def test_signing_a_record_keeps_its_place_among_equals(records, folders):
    first = records.add(Record("tanks", "easy", 5))
    records.add(Record("tanks", "easy", 5, "later"))
    records.rename(first, "first")
    assert [r.name for r in Records(folders, print).top("tanks", "easy")] == ["first", "later"]


def test_a_run_that_goes_on_has_one_record(records):
    for score in (100, 130):
        records.add(Record("tanks", "easy", score, replay_id="same run"))
    assert scores(records) == [130]


@pytest.mark.parametrize(
    "name", ["'); DROP TABLE records;--", "小明", "Дуня", "نیک\u200cنام", "{0}%s"]
)
def test_a_name_is_only_text(records, folders, name):
    records.add(Record("tanks", "easy", 1, name + "\x1b\0\ud800"))
    assert Records(folders, print).best("tanks").name == name


DAMAGE = {
    "not a database": lambda path: path.write_bytes(b"hello" * 400),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:5000]),
    "a table gone": lambda path: run_sql(path, "DROP TABLE progress"),
    "a word for a score": lambda path: run_sql(path, "UPDATE records SET score = 'many'"),
    "another program's": lambda path: run_sql(path, "PRAGMA user_version = 0"),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_kept_and_play_goes_on(folders, told, damage):
    path = Path(shutil.copy(SAMPLE, folders.data / "records.sqlite"))
    damage(path)
    damaged = path.read_bytes()
    Records(folders, told.append).add(Record("tanks", "easy", 8))
    assert scores(Records(folders, told.append)) == [8]
    assert told == ["records.sqlite is damaged. It is kept as records.sqlite.damaged."]
    assert path.with_name("records.sqlite.damaged").read_bytes() == damaged


def test_replays_that_a_damaged_file_may_name_are_spared_while_it_is_kept(folders, told):
    (folders.data / "records.sqlite").write_bytes(b"hello" * 400)
    recent = folders.replays / "recent"
    recent.mkdir(parents=True)
    (recent / "earlier.bumpreplay").touch()
    records = Records(folders, told.append)
    (recent / "later.bumpreplay").touch()
    os.utime(recent / "later.bumpreplay", (time.time() + 60,) * 2)
    assert records.replay_ids() == Records(folders, told.append).replay_ids() == {"earlier"}
    (folders.data / "records.sqlite.damaged").unlink()
    assert records.replay_ids() == set()


def test_damage_while_the_app_runs_loses_nothing_that_it_had_read(records, folders, told):
    records.add(Record("tanks", "easy", 8))
    records.set_progress("tanks", 4)
    records.path.write_bytes(b"hello" * 400)
    records.add(Record("tanks", "easy", 9))
    again = Records(folders, told.append)
    assert (scores(again), again.progress("tanks"), len(told)) == ([9, 8], 4, 1)


@settings(max_examples=60)
@given(
    st.dictionaries(st.integers(0, 4), st.integers(-250, 110), min_size=1),
    st.binary(min_size=1, max_size=4),
)
def test_no_damage_raises(tmp_path_factory, spots, noise):
    data = bytearray(SAMPLE.read_bytes())
    for page, offset in spots.items():  # A page's header is at its start, and its rows at its end.
        start = page * 4096 + offset % 4096
        data[start : start + len(noise)] = noise
    folders, told = Folders.under(tmp_path_factory.mktemp("damaged")), []
    (folders.data / "records.sqlite").write_bytes(data)
    records = Records(folders, told.append)
    records.add(Record("tanks", "easy", 8))
    assert 8 in scores(records)
    assert told or 8 in scores(Records(folders, print))


def test_an_empty_file_is_mentioned_and_used(folders, told):
    (folders.data / "records.sqlite").touch()
    Records(folders, told.append).add(Record("tanks", "easy", 8))
    assert scores(Records(folders, told.append)) == [8]
    assert told == ["records.sqlite is empty, so it starts afresh."]


def test_a_newer_file_is_left_alone_and_so_are_its_replays(folders, told):
    path = Path(shutil.copy(SAMPLE, folders.data / "records.sqlite"))
    run_sql(path, "PRAGMA user_version = 2")
    newer = path.read_bytes()
    records = Records(folders, told.append)
    records.add(Record("tanks", "easy", 8))
    records.retry()
    assert (scores(records), records.replay_ids(), path.read_bytes()) == ([8], None, newer)
    assert len(told) == 1
    assert "newer" in told[0]


def test_a_record_held_up_by_a_lock_is_saved_later(records, folders, told, monkeypatch):
    monkeypatch.setattr(records_module, "LOCK_WAIT", 0)
    records.add(Record("tanks", "easy", 1))
    with closing(sqlite3.connect(records.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        records.add(Record("tanks", "easy", 2))
    assert "another program is using it" in told[0]
    records.retry()
    assert scores(Records(folders, print)) == [2, 1]


@pytest.mark.parametrize(
    ("merge", "first", "second", "kept"),
    [(max, 4, 1, 4), (least, 300, 900, 300), (operator.or_, 5, 2, 7), (operator.add, 3, 4, 7)],
)
def test_a_copy_that_was_left_open_undoes_nothing(folders, merge, first, second, kept):
    left_open, other = Records(folders, print), Records(folders, print)
    other.set_progress("best", first, merge)
    left_open.set_progress("best", second, merge)
    assert left_open.progress("best") == Records(folders, print).progress("best") == kept


def test_progress_that_waited_for_the_disk_is_merged_once(folders, monkeypatch):
    monkeypatch.setattr("shared.storage.records.LOCK_WAIT", 0)
    late, other = Records(folders, print), Records(folders, print)
    other.set_progress("kills", 3, operator.add)
    with closing(sqlite3.connect(other.path)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        late.set_progress("kills", 4, operator.add)
        late.retry()
        assert late.progress("kills") == 7
    other.set_progress("kills", 10, operator.add)
    late.retry()
    assert Records(folders, print).progress("kills") == 17


def test_adding_a_record_again_never_lowers_its_score(folders):
    first, second = Records(folders, print), Records(folders, print)
    first.add(Record("tanks", "normal", 900, replay_id="run"))
    assert first.add(Record("tanks", "normal", 100, replay_id="run")).score == 900
    second.add(Record("tanks", "normal", 100, replay_id="run"))
    assert [record.score for record in Records(folders, print).top("tanks")] == [900]
