"""Versus in the real window."""

from devtools.tour import STOPS
from down100.rules.twists import TWISTS
from down100.variants.versus.state import TUNING, Drop, Missile, Phase
from down100.view.twists import PICTURES
from shared.world import Event


def test_a_match_shows_its_score_and_a_rematch_is_one_press(driver, app):
    STOPS["down100-versus-score"](driver)
    assert {"takes the round", "Expert bot", "Player 3", "First to 3"} <= set(driver.texts())
    driver.wait(2.5)
    assert {"Round 5", "Match point", "P1", "P3", "P3 Shove"} <= set(driver.texts())

    app.screens.home()
    STOPS["down100-versus-won"](driver)
    assert "Expert bot wins!" in driver.texts()
    driver.tap("enter")
    run = app.screens.top.run
    assert (run.world.state.match.wins, run.world.state.match.phase, run.bots) == (
        (0,) * 4,
        Phase.READY,
        (3,),
    )
    assert run.options.seed != 7


def test_a_round_that_ended_on_a_guess_shows_no_scoreboard(driver, app):
    STOPS["down100-versus-score"](driver)
    app.screens.top.field.unconfirmed = [Event("round_over", seat=3)]
    assert "takes the round" not in driver.texts()


def test_every_twist_has_a_picture_and_is_named_in_play(driver):
    assert PICTURES.keys() == TWISTS.keys()
    STOPS["down100-twist-wind"](driver)
    assert "Gale" in driver.texts()


def test_a_hero_with_a_bomb_is_told_to_pass_it_on(driver):
    STOPS["down100-item-bomb"](driver)
    assert {"Bomb", "Pass it on!"} <= set(driver.texts())


def test_a_missile_is_drawn_until_it_has_left_the_field(driver, app):
    STOPS["down100-ghosts"](driver)
    kit = app.screens.top.run.world.state.kits[0]
    kit.drop, heights = Drop(Missile.PUMPKIN, 16.0, TUNING.missile_warning + 52), []
    while kit.drop:
        heights.append(kit.drop.y)
        driver.ticks(1)
        driver.frame()
    assert heights[0] > 0 > heights[-1]


def test_a_players_ghost_is_named(driver, app):
    STOPS["down100-item-life"](driver)
    world = app.screens.top.run.world
    world.put(world.heroes[0], (100.0, -40.0))
    assert "You" not in driver.texts()
    driver.ticks(2)
    assert "You" in driver.texts()
