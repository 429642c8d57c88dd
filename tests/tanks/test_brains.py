from collections import Counter
from itertools import pairwise

import pytest

from shared.commands import DIRECTIONS, IDLE, Command
from shared.world import Difficulty, Options
from tanks.mode import MODE
from tanks.rules.brains import wanderers
from tanks.rules.state import Phase
from tests.tanks.proving_ground import DOWN, FIRE, LEFT, NEVER, RIGHT, UP, Ground, area

pytestmark = pytest.mark.needs("tanks/campaign")


BRAINS = ["easy", "normal", "hard"]
STEEL_WALL = area("@", 88, 0, 32, 24)


def shares(brain, ground, tank, blocked=False, trials=4000):
    """How often the brain picks each heading, on a step."""
    counts = Counter()
    for _ in range(trials):
        tank.blocked, tank.mind.wait = blocked, 0
        counts[brain(ground.world.battle, tank).heading] += 1 / trials
    return counts


def about(expected):
    return pytest.approx(expected, abs=0.02)


def test_a_patrol_keeps_its_heading_and_turns_evenly_when_blocked():
    ground = Ground()
    tank = ground.enemy(104, 104)
    assert shares(wanderers.patrol, ground, tank) == about({DOWN: 1})
    assert shares(wanderers.patrol, ground, tank, blocked=True) == about(
        dict.fromkeys((UP, LEFT, RIGHT), 1 / 3)
    )


def test_a_patrol_fires_once_more_than_a_second_has_passed():
    ground = Ground(area("@", 24, 88, 32, 32) | area(".", 32, 96, 16, 16), brain="easy")
    ground.enemy(40, 104)
    ground.run(200)
    assert ground.ticks_of("shot") == [61, 122, 183]


def test_a_patrols_timer_restarts_only_when_a_shot_leaves():
    ground = Ground(brain="easy")
    ground.enemy(8, 200)
    ground.run(160)
    first, second = ground.ticks_of("shot")
    assert second == ground.ticks_of("edge")[0] + 9 > first + 61


def test_a_classic_fires_on_one_tick_in_32():
    ground = Ground()
    tank = ground.enemy(104, 104)
    shots = sum(wanderers.classic(ground.world.battle, tank).fire for _ in range(32_000))
    assert shots == pytest.approx(1000, rel=0.1)


def test_a_classic_chooses_on_one_aligned_step_in_16():
    ground = Ground()
    turn = 1 / 16 / 4
    aligned = shares(wanderers.classic, ground, ground.enemy(104, 104), trials=20_000)
    assert aligned == pytest.approx(
        {DOWN: 1 - 3 * turn, UP: turn, LEFT: turn, RIGHT: turn}, abs=0.004
    )
    assert shares(wanderers.classic, ground, ground.enemy(40, 103)) == about({DOWN: 1})


def test_a_blocked_classic_mostly_waits_and_otherwise_gives_way():
    ground = Ground()
    off_grid, on_grid = ground.enemy(40, 103), ground.enemy(104, 104)
    assert shares(wanderers.classic, ground, off_grid, blocked=True) == about(
        {None: 3 / 4, UP: 1 / 4}
    )
    assert shares(wanderers.classic, ground, on_grid, blocked=True) == about(
        {None: 3 / 4, UP: 1 / 32, DOWN: 1 / 32, LEFT: 3 / 32, RIGHT: 3 / 32}
    )


def test_a_classic_waits_two_steps_before_it_pushes_again():
    ground = Ground(area("@", 24, 88, 32, 32) | area(".", 32, 96, 16, 16), brain="normal")
    tank, driving = ground.enemy(40, 104, kind="fast"), ""
    for _ in range(200):
        ground.run(1)
        driving += "x" if tank.driving else "."
    assert {len(wait) for wait in driving.strip(".").split("x") if wait} == {2}


@pytest.mark.parametrize(
    ("beat", "at", "ways"),
    [
        (23, (40, 104), set(DIRECTIONS)),
        (24, (40, 104), {RIGHT, UP}),
        (46, (40, 160), {RIGHT}),
        (47, (160, 104), {LEFT, DOWN}),
        (47, (104, 104), {DOWN}),
    ],
)
def test_a_classic_roams_then_goes_for_a_player_then_for_the_base(beat, at, ways):
    ground = Ground()  # the spawn delay is 186, so the phases end with beats 23 and 46
    ground.player(160, 160)
    tank = ground.enemy(*at)
    for ground.state.tick in (beat * 64, beat * 64 + 63):
        assert {wanderers._choose(ground.world.battle, tank) for _ in range(60)} == ways


def test_a_classic_digs_through_brick():
    shaft = area("@", 24, 64, 32, 64) | area("#", 32, 64, 16, 8) | area(".", 32, 72, 16, 16)
    ground = Ground(shaft, brain="normal")
    ground.enemy(40, 80)
    ground.run(900)
    assert ground.letter(40, 64) == "."


@pytest.mark.parametrize("brain", BRAINS)
@pytest.mark.parametrize("seed", range(6))
def test_case_6_an_enemy_in_a_dead_end_gets_out(brain, seed):
    ground = Ground(area("@", 0, 88, 32, 32) | area(".", 0, 96, 16, 24), brain=brain, seed=seed)
    ground.state.tick = 10_000  # a classic is drawn toward the base, which is the wrong way
    tank = ground.enemy(8, 104)
    for _ in range(600):
        ground.run(1)
        if tank.y > 104:
            return
    pytest.fail("it stayed wedged")


def test_case_6_even_a_brain_that_only_pushes_is_made_to_take_the_way_out():
    ground = Ground()
    tank = ground.enemy(8, 8, order=Command(LEFT))
    ground.run(310)
    assert tank.still < 20


@pytest.mark.parametrize("brain", BRAINS)
def test_case_6_enemies_packed_into_a_corner_all_move(brain):
    ground = Ground(STEEL_WALL, brain=brain)
    ground.player().shield_until = NEVER
    tanks = [ground.enemy(x, y, UP) for x in (8, 24, 40) for y in (200, 184, 168)]
    starts = {tank.id: (tank.x, tank.y) for tank in tanks}
    for _ in range(600):
        ground.run(1)
        for tank in tanks:
            if starts.get(tank.id) != (tank.x, tank.y):
                starts.pop(tank.id, None)
    assert not starts


def test_difficulty_changes_the_brain_and_nothing_else():
    worlds = [MODE.create(Options(difficulty=Difficulty(name))) for name in BRAINS]
    snapshots = [{**world.snapshot(), "options": None} for world in worlds]
    assert snapshots[0] == snapshots[1] == snapshots[2]
    for world in worlds:
        for _ in range(600):
            world.step([IDLE])
    assert len({str(world.report()["tanks"]) for world in worlds}) == 3


def hunt(terrain=(), at=(40, 160), facing=DOWN, kind="basic", raider=False):
    ground = Ground(terrain, brain="hard")
    tank = ground.enemy(*at, facing, kind)
    tank.mind.raider = raider
    return ground, tank


def test_a_raider_finds_its_way_through_a_maze_to_the_base():
    maze = area("@", 0, 128, 176, 8) | area("~", 32, 88, 176, 16) | area("#", 0, 48, 208, 8)
    ground, _ = hunt(maze, raider=True)
    ground.player(8, 200).shield_until = NEVER
    assert ground.until("lost", limit=2400).kind == "base"


@pytest.mark.parametrize(("wall", "digs"), [(8, False), (176, True)])
def test_a_hunter_digs_only_when_the_way_round_costs_more(wall, digs):
    ground, tank = hunt(area("#", 0, 128, wall, 16), at=(8, 160))
    ground.player(8, 56)
    ground.run(1)
    assert ((8, 136) in tank.mind.path) == digs


def test_a_hunter_fires_when_lined_up_but_only_after_its_reaction_delay():
    ground, _ = hunt(facing=UP)
    ground.player(40, 104)
    ground.until("player_explode")
    assert ground.ticks_of("shot") == [19]


def test_a_hunter_does_not_fire_at_a_player_behind_steel():
    ground, _ = hunt(area("@", 0, 120, 96, 8))
    ground.player(40, 104)
    ground.run(60)
    assert not ground.ticks_of("shot")


@pytest.mark.parametrize(("cover", "goal"), [(".", (168, 160)), ("%", (104, 8))])
def test_a_hunter_cannot_see_a_tank_under_trees(cover, goal):
    ground, tank = hunt(area(cover, 160, 152, 16, 16), at=(104, 160))
    ground.player(168, 160)
    ground.run(30)
    assert (tank.mind.goal, bool(ground.ticks_of("shot"))) == (goal, cover == ".")


@pytest.mark.parametrize(("start", "survives"), [(8, True), (136, False)])
def test_a_hunter_sidesteps_a_bullet_that_it_has_time_to_notice(start, survives):
    ground, tank = hunt(at=(40, 168))
    ground.player(40, start).shield_until = NEVER
    ground.run(1, FIRE)
    ground.run(100)
    assert (tank.phase is Phase.SOLID) == survives
    assert not ground.ticks_of("bullets_cancel")


def test_hunters_split_between_the_players_and_the_base():
    world = MODE.create(Options(players=2, difficulty=Difficulty.HARD))
    for _ in range(420):
        world.step([IDLE, IDLE])
    goals = [tank.mind.goal for tank in world.tanks.values() if tank.seat is None]
    assert set(goals) == {(72, 8), (136, 8), (104, 8)}
    for tank in world.tanks.values():
        assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 8 for a, b in pairwise(tank.mind.path))
