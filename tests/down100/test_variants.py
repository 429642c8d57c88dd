"""Options, rules versions, and adding a variant or a platform from outside."""

import json

import pytest

from devtools.sweep_down100.walker import route_is_unhurt
from down100.mode import MODE
from down100.rules import tuning
from down100.rules.course import Course
from down100.rules.kinds import KINDS, Kind, Traits, add_kind
from down100.rules.variant import ShaftVariant
from down100.variants import VARIANTS
from shared.cli.main import main
from shared.errors import BumpcadeError
from shared.rules.schema import NewerDataError
from shared.world import Difficulty, Options, Status
from tests.down100.shafts import floor, flying, run, run_until, shaft, types


def versions():
    return [MODE.rules_of(Options(0, 2, extras={"variant": name})) for name in VARIANTS]


def test_arcade_keeps_its_released_rules_version():
    assert MODE.rules_version() == MODE.rules_of(Options()) == "1-935ef1fa"


@pytest.mark.parametrize(
    ("constant", "changed"),
    [
        ("UNUSED", []),
        ("GRAVITY", ["arcade", "adventure", "versus"]),
        ("TOP_SPEED", ["arcade"]),
        ("GEM_POINTS", ["adventure"]),
        ("CART_SPEED", ["adventure", "versus"]),
        ("SHOVE_WAIT", ["versus"]),
    ],
)
def test_a_constant_changes_the_versions_of_the_variants_that_use_it(
    monkeypatch, constant, changed
):
    before = versions()
    monkeypatch.setattr(tuning, constant, 1, raising=False)
    assert [
        name for name, a, b in zip(VARIANTS, before, versions(), strict=True) if a != b
    ] == changed


def test_a_state_of_an_unknown_variant_is_newer_and_not_damaged():
    state = MODE.create(Options()).snapshot()
    state["options"]["extras"] = {"variant": "time-attack", "laps": 3}
    state["platforms"][0][2] = "trampoline"
    with pytest.raises(NewerDataError):
        MODE.restore(state)


@pytest.mark.parametrize("extras", [{"zone": 5}, {"extra_lives": 6}, {"rounds": 4}, {"zome": 1}])
@pytest.mark.parametrize("variant", VARIANTS)
def test_unusable_extras_are_refused_by_name(variant, extras):
    with pytest.raises(BumpcadeError, match=next(iter(extras))):
        MODE.create(Options(0, 2, extras={"variant": variant, **extras}))


def test_each_switch_that_is_off_marks_the_rules():
    marks = VARIANTS["arcade"].rule_marks
    assert marks(Options(extras={"layout": "fair", "belts": True})) == ()
    assert marks(Options(extras={"layout": "classic", "flips": False})) == (
        "classic shaft",
        "no flip floors",
    )


@pytest.mark.parametrize("difficulty", list(Difficulty))
def test_arcade_starts_in_any_zone_at_its_speed_with_a_fair_route_and_is_not_ranked(difficulty):
    options = Options(3, 1, difficulty, {"zone": 4})
    world = MODE.create(options)
    assert (world.floor, world.zone, MODE.is_ranked(options)) == (80, 4, False)
    assert world.speed == tuning.SCROLL_SPEED[difficulty] + 4 * tuning.SPEED_STEP
    assert route_is_unhurt(options, to_floor=85)


@pytest.mark.parametrize("variant", ["arcade", "adventure"])
def test_a_hero_comes_back_once_for_each_extra_life(variant):
    world = MODE.create(Options(extras={"variant": variant, "extra_lives": 2}))
    ends = [e for e in run(world, 5000) if e.type in ("rescue", "die")]
    assert (types(ends), ends[0].kind, world.status) == (
        ["rescue", "rescue", "die"],
        "life",
        "lost",
    )


def test_an_extra_life_makes_a_safe_floor_if_none_is_in_sight():
    spikes = floor(Kind.SPIKES)
    world = shaft([spikes], hero := flying(192, 70, life=1), extra_lives=1)
    run_until(world, "rescue")
    assert (hero.life, hero.on, spikes.kind) == (12, spikes.id, Kind.PLAIN)


def test_the_command_line_reaches_every_option(capsys):
    flags = ["--variant", "adventure", "--zone", "ice", "--extra-lives", "2", "--ticks", "1"]
    assert main(["sim", "down100", *flags]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["floor"], printed["zone"]) == (60, 3)
    assert "ice" in {platform["kind"] for platform in printed["platforms"]}


@pytest.fixture
def rapids():
    kind = add_kind("rapids", Traits(drift=150))
    yield kind
    del KINDS[kind]


def test_a_variant_and_a_kind_of_platform_can_be_added_from_outside(monkeypatch, rapids):
    class River(Course):
        floor_height = 96

        def speed_on(self, floor):
            return 60.0

        def draw_kind(self, rng, row):
            return rapids

    class Sprint(ShaftVariant):
        id = title = pitch = "sprint"

        def rules_version(self, options):
            return "1"

        def course(self, state):
            return River(state.options)

        def judge(self, shaft):
            if not shaft.living or shaft.floor == 10:
                shaft.status = Status.WON if shaft.living else Status.LOST

    monkeypatch.setitem(VARIANTS, "sprint", Sprint())
    options = Options(1, extras={"variant": "sprint"})
    world, bot, landings = MODE.create(options), MODE.bot(options, 0), []
    while world.status is Status.PLAYING:
        world.step([bot.think(world.observe(0))])
        landings += [event.kind for event in world.events if event.type == "land"]
        if world.tick % 200 == 0:
            world = MODE.restore(json.loads(json.dumps(world.snapshot())))
    assert world.winners() == [0] and "rapids" in landings

    ground = floor(rapids)
    world = shaft([ground], hero := flying(150, 64))
    run(world, 21)
    assert hero.x == pytest.approx(200)
