"""Each twist changes the shaft as its line says, and leaves a game that bots can play."""

import pytest
from pytest import approx

from down100.mode import MODE
from down100.rules import invariants, tuning
from down100.rules.kinds import Kind
from down100.rules.twists import TWISTS
from shared.errors import UsageError
from shared.rules.schema import NewerDataError
from shared.world import TICK, Options, Status
from tests.down100.shafts import floor, flying, run, run_until, shaft, standing

pytestmark = pytest.mark.needs("down100/arcade")


def twisted(twist, players=1, **extras):
    return MODE.create(Options(3, players, extras={"twist": twist, **extras}))


def test_each_twist_has_a_rules_version_of_its_own():
    versions = {MODE.rules_of(Options(extras={"twist": twist})) for twist in TWISTS}
    assert len(versions - {MODE.rules_of(Options())}) == len(TWISTS) >= 6


@pytest.mark.parametrize(
    "extras", [{"twist": "soup"}, {"twist": ["ice"]}, {"twist": "ice", "variant": "adventure"}]
)
def test_a_twist_that_is_not_offered_is_refused(extras):
    with pytest.raises(UsageError, match="has no"):
        MODE.create(Options(extras=extras))


def test_a_game_stored_with_an_unknown_twist_is_from_a_newer_version():
    state = twisted("ice").snapshot()
    state["options"]["extras"]["twist"] = "soup"
    with pytest.raises(NewerDataError):
        MODE.restore(state)


@pytest.mark.parametrize("twist", TWISTS)
def test_the_expert_plays_each_and_a_restored_game_goes_on_alike(twist):
    world, kinds = twisted(twist), set()
    bot, copy = MODE.bot(world.options, 0), None
    for tick in range(1200):
        command = bot.think(seen := world.observe(0))
        copy = MODE.restore(world.snapshot()) if tick == 1000 else copy
        for each in filter(None, (world, copy)):
            each.step([command])
        invariants.check(world)
        kinds |= {p.kind for p in world.platforms.values() if p.row != tuning.START_ROW}
    assert (world.status, seen.twist, copy.hash()) == (Status.PLAYING, twist, world.hash())
    if floors := TWISTS[twist].climate.floors:
        assert kinds == {*floors, Kind.SPIKES}


def test_low_gravity_slows_a_fall():
    world = shaft([], hero := flying(100, 250), twist="moon")
    run(world, 20)
    assert world.speed - hero.vy == approx(20 * TICK * 480)


def test_the_gale_blows_only_on_those_in_the_air_and_turns_after_a_lull():
    gale = TWISTS["wind"].climate
    world = shaft([floor()], standing(floor()), flying(40, 250, seat=1), twist="wind")
    world.tick = gale.lull
    run(world, 10)
    assert [hero.x for hero in world.heroes] == approx([192, 40 + 10 * TICK * gale.wind])
    assert [gale.wind_at(gale.gust + t) for t in (-1, 0, gale.lull)] == [gale.wind, 0, -gale.wind]


def test_a_blackout_hides_new_rows_from_a_bot_until_the_next_glimpse():
    def rows_seen(tick):
        world = shaft([floor(row=1), floor(row=6)], standing(floor(row=1)), twist="dark")
        world.tick = tick
        return len(world.observe(0).platforms)

    period = TWISTS["dark"].climate.glimpse
    assert (rows_seen(period - 1), rows_seen(period)) == (1, 2)


@pytest.mark.parametrize(("twist", "life"), [("", 6), ("fragile", 5)])
def test_with_no_healing_a_landing_gives_nothing_back(twist, life):
    world = shaft([floor()], hero := flying(192, 100, life=5), twist=twist)
    run_until(world, "land")
    assert hero.life == life
