"""Whatever is pressed, and whenever the world is saved."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from down100.mode import MODE
from down100.rules import invariants
from down100.rules.kinds import Kind
from shared.commands import ALL_COMMANDS, IDLE
from shared.plain import BadDataError
from shared.rules.schema import NewerDataError
from shared.world import Difficulty, Options, Status
from tests.down100.shafts import floor, flying, installed, run, shaft, standing

pytestmark = pytest.mark.needs("down100/arcade")


SAMPLE = Path(__file__).parent / "samples" / "state-1.json"

options = st.builds(
    Options,
    st.integers(-(2**63), 2**64 - 1),
    st.integers(1, 4),
    st.sampled_from(Difficulty),
    st.fixed_dictionaries(
        {"variant": st.sampled_from(list(MODE.variants())), "zone": st.integers(0, 4)},
        optional={
            "layout": st.just("classic"),
            "extra_lives": st.integers(0, 2),
            **dict.fromkeys(("belts", "springs", "flips"), st.booleans()),
        },
    ),
).filter(lambda options: options.players in MODE.variant(options).players)
# None leaves a seat to the bot for a while, since random keys alone do not live long.
seat = st.none() | st.sampled_from(ALL_COMMANDS)
spells = st.lists(st.tuples(st.integers(1, 60), seat, seat, seat, seat), min_size=12, max_size=18)


def play(world, spells):
    """Steps the world, yielding each tick's commands."""
    bots = [MODE.bot(world.options, seat) for seat in range(world.options.players)]
    for ticks, *held in spells:
        for _ in range(ticks):
            if world.status is not Status.PLAYING:
                return
            commands = [
                held[seat] or bot.think(world.observe(seat)) for seat, bot in enumerate(bots)
            ]
            world.step(commands)
            yield commands


def through_json(world):
    return MODE.restore(json.loads(json.dumps(world.snapshot())))


@settings(max_examples=25)
@given(options, spells)
def test_no_hero_sinks_tunnels_turns_or_leaves_the_walls_and_life_stays_in_range(options, spells):
    world = MODE.create(options)
    for _commands in play(world, spells):
        invariants.check(world)
    assert world.tick


@settings(max_examples=10)
@given(options, spells, st.integers(1, 40))
def test_a_world_restored_at_any_tick_continues_identically(options, spells, every):
    world = MODE.create(options)
    copy = through_json(world)
    for commands in play(world, spells):
        copy.step(commands)
        assert (copy.heroes, copy.events) == (world.heroes, world.events)
        if world.tick % every == 0:
            assert copy.hash() == world.hash()
            copy = through_json(copy)
    assert copy.summary()["platforms"] == world.summary()["platforms"]


def test_two_heroes_restored_on_every_tick_of_a_scuffle_continue_identically():
    spring, belt = floor(Kind.SPRING, row=3), floor(Kind.BELT_LEFT, row=5, column=12)
    world = shaft([spring, belt], standing(spring), flying(196, 200, seat=1))
    seen = set()
    for tick in range(150):
        copy, walks = through_json(world), (int(30 < tick < 55), -int(tick > 90))
        assert run(copy, 1, *walks) == run(world, 1, *walks)
        assert copy.hash() == world.hash()
        seen |= {event.kind or event.type for event in world.events}
    assert {"hero", "spring", "belt_left"} <= seen


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"y": 70.0}, "sunk"),
        ({"y": 78.0, "on": None, "vy": -500.0}, "passed through"),
        ({"x": 5.0}, "wall"),
        ({"life": 13}, "13 life"),
    ],
)
def test_the_invariants_notice_a_fault(change, complaint):
    world = shaft([floor()], hero := standing(floor()))
    invariants.check(world)
    for field, value in change.items():
        setattr(hero, field, value)
    with pytest.raises(AssertionError, match=complaint):
        invariants.check(world)


def test_a_state_saved_by_the_first_version_opens_and_plays_on():
    saved = json.loads(SAMPLE.read_text())
    world = MODE.restore(saved)
    assert (world.tick, world.floor, len(world.heroes)) == (1000, 8, 2)
    for _commands in play(world, [(300, None, None)]):
        invariants.check(world)
    assert world.tick == 1300


def test_a_newer_state_says_so():
    with pytest.raises(NewerDataError):
        MODE.restore({"version": 2, "anything": "else"})


def places(data, path=()):
    """The path to every value in plain data."""
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield (*path, key)
            yield from places(value, (*path, key))


@pytest.mark.parametrize("name", ["state-1", "adventure-1", "versus-1"])
def test_a_damaged_state_is_refused_or_else_plays_on(name):
    text = SAMPLE.with_stem(name).read_text()
    if not installed(json.loads(text)["options"]["extras"]):
        pytest.skip("its variant has been deleted")
    refused = 0
    for *parents, key in places(json.loads(text)):
        for damage in (None, -1, 0, 10**8, 2**70, float("nan"), "flip", []):
            parent = state = json.loads(text)
            for step in parents:
                parent = parent[step]
            parent[key] = damage
            try:
                world = MODE.restore(state)
            except BadDataError:
                refused += 1
                continue
            for _ in range(10):
                world.step([IDLE] * 4)
            assert world.overlay() and world.summary() and world.observe(0)
            assert through_json(world).hash() == world.hash()
    assert refused
