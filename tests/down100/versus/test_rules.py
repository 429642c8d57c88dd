"""Rounds, the match, and the shove."""

import pytest
from msgspec.structs import replace
from pytest import approx

from down100.mode import MODE
from down100.rules import tuning
from down100.rules.kinds import Kind
from down100.variants.versus.state import TUNING, Kit, Phase
from shared.commands import IDLE, Command, Direction
from shared.errors import BumpcadeError
from shared.world import Options, Status
from tests.down100.shafts import floor, run, run_until, shaft, standing, types

FIRE = Command(fire=True)


def match(players=2, seed=0, **extras):
    return MODE.create(Options(seed, players, extras={"variant": "versus", **extras}))


def push_out(world, hero, lives=0):
    """The hero falls out of the bottom on the next tick."""
    hero.lives = lives
    world.put(hero, (hero.x, -40.0))


def play_round(world, taker):
    """Everyone else is struck down on its first tick."""
    run_until(world, "go")
    for hero in world.heroes:
        if hero.seat != taker:
            push_out(world, hero)
    return run_until(world, "round_over")


def arena(*places):
    ground = floor(Kind.VAULT, row=6)
    heroes = [standing(ground, x, seat) for seat, x in enumerate(places)]
    world = shaft([ground], *heroes, variant="versus")
    world.state.match = replace(world.state.match, phase=Phase.PLAY)
    world.things.clear()
    world.state.kits = [Kit() for _hero in heroes]
    return world


def hold(world, ticks, *commands):
    events = []
    for _ in range(ticks):
        world.step([*commands, *[IDLE] * 4][: len(world.heroes)])
        events += world.events
    return events


def test_it_needs_two():
    with pytest.raises(BumpcadeError, match="2 to 4 players"):
        match(players=1)


def test_nothing_moves_until_the_count_is_over():
    world = match()
    before = world.report()["heroes"], world.report()["platforms"]
    events = hold(world, TUNING.ready_ticks, Command(Direction.LEFT, fire=True))
    assert types(events) == ["round", "go"]
    assert (world.report()["heroes"], world.report()["platforms"]) == before


@pytest.mark.parametrize("rounds", [3, 5])
def test_the_first_to_the_target_takes_the_match(rounds):
    world = match(3, rounds=rounds)
    for taker in [0, 2] * (rounds - 1):
        assert play_round(world, taker).seat == taker
        assert (world.status, world.winners()) == (Status.PLAYING, [])
    play_round(world, 2)
    summary = world.summary()
    assert (summary["status"], summary["winners"], world.reached) == ("won", [2], 2 * rounds - 1)
    assert [(s["status"], s["score"]) for s in summary["seats"]] == [
        ("lost", rounds - 1),
        ("lost", 0),
        ("won", rounds),
    ]


def test_a_scoreboard_stands_between_rounds_and_the_next_is_a_fresh_shaft():
    world = match()
    over, old = play_round(world, 1), set(world.platforms)
    assert (world.state.match.phase, world.state.match.wins) == (Phase.SCORE, (0, 1))
    assert run_until(world, "round").tick - over.tick == TUNING.score_ticks
    assert (world.state.match.round, world.floor, world.zone) == (2, 1, 1)
    assert all(hero.alive for hero in world.heroes) and not old & set(world.platforms)


def test_a_round_that_all_lose_on_one_tick_is_played_again():
    world = match()
    assert play_round(world, None).seat is None
    assert run_until(world, "round").amount == 1
    assert (world.state.match.wins, world.status) == ((0, 0), Status.PLAYING)


def test_in_four_rounds_each_seat_starts_in_each_place():
    world, places = match(4, rounds=5), []
    for taker in range(4):
        play_round(world, taker)
        places.append([round(hero.x) for hero in world.heroes])
    assert all(sorted(seat) == [144, 176, 208, 240] for seat in zip(*places, strict=True))
    assert len({match(4, seed).heroes[0].x for seed in range(20)}) == 4


def test_the_shaft_speeds_up_until_a_round_must_end():
    world = match()
    bots = [MODE.bot(world.options, seat) for seat in (0, 1)]
    while world.state.match.phase is not Phase.SCORE:
        world.step([bot.think(world.observe(seat)) for seat, bot in enumerate(bots)])
    assert world.floor > 5
    assert world.speed >= world.course.speed_on(1) + (world.floor - 1) * TUNING.speed_step
    assert world.course.speed_on(100) == TUNING.top_speed
    assert 20 * 60 < world.tick - TUNING.ready_ticks < 60 * 60


def test_nobody_is_shoved_off_the_first_floor_before_the_next_is_in_sight():
    world, events = match(4), []
    while "shoved" not in types(events):
        events = hold(world, 1, *[FIRE] * 4)
    assert (
        sum(platform.top < world.heroes[0].feet - 1 for platform in world.observe(0).platforms) > 1
    )


def test_idling_through_the_opening_costs_lives():
    world = match()
    run(world, TUNING.ready_ticks + 15 * 60)
    assert all(hero.lives + hero.alive <= TUNING.spare_lives for hero in world.heroes)


def test_a_shove_winds_up_strikes_and_then_waits():
    world = arena(100, 140)
    events = hold(world, 85, FIRE)
    assert [(e.type, e.tick) for e in events if e.seat is not None] == [
        ("wind_up", 1),
        ("shove", 10),
        ("shoved", 10),
        ("wind_up", 72),
        ("shove", 81),
    ]
    assert [hero.x for hero in world.heroes] == approx([100, 140 + 70], abs=1)


@pytest.mark.parametrize("x", [100 + tuning.HERO_SIZE + TUNING.bare.reach + 1, 60])
def test_a_shove_misses_whoever_is_too_far_or_behind(x):
    assert "shoved" not in types(hold(arena(100, x), 20, FIRE))


def test_whoever_is_shoved_cannot_steer_for_a_moment_and_loses_his_own_wind_up():
    world = arena(100, 140)
    hold(world, 3, FIRE)
    events = hold(world, 7 + TUNING.bare.stun, IDLE, Command(Direction.LEFT, fire=True))
    assert [e.seat for e in events if e.type == "shove"] == [0]
    assert world.heroes[1].walk == 0
    run(world, 1, 0, -1)
    assert world.heroes[1].walk == -1


def test_two_who_strike_together_are_both_thrown_back():
    world = arena(172, 212)
    world.heroes[1].facing = -1
    hold(world, 40, FIRE, FIRE)
    assert 192 - world.heroes[0].x == approx(world.heroes[1].x - 192) != 20
