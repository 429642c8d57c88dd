"""A data folder that version 1.0.0 left behind opens whole."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from devtools.pinning import mode_named
from shared.cli.main import main
from shared.commands import IDLE
from shared.storage.folders import Folders
from shared.storage.records import Records
from shared.storage.replays import ReplayLibrary
from shared.storage.settings import Settings

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


RELEASED = Path(__file__).parent / "released"
PINNED = json.loads((RELEASED / "home.json").read_text("utf-8"))


def picked(thing, names):
    return {name: getattr(thing, name) for name in names}


@pytest.fixture
def notices():
    told = []
    yield told
    assert told == []


@pytest.fixture
def folders(tmp_path):
    home = shutil.copytree(RELEASED / "home", tmp_path / "used")
    yield Folders.under(home)
    assert list(home.rglob("*.damaged*")) == []


@pytest.fixture
def library(folders, notices):
    library = ReplayLibrary(folders, notices.append)
    yield library
    library.close()


def test_the_settings_are_kept_through_a_save(folders, notices):
    for rumble in (True, False):
        settings = Settings.load(folders, notices.append)
        assert picked(settings, PINNED["settings"]) == PINNED["settings"] | {"rumble": rumble}
        for group, control, key in PINNED["bindings"]:
            assert settings.bindings[group, control] == key
        for mode_id, choices in PINNED["choices"].items():
            assert choices.items() <= settings.choices(mode_id).items()
        settings.rumble = False
        settings.save()


def test_the_records_and_progress_are_kept_through_a_save(folders, notices):
    for saved in (0, 1):
        records = Records(folders, notices.append)
        for mode_id, table in PINNED["records"].items():
            assert [picked(record, table[0]) for record in records.top(mode_id)] == table
        assert {key: records.progress(key) for key in PINNED["progress"]} == PINNED["progress"]
        assert records.progress("tanks/stage/9") == saved
        records.set_progress("tanks/stage/9", 1)
        records.retry()


def test_every_replay_is_listed_and_every_record_leads_to_one(library):
    listed = {(e.header.id, e.pinned, e.header.score) for e in library.entries()}
    assert listed == {(r["id"], r["pinned"], r["score"]) for r in PINNED["replays"].values()}
    for table in PINNED["records"].values():
        assert all(library.find(record["replay_id"]) for record in table)


@pytest.mark.parametrize("name", PINNED["replays"])
def test_a_kept_replay_verifies_strictly(name, folders, capsys):
    status = main(["replay", str(folders.data / name), "--verify"])
    out, err = capsys.readouterr()
    # A playground scene turns its bodies with the C library's sines, and was recorded on Linux.
    excused = sys.platform != "linux" and "sandbox" in name and "differently on this system" in err
    assert (status, err) == ((3, err) if excused else (0, ""))
    printed = json.loads(out)
    for field in ("tick", "status", "hash"):
        assert printed[field] == PINNED["replays"][name][field]


def test_every_suspended_game_is_offered(library):
    offered = {header.id for mode in ("down100", "tanks") for header in library.all_suspended(mode)}
    assert offered == {game["id"] for game in PINNED["suspended"]}


@pytest.mark.parametrize("game", PINNED["suspended"], ids=lambda game: game["id"])
def test_a_suspended_game_resumes_where_it_was_and_plays_on(game, library):
    run = library.resume(mode_named(game["mode"]), game["id"])
    assert (run.ticks, list(run.bots), run.practice) == (
        game["ticks"],
        game["bots"],
        game["practice"],
    )
    assert game["notes"].items() <= run.notes.items()
    world = run.world
    assert (world.summary().get("stage"), world.score) == (game["stage"], game["score"])
    assert world.hash() == game["hash"]
    for _ in range(120):
        world.step([IDLE] * world.options.players)
    assert world.hash() == game["hash_after_120_idle_ticks"]


def test_own_stages_and_the_editors_draft_are_usable(folders):
    files = [*folders.stages.rglob("*.stage"), folders.data / "editor" / "new.draft-1"]
    assert len(files) == 5
    assert main(["stage", "check", *map(str, files)]) == 0
