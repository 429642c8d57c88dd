"""Going back and forth in time never changes the game."""

import json
import pickle
from copy import deepcopy

import msgspec
import pytest

from down100.mode import MODE
from down100.rules import invariants
from shared.commands import ALL_COMMANDS
from shared.replay import Playback
from shared.rules.rng import Rng
from shared.run import Run
from shared.world import Difficulty, Options, Status, World
from tests.down100.shafts import installed

pytestmark = pytest.mark.needs("down100/arcade")


GAMES = {
    "arcade-2": (2, {"extra_lives": 1}),
    "arcade-4": (4, {}),
    "mine-4": (4, {"variant": "adventure", "zone": 1}),
    "grotto-1": (1, {"variant": "adventure", "zone": 2}),
    "ice-3": (3, {"variant": "adventure", "zone": 3}),
    "forge-2": (2, {"variant": "adventure", "zone": 4}),
    "versus-2": (2, {"variant": "versus"}),
    "versus-3": (3, {"variant": "versus", "twist": "wind"}),
    "versus-4": (4, {"variant": "versus", "twist": "moon"}),
}
GAMES = {name: game for name, game in GAMES.items() if installed(game[1])}
each_game = pytest.mark.parametrize("game", GAMES)


def options_of(game):
    players, extras = GAMES[game]
    return Options(5, players, Difficulty.HARD, extras)


def turns(world, ticks):
    """Seat 0 is the expert's, so the game lasts. The others are his too, between mistakes."""
    rng = Rng.seeded(1)
    bots = [MODE.bot(world.options, seat) for seat in range(world.options.players)]
    for tick in range(ticks):
        if world.status is not Status.PLAYING:
            return
        if tick % 30 == 0:
            slips = [seat and rng.one_in(2) and rng.choice(ALL_COMMANDS) for seat in range(4)]
        yield [slips[seat] or bot.think(world.observe(seat)) for seat, bot in enumerate(bots)]


@each_game
def test_going_back_1_to_12_ticks_on_every_tick_gives_the_same_game(game):
    straight, rolled = MODE.create(options_of(game)), MODE.create(options_of(game))
    if game == "versus-2":  # With fewer lives, a round ends in time.
        straight.heroes[1].lives = rolled.heroes[1].lives = 1
    saves, played, rng = [], [], Rng.seeded(2)
    for turn in turns(straight, 2000 if game == "versus-2" else 400):
        straight.step(turn)
        saves.append(rolled.save())
        played.append(turn)
        start = max(0, len(played) - 1 - rng.below(12))
        rolled.load(saves[start])
        for again in played[start:]:
            rolled.step(again)
        assert (rolled.packed_state(), rolled.events) == (straight.packed_state(), straight.events)
    invariants.check(rolled)
    assert rolled.tick >= 400
    assert game != "versus-2" or rolled.state.match.round > 1


def test_a_load_reuses_the_bodies_and_fits_any_world():
    world, stranger = MODE.create(options_of("arcade-4")), MODE.create(options_of([*GAMES][-1]))
    saved, bodies = world.save(), dict(world.space.bodies)
    for turn in turns(world, 5):
        world.step(turn)
    for loader in (world, stranger):
        loader.load(saved)
        invariants.check(loader)
    assert all(body is bodies[id] for id, body in world.space.bodies.items())
    assert stranger.hash() == world.hash() == MODE.create(options_of("arcade-4")).hash()


@each_game
def test_every_kind_of_copy_packs_to_the_same_bytes_and_plays_on_alike(game):
    world, copies = MODE.create(options_of(game)), []
    for turn in turns(world, 250):
        if world.tick % 50 == 0:
            restored = MODE.restore(json.loads(json.dumps(world.snapshot())))
            copies = [deepcopy(world), pickle.loads(pickle.dumps(world)), restored]
        for each in (world, *copies):
            each.step(turn)
        assert {copy.packed_state() for copy in copies} == {World.packed_state(world)}
        assert all(event.tick == world.tick for event in world.events)
    assert msgspec.json.decode(world.packed_state()) == world.snapshot()


@pytest.mark.parametrize(
    "game", sorted({"grotto-1", "ice-3", "mine-4", "versus-2", "versus-4"} & {*GAMES})
)
def test_a_run_records_rewinds_resumes_and_verifies(game):
    options = options_of(game)
    run = Run(MODE, options, ["casual"] * options.players)
    for _ in range(400):
        run.step()
    assert run.rewind(100) and run.world.tick == 300
    replay = run.replay()
    run = Run.continuing(MODE, replay.header, replay.keyframes)
    for _ in range(100):
        run.step()
    playback = Playback(run.replay())
    while not playback.finished:
        playback.step()
        assert not playback.drifted
    assert (playback.world.tick, playback.world.hash()) == (400, run.world.hash())
