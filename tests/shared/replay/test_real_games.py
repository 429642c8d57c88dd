"""The recording against the real rules."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from devtools.sweep_replays import GAMES, MINUTE, sweep
from shared.mods import installed_modes
from shared.replay import Playback, Replay, write_replay
from shared.replay.model import ReplayError
from shared.run import Run
from shared.storage.folders import Folders
from shared.storage.replays import ReplayLibrary
from shared.world import Options, Status
from tanks.stages import campaign_stage, stage_text

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


ROOT = Path(__file__).parents[3]
TUNING = {
    "down100": ("rules/tuning.py", "WALK_SPEED = "),
    "tanks": ("kinds.py", "PLAYER = Model(speed="),
}

UNDER_OTHER_RULES = """
import sys
from shared.cli.main import main
from shared.mods import installed_modes
from shared.replay import Playback
from shared.storage.replays import ReplayLibrary
from shared.storage.folders import Folders
assert main(["replay", "old", "--verify"]) == 3
library = ReplayLibrary(Folders.find(), print)
run = library.resume(installed_modes()[sys.argv[1]])
print(run.ticks)
for _ in range(130):
    run.step()
mixed = Playback(run.replay())
mixed.verify()
print(mixed.world.hash() == run.world.hash())
old = Playback(run.replay())
old.seek(239)
old.step()
print(old.drifted)
"""


@pytest.mark.parametrize("game", GAMES)
def test_random_runs_verify_and_resume_in_another_process(game, tmp_path):
    assert sweep(game, runs=4, longest=400, folder=tmp_path).failures == []


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_is_under_100_kb_a_minute(game):
    run = Run(installed_modes()[game], Options(players=2), bots=[0, 1])
    for _ in range(720):
        run.step()
    assert len(run.replay().to_bytes()) * MINUTE / run.ticks < 100_000


def going_on(mode, earlier, later):
    """A replay of just the step from one world to the other."""
    run = Run(mode, earlier.options, world=earlier)
    run.go_on(later)
    replay = run.replay()
    # Under other rules the first keyframe is taken as it is, so the stage need not be played.
    first, jump = replay.keyframes
    return Playback(Replay(replay.header, (replace(first, rules="older"), jump)))


@pytest.mark.parametrize("own", [False, True], ids=["campaign", "own stages"])
def test_a_later_stage_must_follow_from_a_won_one(own):
    mode = installed_modes()["tanks"]
    world = mode.create(
        Options(extras={"stage_text": stage_text(campaign_stage(5))} if own else {})
    )
    following = campaign_stage(9) if own else 2
    honest = mode.create(world.next_options(following))
    with pytest.raises(ReplayError, match="does not match"):
        going_on(mode, world, honest).verify()

    world.state.status = Status.WON
    world = mode.restore(world.snapshot())
    going_on(mode, world, honest).verify()
    skipping = mode.create(world.next_options(35))
    honest.state.players[0].lives = 9
    for dishonest in (skipping, honest):
        with pytest.raises(ReplayError, match="does not match"):
            going_on(mode, world, dishonest).verify()


def test_endless_play_must_go_on_in_the_same_shaft():
    mode = installed_modes()["down100"]
    world = mode.create(Options())
    going_on(mode, world, world.endless()).verify()
    with pytest.raises(ReplayError, match="does not match"):
        going_on(mode, world, mode.create(Options(seed=1)).endless()).verify()


@pytest.mark.parametrize("game", GAMES)
def test_old_files_outlive_a_change_of_tuning(game, tmp_path):
    run = Run(installed_modes()[game], Options(seed=3), bots=[0])
    for _ in range(400):
        run.step()
    write_replay(tmp_path / "old", run.replay())
    library = ReplayLibrary(Folders.under(tmp_path), print)
    library.suspend(run)
    library.close()

    shutil.copytree(ROOT / game, tmp_path / game, ignore=shutil.ignore_patterns("view"))
    tuning, figure = tmp_path / game / TUNING[game][0], TUNING[game][1]
    text = tuning.read_text(encoding="utf-8")
    assert figure in text
    tuning.write_text(text.replace(figure, figure + "10 + "), encoding="utf-8")
    result = subprocess.run(
        [sys.executable, "-c", UNDER_OTHER_RULES, game],
        cwd=tmp_path,
        env=os.environ | {"BUMPCADE_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )

    assert "made under other rules" in result.stderr
    final, news, tick, goes_on, really_differs = result.stdout.splitlines()
    assert json.loads(final)["hash"] == run.world.hash()
    assert "rules have changed" in news
    assert (tick, goes_on, really_differs) == ("400", "True", "True")
