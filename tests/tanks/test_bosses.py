import pytest

from shared.commands import DIRECTIONS, IDLE, Command
from shared.rules.geometry import rects_overlap
from shared.world import TICK_RATE, Status
from tanks.rules import gunnery, invariants
from tanks.rules.arena import square
from tanks.rules.state import Act
from tanks.stages import Stage
from tests.tanks.games import experts, game
from tests.tanks.proving_ground import DOWN, NEVER, UP, Ground

BOSSES = {"juggernaut": 5, "leviathan": 10, "citadel": 15}


def duel(name):
    stage = Stage(goal="boss", boss=name, boss_point=(10, 8), bases=(), rows=("." * 26,) * 26)
    ground = Ground(stage=stage, variant="frontier")
    ground.player().shield_until = NEVER
    return ground, ground.world.boss


def is_hurt_from(ground, boss, side):
    """By a bullet of the player's that is put just outside that side."""
    bullet = gunnery.launch(ground.world.battle, ground.player(), side.turned(2), 0, seat=0)
    reach, before = boss.model.size // 2 + 2, boss.hits
    bullet.x, bullet.y = boss.x + side.dx * reach, boss.y + side.dy * reach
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


@pytest.mark.parametrize("name", BOSSES)
def test_the_bot_wins_through_three_phases_with_a_warning_before_every_attack(name):
    world, events = game("frontier", BOSSES[name], players=1, difficulty="easy"), []
    for turn in experts(world):
        world.step(turn)
        events += [event for event in world.events if event.type.startswith("boss_")]
        if world.status is not Status.PLAYING or world.tick > 9000:
            break
    invariants.check(world)
    assert world.status is Status.WON
    assert [event.amount for event in events if event.type == "boss_phase"] == [2, 3]
    warnings, attacks = ([e for e in events if e.type == t] for t in ("boss_warn", "boss_attack"))
    assert len(attacks) > 1
    for warning, attack in zip(warnings, attacks, strict=False):
        assert warning.kind == attack.kind
        assert attack.tick - warning.tick > TICK_RATE
