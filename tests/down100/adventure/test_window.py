"""Adventure in the real window."""

import pytest
from msgspec.structs import replace

from devtools.driver import Driver
from devtools.sound.score import read_scores
from devtools.tour import STOPS
from devtools.tour.rooms import Visit
from devtools.tour.steps import show, to_its_end
from down100.mode import MODE
from down100.rules.kinds import Kind
from down100.rules.things import ThingKind
from down100.rules.tuning import FIELD_HEIGHT
from down100.variants.adventure.builds import PERKS
from down100.variants.adventure.creatures import SPECIES
from down100.variants.adventure.guardian import Act
from down100.variants.adventure.state import Medal, Shop, change_kit, change_quest
from resources import sheets
from shared.run import Run
from shared.world import Difficulty, Event, Options
from tests.down100.adventure.scenes import in_a_shop
from tests.down100.adventure.test_creatures import over
from tests.down100.adventure.test_guardian import hall, set_scene
from tests.down100.shafts import floor, flying, shaft, standing, thing


@pytest.fixture
def front(app):
    return app.routes.ui_of(MODE)


def progress(front):
    return front.screens_of("adventure").progress


def values(app, label):
    """All that a row of the top menu can be turned to."""
    seen = []
    while (row := next(r for r in app.screens.top.rows() if r.label == label)).value not in seen:
        seen.append(row.value)
        row.change(1)
    return seen


def near_the_first_checkpoint():
    """A person's run, whose keys the expert has pressed so far."""
    run = Run(MODE, Options(3, 1, Difficulty.HARD, {"variant": "adventure", "extra_lives": 3}), [0])
    while run.world.scroll < 19 * run.world.course.floor_height - 6:
        run.step()
    run.give_seats_to_bots([])
    run.world.state.quest = replace(run.world.state.quest, gems=0, hurt=False)
    return run


def test_a_checkpoint_and_its_medals_are_kept_and_unlock_a_hero(driver, app, front):
    game = show(driver, near_the_first_checkpoint())
    assert game.music == "down100"
    driver.ticks(30)
    assert {"Gold Mine", "Checkpoint"} <= set(driver.texts())
    assert game.music == "down100-mine"
    for _tick in range(130):
        game.field.animate()
    assert {"A new hero!", "Frog"} <= set(driver.texts())

    driver = Driver.fresh(driver.home)
    front = app.routes.ui_of(MODE)
    won = [item.name for group in front.honours()[:2] for item in group.items if item.won]
    assert won[:2] + won[6:] == ["Old Keep · Through", "Old Keep · Unhurt", "Frog"]
    front.open()
    driver.tap("right")
    assert values(app, "Start from") == ["1 · Old Keep", "20 · Gold Mine"]
    assert values(app, "Hero") == ["Miner", "Robot", "Wizard", "Cat", "Frog"]
    driver.choose("Start from")
    driver.tap("down", "left")
    driver.choose("Play")
    game = app.screens[-2]
    assert (game.run.world.floor, game.field.line_up[0].id) == (20, "frog")
    assert not game.run.counts_for_records


def test_on_normal_the_net_ends_on_floor_10_and_a_banner_says_so(driver):
    run = Run(MODE, Options(2, extras={"variant": "adventure"}), [0])
    while run.world.scroll < 9 * run.world.course.floor_height - 6:
        run.step()
    show(driver, run)
    assert (run.world.floor, run.world.has_net) == (9, True)
    driver.ticks(30)
    assert not run.world.has_net and "No more net!" in driver.texts()


def test_after_a_loss_one_press_goes_on_from_the_checkpoint(driver, app):
    to_its_end(driver, near_the_first_checkpoint())
    assert "Go on from Gold Mine" in driver.texts()
    driver.tap("enter")
    assert app.screens[-2].run.world.floor == 20


def test_passing_the_flags_keeps_the_checkpoint_though_the_floor_never_turns(driver, app, front):
    run = Run(MODE, Options(2, extras={"variant": "adventure"}), [0])
    flags = 19 * run.world.course.floor_height - FIELD_HEIGHT
    while run.world.scroll < flags + 8:
        run.step()
    run.give_seats_to_bots([])
    show(driver, run)
    driver.ticks(1)
    assert progress(front).checkpoint() == 0
    run.world.state.heroes[0] = flying(run.world.heroes[0].x, -10, rise=-200)
    run.world.load(run.world.save())
    driver.wait(4)
    assert (run.world.floor, run.world.status, progress(front).checkpoint()) == (18, "lost", 1)
    assert "Go on from Gold Mine" in driver.texts()


@pytest.mark.parametrize("helped_by", ["practice", "rewound", "taken_over"])
def test_practice_earns_nothing(front, helped_by):
    run = Run(MODE, Options(extras={"variant": "adventure", "zone": 3}))
    run.world.state.quest = replace(run.world.state.quest, medals=((2, Medal.RICH),))
    setattr(run, helped_by, True)
    progress(front).keep(run, run.world)
    assert (progress(front).checkpoint(), progress(front).medal_count) == (0, 0)


def test_a_bot_in_the_team_wins_checkpoints_but_no_medals(front):
    run = Run(MODE, Options(players=2, extras={"variant": "adventure", "zone": 3}), [1])
    run.world.state.quest = replace(run.world.state.quest, medals=((2, Medal.RICH),))
    progress(front).keep(run, run.world)
    assert (progress(front).checkpoint(), progress(front).medal_count) == (3, 0)


@pytest.mark.parametrize("variant", ["arcade", "adventure"])
def test_only_practice_starts_in_a_zone_that_was_never_reached(driver, app, front, variant):
    choices = app.shell.settings.choices(MODE.id)
    choices.update(variant=variant, zone=3, hero_1="king", hero_2="miner")
    front.open()
    for practice, first_floor in ((False, 1), (True, 60)):
        choices["practice"] = practice
        driver.choose("Play")
        field = app.screens[-2].field
        assert field.world.floor == first_floor
        assert [hero.id for hero in field.line_up] == ["miner", "robot", "wizard", "cat"]
        app.screens.remove(app.screens[-2])


def test_the_ending_can_be_skipped_and_leads_to_the_result(driver, app):
    STOPS["down100-vault"](driver)
    driver.wait(0.6)
    assert "Skip" in driver.texts()
    driver.tap("enter")
    driver.ticks(2)
    assert "You made it!" in driver.texts()
    assert "Keep going down" not in driver.texts()


def test_gems_taken_together_show_one_sum_and_other_words_keep_clear_of_it(app, front):
    field = front.field(app.shell, shaft([floor()], standing(floor()), variant="adventure"))
    gems = [Event("gem", 100, 100, 0, amount=points) for points in (50, 100, 150)]
    field.play_events([*gems, Event("hurt", 100, 100, 0, kind="heat", amount=4)])
    points, hurt = (particle for particle in field.particles.all if particle.text)
    assert (points.text, hurt.text) == ("+300", "-4") and points.y - hurt.y >= 14


@pytest.mark.parametrize(
    ("kind", "find", "sounds"),
    [
        (Kind.PLAIN, ThingKind.GEM, {"gem"}),
        (Kind.SPIKES, ThingKind.HELMET, {"pickup", "helmet"}),
        (Kind.FLIP, ThingKind.PARACHUTE, {"pickup", "chute"}),
    ],
)
def test_each_find_is_drawn_and_heard(driver, heard, kind, find, sounds):
    world = shaft([floor(kind)], flying(192, 130), things=[thing(find)], variant="adventure")
    show(driver, Run(MODE, world.options, world=world))
    for _look in range(4):
        driver.ticks(32)
        assert driver.overflowing() == []
    assert {f"down100/{name}" for name in sounds} <= set(heard) <= set(read_scores())


def test_a_new_creature_is_named_once_and_then_stands_on_the_page_of_finds(
    driver, app, front, heard
):
    def meet():
        world, _hero = over("toad", hero="miner")
        game = show(driver, Run(MODE, world.options, world=world))
        driver.ticks(30)
        named = "It hops on the spot." in driver.texts()
        app.screens.remove(game)
        return named

    assert [meet(), meet()] == [True, False] and "adventure/toad" in heard
    found = [item.name for group in front.honours()[3:] for item in group.items if item.won]
    assert found == ["Toad"]


def test_a_perk_is_bought_with_the_keys_and_the_pause_lists_it(driver, app, front, heard):
    world = in_a_shop(purse=30, hero="cat", depth=2)
    perk = world.state.quest.shop.wares[0]
    show(driver, Run(MODE, world.options, world=world))
    assert {PERKS[each].line for each in world.state.quest.shop.wares} <= set(driver.texts())
    driver.hold("left", 0.72)
    driver.wait(1.2)
    assert f"adventure/{perk}" in heard and progress(front).has_found(perk)
    driver.tap("escape")
    assert {"Cat", PERKS[perk].name, "Swarm · Sharp"} <= set(driver.texts())


def test_a_win_opens_the_next_depth_and_one_press_goes_there(driver, app, front):
    world = hall()
    set_scene(world, 192, 60, act=Act.REST, health=1)
    game = show(driver, Run(MODE, world.options, world=world))
    while app.screens.top is game:
        driver.ticks(20)
    driver.wait(0.6)
    driver.tap("enter")
    driver.wait(0.6)
    driver.choose("Go deeper: Swarm")
    assert app.screens[-2].run.options.extras == {
        "variant": "adventure",
        "hero": "robot",
        "depth": 1,
    }
    assert (progress(front).deepest, progress(front).checkpoint(1)) == (1, 0)


def test_a_rooms_host_chooses_a_guests_hero_and_both_machines_play_it(driver, app):
    app.shell.settings.choices(MODE.id)["variant"] = "adventure"
    visit = Visit(driver).host()
    for row in ("Game", "More options"):
        driver.choose(row)
    assert values(app, "P2's hero") == ["Robot", "Wizard", "Cat"]
    next(row for row in app.screens.top.rows() if row.label == "P2's hero").change(-1)
    for row in ("Done", "Choose this game"):
        driver.choose(row)
    visit.play(MODE.id, **visit.room.choice[1].extras).wait(1)
    for room in (visit.room, visit.party.rooms[0]):
        assert [kit.hero for kit in room.match.run.world.state.quest.kits] == ["miner", "cat"]


def test_a_win_from_before_there_were_depths_opens_the_first_for_good(app, front):
    app.profile.records.set_progress("down100.medals.forge", 1)
    assert progress(front).deepest == 1
    world = hall()
    progress(front).keep(Run(MODE, world.options, world=world), world)
    assert progress(front).has_found("warden") and progress(front).deepest == 1


def test_reaching_the_warden_opens_no_depth(front):
    world = hall()
    progress(front).keep(Run(MODE, world.options, world=world), world)
    assert progress(front).has(4, Medal.THROUGH) and progress(front).deepest == 0


def test_every_row_of_the_tables_has_its_own_picture_and_sound():
    pictures = [f"down100/perk_{id}" for id in PERKS] + [f"down100/{id}_1" for id in SPECIES]
    assert len({sheets.picture(name).tobytes() for name in pictures}) == len(pictures)
    assert {f"adventure/{id}" for id in (*PERKS, *SPECIES)} <= set(read_scores())


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_every_card_of_a_shop_fits_and_so_do_a_whole_build_and_a_long_score(driver, app, language):
    driver.use_language(language)
    for players in (1, 4):
        world = in_a_shop(players, depth=6)
        world.heroes[0].score = 123_456_789
        change_kit(world, world.heroes[0], perks=tuple(PERKS)[:12])
        show(driver, Run(MODE, world.options, world=world))
        for first in range(0, len(PERKS), 3):
            change_quest(world, shop=Shop(tuple(PERKS)[first : first + 3]))
            assert driver.overflowing() == []
        assert f"{world.score:,}" in driver.texts()
        driver.tap("escape")
        assert driver.overflowing() == []
