"""The shop, and what each perk, trait and depth does."""

import pytest
from msgspec.structs import replace

from down100.mode import MODE
from down100.rules.heroes import Cause
from down100.rules.kinds import Kind
from down100.rules.options import DEEPEST, HEROES, Extras
from down100.rules.things import ThingKind
from down100.variants.adventure.builds import DEPTHS, PERKS, TRAITS, Boon
from down100.variants.adventure.course import AdventureCourse
from down100.variants.adventure.state import Foe
from down100.variants.adventure.treasure import PADS, gain
from down100.variants.adventure.tuning import TUNING
from shared.errors import BumpcadeError
from shared.run import Run
from shared.storage.challenge import challenge_code, read_code
from shared.storage.tables import Table
from tests.down100.adventure.scenes import (
    FIRE,
    about_to_reach,
    adventure,
    go_to,
    in_a_shop,
    options,
    press,
)
from tests.down100.adventure.test_creatures import over
from tests.down100.adventure.test_rules import dealt
from tests.down100.shafts import floor, flying, run, run_until, standing, thing, types


def test_the_shaft_halts_at_a_shop_and_standing_on_a_pad_buys_once():
    world = in_a_shop(purse=60)
    scroll, perk = world.scroll, world.state.quest.shop.wares[1]
    assert "buy" not in types(go_to(world, PADS[1], TUNING.buy_ticks - 2) + go_to(world, PADS[0]))
    buys = [(e.kind, e.amount) for e in go_to(world, PADS[1], 200) if e.type == "buy"]
    kit = world.state.quest.kits[0]
    assert buys == [(perk, PERKS[perk].price)]
    assert (kit.perks, kit.purse, world.scroll) == ((perk,), 60 - PERKS[perk].price, scroll)


def test_nothing_is_bought_by_dropping_onto_a_pad_or_without_the_gems():
    world = about_to_reach(20)
    world.heroes[0].x = PADS[1] + 10
    world.bodies.place_hero(world.heroes[0])
    world.state.quest = replace(in_a_shop(purse=60).state.quest, shop=None)
    assert "buy" not in types(run(world, 300)) and world.state.quest.shop
    assert "buy" not in types(go_to(in_a_shop(purse=3), PADS[0], 200))


def test_all_go_on_when_each_has_been_to_the_door_and_each_has_its_own_purse():
    world = in_a_shop(players=2, purse=60)
    go_to(world, PADS[0], 70, seat=1)
    go_to(world, PADS[-1], 100, seat=0)
    assert world.state.halted and [len(kit.perks) for kit in world.state.quest.kits] == [0, 1]
    go_to(world, PADS[-1], 30, seat=1)
    run(world, TUNING.leaving_ticks - 5, 1, 1)  # a key that is still held walks nobody off
    assert [hero.x for hero in world.heroes] == pytest.approx([176, 208])
    run(world, 10)
    assert world.speed == world.course.speed_on(20) and not world.state.quest.shop
    assert {world.platform_under(hero).kind for hero in world.heroes} == {Kind.PLAIN}


def test_a_rewind_takes_a_purchase_back():
    world = in_a_shop(purse=30)
    game, before = Run(MODE, world.options, [0], world), world.hash()
    while game.world.state.quest.shop:
        game.step()
    assert game.world.state.quest.kits[0].perks
    assert game.rewind(game.ticks) and game.world.hash() == before


def test_a_shop_closes_by_itself():
    world = in_a_shop()
    run(world, TUNING.shop_ticks + TUNING.leaving_ticks)
    assert world.speed and world.heroes[0].alive


def test_the_four_shops_offer_twelve_different_perks_that_depend_on_the_seed():
    runs = [
        [p for z in range(1, 5) for p in AdventureCourse(options(s)).wares_before(z)]
        for s in range(5)
    ]
    assert {len(set(wares)) for wares in runs} == {12} and set().union(*runs) == set(PERKS)


@pytest.mark.parametrize(
    ("build", "cause", "lost"),
    [
        ({}, Cause.SPIKES, 5),
        ({"perks": ["boots"]}, Cause.SPIKES, 2),
        ({"perks": ["boots"]}, Cause.CEILING, 5),
        ({"perks": ["cap"]}, Cause.CEILING, 2),
        ({"perks": ["ward"]}, Cause.HEAT, 0),
        ({"perks": ["ward"]}, Cause.ICICLE, 0),
        ({"hero": "robot"}, Cause.CEILING, 6),
        ({"hero": "wizard"}, Cause.SPIKES, 6),
        ({"hero": "frog"}, Foe.CREATURE, 7),
        ({"hero": "knight"}, Foe.GUARDIAN, 3),
        ({"hero": "knight", "perks": ["boots"]}, Cause.SPIKES, 0),
        ({"hero": "knight", "depth": 2}, Cause.SPIKES, 4),
    ],
)
def test_armour_adds_up(build, cause, lost):
    world = adventure([floor()], hero := standing(floor()), **build)
    world.hurt(hero, cause, 5)
    assert hero.life == 12 - lost


@pytest.mark.parametrize("build", [{"perks": ["rope"]}, {"hero": "cat"}])
def test_a_rope_saves_one_fall(build):
    world = adventure([floor()], hero := flying(30, 0, life=5), **build)
    run_until(world, "rescue")
    assert (hero.life, world.state.quest.hurt) == (5, False)
    assert run_until(world, "die", 1).kind == "fall"


def test_a_checkpoint_renews_the_rope_and_the_miners_helmet():
    world = about_to_reach(20, players=4)
    kits = tuple(replace(kit, ropes_used=1) for kit in world.state.quest.kits)
    world.state.quest = replace(world.state.quest, kits=kits)
    run_until(world, "checkpoint")
    assert [hero.helmet for hero in world.heroes] == [True, False, False, False]
    assert [world.vigour(hero).has_net for hero in world.heroes] == [False, False, False, True]


def test_a_salve_heals_two_and_nothing_heals_past_a_heros_own_limit():
    for build, life in (({"perks": ["salve"]}, 10), ({"perks": ["salve"], "hero": "cat"}, 9)):
        world = adventure([floor()], hero := flying(192, 66, life=8), **build)
        run_until(world, "land")
        assert hero.life == life


@pytest.mark.parametrize(
    ("build", "gems"), [({}, 0), ({"hero": "robot"}, 1), ({"perks": ["magnet"]}, 2)]
)
def test_a_magnet_takes_gems_within_its_reach(build, gems):
    finds = [
        thing(ThingKind.GEM, x=192 + away, place=place) for place, away in enumerate((36, 52, 90))
    ]
    world = adventure([floor()], hero := standing(floor()), things=finds, **build)
    run(world, 1)
    assert hero.gems == gems


@pytest.mark.parametrize(
    ("build", "chain", "seconds", "helmet", "life"),
    [
        ({}, 5, 4, False, 1),
        ({"perks": ["dice", "hourglass"]}, 9, 8, False, 1),
        ({"perks": ["anvil"], "hero": "miner"}, 5, 3, True, 1),
        ({"perks": ["anvil"], "hero": "viking"}, 3, 4, True, 1),
        ({"perks": ["ruby"], "hero": "wizard"}, 5, 7, False, 10),
    ],
)
def test_what_ten_gems_in_a_row_come_to(build, chain, seconds, helmet, life):
    world = adventure([floor()], hero := standing(floor(), life=1), **build)
    for _ in range(10):
        gain(world, hero, 1, 5)
    assert (hero.chain, hero.chain_left, hero.helmet, hero.life) == (
        chain,
        60 * seconds,
        helmet,
        life,
    )


@pytest.mark.parametrize(
    ("build", "gems", "life"),
    [({"perks": ["fang"]}, 1, 12), ({"perks": ["bounty"]}, 3, 8), ({"hero": "frog"}, 2, 11)],
)
def test_what_a_stomp_comes_to(build, gems, life):
    world, hero = over("slime", **build)
    run_until(world, "stomp")
    assert (hero.gems, hero.life) == (gems, life)


@pytest.mark.parametrize(
    ("build", "left"), [({}, 2), ({"perks": ["quake"]}, 1), ({"hero": "viking"}, 1)]
)
def test_a_quake_fells_the_creatures_in_sight(build, left):
    platforms = [floor(row=3, column=0), floor(row=5), floor(row=7, column=0)]
    world = adventure(platforms, flying(192, 80), creatures=["slime", None, "slime"], **build)
    press(world, FIRE, 4)
    assert len(world.state.creatures) == left


@pytest.mark.parametrize(("perks", "life"), [([], 7), (["drill"], 12)])
def test_a_drill_flattens_spikes(perks, life):
    world = adventure([floor(Kind.SPIKES)], hero := flying(192, 100), perks=perks)
    press(world, FIRE, 8)
    assert hero.life == life


def test_thorns_fell_what_would_bite():
    world, hero = over("beetle", perks=["thorns"])
    run_until(world, "stomp")
    assert hero.life == 8


@pytest.mark.parametrize(
    ("extras", "share"), [({"hero": "king"}, 0.5), ({"hero": "knight"}, 2), ({"depth": 3}, 1.5)]
)
def test_prices_follow_the_hero_and_the_depth(extras, share):
    assert (
        MODE.create(options(**extras)).state.quest.price(0, "rope") == PERKS["rope"].price * share
    )


def test_each_depth_adds_its_rule_and_has_records_of_its_own():
    def creatures(depth):
        course = AdventureCourse(options(depth=depth))
        return sum(bool(course.creature_on(p, on_route)) for p, on_route, _things in rows)

    rows = list(dealt(0))
    worlds = [MODE.create(options(depth=depth)) for depth in range(DEEPEST + 1)]
    assert creatures(1) > 1.25 * creatures(0)
    assert [world.speed > worlds[0].speed for world in worlds] == [False] * 4 + [True] * 3
    assert [world.heroes[0].life for world in worlds] == [12] * 6 + [10]
    assert [world.vigour(world.heroes[0]).landing_heal for world in worlds] == [1] * 5 + [0] * 2
    assert len({Table.of(MODE, world.options).id for world in worlds}) == len(DEPTHS) + 1


def test_every_hero_has_a_trait_and_a_cost():
    bad_when_high = ("price",)
    assert tuple(TRAITS) == HEROES
    for trait in TRAITS.values():
        signs = {
            (v > 0) != (k in bad_when_high)
            for k, v in zip(Boon._fields, trait.boon, strict=True)
            if v
        }
        assert signs == {True, False}


def test_a_seat_keeps_its_usual_hero_unless_another_has_named_it():
    assert Extras(hero="frog").heroes == ("frog", "robot", "wizard", "cat")
    assert Extras(hero="cat").heroes == ("cat", "robot", "wizard", "miner")


def test_a_game_stored_before_there_were_shops_keeps_its_gems_and_fits_its_heroes():
    stored = MODE.create(options(players=4)).snapshot()
    del stored["quest"]["kits"]
    stored["heroes"][3] |= {"gems": 21, "life": 12}
    world = MODE.restore(stored)
    assert (world.state.quest.kits[3].purse, world.heroes[3].life) == (21, 9)


@pytest.mark.needs("down100/arcade")
def test_heroes_are_named_by_seat_and_travel_in_a_challenge_code():
    chosen = options(3, 3, hero="robot", hero_3="king", depth=4)
    assert [kit.hero for kit in MODE.create(chosen).state.quest.kits] == ["robot", "miner", "king"]
    assert read_code(challenge_code(MODE, chosen), [MODE])[1] == chosen
    with pytest.raises(BumpcadeError, match="hero_2"):
        MODE.create(options(hero_2="dragon"))
