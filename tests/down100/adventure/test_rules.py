"""The shape of an Adventure: its zones, checkpoints, medals and ending."""

import json

import pytest
from msgspec.structs import replace

from devtools.sweep_down100.alone import descend
from devtools.sweep_down100.walker import route_is_unhurt
from down100.mode import MODE
from down100.rules import tuning
from down100.rules.dealer import Dealer, Deck
from down100.rules.heroes import MAX_X, MIN_X, Cause
from down100.rules.kinds import KINDS, Kind
from down100.rules.reach import GRIP
from down100.rules.things import ThingKind
from down100.variants.adventure.course import AdventureCourse
from down100.variants.adventure.creatures import SPECIES
from down100.variants.adventure.state import Medal
from down100.variants.adventure.tuning import TUNING
from shared.cli.main import main
from shared.skill import Skill
from shared.world import Difficulty, Status
from tests.down100.adventure.scenes import about_to_reach, options
from tests.down100.shafts import floor, flying, run, run_until, shaft, standing, thing


def dealt(seed):
    """Each row of a whole shaft: its platform, whether the route uses it, and its things."""
    course, rows = AdventureCourse(options(seed)), {}
    dealer = Dealer(course, Deck.new(seed))
    for _ in range(course.last_row + 1):
        platform = dealer.deal()
        rows[platform.id] = platform
        on_route = dealer.is_on_route(platform)
        yield platform, on_route, course.furnish(platform, on_route, rows)


def test_each_zone_deals_its_own_platforms_and_no_others():
    course, kinds = AdventureCourse(options()), {}
    for platform, _on_route, _things in dealt(1):
        kinds.setdefault(course.zone_of_row(platform.row), set()).add(platform.kind.split("_")[0])
    assert [sorted(found - {"plain", "spikes", "shop"}) for found in kinds.values()] == [
        ["belt", "flip", "spring"],
        ["cart", "plank"],
        ["mushroom"],
        ["ice"],
        ["belt", "plate", "vent"],
        ["gold", "vault"],
    ]


@pytest.mark.parametrize("seed", range(3))
def test_each_new_kind_is_met_on_a_floor_of_its_own_with_no_spikes(seed):
    course, first_floors, spiked = AdventureCourse(options()), {}, set()
    for platform, _on_route, _things in dealt(seed):
        number = course.floor_of_row(platform.row)
        first_floors.setdefault(platform.kind.split("_")[0], number)
        if platform.kind is Kind.SPIKES:
            spiked.add(number)
    floors = [
        f for kind, f in first_floors.items() if kind not in ("spikes", "gold", "vault", "shop")
    ]
    assert len(set(floors)) == len(floors) and not spiked & set(floors)


@pytest.mark.parametrize("seed", range(3))
def test_no_mushroom_throws_a_hero_at_a_wall_and_catches_him_again(seed):
    mushrooms = [p for p, _on_route, _things in dealt(seed) if KINDS[p.kind].fling]
    walls = [MIN_X if KINDS[p.kind].fling < 0 else MAX_X for p in mushrooms]
    assert min(abs(p.x - wall) for p, wall in zip(mushrooms, walls, strict=True)) > GRIP + 8


@pytest.mark.parametrize("seed", range(3))
def test_things_lie_off_the_route_and_every_zone_has_gems_enough_for_its_medal(seed):
    course, gems = AdventureCourse(options()), [0] * 6
    for platform, on_route, things in dealt(seed):
        zone = course.zone_of_row(platform.row)
        assert zone == 5 or not (things and (on_route or KINDS[platform.kind].damage))
        if creature := course.creature_on(platform, on_route):
            gems[zone] += SPECIES[creature.species].habits.gems
        gems[zone] += sum(thing.kind is ThingKind.GEM for thing in things)
    assert min(gems[:5]) > TUNING.rich_gems


def test_every_kind_of_thing_is_dealt():
    kinds = {thing.kind for seed in range(2) for *_row, things in dealt(seed) for thing in things}
    assert kinds == set(ThingKind) - {ThingKind.CHEST, ThingKind.CRATE}  # Crates are Versus's.


@pytest.mark.parametrize("zone", range(5))
def test_a_run_starts_at_any_checkpoint_and_only_the_first_is_ranked(zone):
    world = MODE.create(options(zone=zone))
    assert (world.floor, world.zone, world.score) == (max(1, 20 * zone), zone, 0)
    assert world.platform_under(world.heroes[0]).kind is Kind.PLAIN
    assert MODE.is_ranked(world.options) == (zone == 0)


def test_only_the_grotto_is_dark():
    course = AdventureCourse(options())
    dark = [f for f in range(1, 101) if course.darkness_at((f - 0.5) * TUNING.floor_height)]
    assert dark == list(range(40, 60))


@pytest.mark.parametrize(
    ("gems", "hurt", "medals"),
    [
        (TUNING.rich_gems - 1, True, ["through"]),
        (TUNING.rich_gems, True, ["through", "rich"]),
        (0, False, ["through", "unhurt"]),
    ],
)
def test_a_checkpoint_gives_the_medals_that_were_earned_and_starts_the_count_again(
    gems, hurt, medals
):
    world = about_to_reach(40)
    world.state.quest = replace(world.state.quest, gems=gems, hurt=hurt)
    assert run_until(world, "checkpoint").amount == 2
    assert [(e.kind, e.amount) for e in world.events if e.type == "medal"] == [
        (medal, 1) for medal in medals
    ]
    assert world.state.quest.medals == tuple((1, Medal(medal)) for medal in medals)
    assert (world.state.quest.gems, world.state.quest.hurt) == (0, False)


def test_the_fallen_come_back_at_a_checkpoint_and_the_team_loses_only_when_all_are_down():
    world = about_to_reach(20, players=4)
    for hero in world.heroes[1:]:
        world.kill(hero, Cause.FALL)
    world.clear_the_dead()
    run(world, 1)
    assert {result.status for result in world.seat_results()} == {Status.PLAYING}
    run_until(world, "checkpoint")
    run(world, 30)
    assert [hero.life for hero in world.heroes if hero.on] == [12, 12, 12, 9]


def test_the_shaft_stops_at_the_vault_and_the_chest_opens_by_itself_in_the_end():
    world = MODE.create(options(zone=4))
    bot = MODE.bot(world.options, 0)
    while world.speed:
        world.step([bot.think(world.observe(0))])
    assert "vault" in [event.type for event in world.events]
    scroll, saved = world.scroll, world.save()
    while world.status is Status.PLAYING:
        world.step([bot.think(world.observe(0))])
    assert (world.scroll, world.winners(), world.floor) == (scroll, [0], 100)
    assert [event.type for event in world.events[-2:]] == ["chest", "win"]
    assert world.state.quest.vault_ticks < TUNING.vault_ticks
    assert world.endless().status is Status.WON
    world.load(saved)
    while not world.state.quest.vault_ticks:
        world.step([bot.think(world.observe(0))])
    world.heroes[0].x = 30.0
    world.bodies.place_hero(world.heroes[0])
    run(world, TUNING.vault_ticks - 1)
    assert world.status is Status.PLAYING
    run(world, 1)
    assert world.status is Status.WON


def test_the_route_gets_from_the_top_to_the_chest_unhurt_at_the_last_depth():
    assert route_is_unhurt(options(1000, depth=6, hero="cat"))


@pytest.mark.parametrize("skill", [Skill.NOVICE, Skill.CASUAL])
def test_a_limited_bot_gets_through_the_first_zone_on_easy(skill):
    assert descend(options(0, difficulty=Difficulty.EASY), skill, one_zone=True).through


def test_the_command_line_reaches_every_option(capsys):
    flags = ["--variant=adventure", "--zone=ice", "--hero=King", "--depth=5", "--ticks=1"]
    assert main(["sim", "down100", *flags]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["floor"], printed["zone"]) == (60, 3)
    assert (printed["quest"]["depth"], printed["heroes"][0]["life"]) == (5, 10)
    assert "ice" in {platform["kind"] for platform in printed["platforms"]}


def test_the_chest_pays_each_living_hero_for_the_life_that_is_left():
    vault = floor(Kind.VAULT, row=6)
    heroes = standing(vault, life=3), standing(vault, 60, seat=1, life=10), flying(9, -40, seat=2)
    chest, hard = thing(ThingKind.CHEST, 6), Difficulty.HARD
    world = shaft([vault], *heroes, things=[chest], variant="adventure", difficulty=hard)
    run(world, 1)
    world.floor = tuning.GOAL_FLOOR
    world.state.quest = replace(world.state.quest, vault_ticks=TUNING.chest_ticks)
    world.variant.judge(world)
    assert world.seat_results() == [("won", 300, 0), ("won", 1000, 0), ("won", 0, 0)]
    assert world.score == 1300 + 99 * 20


def test_medals_add_up_from_zone_to_zone():
    world = about_to_reach(40)
    world.state.quest = replace(world.state.quest, medals=((0, Medal.RICH),), hurt=True)
    run_until(world, "checkpoint")
    assert world.state.quest.medals == ((0, Medal.RICH), (1, Medal.THROUGH))


def test_the_vaults_gems_do_not_count_for_the_forges_medal():
    world = MODE.create(options(zone=4))
    gem = thing(ThingKind.GEM, world.course.first_gold_row)
    world.variant.take(world, world.heroes[0], world.things.append(gem) or gem)
    world.variant.judge(world)
    assert (world.heroes[0].gems, world.state.quest.gems) == (1, 0)


@pytest.mark.parametrize("lives", [0, 1])
def test_a_fall_counts_as_a_hurt_with_or_without_an_extra_life(lives):
    heroes = standing(floor()), flying(30, -20, seat=1)
    world = shaft(
        [floor()], *heroes, variant="adventure", difficulty=Difficulty.HARD, extra_lives=lives
    )
    run(world, 30)
    assert world.state.quest.hurt


def test_every_zone_is_faster_on_a_harder_difficulty():
    for zone in range(5):
        easy, normal, hard = (
            MODE.create(options(difficulty=d, zone=zone)).speed for d in Difficulty
        )
        assert easy < normal < hard
