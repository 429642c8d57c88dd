from devtools.tour import STOPS
from shared.app.setup import chosen_options
from tanks.twists import TWISTS
from tests.tanks.in_the_window import front, patch, said, start, tank_of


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
    assert chosen_options(ui).extras == {"variant": "versus", "stage": 8, "kills": 20}
    driver.tap("up", "right")
    assert chosen_options(ui).extras == {"variant": "versus", "stage": 8, "teams": True}
    choices.update(arena=99, teams="yes", kills=-1, own_stage="../settings.toml")
    assert chosen_options(ui).extras == {"variant": "versus", "stage": 8}


def test_the_twist_has_the_difficultys_row_and_a_random_one_changes_for_the_rematch(driver):
    ui, choices = front(driver), driver.app.shell.settings.choices("tanks")
    choices["variant"] = "versus"
    ui.open()
    assert "Twist" in driver.texts() and "Difficulty" not in driver.texts()
    assert "twist" not in chosen_options(ui).extras
    driver.tap("down", "down", "left")
    assert chosen_options(ui).extras["twist"] == "goldrush"
    choices.update(twist="random", variant="survival")
    assert "twist" not in chosen_options(ui).extras
    game, _world = start(driver, 2, variant="versus", twist="ice")
    assert "Black ice The whole field is ice." in said(driver)
    game.restart()
    curtain = driver.texts()
    driver.tap("enter")
    driver.wait(1)
    twist = driver.app.screens.top.run.options.extras["twist"]
    assert twist != "ice" and curtain.count(TWISTS[twist].line) == 2


def test_the_dark_hides_a_tank_on_screen_until_it_fires(driver):
    game, world = start(driver, 2, variant="versus", twist="darkness")
    tank = tank_of(world)
    tank.shield_until, tank.last_shot = 0, 0
    assert world.battle.arena.move(tank, 8 - tank.x, 104 - tank.y)
    driver.ticks(1)
    hidden = patch(driver, game, 8, 104).max()
    tank.last_shot = world.tick
    driver.ticks(1)
    assert hidden < 70 < 180 < patch(driver, game, 8, 104).max()


def test_the_cards_have_the_points_and_the_other_panel_says_who_leads(driver):
    STOPS["tanks-twist-mines"](driver)
    world = driver.app.screens.top.run.world
    for points, words in ((0, "All level"), (7, "In the lead"), (14, "Match point!")):
        world.state.match.frags = [0, points, 0, 0]
        driver.ticks(3)  # The panels are drawn afresh every few ticks.
        assert words in driver.texts()
