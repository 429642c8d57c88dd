import copy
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
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test

import bumpcade
from bumpcade.envs import TEST_SEEDS, TEST_STAGES, TRAIN_SEEDS, TRAIN_STAGES, parallel_env
from shared.replay import Playback, read_replay
from tanks.rules.terrain import Terrain

pytestmark = [
    pytest.mark.filterwarnings("error"),
    pytest.mark.needs("down100/arcade", "tanks/campaign"),
]
SHAFT, TANKS = "bumpcade:Bumpcade/Down100-v1", "bumpcade:Bumpcade/Tanks-v1"
WAYS = [(SHAFT, v) for v in bumpcade.DOWN100.variants()]
WAYS += [(TANKS, v) for v in bumpcade.TANKS.variants()]
NEEDS_THEM_ALL = pytest.mark.needs(
    "down100/adventure", "down100/versus", "tanks/frontier", "tanks/survival", "tanks/versus"
)
PINNED = Path(__file__).parent / "samples/trajectories-v1.json"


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
    assert all(seen in env.observation_space for seen, *_ in play(env, 100))


@pytest.mark.parametrize("name", [SHAFT, TANKS])
def test_the_check_passes_with_pixels_and_in_every_render_mode(name, driver, monkeypatch):
    monkeypatch.setattr("bumpcade.envs.window._the_window", lambda: driver.app)
    check_env(gymnasium.make(name, obs_type="pixels", render_mode="rgb_array").unwrapped)
    driver.app.set_visible(True)


@pytest.mark.parametrize(("name", "variant"), WAYS)
def test_pettingzoos_own_checks_pass(name, variant, capsys):
    def make():
        return parallel_env(mode_of(name), players=3, variant=variant, max_ticks=300)

    parallel_api_test(make(), num_cycles=80)
    parallel_seed_test(make, num_cycles=20)


@NEEDS_THEM_ALL
def test_the_spaces_are_those_promised():
    envs = [gymnasium.make(name, variant=variant) for name, variant in WAYS]
    assert [env.action_space.n for env in envs] == [3, 6, 6, 10, 10, 10, 10]
    assert [env.observation_space.shape for env in envs] == [(807,)] * 3 + [(1620,)] * 4
    assert envs[0].unwrapped.get_action_meanings() == ["NOOP", "LEFT", "RIGHT"]
    assert envs[3].unwrapped.get_action_meanings()[4:7] == ["LEFT", "FIRE", "UPFIRE"]


@pytest.mark.parametrize("name", [SHAFT, TANKS])
def test_the_old_id_names_the_new_one(name):
    refused = pytest.raises(gymnasium.error.DeprecatedEnv, match=name.partition(":")[2])
    with pytest.deprecated_call(), refused:
        gymnasium.make(name.replace("v1", "v0"))


@pytest.mark.parametrize(("settings", "ticks"), [({}, 4), ({"frameskip": 7}, 7)])
def test_a_step_lasts_frameskip_ticks(settings, ticks):
    env = gymnasium.make(SHAFT, max_ticks=None, **settings)
    env.reset(seed=0)
    env.step(0)
    assert env.unwrapped.episode.world.tick == ticks


def test_actions_stick_as_often_as_asked_and_by_the_seed():
    def headings(seed):
        env = gymnasium.make(TANKS, frameskip=1, repeat_action_probability=0.25)
        env.reset(seed=seed)
        wanted = [step % 5 for step in range(400)]
        for action in wanted:
            env.step(action)
        episode = env.unwrapped.episode
        return wanted, [episode.actions.index(turn[0]) for turn in episode.play.turns]

    wanted, given = headings(1)
    stuck = [tick for tick in range(1, 400) if given[tick] != wanted[tick]]
    assert 75 < len(stuck) < 125 and all(given[tick] == given[tick - 1] for tick in stuck)
    assert headings(1)[1] == given != headings(2)[1]


@pytest.mark.parametrize("name", [SHAFT, TANKS])
def test_each_reset_draws_a_stage_unless_one_is_picked(name):
    env = gymnasium.make(name, stage=np.array([2, 4]))
    drawn = [env.reset(seed=seed)[1]["stage"] for seed in range(8)]
    assert set(drawn) == {2, 4} and drawn == [env.reset(seed=s)[1]["stage"] for s in range(8)]
    picked = env.reset(seed=1, options={"stage": 3})
    assert data_equivalence(picked, gymnasium.make(name, stage=3).reset(seed=1), exact=True)
    assert env.reset()[1]["stage"] in (2, 4)
    assert env.unwrapped.episode.world.options.seed in TRAIN_SEEDS


@pytest.mark.parametrize(("name", "variant"), WAYS)
def test_an_episode_owes_nothing_to_the_one_before(name, variant):
    used = gymnasium.make(name, variant=variant)
    used.reset(seed=1, options={"stage": 2})
    list(play(used, 150))
    used.reset(seed=2)
    world = used.unwrapped.episode.world
    new = used.unwrapped.episode.task.mode.create(world.options)
    assert (world.options.seed, world.hash(), world.events) == (2, new.hash(), new.events)
    list(play(used, 150))
    for turn in used.unwrapped.episode.play.turns:
        new.step(turn)
    assert world.hash() == new.hash()


def test_nothing_is_both_trained_and_tested_on():
    assert sorted(TRAIN_STAGES + TEST_STAGES) == list(bumpcade.TANKS.switches()["stage"])
    assert TRAIN_SEEDS[-1] < TEST_SEEDS[0]


@pytest.mark.parametrize(("name", "how"), [(SHAFT, "sync"), (TANKS, "sync"), (TANKS, "async")])
def test_a_vector_gives_what_one_environment_does(name, how):
    settings = {"stage": [1, 2, 3], "max_ticks": 20, "repeat_action_probability": 0.5}
    process = {"context": "spawn"} if how == "async" else {}
    vector = gymnasium.make_vec(name, 2, how, vector_kwargs=process, **settings)
    alone = gymnasium.wrappers.Autoreset(gymnasium.make(name, **settings))
    vector.reset(seed=[4, 5])
    alone.reset(seed=5)
    for step in range(14):
        many, one = vector.step(np.array([1, step % 3])), alone.step(step % 3)
        assert (many[0][1] == one[0]).all() and many[4]["ending"][1] == one[4]["ending"]
    vector.close()


def trajectory(name, **settings):
    env = gymnasium.make(name, **settings)
    digest, total = hashlib.sha256(), 0.0
    env.reset(seed=7)
    for seen, reward, *ending in play(env, 300):
        digest.update(seen.tobytes())
        digest.update(json.dumps([reward, *ending]).encode())
        total += reward
    return [env.unwrapped.episode.world.tick, round(total, 2), digest.hexdigest()[:16]]


def trajectories():
    states = {f"{mode_of(n)}/{v}": trajectory(n, variant=v) for n, v in WAYS}
    return states | {
        f"{mode_of(n)}/pixels": trajectory(n, obs_type="pixels", repeat_action_probability=0.25)
        for n in (SHAFT, TANKS)
    }


@NEEDS_THEM_ALL
def test_version_1_gives_its_recorded_trajectories():
    """A change that fails this is a new version of the environment."""
    assert trajectories() == json.loads(PINNED.read_text("utf-8"))


@pytest.mark.parametrize("name", [SHAFT, TANKS])
def test_every_kind_of_copy_goes_on_identically(name):
    def start(env):
        env.reset(seed=3)
        return list(play(env, 10))[-1][0]

    def future(env):
        return *play(env, 20, seed=1), env.reset(), *play(env, 5)

    settings = {"bots": {1: "novice"}, "teacher": "expert", "repeat_action_probability": 0.25}
    env = gymnasium.make(name, stage=[1, 2, 3], **settings)
    from_json = gymnasium.make(EnvSpec.from_json(env.spec.to_json()))
    start(from_json)
    seen = start(env)
    state, twins = env.unwrapped.get_state(), [pickle.loads(pickle.dumps(env)), copy.deepcopy(env)]
    expected = future(env)
    for twin in (from_json, *twins):
        assert data_equivalence(future(twin), expected, exact=True)
    assert data_equivalence(env.unwrapped.set_state(state), seen, exact=True)
    assert data_equivalence(future(env)[:-6], expected[:-6], exact=True)


@pytest.mark.parametrize("name", [SHAFT, TANKS])
@pytest.mark.needs("down100/versus", "tanks/versus")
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
        *_, terminated, truncated, info = list(play(env, 10_000))[-1]
        return (
            terminated,
            truncated,
            info["ending"],
            info["lives"],
            env.unwrapped.episode.world.tick,
        )

    *death, last_tick = ending(max_ticks=None)
    assert death == [True, False, "fall", 0]
    assert ending(max_ticks=last_tick) == (*death, last_tick)
    assert ending(max_ticks=last_tick - 1) == (False, True, "max_ticks", 1, last_tick - 1)
    assert ending(extra_lives=2, terminal_on_life_loss=True)[:4] == (True, False, "life_loss", 2)


def test_the_reward_can_be_the_games_own_score():
    env = gymnasium.make(TANKS, reward="score")
    env.reset(seed=1)
    steps = list(play(env, 600))
    assert sum(step[1] for step in steps) == steps[-1][4]["score"] > 0


def test_partners_stay_agents_until_the_last_is_out():
    env, lives = parallel_env("down100"), set()
    env.reset(seed=0)
    while env.agents:
        assert env.agents == env.possible_agents and env.state() in env.state_space
        seen, _rewards, terminated, _truncated, infos = env.step({"player_0": 0, "player_1": 1})
        lives.add(sum(info["lives"] for info in infos.values()))
    assert lives == {2, 1, 0} and all(terminated.values())
    assert (env.state() == np.concatenate(list(seen.values()))).all()


def test_the_rewards_add_up_as_documented():
    env, total, hits = gymnasium.make(SHAFT), 0.0, 0
    at = env.unwrapped.layout["me"].start + 7
    life = env.reset(seed=1)[0][at]
    for seen, reward, *_, info in play(env, 10_000):  # noqa: B007
        total, hits, life = total + reward, hits + (0 < seen[at] < life), seen[at]
    fatal_hit = env.unwrapped.episode.world.heroes[0].killed_by != "fall"
    floors = total + 0.5 * (hits + fatal_hit) + 1
    assert hits and info["floor"] - 1.1 < floors < info["floor"]


def test_a_tank_earns_by_closing_in_and_by_aiming():
    def total(*meanings):
        env = gymnasium.make(TANKS)
        env.reset(seed=0)
        world, names = env.unwrapped.episode.world, env.unwrapped.get_action_meanings()
        while not world.observe(0).enemies:
            env.step(0)
        arena, (me, foe, *_) = world.battle.arena, world.tanks.values()
        arena.terrain = Terrain.from_rows(["." * 26] * 26)
        arena.move(foe, me.x - foe.x, 0)
        world.state.clock_until = world.tick + 100  # which stops the enemy
        return sum(env.step(names.index(meaning))[1] for meaning in meanings)

    assert total("UP", "UP") == pytest.approx(6 * 0.004)
    assert total("FIRE") == pytest.approx(0.2)
    assert total("LEFTFIRE") < 0


@pytest.mark.needs("tanks/versus")
def test_a_tank_that_waits_to_return_is_still_an_agent():
    env = parallel_env("tanks", players=2, variant="versus", bots={1: "expert"})
    env.reset(seed=0)
    while (result := env.step({"player_0": 0}))[1]["player_0"] >= 0:
        assert env.agents
    seen, _rewards, terminated, _truncated, _infos = result
    assert env.agents == ["player_0"] and not terminated["player_0"]
    assert not seen["player_0"][env.layout["me"]].any()


@pytest.mark.parametrize(("settings", "ending"), [({}, ""), ({"safe_base": False}, "base")])
def test_shooting_ones_base_always_costs_and_ends_only_the_true_game(settings, ending):
    env = gymnasium.make(TANKS, **settings)
    env.reset(seed=0)
    steps = [env.step(env.unwrapped.get_action_meanings().index("RIGHTFIRE")) for _ in range(100)]
    assert steps[-1][4]["ending"] == ending and any(-0.25 < step[1] < -0.15 for step in steps)


@pytest.mark.parametrize(("name", "fact", "least"), [(SHAFT, "floor", 8), (TANKS, "kills", 3)])
def test_the_teacher_is_worth_following(name, fact, least):
    env = gymnasium.make(name, teacher="expert", max_ticks=2000)
    info, over = env.reset(seed=0)[1], False
    while not over:
        *_, terminated, truncated, info = env.step(info["teacher_action"])
        over = terminated or truncated
    assert info[fact] >= least


@pytest.mark.parametrize(
    ("argument", "value"),
    [
        *(("variant", "x"), ("difficulty", "x"), ("obs_type", "x"), ("teacher", "x")),
        *(("stage", 99), ("stage", []), ("stage", [1, 0]), ("stage", 1.5), ("players", 0)),
        *(("bots", {1: "x"}), ("bots", {7: "casual"}), ("bots", ["casual"]), ("bots", {1: None})),
        *(("frameskip", 0), ("frameskip", (2, 5)), ("max_ticks", 0), ("max_ticks", "9")),
        *(("repeat_action_probability", 2), ("reward", "x"), ("twist", "x"), ("frame_skip", 4)),
    ],
)
@pytest.mark.parametrize("name", [SHAFT, TANKS])
def test_a_wrong_argument_is_refused_by_name(name, argument, value):
    with pytest.raises(bumpcade.BumpcadeError, match=argument):
        gymnasium.make(name, **{argument: value})


@pytest.mark.parametrize("action", [3, -1, 1.5, "LEFT", None, [1]])
def test_a_wrong_action_is_refused_by_name(action):
    env = gymnasium.make(SHAFT).unwrapped
    with pytest.raises(ValueError, match="action must be a whole number from 0 to 2") as error:
        env.step(action)
    assert repr(action) in str(error.value) and env.episode.world.tick == 0


def test_a_wrong_agent_or_option_is_refused_by_name():
    env = parallel_env("down100")
    with pytest.raises(ValueError, match="player_2"):
        env.step({"player_0": 0, "player_1": 0, "player_2": 0})
    with pytest.raises(ValueError, match="player_1"):
        env.step({"player_0": 0})
    with pytest.raises(ValueError, match="stgae"):
        env.reset(options={"stgae": 2})
    with pytest.raises(ValueError, match="`actions` must be a dict"):
        env.step([0, 0])
    with pytest.raises(ValueError, match="`seed`"):
        env.reset(seed="lucky")
    with pytest.raises(ValueError, match="Did you mean `frameskip`"):
        parallel_env("tanks", frame_skip=4)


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
    assert lines.splitlines() == ["(384, 384, 3)", "(240, 208, 3)", "set()"]


def test_human_shows_the_games_own_picture(driver, monkeypatch):
    monkeypatch.setattr("bumpcade.envs.window._the_window", lambda: driver.app)
    shown = driver.app.compositor.canvas.audit = []
    env = gymnasium.make(SHAFT, render_mode="human")
    env.reset(seed=0)
    env.step(1)
    driver.app.compositor.canvas.audit = None
    assert "Agent" in [drawn.text for drawn in shown]
