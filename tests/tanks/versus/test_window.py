from shared.app.setup import chosen_options
from tests.tanks.in_the_window import front, start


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
