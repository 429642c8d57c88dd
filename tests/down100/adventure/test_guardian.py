"""The Warden, and that a rollback or a stored state holds all of a shop and a fight."""

import json

import pytest
from msgspec.structs import replace

from down100.mode import MODE
from down100.rules import invariants
from down100.rules.things import ThingKind
from down100.variants.adventure.guardian import WARDEN, Act, Attack
from shared.commands import IDLE
from shared.plain import BadDataError
from shared.skill import Skill
from shared.world import Status
from tests.down100.adventure.scenes import FIRE, about_to_reach, in_a_shop, press
from tests.down100.shafts import run, run_until, types


def hall(players=1, **extras):
    world = about_to_reach(100, players, hero="robot", **extras)
    run_until(world, "vault")
    return world


def set_scene(world, x, feet=0, **changes):
    hero, quest = world.heroes[0], world.state.quest
    floor = world.top_of(world.state.platforms[-1])
    hero.x, hero.y, hero.vy, hero.on = float(x), floor + feet + 16, 0.0, None
    world.state.quest = replace(quest, guardian=replace(quest.guardian, count=1, **changes))
    world.adopt(world.current_state(), world.course)
    return hero


def test_the_ledges_fall_away_and_there_is_no_chest_until_it_is_beaten():
    world = hall()
    assert len(world.platforms) == 1 and world.things == [] and not world.speed
    set_scene(world, 192, 60, act=Act.REST, health=1)
    run_until(world, "warden_down")
    assert ThingKind.CHEST in [thing.kind for thing in world.things]
    assert world.heroes[0].score >= WARDEN.points


@pytest.mark.parametrize(("players", "depth", "health"), [(1, 0, 6), (3, 0, 9), (1, 6, 9)])
def test_it_is_tougher_against_a_crowd_and_at_the_last_depth(players, depth, health):
    assert hall(players, depth=depth).state.quest.guardian.health == health


@pytest.mark.parametrize(
    ("act", "key", "health", "life"),
    [
        (Act.REST, IDLE, 5, 12),
        (Act.REST, FIRE, 4, 12),
        (Act.WARN, IDLE, 6, 8),
        (Act.WARN, FIRE, 6, 8),
    ],
)
def test_it_can_be_stomped_only_while_it_rests_and_a_dive_counts_twice(act, key, health, life):
    world = hall()
    hero = set_scene(world, 192, 60, act=act, attack=Attack.CHARGE)
    press(world, key, 20)
    assert (world.state.quest.guardian.health, hero.life) == (health, life)


@pytest.mark.parametrize("attack", list(Attack))
@pytest.mark.parametrize(("x", "life"), [(100, 8), (330, 12)])
def test_an_attack_hurts_where_it_warned_and_nowhere_else(attack, x, life):
    world = hall()
    hero = set_scene(world, x, act=Act.WARN, attack=attack, marks=(100.0,))
    assert any(a <= x <= b for a, b in world.state.quest.guardian.danger()) == (life < 12)
    assert "hurt" not in types(run(world, world.state.quest.guardian.ticks_left))
    run_until(world, "warden_rest")
    assert hero.life == life


def test_a_geyser_throws_a_hero_over_its_head():
    world = hall()
    hero = set_scene(world, 20, act=Act.REST)
    run_until(world, "geyser")
    low = hero.feet
    run(world, 29)
    assert hero.feet - low == pytest.approx(WARDEN.geyser_height, abs=1)


def test_one_who_hides_on_a_geyser_loses_in_the_end():
    world = hall()
    set_scene(world, 20, act=Act.REST)
    run(world, 3000)
    assert world.heroes[0].killed_by == "guardian"


@pytest.mark.parametrize(
    ("scene", "until"), [(lambda: hall(2), "win"), (lambda: in_a_shop(4, 40), "floor")]
)
def test_bots_get_through_and_a_world_restored_on_the_way_plays_the_same(scene, until):
    world, seen = scene(), set()
    bots = [MODE.bot_of(Skill.CASUAL, world.options, hero.seat) for hero in world.heroes]
    copy = MODE.restore(world.snapshot())
    while until not in seen:
        assert world.status is Status.PLAYING and world.tick < 5000
        turn, saved = [bot.think(world.observe(n)) for n, bot in enumerate(bots)], copy.save()
        copy.step([FIRE] * 4)
        copy.load(saved)
        world.step(turn), copy.step(turn)
        assert (copy.packed_state(), copy.events) == (world.packed_state(), world.events)
        seen |= {event.type for event in world.events} | {event.kind for event in world.events}
        if world.tick % 200 == 0:
            invariants.check(world)
            copy = MODE.restore(json.loads(json.dumps(world.snapshot())))
    assert {"buy", "shop"} <= seen or set(Attack) <= seen


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state["quest"]["kits"][0].update(perks=["wings"]),
        lambda state: state["quest"]["kits"][0].update(hero="dragon"),
        lambda state: state["quest"]["kits"].append(state["quest"]["kits"][0]),
        lambda state: state["quest"]["shop"].update(wares=["wings"]),
        lambda state: state.update(creatures=[[80, "dragon", 100.0, 0]]),
        lambda state: state.update(platforms=[]),
    ],
)
def test_a_damaged_state_is_refused(damage):
    state = in_a_shop().snapshot()
    state["heroes"][0]["on"] = None
    damage(state)
    with pytest.raises(BadDataError):
        MODE.restore(state)
