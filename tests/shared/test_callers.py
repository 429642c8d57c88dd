"""`Options`, `Command` and `Run` take what callers really pass, or refuse it at once."""

import numpy as np
import pytest

from shared.commands import ALL_COMMANDS, IDLE, Command, Direction
from shared.errors import BumpcadeError
from shared.mods import installed_modes
from shared.replay import Playback
from shared.run import Run
from shared.skill import Skill
from shared.world import Difficulty, Options

GAMES = ("down100", "tanks")


def played(game, options, command=IDLE, ticks=130):
    run = Run(installed_modes()[game], options)
    for _ in range(ticks):
        run.step([command])
    Playback(run.replay()).verify()
    return run.world.hash()


@pytest.mark.parametrize("game", GAMES)
def test_a_name_and_numpys_numbers_give_the_same_game(game):
    loose = Options(np.int64(7), np.int8(1), "Easy")
    assert played(game, loose) == played(game, Options(7, 1, Difficulty.EASY))
    assert (type(loose.seed), loose.difficulty) == (int, Difficulty.EASY)


def test_numpys_numbers_in_extras_become_plain():
    assert played("tanks", Options(extras={"stage": np.int64(3)})) == played(
        "tanks", Options(extras={"stage": 3})
    )


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ({"players": 0}, "players"),
        ({"players": 5}, "players"),
        ({"players": "2"}, "players"),
        ({"seed": None}, "seed"),
        ({"seed": 1.5}, "seed"),
        ({"difficulty": "brutal"}, "difficulty"),
        ({"difficulty": 1}, "difficulty"),
        ({"extras": [1]}, "extras"),
        ({"extras": {"stage": object()}}, "extras"),
    ],
)
def test_unusable_options_are_refused_by_name(wrong, named):
    with pytest.raises(BumpcadeError, match=named):
        Options(**wrong)


@pytest.mark.parametrize(
    ("loose", "meant"),
    [
        (("left", None), Command(Direction.LEFT)),
        (("UP", np.True_), Command(Direction.UP, True)),
        ((False, 1), Command(None, True)),
    ],
)
def test_a_loose_command_is_recorded_as_the_one_meant(loose, meant):
    assert Command(*loose) == meant and Command(*loose) in set(ALL_COMMANDS)
    assert played("tanks", Options(), Command(*loose)) == played("tanks", Options(), meant)


@pytest.mark.parametrize("wrong", [("west",), (2,), (None, np.ones(2)), ("up", False, "down")])
def test_an_unusable_command_is_refused(wrong):
    with pytest.raises(BumpcadeError):
        Command(*wrong)


class Lefty:
    def think(self, observation):
        return Command(Direction.LEFT)


@pytest.mark.parametrize("bots", [[Lefty()], {0: Lefty()}, [Lefty(), None]])
def test_a_bot_object_takes_its_seat_under_its_name(bots):
    run = Run(installed_modes()["down100"], Options(players=2), bots)
    before = run.world.observe(0).me.x
    run.step([IDLE])
    assert run.world.observe(0).me.x < before
    assert (run.bots, run.replay().header.seats()[0].name) == ((0,), "Lefty")


@pytest.mark.parametrize(
    "bots", [[Lefty], ["genius"], [Lefty(), Lefty()], [0, Lefty()], {3: "casual"}]
)
def test_no_bot_is_dropped_in_silence(bots):
    with pytest.raises(BumpcadeError):
        Run(installed_modes()["down100"], Options(), bots)


def test_skills_and_names_outlive_a_suspension():
    from shared.party.seats import Seat

    mode = installed_modes()["tanks"]
    replay = Run(mode, Options(players=2), [Seat("小明\x1b"), "novice"]).replay()
    again = Run.continuing(mode, replay.header, replay.keyframes)
    assert again.seats == (Seat("小明"), Seat(bot=Skill.NOVICE))


@pytest.mark.parametrize("game", GAMES)
def test_a_wrong_command_is_refused_before_it_is_played(game):
    run = Run(installed_modes()[game], Options())
    with pytest.raises(BumpcadeError, match="Command"):
        run.step([None])
    assert (run.ticks, run.crashed) == (0, False)
