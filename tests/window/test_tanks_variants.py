"""Four players, Frontier, Survival and Versus in the real window."""

import numpy as np
import pytest

from devtools.driver import Driver
from devtools.fake_gamepad import FakePad
from shared.app.setup import chosen_options
from shared.players.seats import Seat
from shared.run import Run
from shared.world import Event, Options
from tanks.mode import MODE
from tanks.rules import hazards
from tanks.rules.state import Act, Attack, Kind, Mine, Offer, Upgrade
from tanks.stages import Stage, stage_text

NAMES = ("Ada", "Bo", "W" * 12, "小明")


def front(driver):
    return driver.app.routes.ui_of(MODE)


def start(driver, players=1, **extras):
    """Past the curtain, with every player on the field."""
    seats = [Seat(name) for name in NAMES[:players]]
    game = front(driver).start(Run(MODE, Options(1, players, extras=extras), seats))
    assert driver.overflowing() == []
    driver.tap("enter")
    driver.wait(1.7)
    return game, game.run.world


def tank_of(world, seat=0):
    return world.tanks[world.state.players[seat].tank]


def win(driver, world):
    world.state.won_at = world.tick + 1
    driver.wait(10)


def said(driver):
    return " ".join(driver.texts())


def patch(driver, game, x, y, reach=8):
    """What is on screen round that point of the field."""
    box, zoom = game.field.box, game.field.zoom
    left, top = box.left + (x - reach) * zoom, 720 - box.bottom - (y + reach) * zoom
    side = 2 * reach * zoom
    return np.asarray(driver.shot().crop((left, top, left + side, top + side)).convert("L"), float)


@pytest.mark.parametrize("players", [3, 4])
def test_everyone_is_named_and_fits_on_the_panels_the_tally_and_game_over(driver, players):
    for lose in (False, True):
        _game, world = start(driver, players, variant="frontier", stage=2 + lose)
        for player in world.state.players:
            player.kills = {
                Kind(kind): 12 for kind in ("basic", "fast", "thief", "mortar", "power")
            }
            player.score, player.lives, player.stars = 999_500, 12, 4
        assert set(NAMES[:players]) <= set(driver.texts())
        world.state.base_stands = not lose
        win(driver, world)
        assert ("Game over" in driver.texts()) is lose
        assert driver.texts().count("Bo") == 2
        for language in ("zh_CN", "en"):
            driver.use_language(language)
            assert driver.overflowing() == []
        driver.app.screens.home()


def test_a_player_with_no_lives_is_told_to_borrow_one_and_can(driver):
    assert "borrow_lives" not in chosen_options(front(driver), 1).extras
    _game, world = start(driver, 2, **chosen_options(front(driver), 2).extras)
    world.state.players[0].lives = 1
    world.battle.destroy(tank_of(world), None)
    driver.wait(1)
    assert "Ada: press fire to borrow a life" in driver.texts()
    driver.tap("space")
    assert [player.lives for player in world.state.players] == [1, 2]
    assert "borrow" not in said(driver)


def test_a_player_under_trees_stands_out(driver):
    wood = Stage().painted({(x, y): "%" for x in range(2, 14) for y in range(12, 22)})
    game, world = start(driver, stage_text=stage_text(wood))
    driver.hold("up", 1.5)
    tank = tank_of(world)
    tank.shield_until = 0
    assert world.terrain.hides(tank.x, tank.y)
    here, trees = patch(driver, game, tank.x, tank.y), patch(driver, game, tank.x - 32, tank.y)
    assert here.std() > 1.5 * trees.std()
    assert (here > 220).mean() > 0.1 > (trees > 220).mean()


def test_hazards_show_in_a_world_that_was_only_restored(driver):
    game, world = start(driver, variant="frontier", stage=5)
    driver.wait(0.5)
    boss = world.boss
    spots = {"mine": (24, 72), "mark": (184, 104), "lane": (boss.x, boss.y - 40)}
    before = {name: patch(driver, game, *spot, 4) for name, spot in spots.items()}
    world.state.mines.append(Mine(900, *spots["mine"], 4, 0))
    hazards.lob(world.battle, (8, 8), spots["mark"])
    boss.boss.act, boss.boss.attack = Act.WARN, Attack.CROSS
    game.field.show(MODE.restore(world.snapshot()))
    for name, spot in spots.items():
        assert np.abs(patch(driver, game, *spot, 4) - before[name]).mean() > 8, name
    assert "shoot its engine from behind" in said(driver)
    assert game.music == "tanks-boss"


def test_a_boss_leads_over_the_map_to_the_next_chapter_and_its_bests_are_kept(driver):
    driver.app.profile.records.set_many_progress({f"tanks/frontier/{n}": 1 for n in range(1, 5)})
    game, world = start(driver, variant="frontier", stage=5)
    world.state.players[0].score = 1500
    win(driver, world)
    assert {"Swift", "Unhurt"} <= set(driver.texts())
    driver.tap("enter")
    assert "The Foundry" in driver.texts()
    driver.tap("enter")
    assert game.run.world.stage_number == 6

    game, world = start(driver, variant="frontier", stage=5)
    world.state.players[0].score = 2000
    world.battle.destroy(tank_of(world))
    driver.wait(2)
    win(driver, world)
    assert "★ Best score" in driver.texts()
    assert "★ Best time" not in driver.texts()

    driver = Driver.fresh(driver.home)
    driver.app.shell.settings.choices("tanks")["variant"] = "frontier"
    front(driver).open()
    driver.choose("Stage select")
    driver.tap("left")
    assert {"5 of 15 cleared", "Best: 2,000 · 0:02"} <= set(driver.texts())
    campaign, frontier = front(driver).honours()
    assert {"Unhurt 1/15", "Unhurt 0/35"} <= {h.name for h in (*frontier.items, *campaign.items)}


def test_practice_opens_the_next_stage_but_wins_no_medal(driver):
    game, world = start(driver)
    game.run.practice = True
    win(driver, world)
    assert "Swift" not in driver.texts()
    progress = driver.app.profile.records.progress
    assert (progress("tanks/stage/1"), progress("tanks/stage/1/ticks")) == (2, 0)


def test_frontier_has_an_ending_of_its_own(driver):
    _game, world = start(driver, variant="frontier", stage=15)
    win(driver, world)
    driver.tap("enter")
    assert "The frontier is free" in driver.texts()


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_every_upgrade_is_explained_where_it_is_offered(driver, language):
    driver.use_language(language)
    _game, world = start(driver, 4, variant="survival")
    waves, upgrades = world.state.waves, list(Upgrade)
    waves.choosing = [0, 1, 2, 3]
    for first in range(0, len(upgrades), 3):
        three = (upgrades * 2)[first : first + 3]
        waves.offers = [Offer(upgrade, 64 + 40 * n, 64) for n, upgrade in enumerate(three)]
        assert driver.overflowing() == []
    assert ("Two bullets, side by side." in driver.texts()) is (language == "en")


def test_a_match_ends_on_a_scoreboard_and_one_press_is_a_rematch(driver):
    start(driver, 2, variant="versus", stage=3, kills=1)
    seeds = set()
    for wins in ("1", "2"):
        world = driver.app.screens.top.run.world
        seeds.add(world.options.seed)
        assert (world.stage_number, world.state.match.target) == (3, 1)
        world.state.match.frags[1], world.state.match.ends = 7, world.tick + 1
        for _tap in range(40):  # still firing
            driver.tap("enter")
            driver.ticks(5)
        assert {"Bo wins!", "Rematch", wins} <= set(driver.texts())
        driver.wait(0.6)
        driver.tap("enter")
        driver.wait(6)
    assert len(seeds) == 2


def test_the_set_up_turns_each_choice_into_options_and_distrusts_the_rest(driver):
    ui, choices = front(driver), driver.app.shell.settings.choices("tanks")
    choices["variant"] = "versus"
    ui.open()
    driver.tap("down", "down", "down", "left", "down", "down", "right")
    assert chosen_options(ui).extras == {"variant": "versus", "stage": 8, "kills": 10}
    driver.tap("up", "right")
    assert chosen_options(ui).extras == {"variant": "versus", "stage": 8, "teams": True}
    choices.update(arena=99, teams="yes", kills=-1, own_stage="../settings.toml")
    assert chosen_options(ui).extras == {"variant": "versus", "stage": 8}


def test_an_own_stage_can_be_chosen_as_options_for_a_room(driver):
    ui, folder = front(driver), driver.app.profile.folders.stages
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "ford.stage").write_text(stage_text(Stage(name="Ford")), "utf-8")
    ui.open()
    driver.choose("More options")
    driver.choose("Your stage")
    assert MODE.create(chosen_options(ui)).stage.name == "Ford"
    (folder / "ford.stage").unlink()
    assert chosen_options(ui).extras == {}


def test_a_death_that_is_only_a_guess_is_not_shown(driver):
    game, world = start(driver)
    tank = tank_of(world)
    world.battle.destroy(tank, None)
    world.state.won_at = world.tick + 99
    for unconfirmed in ([Event("player_explode", tank.x, tank.y, 0)], []):
        game.field.unconfirmed = unconfirmed
        game.field.follow()
        for _tick in range(15):
            game.field.animate()
        assert game.field.sync.sprites[tank.id].visible is bool(unconfirmed)
        assert ("Stage clear!" in driver.texts()) is not bool(unconfirmed)


def test_with_a_pad_no_hint_on_the_curtain_is_named_like_a_button(driver):
    driver.pads.plug(FakePad()).tap("dpup")
    front(driver).play(Options())
    curtain = driver.app.screens.top
    hints = {hint.label: curtain.caps(hint) for hint in curtain.hints()}
    assert hints == {"Pause": ["Start"], "Skip": ["A"]}


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_every_page_of_help_and_every_stage_on_the_map_fits(driver, language):
    driver.use_language(language)
    choices = driver.app.shell.settings.choices("tanks")
    for variant in ("frontier", "survival", "versus"):
        front(driver).show_help(variant)
        for _page in range(7 if variant == "frontier" else 2):
            assert driver.overflowing() == []
            driver.tap("right")
    for variant, stages in (("frontier", 15), ("versus", 8)):
        choices["variant"] = variant
        front(driver).setup_rows(choices)[0].do()
        for _stage in range(stages):
            assert driver.overflowing() == []
            driver.tap("right")


def test_four_people_each_see_their_fire_key(driver):
    start(driver, 4)
    assert {"P1", "Space", "P2", "Enter", "P4", "Pause"} <= set(driver.texts())
    assert driver.overflowing() == []


def test_larger_text_reaches_how_to_play(driver):
    front(driver).show_help("frontier")
    usual = driver.shot()
    driver.tap("escape")
    driver.app.shell.settings.large_text = True
    driver.app.shell.apply_settings()
    front(driver).show_help("frontier")
    cards = (0, 100, 1280, 640)
    assert driver.shot().crop(cards) != usual.crop(cards)
    for _page in range(14):
        assert driver.overflowing() == []
        driver.tap("right")


def test_after_survival_one_press_retries_and_the_next_row_deals_new_waves(driver):
    start(driver, 1, variant="survival")
    for keys, same in ((["enter"], True), (["down", "enter"], False)):
        world = driver.app.screens.top.run.world
        player = world.state.players[0]
        player.kills = {Kind(kind): 9 for kind in ("basic", "fast", "thief", "mortar", "power")}
        player.score += 50_000 * (2 - same)
        world.state.base_stands = False
        driver.wait(3)
        assert "You reached wave 1" in driver.texts()
        assert driver.overflowing() == []
        driver.tap(*keys)
        driver.wait(6)
        assert (driver.app.screens.top.run.options.seed == 1) is same
