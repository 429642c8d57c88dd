import pytest
from pytest import approx

from down100.bot.expert import WALK
from down100.mode import MODE
from down100.rules import tuning
from down100.rules.heroes import Cause
from down100.rules.kinds import Kind
from shared.commands import Command, Direction
from shared.errors import BumpcadeError
from shared.rules.overlay import LineFigure, Role
from shared.world import Difficulty, Options, Status
from tests.down100.shafts import (
    SPEED,
    depth,
    floor,
    flying,
    run,
    run_until,
    shaft,
    standing,
    types,
)

pytestmark = pytest.mark.needs("down100/arcade")


def test_the_hero_starts_on_a_centred_plain_platform_at_the_bottom_of_floor_one():
    report = MODE.create(Options(seed=3)).report()
    (hero,) = report["heroes"]
    under = next(p for p in report["platforms"] if p["id"] == hero["on"])
    assert (report["floor"], hero["life"], hero["x"]) == (1, 12, 192)
    assert (under["kind"], under["x"], under["y"]) == ("plain", 192, 8)
    heights = [p["y"] for p in report["platforms"]]
    assert heights == [heights[0] - 48 * row for row in range(len(heights))]


@pytest.mark.parametrize(("difficulty", "speed"), [("easy", 75), ("normal", 100), ("hard", 125)])
def test_platforms_rise_at_the_speed_of_the_difficulty(difficulty, speed):
    world = MODE.create(Options(difficulty=Difficulty(difficulty)))
    body = world.space.bodies[world.heroes[0].on]
    run(world, 60)
    assert body.position[1] == approx(8 + speed)


@pytest.mark.parametrize(
    ("kind", "walk", "speed"),
    [
        (Kind.PLAIN, 1, 200),
        (Kind.PLAIN, -1, -200),
        (Kind.BELT_RIGHT, 0, 100),
        (Kind.BELT_RIGHT, 1, 300),
        (Kind.BELT_RIGHT, -1, -100),
        (Kind.BELT_LEFT, -1, -300),
        (Kind.BELT_LEFT, 1, 100),
    ],
)
def test_walking_speed(kind, walk, speed):
    platform = floor(kind)
    world = shaft([platform], hero := standing(platform))
    run(world, 6, walk)
    assert hero.x - 192 == approx(speed / 10)


def test_there_is_no_inertia_and_the_air_is_no_different():
    world = shaft([], hero := flying(100, 250))
    run(world, 6, 1)
    run(world, 6)
    assert hero.x == approx(120)
    assert (hero.walk, hero.facing) == (0, 1)


def test_holding_down_as_well_does_not_stop_him_walking():
    world = shaft([], hero := flying(100, 250))
    world.step([Command(Direction.DOWN, across=Direction.LEFT)])
    assert (hero.x, hero.facing) == (approx(100 - 200 / 60), -1)


def test_a_belt_lets_go_at_its_edge():
    belt = floor(Kind.BELT_RIGHT, row=2)
    world = shaft([belt], hero := standing(belt, x=249))
    run(world, 2)
    left_at = hero.x
    run(world, 10)
    assert hero.on is None
    assert hero.x == left_at


@pytest.mark.parametrize(
    ("x", "holds"), [(132.1, True), (131.9, False), (251.9, True), (252.1, False)]
)
def test_feet_are_24_wide(x, holds):
    platform = floor()
    world = shaft([platform], hero := standing(platform, x))
    run(world, 5)
    assert (hero.on == platform.id, hero.x) == (holds, x)


def test_he_steps_off_with_the_platforms_speed_and_then_falls_at_1250():
    platform = floor(row=2)
    world = shaft([platform], hero := standing(platform, x=251))
    run(world, 1, 1)
    before = hero.y
    run(world, 1)
    assert hero.y > before
    run(world, 10)
    assert hero.vy == approx(SPEED - 1250 * 12 / 60)


@pytest.mark.parametrize(("walk", "x"), [(-1, 16), (1, 368)])
def test_walls_stop_him_even_on_a_belt(walk, x):
    belt = floor(Kind.BELT_LEFT, column=0) if walk < 0 else floor(Kind.BELT_RIGHT, column=18)
    world = shaft([belt], hero := standing(belt))
    run(world, 30, walk)
    assert hero.x == approx(x)


@pytest.mark.parametrize("fell", [1, 48, 200])
def test_a_spring_holds_80_ms_and_throws_40_px_whatever_the_fall(fell):
    spring = floor(Kind.SPRING)
    world = shaft([spring], hero := flying(192, 64 + fell))
    run_until(world, "land")
    landed = world.tick
    run_until(world, "spring")
    assert world.tick - landed == 5
    heights = []
    while hero.on is None:
        run(world, 1)
        heights.append(-depth(world, hero, spring))
    assert max(heights) == approx(40, abs=0.05)


def test_a_flip_floor_holds_120_ms_and_is_open_for_600():
    flip = floor(Kind.FLIP, row=3)
    world = shaft([flip], hero := flying(192, 170))
    run_until(world, "land")
    landed = world.tick
    run_until(world, "flip")
    assert (world.tick - landed, hero.on) == (7, flip.id)
    turns = []
    while flip.is_open:
        turns.append(flip.turn)
        run(world, 1)
        assert hero.on is None
    assert len(turns) == 36
    assert turns == sorted(turns) and turns[-1] == 1


@pytest.mark.parametrize("kind", [kind for kind in Kind if kind not in (Kind.SPIKES, Kind.VENT)])
def test_landing_heals_one_up_to_twelve(kind):
    for life, healed, expected in ((5, 6, ["land", "heal"]), (12, 12, ["land"])):
        world = shaft([floor(kind)], hero := flying(192, 65, life=life))
        events = run(world, 5)
        assert (hero.life, types(events), events[0].kind) == (healed, expected, kind)


def test_spikes_cost_five_once_a_landing():
    world = shaft([floor(Kind.SPIKES)], hero := flying(192, 70))
    events = run(world, 90)
    assert hero.life == 7
    assert [(e.type, e.kind) for e in events] == [("land", "spikes"), ("hurt", "spikes")]


def test_the_blink_lasts_640_ms_and_does_not_protect():
    platforms = [floor(Kind.SPIKES, row=3), floor(Kind.SPIKES, row=4, column=14)]
    world = shaft(platforms, hero := flying(245, 161))
    run_until(world, "hurt")
    first = world.tick
    run_until(world, "hurt", 1)
    assert world.tick - first < tuning.BLINK
    assert (hero.life, hero.blink) == (2, 38)
    run(world, 38)
    assert hero.blink == 0


def test_the_ceiling_costs_five_and_drops_him_through_his_platform():
    high, low = floor(row=0), floor(row=2)
    world = shaft([high, low], hero := standing(high))
    run(world, 9)
    assert (hero.life, hero.head) == (12, approx(347.2))
    (hurt,) = run(world, 1)
    assert (hurt.kind, hero.life, hero.head, hero.vy, hero.on) == ("ceiling", 7, 336, 0, None)
    assert run_until(world, "land").id == low.id


def test_platforms_pass_the_ceiling_and_are_then_removed():
    high, low = floor(row=0), floor(row=6)
    world = shaft([high, low], standing(low))
    run(world, 45)
    assert world.space.bodies[high.id].position[1] == approx(296 + 45 * SPEED / 60)
    run(world, 10)
    assert high.id not in world.platforms and high.id not in world.space.bodies


@pytest.mark.parametrize("cause", [Cause.SPIKES, Cause.CEILING, Cause.FALL])
def test_each_death_names_its_cause_and_ends_the_game(cause):
    platforms = {Cause.SPIKES: [floor(Kind.SPIKES)], Cause.CEILING: [floor()], Cause.FALL: []}
    world = shaft(platforms[cause], hero := flying(192, 70, life=4))
    assert run_until(world, "die").kind == cause
    assert (hero.life, hero.killed_by, world.status) == (0, cause, Status.LOST)
    ended = world.hash()
    assert run(world, 5, 1) == []
    assert world.hash() == ended


def test_he_lives_until_he_is_wholly_below_the_bottom():
    world = shaft([], hero := flying(192, 0))
    while hero.alive:
        assert hero.head >= 0
        run(world, 1)
    assert hero.head < 0


def test_the_x_ray_shows_bodies_by_type_contacts_and_refusals_and_changes_nothing():
    under, beside = floor(), floor(row=3)
    world = shaft([beside, under], standing(under), flying(140, 150, seat=1))
    run(world, 1)
    before = world.hash()
    figures = world.overlay()
    roles = {Role.KINEMATIC, Role.DYNAMIC, Role.SENSOR, Role.CONTACT, Role.REFUSED}
    assert {figure.role for figure in figures} == roles
    normals = [figure.points for figure in figures if isinstance(figure, LineFigure)]
    assert normals and all(x0 == approx(x1) and y1 > y0 for (x0, y0), (x1, y1) in normals)
    assert world.hash() == before


def test_a_bot_is_shown_nothing_below_the_screen():
    world = MODE.create(Options())
    for _ in range(60):
        world.step([WALK[0]])
        in_sight = [id for id, p in world.platforms.items() if world.top_of(p) > 0]
        assert [p.id for p in world.observe(0).platforms] == in_sight != list(world.platforms)


@pytest.mark.parametrize(
    ("extras", "named"),
    [({"layout": "kind"}, "layout"), ({"belts": 1}, "belts"), ({"ice": 1}, "ice")],
)
def test_a_bad_option_is_named(extras, named):
    with pytest.raises(BumpcadeError, match=named):
        MODE.create(Options(extras=extras))
