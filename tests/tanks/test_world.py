import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from devtools.bench_tanks import crowded_world
from shared.commands import ALL_COMMANDS, IDLE, Command
from shared.errors import BumpcadeError
from shared.plain import BadDataError
from shared.rules.overlay import BoxFigure, DotFigure, LineFigure, Role
from shared.world import Difficulty, Options, Status
from tanks.mode import MODE
from tanks.rules import invariants
from tanks.rules.state import PowerUp, Prize
from tests.tanks.games import JUNK, leaves, through_json
from tests.tanks.proving_ground import DOWN, UP, Ground, area

pytestmark = pytest.mark.needs("tanks/campaign")


SAMPLE = Path(__file__).parent / "samples" / "keyframe-1.json"

commands = st.sampled_from(ALL_COMMANDS)
prizes = st.one_of(st.none(), st.none(), st.sampled_from(Prize))
scripts = st.lists(
    st.tuples(st.integers(1, 50), commands, commands, prizes), min_size=20, max_size=30
)


@pytest.mark.parametrize("difficulty", Difficulty)
@settings(max_examples=6)
@given(
    seed=st.integers(0, 2**32), players=st.integers(1, 2), stage=st.integers(1, 35), script=scripts
)
def test_nothing_overlaps_and_a_restored_world_continues_identically(
    difficulty, seed, players, stage, script
):
    world = MODE.create(Options(seed, players, difficulty, {"stage": stage}))
    for ticks, one, two, prize in script:
        if prize and (tanks := world.battle.solid_players()):
            world.state.powerup = PowerUp(prize, tanks[0].x, tanks[0].y)
        copy = through_json(world)
        for _ in range(ticks):
            world.step([one, two][:players])
            copy.step([one, two][:players])
            invariants.check(world)
            assert copy.events == world.events
        assert copy.hash() == world.hash()


@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_world_restored_on_every_tick_ends_as_one_never_stopped(difficulty):
    options = Options(3, 2, difficulty, {"stage": 30})
    world, hopping = MODE.create(options), MODE.create(options)
    bots = [MODE.bot(options, seat) for seat in (0, 1)]
    for _ in range(400):
        moves = [bot.think(world.observe(seat)) for seat, bot in enumerate(bots)]
        world.step(moves)
        hopping.step(moves)
        hopping = through_json(hopping)
    assert world.terrain.rows() != MODE.create(options).terrain.rows()
    assert hopping.hash() == world.hash()


def test_the_seed_decides_the_game():
    def ending(seed):
        world = MODE.create(Options(seed))
        for _ in range(400):
            world.step([IDLE])
        return world.report()

    assert ending(1) == ending(1) != ending(2)


def test_200_enemies_on_a_large_field_keep_apart_and_restore():
    world = crowded_world(200)
    copy = MODE.restore(world.snapshot(), world.stage)
    with pytest.raises(BadDataError, match="more tanks"):
        through_json(world)
    for _ in range(60):
        world.step([IDLE])
        copy.step([IDLE])
        invariants.check(world)
    assert (world.terrain.width, world.enemies_left) == (416, 200)
    assert copy.hash() == world.hash()


def test_a_move_is_tested_against_a_few_neighbours_however_many_tanks_there_are(monkeypatch):
    world, found = crowded_world(200), []
    near = world.space.near
    monkeypatch.setattr(world.space, "near", lambda *box: found.append(near(*box)) or found[-1])
    for _ in range(30):
        world.step([IDLE])
    assert len(found) < 30 * 200
    assert sum(map(len, found)) < 2 * len(found)  # each finds the mover itself


def test_the_checker_notices_what_it_is_there_for():
    ground = Ground(area("~", 32, 96, 8, 8))
    tank = ground.enemy(104, 104)
    for tank.x, tank.y, complaint in [
        (72, 23, "overlap"),
        (47, 104, "solid terrain"),
        (201, 104, "over the edge"),
        (105, 104, "bodies"),
    ]:
        with pytest.raises(AssertionError, match=complaint):
            invariants.check(ground.world)


def test_the_sample_keyframe_still_opens_and_plays():
    world = MODE.restore(json.loads(SAMPLE.read_text()))
    assert (world.tick, world.stage_number, len(world.state.players)) == (900, 12, 2)
    for _ in range(100):
        world.step([IDLE, IDLE])
        invariants.check(world)


PLACES = [
    path for path in leaves(json.loads(SAMPLE.read_text())) if path and "path" not in path[:-2]
]


@settings(max_examples=400)
@given(st.sampled_from(PLACES), st.sampled_from(JUNK))
def test_a_damaged_keyframe_is_refused_or_plays_on_soundly(path, junk):
    data = parent = json.loads(SAMPLE.read_text())
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = junk
    try:
        world = MODE.restore(data)
    except BadDataError:
        return
    bot = MODE.bot(world.options, 0)
    for _ in range(8):
        world.step([bot.think(world.observe(0)), Command(UP, fire=True)])
        invariants.check(world)
    assert world.summary()["hash"]
    assert world.overlay()


@pytest.mark.parametrize(
    "extras", [{"stage": 36}, {"stage": "one"}, {"stage_text": "#"}, {"carry": [{"stars": 4}]}]
)
def test_unusable_options_are_a_clear_error(extras):
    with pytest.raises(BumpcadeError):
        MODE.create(Options(extras=extras))


def test_the_xray_shows_bodies_proposals_goals_and_paths_and_changes_nothing():
    ground = Ground(area("@", 64, 16, 16, 8), brain="hard")
    hunter = ground.enemy(40, 160, DOWN)
    ground.run(10, Command(UP))
    before = ground.world.hash()
    figures = ground.world.overlay()
    boxes = {(f.role, f.rect.centre) for f in figures if isinstance(f, BoxFigure)}
    assert boxes >= {
        (Role.KINEMATIC, (72, 8)),
        (Role.BLOCKED, (72, 9)),
        (Role.KINEMATIC, (hunter.x, hunter.y)),
        (Role.PROPOSED, (hunter.x + hunter.facing.dx, hunter.y + hunter.facing.dy)),
    }
    assert DotFigure((72, 8), Role.GOAL) in figures
    [path] = [f for f in figures if isinstance(f, LineFigure) and f.role is Role.PATH]
    assert (path.points[0], path.points[-1]) == ((hunter.x, hunter.y), (56, 8))
    assert (ground.world.hash(), ground.world.status) == (before, Status.PLAYING)
