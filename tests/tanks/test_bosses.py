import pytest

from shared.commands import DIRECTIONS, IDLE, Command
from shared.rules.geometry import rects_overlap
from tanks.rules import gunnery
from tanks.rules.arena import square
from tanks.rules.battle import Gun
from tanks.rules.state import Act
from tanks.stages import Stage
from tests.tanks.proving_ground import DOWN, NEVER, UP, Ground

BOSSES = ("juggernaut", "leviathan", "citadel")


def duel(name):
    stage = Stage(goal="boss", boss=name, boss_point=(10, 8), bases=(), rows=("." * 26,) * 26)
    ground = Ground(stage=stage)
    ground.player().shield_until = NEVER
    return ground, ground.world.boss


def is_hurt_from(ground, boss, side):
    """By a bullet of the player's that is put just outside that side."""
    bullet = gunnery.salvo(ground.world.battle, ground.player(), Gun(2), seat=0)[0]
    reach, before = boss.model.size // 2 + 2, boss.hits
    ground.arena.aim(bullet, boss.x + side.dx * reach, boss.y + side.dy * reach, side.turned(2))
    ground.run(1)
    assert bullet.id not in ground.world.bullets
    return boss.hits < before


def soft_sides(ground, boss):
    return {side for side in DIRECTIONS if is_hurt_from(ground, boss, side)}


def test_the_juggernaut_is_hurt_from_behind_and_on_its_flanks_too_after_a_charge():
    ground, boss = duel("juggernaut")
    ground.until("boss_warn")
    assert soft_sides(ground, boss) == {boss.facing.turned(2)}
    ground.player(8 if boss.x > 40 else 200, 200)
    ground.until("boss_open")
    assert set(boss.boss.weak) == set(DIRECTIONS) - {boss.facing}


def test_the_leviathan_is_hurt_only_while_it_rests():
    ground, boss = duel("leviathan")
    ground.until("boss_warn")
    assert soft_sides(ground, boss) == set()
    ground.until("boss_open")
    assert soft_sides(ground, boss) == set(DIRECTIONS)


def test_the_citadel_has_one_soft_side_which_moves_after_each_attack():
    ground, boss = duel("citadel")
    ground.until("boss_warn")
    assert soft_sides(ground, boss) == {DOWN}
    ground.until("boss_warn")
    assert soft_sides(ground, boss) == {DOWN.turned(1)}


@pytest.mark.parametrize(("steps_aside", "lives"), [(False, 2), (True, 3)])
def test_a_charge_runs_down_its_marked_lane_and_rams_whoever_stays(steps_aside, lives):
    ground, boss = duel("juggernaut")
    player = ground.player(96, 24)
    player.shield_until = 0
    ground.until("boss_warn")
    [lane] = ground.world.warnings()
    assert rects_overlap(lane, square(player.x, player.y))
    ground.run(20)
    ground.run(45, Command(boss.facing.turned(1)) if steps_aside else IDLE)
    ground.until("boss_crash")
    assert lane.left == boss.x - 16
    assert ground.state.players[0].lives == lives


@pytest.mark.parametrize("name", BOSSES)
def test_a_boss_blocks_a_player_at_its_full_size(name):
    ground, boss = duel(name)
    boss.boss.act, boss.boss.until = Act.REST, NEVER
    half = boss.model.size // 2
    player = ground.player(boss.x + half, boss.y - half - 24)
    ground.run(40, Command(UP))
    assert half >= 16
    assert (player.y, player.blocked) == (boss.y - half - 8, True)


def test_grenades_and_clocks_do_nothing_to_a_boss():
    ground, boss = duel("citadel")
    ground.give("grenade")
    ground.give("clock")
    ground.until("boss_warn", limit=400)
    assert boss.hits == boss.full_hits
