"""A data folder that the app wrote in its version 2 formats. Never write the sample again."""

import os
import shutil
from pathlib import Path

import pytest

from shared.mods import installed_modes
from shared.replay import Playback
from shared.storage.profile import Profile
from tanks.editor.document import Document
from tanks.editor.stage_folder import StageFolder
from tanks.stages import Stage, read_stage
from tanks.stages.library import open_campaign
from tanks.stages.playlist import stage_after

pytestmark = pytest.mark.needs("tanks/campaign")


SAMPLE = Path(__file__).parent / "samples" / "home-2"
EVERY_KEY = Stage(
    name="Ford 渡口",
    hint="Keep the truck moving, 100% of the way.",
    rows=("." * 26,) * 8 + ("..##@@~~%%--" + "." * 14,) * 2 + ("." * 26,) * 16,
    chips=(((2, 8), 0xC),),
    goal="escort",
    seconds=90,
    route=((12, 24), (12, 16), (20, 16), (20, 2)),
    factories=((2, 12),),
    boss="citadel",
    boss_point=(10, 0),
    enemies=("basic",) * 3 + ("skimmer",) * 2 + ("bulwark",) * 2 + ("sapper", "mortar", "thief"),
    carriers=(1, 6),
    prizes=("boat", "pistol"),
    prize_points=((6, 18),),
    bases=((8, 22), (16, 22)),
    enemy_points=((0, 0), (24, 0)),
    player_points=((0, 24), (4, 24), (20, 24), (24, 24)),
)


@pytest.fixture
def profile(folders, told):
    shutil.copytree(SAMPLE, folders.data, dirs_exist_ok=True)
    profile = Profile(folders, told.append)
    yield profile
    profile.close()
    assert told == []


@pytest.mark.parametrize("name", ["ford.stage", "shared.txt"])
def test_a_stage_in_format_2_and_its_shared_line_open(name):
    assert read_stage(SAMPLE / "stages" / name) == EVERY_KEY


def test_the_draft_comes_back_and_so_does_the_trash(profile, told):
    shelf = StageFolder(profile.folders, told.append)
    document = Document(shelf.store)
    assert (document.stage, document.unsaved) == (EVERY_KEY, True)
    document.close()
    shelf.restore(shelf.last_deleted())
    assert read_stage(shelf.home / "ambush.stage").name == "Ambush"


def test_a_campaign_keeps_its_order_and_a_grid_its_legend(profile):
    weekend = open_campaign(profile.folders.stages, "Weekend")
    assert [file.title for file in weekend.files] == ["Pillboxes", "Canal Town"]
    assert read_stage(profile.folders.stages / "grids" / "1.txt").rows[4][:10] == "..@@%%##~~"


def test_held_games_keep_their_order_whatever_their_dates(profile):
    for path in profile.folders.suspended.glob("down100/*"):
        os.utime(path, (1, 1 if "ba7492" in path.name else 2))
    assert [held.options.seed for held in profile.replays.all_suspended("down100")] == [6, 5]


@pytest.mark.needs("down100/arcade")
@pytest.mark.parametrize(("game", "ticks"), [("down100", 29), ("tanks", 162)])
def test_a_held_game_goes_on(profile, game, ticks):
    run = profile.replays.resume(installed_modes()[game])
    Playback(run.replay()).verify()
    assert run.ticks == ticks


def test_a_held_campaign_goes_on_from_its_copy(profile):
    shutil.rmtree(profile.folders.stages)
    notes = profile.replays.suspended("tanks").notes
    assert stage_after(profile.folders, notes, 1).name == "Pillboxes"
