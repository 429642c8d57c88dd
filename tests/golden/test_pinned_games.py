"""Every game that is pinned in a folder here still plays as it did."""

import hashlib
import json
from functools import cache
from pathlib import Path

import pytest

from devtools import pinning
from devtools.pinning import Pin
from shared.cli.main import main
from shared.replay import Playback, read_replay

HERE = Path(__file__).parent
SUPERSEDED = ("shafts/", "battles/")
"""The beginnings of the names of pins whose variant's rules have changed since their release."""
UNNAMED = {"down100": "arcade", "tanks": "campaign"}


def is_installed(path):
    pin = Pin.read(path)
    variant = pin.options["extras"].get("variant", UNNAMED[pin.mode])
    return variant in pinning.mode_named(pin.mode).variants()


ALL = [path for path in sorted(HERE.glob(f"*/*{pinning.PIN_SUFFIX}")) if is_installed(path)]
OLD = [path for path in ALL if f"{path.parent.name}/{path.name}".startswith(SUPERSEDED)]
PINS = [path for path in ALL if path not in OLD]
FOLDERS = sorted({HERE / pinning.RELEASED, *(path.parent for path in ALL)})
RELEASED_MANIFEST = "14f9cfd267071f5b7f564d53c20ae78e5908188b8dc75ad2671ebded6e01348b"


def each(paths):
    names = [f"{path.parent.name}/{path.name.removesuffix(pinning.PIN_SUFFIX)}" for path in paths]
    return pytest.mark.parametrize("path", paths, ids=names)


@cache
def differences(path):
    return pinning.check(Pin.read(path))


@each(PINS)
def test_a_player_sees_the_same_on_every_tick(path):
    assert not (problem := differences(path).seen), problem


@each(PINS)
def test_the_hashes_are_the_same(path):
    assert not (problem := differences(path).hash), problem


@each([path for path in PINS if Pin.read(path).bots])
def test_todays_bot_gives_the_same_commands(path):
    assert not (problem := differences(path).bot), problem


@each(PINS)
def test_the_replay_verifies_strictly_and_prints_the_final_state(path, capsys):
    status = main(["replay", str(pinning.replay_of(path)), "--verify"])
    out, err = capsys.readouterr()
    assert (status, err) == (0, "")
    pin, printed = Pin.read(path), json.loads(out)
    assert pinning.only(pin.fields, printed) == pinning.only(pin.fields, pin.final)
    assert printed["hash"] == pin.final["hash"]


@each(OLD)
def test_a_replay_under_older_rules_plays_through_to_its_result(path):
    playback, pin = Playback(read_replay(pinning.replay_of(path))), Pin.read(path)
    while not playback.finished:
        playback.step()
    # The hash may differ, since an old state gains today's fields as it is read.
    fields = {name: inner for name, inner in pin.fields.items() if name != "events"}
    assert pinning.only(fields, playback.world.summary()) == pinning.only(fields, pin.final)


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_no_pinned_file_has_changed(folder):
    assert pinning.changed_files(folder) == []


def test_the_released_manifest_has_not_changed():
    manifest = (HERE / pinning.RELEASED / pinning.MANIFEST).read_bytes()
    assert hashlib.sha256(manifest).hexdigest() == RELEASED_MANIFEST
