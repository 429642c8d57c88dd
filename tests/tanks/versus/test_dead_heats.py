"""Nothing goes by seat order: a dead heat is shared, and a mirrored match is the same match."""

import random

import pytest

from devtools.random_play import random_keys
from shared.commands import IDLE, Command
from shared.world import Options
from tanks.rules.deployment import deploy
from tanks.rules.state import PowerUp, Prize
from tanks.rules.world import TankWorld
from tanks.stages import Stage
from tanks.variants.versus import Versus
from tests.tanks.proving_ground import FIRE, LEFT, RIGHT
from tests.tanks.versus.test_rules import OPEN, match

HUDDLE = Stage(
    goal="arena",
    rows=OPEN.rows,
    bases=OPEN.bases,
    player_points=((9, 12), (15, 12), (12, 9), (12, 15)),
    prize_points=((12, 12),),
)


def test_two_who_reach_a_power_up_together_both_get_it():
    ground, scores = match()
    ground.player(72, 104, RIGHT)
    ground.player(136, 104, LEFT, seat=1)
    ground.state.powerup = PowerUp(Prize.STAR, 104, 104)
    ground.until("powerup", Command(RIGHT), Command(LEFT))
    assert (scores.frags, [player.stars for player in ground.state.players]) == ([1, 1], [1, 1])


def test_two_bullets_that_arrive_together_both_score():
    ground, scores = match(3, kills=1)
    ground.player(72, 104, RIGHT)
    ground.player(136, 104, LEFT, seat=1)
    ground.player(104, 104, seat=2).plates = 0
    ground.until("frag", FIRE, FIRE, IDLE)
    assert (scores.frags, scores.deaths) == ([1, 1, 0], [0, 0, 1])
    assert ground.state.contenders == [0, 1]


def test_each_seat_wins_its_share_of_races_for_the_last_pixel():
    firsts = []
    for seed in range(40):
        ground, _scores = match(seed=seed)
        left = ground.player(88, 104, RIGHT)
        ground.player(105, 104, LEFT, seat=1)
        ground.run(1, Command(RIGHT), Command(LEFT))
        firsts.append(left.x == 89)
    assert 12 <= sum(firsts) <= 28


class Mirrored(Versus):
    def set_up(self, battle):
        super().set_up(battle)
        battle.state.player_spots.reverse()


@pytest.mark.parametrize("twist", ["", "ricochet", "mines", "crossfire", "goldrush"])
def test_a_brawl_goes_the_same_way_with_the_seats_in_reverse(twist):
    options = Options(len(twist), 4, extras={"variant": "versus", "twist": twist})
    world, mirror = (TankWorld(v, deploy(options, v, HUDDLE)) for v in (Versus(), Mirrored()))
    keys = [random_keys(random.Random(seat)) for seat in range(4)]

    def seen(world):
        tanks = {
            tank.seat: (tank.x, tank.y, tank.hits, tank.plates) for tank in world.tanks.values()
        }
        return [(tanks[seat], points) for seat, points in enumerate(world.state.match.frags)]

    for _tick in range(1500):
        commands = [next(hands) for hands in keys]
        world.step(commands)
        mirror.step(commands[::-1])
        assert seen(world) == seen(mirror)[::-1]
    assert sum(world.state.match.deaths) > 1
