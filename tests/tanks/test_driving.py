import pytest

from shared.commands import IDLE, Command
from tests.tanks.proving_ground import DOWN, LEFT, RIGHT, UP, Ground, area


def test_a_player_moves_one_pixel_on_three_ticks_of_four():
    ground = Ground()
    tank, moves = ground.player(), []
    for _ in range(60):
        before = tank.y
        ground.run(1, Command(UP))
        moves.append(tank.y - before)
    assert sum(moves) == 45
    assert all(sorted(moves[n : n + 4]) == [0, 1, 1, 1] for n in range(57))


@pytest.mark.parametrize(
    ("kind", "speed"), [("basic", 30), ("fast", 60), ("power", 30), ("armour", 30)]
)
def test_enemy_speeds(kind, speed):
    ground = Ground()
    tank = ground.enemy(40, 200, kind=kind, order=Command(DOWN))
    ground.run(60)
    assert (tank.x, tank.y) == (40, 200 - speed)


@pytest.mark.parametrize("wait", range(1, 5))
def test_a_tap_of_one_tick_always_moves(wait):
    ground = Ground()
    ground.run(wait)
    ground.run(1, Command(UP))
    assert ground.player().y == 9


@pytest.mark.parametrize("pattern", ["10", "110", "1110", "11110", "111110"])
def test_tapping_is_no_faster_than_holding(pattern):
    ground = Ground()
    for held in (pattern * 60)[:120]:
        ground.run(1, Command(UP) if held == "1" else IDLE)
    assert ground.player().y - 8 <= 90


@pytest.mark.parametrize(
    ("start", "facing", "turn", "end"),
    [
        ((43, 104), RIGHT, UP, (40, 105)),
        ((45, 104), LEFT, UP, (48, 105)),
        ((44, 104), LEFT, DOWN, (48, 103)),  # a tie goes right
        ((40, 108), UP, RIGHT, (41, 104)),  # or down
        ((40, 109), DOWN, LEFT, (39, 112)),
        ((43, 104), RIGHT, LEFT, (42, 104)),  # a half turn does not snap
    ],
)
def test_a_quarter_turn_snaps_to_the_grid(start, facing, turn, end):
    ground = Ground()
    tank = ground.player(*start, facing)
    ground.run(1, Command(turn))
    assert ((tank.x, tank.y), tank.facing) == (end, turn)


def test_a_snap_tries_the_other_line_and_then_turns_on_the_spot():
    ground = Ground()
    tank = ground.player(43, 104, RIGHT)
    ground.enemy(26, 104)
    ground.run(1, Command(UP))
    assert tank.x == 48

    ground.player(43, 104, RIGHT)
    ground.enemy(60, 104)
    ground.run(4, Command(UP))
    assert (tank.x, tank.y, tank.facing) == (43, 107, UP)


@pytest.mark.parametrize(
    ("letter", "stops"), [*zip("#@~%-", [True] * 3 + [False] * 2, strict=True)]
)
def test_what_stops_a_tank(letter, stops):
    ground = Ground(area(letter, 72, 40, 8, 8))
    ground.run(80, Command(UP))
    assert (ground.player().y, ground.player().blocked) == ((32, True) if stops else (68, False))


def test_one_chip_is_enough_to_stop_a_tank():
    ground = Ground()
    terrain = ground.world.terrain
    ground.arena.terrain = terrain.changed({terrain.cell(72, 40): 0b0010})
    ground.run(80, Command(UP))
    assert ground.player().y == 32


@pytest.mark.parametrize(
    ("heading", "end"), [(UP, (40, 200)), (DOWN, (40, 8)), (LEFT, (8, 104)), (RIGHT, (200, 104))]
)
def test_the_edges_stop_a_tank(heading, end):
    ground = Ground()
    tank = ground.player(40, 104)
    ground.run(240, Command(heading))
    assert (tank.x, tank.y) == end


def test_the_base_stops_a_tank():
    ground = Ground(area(".", 88, 0, 8, 24))
    ground.run(60, Command(RIGHT))
    assert ground.player().x == 88


def test_tanks_that_touch_drive_past_each_other():
    ground = Ground()
    ground.enemy(88, 56)
    ground.enemy(56, 56)
    ground.run(120, Command(UP))
    assert ground.player().y == 98


@pytest.mark.parametrize("leader_first", [True, False])
def test_case_5_a_follower_never_ends_up_inside_a_blocked_leader(leader_first):
    ground = Ground(area("@", 32, 56, 16, 8))
    rows = [100, 117, 133] if leader_first else [133, 117, 100]
    tanks = [ground.enemy(40, y, kind="fast", order=Command(DOWN)) for y in rows]
    ground.run(90)
    assert sorted(tank.y for tank in tanks) == [72, 88, 104]
    assert all(tank.blocked for tank in tanks)


def test_only_the_mover_is_blocked():
    ground = Ground()
    crossing = ground.enemy(40, 104, RIGHT, order=Command(RIGHT))
    rammer = ground.enemy(48, 120, order=Command(DOWN))
    ground.run(20)
    assert (crossing.x, crossing.blocked, rammer.y, rammer.blocked) == (50, False, 120, True)


RINK = area("-", 0, 48, 208, 128)


@pytest.mark.parametrize("ticks", [1, 3, 8])
@pytest.mark.parametrize("facing", [UP, RIGHT, LEFT])
def test_a_tap_on_ice_slides_29_pixels(ticks, facing):
    ground = Ground(RINK)
    tank = ground.player(40, 104, facing)
    ground.run(ticks, Command(RIGHT))
    ground.run(90)
    assert tank.x == 40 + 29
    assert len(ground.ticks_of("slide")) == 1


@pytest.mark.parametrize(("start", "ticks"), [(64, 60), (40, 20)])
def test_letting_go_after_a_drive_on_ice_coasts_15(start, ticks):
    ground = Ground(RINK)
    tank = ground.player(40, start)
    ground.run(ticks, Command(UP))
    let_go = tank.y
    ground.run(90)
    assert tank.y == let_go + 15


def test_leaving_the_ice_or_hitting_something_ends_a_slide():
    ground = Ground(RINK)
    tank = ground.player(40, 168)
    ground.run(1, Command(UP))
    ground.run(90)
    assert tank.y == 177

    ground.player(16, 104)
    ground.run(1, Command(LEFT))
    ground.run(20)
    assert (tank.x, tank.slide) == (8, 0)


def test_enemies_do_not_slide():
    ground = Ground(RINK)
    tank = ground.enemy(40, 160, order=Command(DOWN))
    ground.run(20)
    ground.orders.clear()
    ground.run(40)
    assert tank.y == 150
