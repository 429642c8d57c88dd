"""Gems, pick-ups and the net."""

import pytest

from down100.rules import tuning
from down100.rules.heroes import Cause
from down100.rules.kinds import Kind
from down100.rules.things import ThingKind
from shared.world import Difficulty
from tests.down100.adventure.scenes import adventure
from tests.down100.shafts import floor, flying, run, run_until, standing, thing, types


def test_a_chain_multiplies_gems_up_to_a_limit_and_runs_out():
    vault = floor(Kind.VAULT, row=6)
    gems = [thing(ThingKind.GEM, 6, 60 + 40 * place, place) for place in range(7)]
    world = adventure([vault], hero := standing(vault, x=20), things=gems)
    points = [e.amount for e in run(world, 100, 1) if e.type == "gem"]
    assert points == [50, 100, 150, 200, 250, 250, 250]
    assert (hero.gems, hero.score, world.state.quest.gems) == (7, 1250, 7)
    hero.chain_left = 2
    assert "chain_end" in types(run(world, 2)) and hero.chain == 0


def test_a_helmet_takes_one_hit():
    upper, lower = floor(Kind.SPIKES, 4), floor(Kind.SPIKES, 5, 13)
    helmet = thing(ThingKind.HELMET, 4)
    world = adventure([upper, lower], hero := flying(192, 170), things=[helmet])
    assert run_until(world, "pickup").kind == "helmet"
    run_until(world, "helmet")
    assert (hero.life, hero.helmet, world.state.quest.hurt) == (12, False, False)
    run_until(world, "hurt", 1)
    assert (hero.life, world.state.quest.hurt) == (7, True)


def test_a_heart_heals_and_brings_back_the_fallen():
    ground, heart = floor(), thing(ThingKind.HEART, x=230)
    heroes = standing(ground, 170, life=3), flying(30, 0, seat=1)
    world = adventure([ground], *heroes, things=[heart])
    run_until(world, "die")
    back = run_until(world, "rescue", 1)
    assert (back.seat, back.kind) == (1, "heart")
    assert [(hero.life, hero.alive) for hero in heroes] == [(9, True), (12, True)]
    assert heroes[1].on == ground.id


def test_on_easy_a_fall_costs_life_and_puts_him_on_a_safe_floor():
    spikes, plain = floor(Kind.SPIKES, 5), floor(row=6, column=15)
    world = adventure([spikes, plain], hero := flying(30, 100), difficulty=Difficulty.EASY)
    assert run_until(world, "rescue").kind == "net"
    run(world, tuning.RESCUE_STUN, 1)
    assert (hero.life, hero.on, hero.x) == (12 - tuning.NET_DAMAGE, plain.id, plain.x)


@pytest.mark.parametrize(("difficulty", "life"), [(Difficulty.EASY, 4), (Difficulty.HARD, 12)])
def test_a_fall_kills_on_hard_and_with_too_little_life_for_the_net(difficulty, life):
    world = adventure([floor()], hero := flying(30, 100, life=life), difficulty=difficulty)
    run_until(world, "die")
    assert (hero.killed_by, world.status) == (Cause.FALL, "lost")


def test_a_parachute_is_picked_up_and_nothing_else_with_it():
    world = adventure([floor()], hero := standing(floor()), things=[thing(ThingKind.PARACHUTE)])
    run(world, 1)
    assert (hero.parachute, hero.helmet, world.things) == (True, False, [])
