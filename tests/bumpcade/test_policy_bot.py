import pickle
import zlib

import gymnasium
import pytest

import bumpcade
from bumpcade.envs import parallel_env, policy_bot
from shared.party.seats import seat_for

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


SHAFT, TANKS = "bumpcade:Bumpcade/Down100-v1", "bumpcade:Bumpcade/Tanks-v1"
BOT_FILE = """
import zlib
from bumpcade.envs import policy_bot

Bot = policy_bot(lambda seen: zlib.crc32(seen.tobytes()) % 3, {name!r}, **{settings!r})
"""


def touchy(seen):
    """The least change in what it sees changes what it does."""
    return zlib.crc32(seen.tobytes()) % 3


@pytest.mark.parametrize(("name", "mode"), [(SHAFT, bumpcade.DOWN100), (TANKS, bumpcade.TANKS)])
@pytest.mark.parametrize(
    "settings", [{}, {"obs_type": "pixels", "frameskip": 7, "repeat_action_probability": 0.25}]
)
def test_a_bot_file_acts_as_its_policy_did(name, mode, settings, tmp_path):
    env = gymnasium.make(name, max_ticks=300, **settings)
    seen, info = env.reset(seed=5)
    while not info["ending"]:
        seen, *_, info = env.step(touchy(seen))
    trained = env.unwrapped.episode.world
    (tmp_path / "agent.py").write_text(BOT_FILE.format(name=name, settings=settings), "utf-8")
    run = bumpcade.Run(mode, trained.options, [seat_for(str(tmp_path / "agent.py"))])
    while run.world.tick < trained.tick:
        run.step()
    assert run.world.hash() == trained.hash()


@pytest.mark.parametrize("as_object", [False, True])
def test_an_agent_meets_its_past_as_it_would_another_agent(as_object):
    past = policy_bot(touchy, TANKS)
    bots = {1: past(bumpcade.Options(), 1) if as_object else past}
    env = pickle.loads(pickle.dumps(gymnasium.make(TANKS, bots=bots, max_ticks=150)))
    both = parallel_env("tanks", max_ticks=150)
    for seed in (1, 2):
        seen, views = env.reset(seed=seed)[0], both.reset(seed=seed)[0]
        while both.agents:
            seen = env.step(touchy(seen))[0]
            views = both.step({agent: touchy(view) for agent, view in views.items()})[0]
        assert env.unwrapped.episode.world.hash() == both.episode.world.hash()


def test_in_the_other_game_it_stands_still_or_hands_over(capsys):
    def hash_with(bot):
        options = bumpcade.Options(3)
        run = bumpcade.Run(bumpcade.DOWN100, options, [bot(options, 0) if callable(bot) else bot])
        for _tick in range(150):
            run.step([bumpcade.IDLE] * run.humans)
        return run.world.hash()

    assert hash_with(policy_bot(touchy, TANKS)) == hash_with(None)
    assert capsys.readouterr().err.count("is for Tank Battle") == 1
    for other in ("expert", policy_bot(touchy, SHAFT)):
        handed_over = hash_with(policy_bot(touchy, TANKS, otherwise=other))
        assert handed_over == hash_with(other) != hash_with(None)


def test_mistakes_are_named():
    for word, make in {
        "policy": lambda: policy_bot("agent.zip", SHAFT),
        "env_id": lambda: policy_bot(touchy, "CartPole-v1"),
        "frameskip": lambda: policy_bot(touchy, SHAFT, frameskip=0),
        "otherwise": lambda: policy_bot(touchy, SHAFT, otherwise="x"),
    }.items():
        with pytest.raises(bumpcade.BumpcadeError, match=word):
            make()
    options = bumpcade.Options()
    bot = policy_bot(lambda seen: (1, None), SHAFT)(options, 0)
    with pytest.raises(bumpcade.BumpcadeError, match=r"policy's action .* not \(1, None\)"):
        bot.think(bumpcade.DOWN100.create(options).observe(0))
