from itertools import product

import pytest
from pytest import approx

from devtools.sweep_down100.mix import shares, table_shares
from devtools.sweep_down100.walker import RouteWalker, route_is_unhurt
from down100.mode import MODE
from down100.rules import tuning
from down100.rules.dealer import Dealer, Deck
from down100.rules.kinds import KINDS, Kind
from down100.rules.route import first_foothold, next_hop
from down100.variants.arcade.rules import ArcadeCourse
from shared.world import Difficulty, Options, Status
from tests.down100.arcade.shafts import arcade_course
from tests.down100.shafts import run

HARD = Difficulty.HARD


def deal(options, rows):
    dealer = Dealer(ArcadeCourse(options), Deck.new(options.seed))
    return [dealer.deal() for _ in range(tuning.START_ROW + rows)][tuning.START_ROW :]


def route_length(rows, difficulty):
    """How many of the rows the route gets down."""
    course = arcade_course(difficulty)
    at, reached = first_foothold(rows[0]), 0
    while hop := next_hop(at, rows[reached + 1 : reached + 5], course):
        at, reached = hop.to, hop.to.platform.row - rows[0].row
    return reached


@pytest.mark.parametrize(("layout", "within"), [("classic", 0.03), ("fair", 0.06)])
def test_the_mix_follows_the_table(layout, within):
    by_tier = {}
    for difficulty, seed in product((Difficulty.EASY, HARD), range(6)):
        course = arcade_course(difficulty)
        for platform in deal(Options(seed, 1, difficulty, {"layout": layout}), 800):
            tier = course.tier_on(course.floor_of_row(platform.row))
            by_tier.setdefault(tier, []).append(platform.kind)
    assert sorted(by_tier) == [0, 1, 2, 3, 4]
    for tier, kinds in by_tier.items():
        assert shares(kinds) == approx(table_shares(tier), abs=within)


@pytest.mark.parametrize("layout", ["classic", "fair"])
def test_every_position_is_used(layout):
    rows = deal(Options(extras={"layout": layout}), 300)
    assert {platform.x for platform in rows} == set(range(48, 337, 16))


@pytest.mark.parametrize(
    ("switch", "gone"),
    [
        ("belts", {Kind.BELT_LEFT, Kind.BELT_RIGHT}),
        ("springs", {Kind.SPRING}),
        ("flips", {Kind.FLIP}),
    ],
)
def test_a_kind_switched_off_becomes_plain(switch, gone):
    on = deal(Options(1, 1, HARD, {"layout": "classic"}), 200)
    off = deal(Options(1, 1, HARD, {"layout": "classic", switch: False}), 200)
    assert [p.kind for p in off] == [Kind.PLAIN if p.kind in gone else p.kind for p in on]
    fair = deal(Options(1, 1, HARD, {switch: False}), 600)
    assert {platform.kind for platform in fair} == set(list(Kind)[:6]) - gone
    assert route_length(fair, HARD) > 595


def test_the_layout_does_not_depend_on_how_the_run_is_played():
    idle, busy = MODE.create(Options(5)), MODE.create(Options(5, players=2))
    for _ in range(8):
        run(idle, 20)
        run(busy, 20, 0, 1)
        assert idle.report()["platforms"] == busy.report()["platforms"]
    assert deal(Options(5), 20) != deal(Options(6), 20)


@pytest.mark.parametrize("difficulty", list(Difficulty))
def test_the_route_never_ends_even_at_top_speed(difficulty):
    assert route_length(deal(Options(0, 1, difficulty), 2600), difficulty) > 2595


def test_classic_soon_has_no_such_route():
    for seed in range(3):
        assert route_length(deal(Options(seed, 1, HARD, {"layout": "classic"}), 100), HARD) < 95


def test_the_dealer_recovers_from_a_route_that_is_hopelessly_late():
    options, deck = Options(2, 1, HARD), Deck.new(2)
    dealer = Dealer(ArcadeCourse(options), deck)
    while not deck.guide:
        dealer.deal()
    deck.guide = deck.guide._replace(top=1000.0)
    rows = [dealer.deal() for _ in range(60)][tuning.FAIR_LONGEST_HOP - 1 :]
    assert KINDS[rows[0].kind].steady
    assert route_length(rows, HARD) > 52


def test_the_routes_commands_win_a_hard_shaft_unhurt_and_meet_many_spikes():
    options = Options(1000, 1, HARD)
    scout, walker, commands = MODE.create(options), RouteWalker(arcade_course(HARD)), []
    while scout.status is Status.PLAYING:
        commands.append(walker.think(scout.observe(0)))
        scout.step(commands[-1:])
    world, deep = MODE.create(options), {}
    for command in commands:
        world.step([command])
        assert world.heroes[0].life == tuning.MAX_LIFE
        if world.floor > 80:
            deep.update(world.platforms)
    assert (world.status, world.floor) == (Status.WON, 100)
    assert sum(platform.kind is Kind.SPIKES for platform in deep.values()) > 0.3 * len(deep)


@pytest.mark.parametrize("difficulty", list(Difficulty))
def test_the_route_holds_in_the_real_world(difficulty):
    assert all(route_is_unhurt(Options(seed, 1, difficulty), to_floor=8) for seed in range(3))
