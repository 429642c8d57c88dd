import hashlib
import json
import os
import pickle
import random
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test

import bumpcade
from bumpcade.envs import parallel_env
from bumpcade.envs.tank_task import Plane
from shared.replay import Playback, read_replay

pytestmark = pytest.mark.filterwarnings("error")
SHAFT, TANKS = "bumpcade:Bumpcade/Down100-v0", "bumpcade:Bumpcade/Tanks-v0"
WAYS = [(SHAFT, v) for v in bumpcade.DOWN100.variants()]
WAYS += [(TANKS, v) for v in bumpcade.TANKS.variants()]
PINNED = Path(__file__).parent / "samples/trajectories-v0.json"


def mode_of(name):
    return "down100" if name == SHAFT else "tanks"


def play(env, steps, seed=0):
    """Random actions from Python's generator, whose numbers no release of numpy changes."""
    dice = random.Random(seed)
    for _step in range(steps):
        result = env.step(int(dice.random() * env.action_space.n))
        yield result
        if result[2] or result[3]:
            return


@pytest.mark.parametrize(("name", "variant"), WAYS)
def test_gymnasiums_own_check_passes(name, variant):
    env = gymnasium.make(name, variant=variant)
    check_env(env.unwrapped, skip_render_check=True)
    env.reset(seed=1)
    assert all(seen in env.observation_space for seen, *_ in play(env, 300))


@pytest.mark.parametrize("name", [SHAFT, TANKS])
def test_the_check_passes_with_pixels_and_in_every_render_mode(name, driver, monkeypatch):
    monkeypatch.setattr("bumpcade.envs.window._the_window", lambda: driver.app)
    check_env(gymnasium.make(name, obs_type="pixels", render_mode="rgb_array").unwrapped)
    driver.app.set_visible(True)


@pytest.mark.parametrize(("name", "variant"), WAYS)
def test_pettingzoos_own_checks_pass(name, variant, capsys):
    def make():
        return parallel_env(mode_of(name), players=3, variant=variant, max_ticks=800)

    parallel_api_test(make(), num_cycles=450)
    parallel_seed_test(make, num_cycles=50)


def test_the_spaces_are_those_promised():
    sizes = [gymnasium.make(n, variant=v).action_space.n for n, v in WAYS]
    assert sizes == [3, 3, 6, 10, 10, 10, 10]
    for name, ticks in ((SHAFT, 2), (TANKS, 4)):
        env = gymnasium.make(name)
        env.reset(seed=0)
        env.step(0)
        assert env.unwrapped.episode.world.tick == ticks


@pytest.mark.parametrize("name", [SHAFT, TANKS])
def test_a_vector_of_processes_gives_what_one_process_does(name):
    vector = gymnasium.vector.AsyncVectorEnv([lambda: gymnasium.make(name)] * 2, context="spawn")
    alone = gymnasium.make(name)
    vector.reset(seed=[4, 5])
    alone.reset(seed=5)
    for _step in range(8):
        many, one = vector.step(np.array([1, 2]))[0], alone.step(2)[0]
    vector.close()
    second = {key: value[1] for key, value in many.items()} if name == TANKS else many[1]
    assert data_equivalence(second, one, exact=True)


def trajectory(name, **settings):
    env = gymnasium.make(name, **settings)
    digest, total = hashlib.sha256(), 0.0
    env.reset(seed=7)
    for seen, reward, *ending in play(env, 500):
        for array in seen.values() if isinstance(seen, dict) else [seen]:
            digest.update(array.tobytes())
        digest.update(json.dumps([reward, *ending]).encode())
        total += reward
    return [env.unwrapped.episode.world.tick, round(total, 2), digest.hexdigest()[:16]]


def trajectories():
    states = {f"{mode_of(n)}/{v}": trajectory(n, variant=v) for n, v in WAYS}
    return states | {
        f"{mode_of(n)}/pixels": trajectory(n, obs_type="pixels") for n in (SHAFT, TANKS)
    }


def test_version_0_gives_its_recorded_trajectories():
    """A change that fails this is a new version of the environment."""
    assert trajectories() == json.loads(PINNED.read_text("utf-8"))


@pytest.mark.parametrize("name", [SHAFT, TANKS])
def test_a_state_can_be_set_and_pickled_with_its_bots(name):
    env = gymnasium.make(name, players=2, teacher="expert")
    env.reset(seed=3)
    seen = list(play(env, 40))[-1][0]
    state, twin = env.unwrapped.get_state(), pickle.loads(pickle.dumps(env))
    future = list(play(env, 60, seed=1))
    assert data_equivalence(env.unwrapped.set_state(state), seen, exact=True)
    for again in (env, twin):
        assert data_equivalence(tuple(play(again, 60, seed=1)), tuple(future), exact=True)


@pytest.mark.parametrize("name", [SHAFT, TANKS])
@pytest.mark.needs("tanks/versus")
def test_an_episode_exports_as_a_replay(name, tmp_path):
    env = gymnasium.make(name, variant="versus", bots={1: "novice"})
    env.reset(seed=2)
    list(play(env, 100))
    env.unwrapped.save_replay(tmp_path / "episode")
    playback = Playback(read_replay(tmp_path / "episode"))
    playback.verify()
    assert playback.world.hash() == env.unwrapped.episode.world.hash()
    assert [seat.skill for seat in playback.replay.header.seats()] == [None, "novice"]


def test_truncation_is_apart_from_termination():
    def ending(**settings):
        env = gymnasium.make(SHAFT, **settings)
        env.reset(seed=0)
        return list(play(env, 10_000))[-1][2:4]

    assert (ending(max_ticks=20), ending()) == ((False, True), (True, False))


def test_the_rewards_add_up_as_documented():
    env, total, hits = gymnasium.make(SHAFT), 0.0, 0
    life = env.reset(seed=1)[0][4]
    for seen, reward, *_, info in play(env, 10_000):  # noqa: B007
        total, hits, life = total + reward, hits + (0 < seen[4] < life), seen[4]
    fatal_hit = env.unwrapped.episode.world.heroes[0].killed_by != "fall"
    assert total == pytest.approx(info["floor"] - 1 - 0.1 * (hits + fatal_hit) - 1)


@pytest.mark.needs("tanks/versus")
def test_a_tank_that_waits_to_return_is_still_an_agent():
    env = parallel_env("tanks", players=2, variant="versus", bots={1: "expert"})
    env.reset(seed=0)
    while (result := env.step({"player_0": 0}))[1]["player_0"] >= 0:
        assert env.agents
    seen, _rewards, terminated, _truncated, _infos = result
    assert env.agents == ["player_0"] and not terminated["player_0"]
    assert seen["player_0"]["numbers"][0] == 0 and not seen["player_0"]["grid"][Plane.ME].any()


def test_the_grid_shows_things_where_they_are():
    env = gymnasium.make(TANKS, stage=3)
    env.reset(seed=0)
    for _step in range(20):
        grid = env.step(0)[0]["grid"]
    rows = env.unwrapped.episode.world.observe(0).terrain.rows()
    assert (grid[Plane.BRICK] == 255).tolist() == [[c == "#" for c in row] for row in rows]
    assert np.argwhere(grid[Plane.ME]).tolist() == [[24, 8], [24, 9], [25, 8], [25, 9]]
    assert grid[Plane.UP, 24, 8] and grid[Plane.OURS, 24, 12] and grid[Plane.ENEMIES, :3].any()


@pytest.mark.parametrize("safe", [False, True])
def test_a_safe_base_outlasts_its_own_sides_fire(safe):
    env = gymnasium.make(TANKS, safe_base=safe)
    env.reset(seed=0)
    fire_right = 7
    assert any(env.step(fire_right)[2] for _step in range(100)) != safe


@pytest.mark.parametrize(("name", "fact", "least"), [(SHAFT, "floor", 8), (TANKS, "kills", 3)])
def test_the_teacher_is_worth_following(name, fact, least):
    env = gymnasium.make(name, teacher="expert", max_ticks=2000)
    info, over = env.reset(seed=0)[1], False
    while not over:
        *_, terminated, truncated, info = env.step(info["teacher_action"])
        over = terminated or truncated
    assert info[fact] >= least


@pytest.mark.parametrize(
    "wrong",
    [
        {"variant": "x"},
        {"stage": 99},
        {"obs_type": "x"},
        {"bots": {1: "x"}},
        {"bots": {0: "casual"}},
    ],
)
@pytest.mark.parametrize("name", [SHAFT, TANKS])
def test_a_wrong_argument_is_refused_at_once(name, wrong):
    with pytest.raises(bumpcade.BumpcadeError):
        gymnasium.make(name, **wrong)


def test_pixels_need_no_display_and_no_opengl():
    program = (
        "import sys, bumpcade, gymnasium\n"
        f"for name in {SHAFT, TANKS}:\n"
        "    env = gymnasium.make(name, render_mode='rgb_array'); env.reset()\n"
        "    print(env.render().shape)\n"
        "print({'pyglet', 'arcade'} & set(sys.modules))"
    )
    plain = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    lines = subprocess.check_output([sys.executable, "-c", program], env=plain, text=True)
    assert lines.splitlines() == ["(352, 384, 3)", "(208, 208, 3)", "set()"]


def test_human_shows_the_games_own_picture(driver, monkeypatch):
    monkeypatch.setattr("bumpcade.envs.window._the_window", lambda: driver.app)
    shown = driver.app.compositor.canvas.audit = []
    env = gymnasium.make(SHAFT, render_mode="human")
    env.reset(seed=0)
    env.step(1)
    driver.app.compositor.canvas.audit = None
    assert "Agent" in [drawn.text for drawn in shown]
