"""Crates and items, ghosts, the Cup's hooks, and that no dead heat goes by seat."""

import pytest
from msgspec.structs import replace
from pytest import approx

from down100.mode import MODE
from down100.rules import invariants, tuning
from down100.rules.bodies import Bodies
from down100.rules.things import ThingKind
from down100.rules.world import Down100World
from down100.variants.versus.items import give, item_in
from down100.variants.versus.state import TUNING, Drop, Item, Missile
from shared.commands import ALL_COMMANDS, IDLE, Command, Direction
from shared.rules.rng import Rng
from shared.world import Status
from tests.down100.shafts import run, run_until, thing, types
from tests.down100.versus.test_rules import FIRE, arena, hold, match, push_out

VERSUS = MODE.variants()["versus"]
LEFT, RIGHT = Command(Direction.LEFT), Command(Direction.RIGHT)


def holding(item, *places):
    world = arena(*places)
    give(world, world.heroes[0], item)
    return world


def haunted(*places, lives=0):
    """Seat 0 is a ghost over x = 100, with a missile ready."""
    world = arena(100, *places)
    push_out(world, world.heroes[0], lives)
    run(world, 1 + TUNING.ghost_reload)
    return world


def test_two_who_reach_a_crate_on_one_tick_both_get_what_it_shows():
    world = arena(132, 252)
    row = 6
    world.things.append(thing(ThingKind.CRATE, row))
    shown = world.observe(0).brawl.crates[world.heroes[0].on]
    opened = [e for e in hold(world, 15, RIGHT, LEFT) if e.type == "crate"]
    assert [(e.seat, e.kind, e.tick) for e in opened] == [(s, shown, 10) for s in (0, 1)]
    assert not any(crate.row == row for crate in world.things)


def test_crates_hold_every_item():
    assert {item_in(1, row) for row in range(60)} == set(Item)


def test_without_the_engines_contacts_no_fist_crate_or_missile_touches_anyone(monkeypatch):
    def happenings():
        world = haunted(100, 140, 300)
        world.things.append(thing(ThingKind.CRATE, 6, 300))
        return set(types(hold(world, 120, FIRE, FIRE))) & {"shoved", "crate", "haunted"}

    assert happenings() >= {"shoved", "crate"}
    monkeypatch.setattr(Bodies, "touched_props", lambda _self, _seat: [])
    assert not happenings()


def test_a_glove_survives_a_miss_and_is_spent_on_a_far_hard_hit():
    world = holding(Item.GLOVE, 20, 140)
    assert "shoved" not in types(hold(world, 75, FIRE, IDLE)[:3])
    world.put(world.heroes[1], (110.0, world.heroes[0].y))
    assert "shoved" in types(hold(world, 50, FIRE))
    assert world.heroes[1].x > 110 + 200 and world.state.kits[0].item is None


def test_an_item_needs_a_fresh_press():
    world = arena(100, 300)
    hold(world, 1, FIRE)
    give(world, world.heroes[0], Item.BOMB)
    assert "use" not in types(hold(world, 5, FIRE) + hold(world, 1))
    assert "use" in types(hold(world, 1, FIRE))


def test_the_press_that_uses_an_item_starts_no_shove():
    assert "wind_up" not in types(hold(holding(Item.QUAKE, 100, 300), 10, FIRE))


def test_a_bomb_sticks_to_the_nearest_rival_and_goes_off_on_whoever_it_was_shoved_to():
    world = holding(Item.BOMB, 20, 200, 240)
    world.set_halted(True)
    world.heroes[1].facing = 1
    hold(world, 1, FIRE)
    assert [kit.fuse > 0 for kit in world.state.kits] == [False, True, False]
    events = hold(world, 20, IDLE, FIRE) + hold(world, TUNING.fuse_ticks)
    assert [(e.seat, e.id, e.tick) for e in events if e.type == "blast"] == [
        (2, 1, TUNING.fuse_ticks)
    ]
    assert [hero.life for hero in world.heroes] == [12, 12, 12 - TUNING.bomb_damage]


def test_a_swap_hands_a_fall_to_the_rival_who_is_counted_as_knocked_out():
    world = holding(Item.SWAP, 100, 300)
    world.put(world.heroes[0], (100.0, -10.0))
    events = hold(world, 30, FIRE)
    assert [(hero.x, hero.alive) for hero in world.heroes] == [(approx(300), True), (100, False)]
    assert [(e.seat, e.id) for e in events if e.type == "knockout"] == [(1, 0)]
    assert VERSUS.feats(world, 0)["knockouts"] == VERSUS.feats(world, 1)["falls"] == 1


def test_a_quake_warns_and_then_drops_the_rivals_with_no_bubble():
    world = holding(Item.QUAKE, 50, 200, 300)
    give(world, world.heroes[2], Item.BUBBLE)
    hold(world, TUNING.quake_warning - 1, FIRE)
    assert all(hero.on for hero in world.heroes)
    hold(world, 5)
    assert [hero.on is None for hero in world.heroes] == [False, True, False]


def test_a_bubble_turns_shoves_and_the_ceiling_until_it_runs_out():
    world = holding(Item.BUBBLE, 140, 100)
    assert "shoved" not in types(hold(world, 20, IDLE, FIRE))
    world.put(world.heroes[0], (300.0, 340.0))
    assert "resist" in types(hold(world, 1)) and world.heroes[0].life == tuning.MAX_LIFE
    world.state.kits[0].bubble = 1
    world.put(world.heroes[0], (300.0, 340.0))
    assert "hurt" in types(hold(world, 1))


def test_a_spare_life_is_used_after_a_spell_as_a_ghost():
    world = holding(Item.LIFE, 100, 300)
    hero = world.heroes[0]
    push_out(world, hero, hero.lives)
    out, back = run_until(world, "die"), run_until(world, "rescue")
    assert (back.tick - out.tick, hero.lives) == (TUNING.away_ticks, TUNING.spare_lives)
    assert hero.alive and world.state.kits[0].bubble


def test_a_missile_hangs_over_its_lane_before_it_falls_and_can_be_dodged():
    for dodge, hit in ((IDLE, True), (RIGHT, False)):
        world = haunted(200, 340)
        hold(world, 25, RIGHT)
        events = hold(world, 1, FIRE) + hold(world, TUNING.missile_warning - 2)
        assert world.observe(1).brawl.kits[0].drop.y == Drop(Missile.ANVIL, 0).y
        events += hold(world, 12, IDLE, dodge) + hold(world, 40)
        assert ("haunted" in types(events)) == hit


@pytest.mark.parametrize(("missile", "damage"), [(Missile.ANVIL, 4), (Missile.PUMPKIN, 2)])
def test_an_anvil_knocks_a_hero_down_and_a_pumpkin_aside(missile, damage):
    world = haunted(200, 340)
    world.state.kits[0].drop = Drop(missile, 195.0)
    run_until(world, "haunted")
    run(world, 3)
    hero = world.heroes[1]
    assert (hero.life, hero.on is None, hero.x > 200) == (12 - damage, damage == 4, damage == 2)


def test_enough_hits_bring_a_ghost_back_with_one_life():
    world = haunted(200, 300)
    for x in (200.0, 300.0):
        assert not world.heroes[0].alive
        world.state.kits[0].drop = Drop(Missile.PUMPKIN, x, TUNING.missile_warning)
        run_until(world, "haunted")
    assert (world.heroes[0].alive, world.heroes[0].lives) == (True, 0)


def test_a_ghost_with_a_spare_life_is_still_in_the_round_and_can_take_it():
    world = arena(100, 300)
    push_out(world, world.heroes[0], lives=1)
    assert "round_over" not in types(run(world, 10))
    push_out(world, world.heroes[1])
    assert run_until(world, "round_over").seat == 0 and world.heroes[0].alive


def test_a_cup_round_is_one_round_placed_by_who_lasted_and_marks_its_decider():
    assert len({match(**VERSUS.cup_round(number)).zone for number in range(7, 12)}) == 5
    world = match(4, **VERSUS.cup_round(0))
    run_until(world, "go")
    events = []
    for seats in ([2], [0, 3]):
        for seat in seats:
            push_out(world, world.heroes[seat])
        events += run(world, 2)
    assert (world.status, VERSUS.places(world)) == (Status.WON, [1, 0, 3, 1])
    (decider,) = (event for event in events if event.type == "decider")
    assert decider.seat in (0, 3) and decider.y == 0


def test_two_who_come_back_on_one_spot_part_by_where_they_started():
    for seed in range(6):
        world = match(3, seed)
        run_until(world, "go")
        first, second, _third = world.heroes
        for hero in (first, second):
            push_out(world, hero, lives=1)
        run_until(world, "rescue")
        run(world, 3)
        assert (first.x < second.x) == (first.place < second.place)


def reseated(world, order):
    """The same match before its first tick, with seat `n` playing what was seat `order[n]`."""
    state = world.current_state().copy()
    state.heroes = [replace(state.heroes[old], seat=new) for new, old in enumerate(order)]
    return Down100World(state, VERSUS)


@pytest.mark.parametrize(("seed", "order"), [(1, (3, 2, 0, 1)), (2, (1, 0))])
def test_with_the_seats_changed_round_the_same_presses_play_the_same_round(seed, order):
    world = match(len(order), seed, **VERSUS.cup_round(seed))
    twin, rng, seen = reseated(world, order), Rng.seeded(seed), set()
    bots = [MODE.bot(world.options, seat) for seat in range(len(order))]
    while world.status is Status.PLAYING:
        if world.tick % 20 == 0:  # All press the same at times, which makes for dead heats.
            together = rng.choice(ALL_COMMANDS) if rng.one_in(4) else None
        commands = [together or bot.think(world.observe(seat)) for seat, bot in enumerate(bots)]
        world.step(commands)
        twin.step([commands[old] for old in order])
        invariants.check(world)
        assert fortunes(twin) == [fortunes(world)[old] for old in order], world.tick
        seen |= set(types(world.events))
    assert VERSUS.places(twin) == [VERSUS.places(world)[old] for old in order]
    assert {"crate", "shoved", "haunt", "use"} <= seen
    assert {feat for seat in order for feat in VERSUS.feats(world, seat)} <= VERSUS.awards.keys()


def fortunes(world):
    return [
        (hero.x, hero.y, hero.life, hero.lives, kit.item, kit.fuse, kit.drop, feats)
        for hero, kit, feats in zip(world.heroes, world.state.kits, world.state.feats, strict=True)
    ]


def test_a_bot_haunts_until_it_hits():
    world = haunted(250, 340)
    bot, events = MODE.bot_of("casual", world.options, 0), []
    for _ in range(200):
        events += hold(world, 1, bot.think(world.observe(0)))
    assert "haunted" in types(events)
