"""What each twist changes, and what holds of them all."""

import random

import pytest

from devtools.random_play import random_keys
from shared.commands import Command
from shared.errors import UsageError
from shared.plain import BadDataError
from shared.skill import Skill
from tanks.mode import MODE
from tanks.rules import invariants
from tanks.twists import TWISTS
from tanks.variants import VARIANTS
from tests.tanks.games import game, through_json
from tests.tanks.proving_ground import DOWN, FIRE, LEFT, RIGHT, UP, Ground

TWISTED = [name for name, variant in VARIANTS.items() if variant.twists]
pytestmark = pytest.mark.needs("tanks/campaign", "tanks/versus")


def duel(twist):
    from tests.tanks.versus.test_rules import OPEN

    return Ground(stage=OPEN, players=2, variant="versus", twist=twist)


@pytest.mark.parametrize("variant", TWISTED)
@pytest.mark.parametrize("twist", TWISTS)
def test_bots_play_it_and_it_is_stored_and_rolled_back_exactly(variant, twist):
    world, keys = game(variant, players=2, twist=twist), random_keys(random.Random(1))
    bots = [MODE.bot_of(s, world.options, n) for n, s in enumerate((Skill.EXPERT, Skill.CASUAL))]
    for _tick in range(200):
        world.step([bot.think(world.observe(seat)) for seat, bot in enumerate(bots)])
    invariants.check(world)
    restored, saved = through_json(world), world.save()
    for _tick in range(12):
        world.step([next(keys), next(keys)])
    world.load(saved)
    for _tick in range(80):
        turn = [next(keys), next(keys)]
        world.step(turn)
        restored.step(turn)
    assert (world.hash(), world.observe(0).twist) == (restored.hash(), twist)


@pytest.mark.parametrize("variant", TWISTED)
def test_each_has_its_own_rules_version(variant):
    versions = {MODE.rules_of(game(variant, twist=twist).options) for twist in ("", *TWISTS)}
    assert len(versions) == len(TWISTS) + 1


def test_an_unknown_twist_is_refused_with_those_that_there_are():
    with pytest.raises(UsageError, match="no twist 'fog'; it has ricochet, ice"):
        game("versus", twist="fog")
    with pytest.raises(UsageError, match="Campaign has no twist 'ice'"):
        game("campaign", twist="ice")
    stored = game("versus").snapshot()
    stored["options"]["extras"]["twist"] = "fog"
    with pytest.raises(BadDataError):
        MODE.restore(stored)


def test_a_ricochet_finds_a_foe_round_the_corner():
    ground = duel("ricochet")
    ground.player(160, 56, RIGHT)
    ground.player(200, 120, seat=1)
    assert ground.until("plate_lost", FIRE, limit=80).seat == 1


def test_black_ice_covers_the_open_ground_and_nothing_else():
    plain, icy = ("".join(game("versus", 2, twist=twist).terrain.rows()) for twist in ("", "ice"))
    assert set(zip(plain, icy, strict=True)) == {(".", "-"), *((c, c) for c in ".#@~%")}
    assert icy.count(".") == 4 * 4  # under the tanks as they appear


def test_in_the_dark_a_bot_sees_a_rival_who_fires_or_bumps_a_wall():
    ground = duel("darkness")
    ground.player(8, 8, DOWN, seat=1)
    ground.run(60)
    for giveaway in (FIRE, Command(LEFT)):
        assert not ground.world.observe(0).enemies
        ground.run(1, Command(), giveaway)
        assert len(ground.world.observe(0).enemies) == 1
        ground.run(55)


def test_a_minefield_punishes_whoever_follows():
    ground = duel("mines")
    ground.player(56, 72, UP)
    ground.player(56, 24, UP, seat=1)
    hit = ground.until("plate_lost", Command(UP), Command(UP), limit=200)
    assert (hit.seat, hit.amount) == (1, 0)


def test_crossfire_hits_a_foe_behind():
    ground = duel("crossfire")
    ground.player(104, 104, RIGHT)
    ground.player(56, 104, seat=1)
    assert ground.until("plate_lost", FIRE, limit=30).seat == 1


@pytest.mark.parametrize(("facing", "outcome"), [(LEFT, "deflect"), (UP, "plate_lost")])
def test_a_shield_turns_a_shot_from_the_front_only(facing, outcome):
    ground = duel("shields")
    ground.player(56, 104, RIGHT)
    ground.player(104, 104, facing, seat=1)
    assert facing not in ground.world.observe(0).enemies[0].weak
    assert ground.until(outcome, FIRE, limit=30)


def test_in_a_gold_rush_another_power_up_comes_within_two_seconds():
    ground, places = duel("goldrush"), set()
    for _prize in range(3):
        prize = ground.until("powerup_appear", limit=120)
        places.add((prize.x, prize.y))
        ground.state.powerup = None
    assert len(places) == 3
