"""Kills, second copies and disks that refuse, each with real processes."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from shared.storage.folders import Folders
from shared.storage.records import Records
from shared.storage.records_file import Record
from shared.storage.settings import Settings

PROJECT = Path(__file__).parents[3]
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="It needs modes or file size limits")
PRELUDE = """
import itertools, json, os, signal, sys, tomlkit
if sys.platform != "win32":
    import resource
from shared.storage import records as module
from shared.storage.folders import Folders
from shared.storage.records import Records
from shared.storage.records_file import Record
from shared.storage.settings import Settings
folders, told = Folders.find(), []
"""
PLAY_ON = """
settings, records = Settings.load(folders, told.append), Records(folders, told.append)
settings.speed = 50
settings.save()
records.add(Record("tanks", "easy", 2))
records.set_progress("tanks", 3)
records.retry()
print(json.dumps([[r.score for r in records.top("tanks")], records.progress("tanks"), told]))
"""


def start(script, home, *arguments):
    return subprocess.Popen(
        [sys.executable, "-c", PRELUDE + script, *arguments],
        cwd=PROJECT,
        env=os.environ | {"BUMPCADE_HOME": str(home)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def play_once(home):
    folders = Folders.under(home)
    settings = Settings.load(folders, print)
    settings.speed = 70
    settings.save()
    Records(folders, print).add(Record("tanks", "easy", 1))


def contents(home):
    return {path.name: path.read_bytes() for path in home.iterdir()}


def assert_play_goes_on(home, mishap, cause):
    before = contents(home)
    scores, progress, told = json.loads(start(mishap + PLAY_ON, home).communicate()[0])
    assert (scores, progress) == ([2, 1], 3)
    assert [message.split(":")[0] for message in told] == [
        "Cannot save settings.toml",
        "Cannot save records.sqlite",
    ]
    assert all(cause in message for message in told)
    assert contents(home) == before


@unix_only
def test_a_read_only_folder():
    # Permissions do not bind root, so the child gives root up; pytest's folders would shut it out.
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        play_once(home)
        for path in home.iterdir():
            path.chmod(0o666)
        home.chmod(0o555)
        assert_play_goes_on(home, "if os.getuid() == 0: os.setuid(65534)", "read-only")


@unix_only
def test_a_disk_that_takes_no_more(tmp_path):
    play_once(tmp_path)
    limit = "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    assert_play_goes_on(tmp_path, limit, "the disk is full")


def test_a_file_where_the_folder_should_be(tmp_path, told):
    (tmp_path / "file").touch()
    folders = Folders.under(tmp_path / "file")
    settings, records = Settings.load(folders, told.append), Records(folders, told.append)
    settings.speed = 50
    settings.save()
    records.add(Record("tanks", "easy", 2))
    assert records.best("tanks").score == 2
    assert ["a file is in the way" in message for message in told] == [True, True]


SAVE_FOR_EVER = """
settings, records = Settings.load(folders, print), Records(folders, print)
for number in itertools.count(1):
    mode = f"{sys.argv[1]}-{number}"
    records.add(Record(mode, "easy", number))
    settings.choices("tanks")["stage"] = number
    settings.save()
    print(mode, flush=True)
"""


def test_a_kill_at_any_moment_loses_no_earlier_record(folders, told):
    saved = []
    for attempt in range(5):
        with start(SAVE_FOR_EVER, folders.data, str(attempt)) as child:
            saved += [child.stdout.readline().strip() for _save in range(2)]
            time.sleep(attempt * 0.0013)
            child.kill()
            saved += child.stdout.read().split("\n")[:-1]
        records = Records(folders, told.append)
        assert all(records.best(mode) for mode in saved)
        assert Settings.load(folders, told.append).choices("tanks")["stage"] >= 2
    assert told == []


# The system ends the process at the very write that would pass the limit.
DIE_IN_MID_WRITE = """
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
"""


@unix_only
@pytest.mark.parametrize(
    "bytes_written", [100, 5000, 16000], ids=["settings", "journal", "database"]
)
def test_death_half_way_through_a_write_loses_nothing(folders, told, bytes_written):
    play_once(folders.data)
    with start(DIE_IN_MID_WRITE + PLAY_ON, folders.data, str(bytes_written)) as child:
        assert child.wait() == -signal.SIGXFSZ
    assert Records(folders, told.append).top("tanks")[-1].score == 1
    assert Settings.load(folders, told.append).speed == (70 if bytes_written == 100 else 50)
    assert told == []


def test_two_copies_at_once_lose_no_record(folders, told):
    script = """
module.LOCK_WAIT = 60  # These two never pause for breath, as players would.
records = Records(folders, told.append)
print(flush=True)
input()
for number in range(1, 21):
    records.add(Record(f"game{number % 4}", "easy", number, sys.argv[1]))
print(told)
"""
    copies = [start(script, folders.data, name) for name in "ab"]
    for copy in copies:
        copy.stdout.readline()
    for copy in copies:
        print(file=copy.stdin, flush=True)
    assert [copy.communicate()[0] for copy in copies] == ["[]\n", "[]\n"]
    records = Records(folders, told.append)
    found = {(r.name, r.score) for game in range(4) for r in records.top(f"game{game}")}
    assert found == {(name, score) for name in "ab" for score in range(1, 21)}
