from collections import Counter

import pytest

from shared.commands import Command
from tanks.rules import powerups
from tanks.rules.state import Phase, PowerUp, Prize
from tests.tanks.proving_ground import DOWN, FIRE, LEFT, RIGHT, UP, Ground, area

pytestmark = pytest.mark.needs("tanks/campaign")


def drops(ground, count):
    for _ in range(count):
        powerups.drop(ground.world.battle)
        yield ground.state.powerup


def test_a_carrier_drops_when_first_hit_and_only_then():
    ground = Ground()
    ground.enemy(72, 56, kind="armour", carrier=True)
    ground.until("explode", FIRE)
    assert ground.ticks_of("powerup_appear") == ground.ticks_of("armour_hit")[:1]


def test_a_new_power_up_replaces_the_old():
    ground = Ground()
    old = ground.state.powerup = PowerUp(Prize.TANK, 33, 133)
    ground.enemy(72, 56, carrier=True)
    ground.until("powerup_appear", FIRE)
    assert ground.state.powerup not in (old, None)


def test_odds():
    seen = Counter(drop.kind for drop in drops(Ground(area("~", 0, 48, 208, 16)), 1600))
    eighths = {"star": 2, "grenade": 2, "helmet": 1, "clock": 1, "shovel": 1, "tank": 1}
    assert seen == pytest.approx({kind: 200 * n for kind, n in eighths.items()}, rel=0.2)


@pytest.mark.parametrize("letter", "~@#")
def test_a_power_up_lies_where_a_player_can_get_to(letter):
    # Two walls with a gap too narrow for a tank, and an island on the players' side.
    walls = (
        area(letter, 0, 96, 96, 8) | area(letter, 104, 96, 104, 8) | area(letter, 16, 40, 32, 32)
    )
    for drop in drops(Ground(walls), 150):
        assert drop.y <= 88
        assert not (8 < drop.x < 56 and 32 < drop.y < 80)


def test_a_player_with_no_room_at_all_still_gets_the_power_up():
    [drop] = drops(Ground(area("@", 56, 0, 32, 24)), 1)
    assert (drop.x, drop.y) == (72, 8)


@pytest.mark.parametrize(("dx", "dy", "taken"), [(11, -11, True), (12, 0, False), (0, -12, False)])
def test_it_is_taken_with_centres_under_12_apart_for_500(dx, dy, taken):
    ground = Ground()
    ground.player(104, 104)
    ground.state.powerup = PowerUp(Prize.STAR, 104 + dx, 104 + dy)
    ground.run(1)
    assert (ground.world.score, ground.state.powerup is None) == (500 * taken, taken)


def test_enemies_cannot_take_it():
    ground = Ground()
    ground.state.powerup = PowerUp(Prize.STAR, 104, 104)
    ground.enemy(104, 104)
    ground.run(1)
    assert ground.state.powerup


def test_stars_go_up_to_three_and_a_tank_is_a_life():
    ground = Ground(players=2)
    for stars in (1, 2, 3, 3):
        ground.give("star", seat=1)
        assert [player.stars for player in ground.state.players] == [0, stars]
    ground.give("tank", seat=1)
    assert [player.lives for player in ground.state.players] == [3, 4]


def test_a_grenade_destroys_every_solid_enemy_for_no_score():
    ground = Ground()
    enemies = [ground.enemy(40, 104, kind="armour"), ground.enemy(80, 104, carrier=True)]
    ground.give("grenade")
    assert [enemy.phase for enemy in enemies] == [Phase.EXPLODING] * 2
    assert (ground.world.score, ground.state.players[0].kills) == (500, {})


def test_a_clock_stops_enemies_for_600_ticks():
    ground = Ground()
    ground.give("clock")
    enemy = ground.enemy(40, 104, kind="fast", order=Command(DOWN, fire=True))
    ground.run(600)
    assert (enemy.y, ground.ticks_of("shot")) == (104, [])
    ground.run(1)
    assert (enemy.y, ground.ticks_of("shot")) == (103, [602])


@pytest.mark.parametrize(("prize", "ticks"), [("helmet", 600), ("clock", 600), ("shovel", 1260)])
def test_taking_a_timed_one_again_restarts_it(prize, ticks):
    ground = Ground()
    for _ in range(2):
        ground.run(100)
        ground.give(prize)
        until = max(
            ground.player().shield_until, ground.state.clock_until, ground.state.shovel_until
        )
        assert ground.world.ticks_left(until) == ticks


def test_the_shovels_wall_is_steel_for_1260_ticks_and_ends_as_whole_brick():
    ground = Ground(area(".", 112, 0, 8, 24))
    ground.player(facing=RIGHT)
    ground.until("brick", FIRE)
    ground.give("shovel")
    assert ground.wall() == "@" * 8
    ground.run(1259)
    assert ground.wall() == "@" * 8
    ground.run(1)
    assert ground.wall() == "#" * 8


@pytest.mark.parametrize(
    ("x", "y", "way"), [(88, 8, LEFT), (104, 24, UP), (123, 24, RIGHT), (88, 24, UP)]
)
def test_case_1_the_shovel_builds_around_a_tank_and_finishes_when_it_has_left(x, y, way):
    ground = Ground(area(".", 88, 0, 32, 24))
    ground.player(40, 104)
    enemy = ground.enemy(x, y, way, kind="fast")
    ground.give("shovel")
    assert "." in ground.wall()
    assert "@" in ground.wall()
    ground.orders[enemy.id] = Command(way)
    ground.run(20)
    assert (enemy.x, enemy.y) == (x + way.dx * 20, y + way.dy * 20)
    assert ground.wall() == "@" * 8


def test_case_1_the_shovel_does_not_seal_a_tank_in_a_pocket():
    # A lane two cells wide, one of them the wall's, runs down the base's right side.
    ground = Ground(
        area(".", 88, 0, 32, 24) | area("@", 144, 0, 16, 40) | area("@", 128, 16, 16, 24)
    )
    ground.state.player_spots = ((72, 8), (40, 8))
    tank = ground.player(136, 8)
    ground.give("shovel")
    ground.run(30, Command(LEFT))
    ground.run(60, Command(UP))
    assert tank.y > 40
    assert ground.wall() == "@" * 8


def test_case_1_nor_does_the_brick_come_back_on_a_tank():
    ground = Ground()
    tank = ground.player(facing=RIGHT, stars=3)
    ground.give("shovel")
    ground.until("steel", FIRE)
    ground.run(30, Command(RIGHT))
    ground.until("shovel_end")
    assert (tank.x, ground.wall()) == (88, "..######")
    ground.run(30, Command(LEFT))
    assert ground.wall() == "#" * 8
