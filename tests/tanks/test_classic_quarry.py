"""Which player a classic enemy chases."""

from tanks.rules import tuning
from tanks.rules.brains import wanderers
from tanks.rules.state import Phase
from tests.tanks.proving_ground import NEVER, Ground

SPOTS = [(24, 104), (184, 104)]


def chase():
    """Two players and four enemies, on the first tick of the chase."""
    ground = Ground(players=2)
    for seat, spot in enumerate(SPOTS):
        ground.player(*spot, seat=seat)
    beats = ground.state.spawn_delay // tuning.CLASSIC_ROAM_DIVISOR + 1
    ground.state.tick = beats * tuning.CLASSIC_BEAT_TICKS
    return ground, [ground.enemy(104, y) for y in (72, 104, 136, 168)]


def test_even_enemies_chase_player_1_and_odd_ones_player_2():
    ground, enemies = chase()
    goals = [wanderers.classic_goal(ground.world.battle, tank) for tank in enemies]
    assert goals == [SPOTS[tank.id % 2] for tank in enemies]
    assert set(goals) == set(SPOTS)


def test_all_chase_the_other_while_one_player_is_not_solid():
    for absent in (0, 1):
        ground, enemies = chase()
        ground.arena.set_phase(ground.player(seat=absent), Phase.TWINKLING, NEVER)
        assert {wanderers.classic_goal(ground.world.battle, tank) for tank in enemies} == {
            SPOTS[1 - absent]
        }
