import re
from importlib import import_module
from pathlib import Path

import down100
from devtools.sweep_down100.alone import descend
from down100.bot.expert import Manner, ShaftBot
from down100.mode import MODE
from down100.rules.kinds import Kind
from down100.rules.reach import Slack
from shared.commands import IDLE
from shared.world import Difficulty, Options
from tests.down100.shafts import floor, flying, shaft, standing


def first_landing(world, seat=0):
    """Where the bot in that seat lands next, with any other seat idle."""
    bot = ShaftBot()
    for _ in range(300):
        commands = [IDLE] * len(world.heroes)
        commands[seat] = bot.think(world.observe(seat))
        world.step(commands)
        for event in world.events:
            if event.type == "land" and event.seat == seat:
                return event
    raise AssertionError("he never landed")


def test_every_knob_is_as_the_manual_freezes_it():
    home = Path(down100.__file__).parent
    page, knobs = (home.parent / "docs" / "bots.md").read_text("utf-8"), {}
    for file in [*home.glob("bot/[a-z]*.py"), *home.glob("variants/*/bot.py")]:
        module = import_module(".".join(file.relative_to(home.parent).with_suffix("").parts))
        for name in re.findall(r"^(_?[A-Z][A-Z_]+) =", file.read_text("utf-8"), re.M):
            value = getattr(module, name)
            parts = {Slack: slice(2), Manner: slice(1, None)}.get(type(value))
            knobs[name.lstrip("_")] = str(value[parts] if parts else value)
    for name in ("WALK", "HOPELESS", "PULL", "SLACKS", "ALL_HOPS", "WISHES"):  # These are no knobs.
        knobs.pop(name, None)
    listed = re.findall(r"`([A-Z_]+)` (\d+(?:\.\d+)?|\([\d., ]+\))", page)
    assert "WARY" in knobs and set(knobs.items()) <= set(listed)


def test_he_wins_a_hard_shaft():
    assert descend(Options(2000, 1, Difficulty.HARD)).through


def test_he_goes_round_spikes():
    start, spikes, plain = floor(row=2), floor(Kind.SPIKES, 3, 13), floor(row=4, column=3)
    assert first_landing(shaft([start, spikes, plain], standing(start, x=230))).id == plain.id


def test_he_takes_spikes_sooner_than_fall_out_of_the_shaft():
    start, spikes = floor(row=2), floor(Kind.SPIKES, 5, 2)
    assert first_landing(shaft([start, spikes], standing(start))).id == spikes.id


def test_he_can_take_over_in_mid_fall():
    spikes, plain = floor(Kind.SPIKES, 4), floor(row=5, column=15)
    assert first_landing(shaft([spikes, plain], flying(220, 250))).id == plain.id


def test_he_keeps_well_inside_the_edge_of_the_only_platform_in_reach():
    for x in range(330, 368, 2):
        platforms = [floor(Kind.SPIKES, 2, 15), floor(Kind.SPIKES, 6, 0)]
        world = shaft(platforms, hero := flying(x, 256))
        assert first_landing(world).id == platforms[0].id
        assert hero.x < platforms[0].x + 56


def test_he_takes_the_long_way_sooner_than_shove_his_partner():
    start, below = floor(row=3), floor(row=6)
    partner, me = standing(start, x=240), standing(start, x=205, seat=1)
    assert first_landing(shaft([start, below], partner, me), seat=1).id == below.id
    assert partner.x == 240


def test_he_waits_beside_his_partner_without_pushing():
    start = floor(row=6)
    partner, me = standing(start, x=190), standing(start, x=240, seat=1)
    world, bot = shaft([start], partner, me), ShaftBot()
    for _ in range(60):
        world.step([IDLE, bot.think(world.observe(1))])
    assert (partner.x, me.on) == (190, start.id)


def test_he_gets_off_his_partners_head():
    start = floor(column=0)
    world = shaft([start], standing(start, x=16), flying(16, 97, seat=1))
    assert first_landing(world, seat=1).kind == "hero"
    assert first_landing(world, seat=1).id == start.id


def test_two_bots_share_a_shaft_and_can_be_replaced_at_any_tick():
    options = Options(7, 2)
    world = MODE.create(options)
    while world.floor < 15 and all(hero.alive for hero in world.heroes):
        if world.tick % 97 == 0:
            bots = [MODE.bot(options, seat) for seat in (0, 1)]
        world.step([bot.think(world.observe(seat)) for seat, bot in enumerate(bots)])
    assert world.floor == 15
