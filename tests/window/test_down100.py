"""Down 100's own screens, in the real window."""

from datetime import date

import pytest

from devtools.sound.score import read_scores
from down100 import tuning
from down100.mode import MODE
from down100.options import daily_seed
from shared.i18n import _
from shared.run import Run
from shared.ui.game.screen import GameScreen
from shared.world import Difficulty, Options, Status


def play_to_the_end(driver):
    game = driver.app.top
    for _tick in range(3000):
        if driver.app.top is not game:
            break
        driver.ticks(1)
    driver.wait(0.5)
    return game


@pytest.fixture
def front(app):
    return app.front(MODE)


@pytest.fixture
def heard(app, monkeypatch):
    names = []
    monkeypatch.setattr(app.audio, "play", lambda name, *_how: names.append(name))
    return names


def test_the_set_up_rows_decide_the_shaft(driver, app, front):
    front.open(app)
    for row in ("Shaft", "Layout", "Springs", "Play"):
        driver.choose(row)
    options = app.top.run.options
    assert daily_seed(date.today()) - options.seed in (0, 1)  # midnight may have passed
    assert options.extras == {"layout": "classic", "belts": True, "springs": False, "flips": True}

    app.pop()
    driver.choose("Seed")
    driver.type("42x17")
    driver.tap("enter")
    driver.choose("Play")
    assert app.top.run.options.seed == 4217
    assert "4217" in driver.texts()


def test_nonsense_in_the_remembered_choices_falls_back(driver, app, front):
    app.settings.choices(MODE.id).update(shaft="entered", seed="many", layout=7, belts="no")
    front.open(app)
    driver.choose("Play")
    options = app.top.run.options
    assert (options.seed, options.extras["layout"], options.extras["belts"]) == (0, "fair", True)


def test_the_end_says_what_killed_you_and_one_press_deals_again(driver, app, front, monkeypatch):
    monkeypatch.setattr("down100.view.front.random_seed", lambda: 6)
    monkeypatch.setattr("shared.ui.game.setup.random_seed", lambda: 5)
    front.open(app)
    driver.choose("Play")
    driver.hold("right", 0.4)
    play_to_the_end(driver)
    assert "Fell out of the shaft" in driver.texts()
    driver.tap("enter")
    assert isinstance(app.top, GameScreen)
    assert app.top.run.options.seed == 6


def test_a_ghost_retraces_your_best_run_through_a_rewind(driver, app, front, heard):
    front.play(app, Options(seed=5))
    driver.wait(1)
    at_one_second = app.top.run.world.hash()
    first = play_to_the_end(driver)
    assert first.field.ghost is None
    assert {"down100/land", "down100/ceiling", "down100/die"} <= set(heard) <= set(read_scores())

    driver.tap("enter")
    game = app.top
    driver.ticks(100 - game.run.ticks)
    game.rewind(40)
    assert game.field.ghost.world.hash() == at_one_second
    assert "Ghost" in driver.texts()

    app.settings.choices(MODE.id)["ghost"] = False
    game.restart()
    assert app.top.field.ghost is None


def test_any_replay_can_be_raced_and_raced_again(driver, app, front):
    rival = Run(MODE, Options(seed=9, players=2, difficulty=Difficulty.HARD), bots=[0, 1])
    for _tick in range(90):
        rival.step()
    front.ghost_race(app, rival.replay())()
    app.top.restart()
    driver.ticks(30)
    driver.frame()
    game = app.top
    assert game.run.options == Options(seed=9, difficulty=Difficulty.HARD)
    assert (game.field.ghost.world.tick, len(game.field.ghost.world.heroes)) == (game.run.ticks, 2)


def test_floor_100_is_celebrated_and_play_can_go_on(driver, app, front, heard):
    run = Run(MODE, Options(seed=1, difficulty=Difficulty.HARD), bots=[0])
    game = front.start(app, run)
    for floor in (19, 39, 59, 79, 99):
        while run.world.floor < floor and run.world.status is Status.PLAYING:
            run.step()
        game.field.show(run.world)
        driver.wait(1)  # into the seam between two themes
        before = run.world.hash()
        assert driver.overflowing() == []
        assert run.world.hash() == before
    driver.wait(3)
    assert run.world.status is Status.WON
    assert "Floor 100!" in driver.texts()
    play_to_the_end(driver)
    assert {"down100/win", "down100/firework"} <= set(heard) <= set(read_scores())

    won_at = run.ticks
    driver.choose("Keep going down")
    driver.wait(1)
    assert (run.ticks, driver.overflowing()) == (won_at, [])
    driver.wait(4)
    assert app.top is game
    assert run.world.floor > tuning.GOAL_FLOOR


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_two_players_get_a_winner_and_every_text_fits(driver, app, front, language):
    driver.use_language(language)
    front.show_help(app)
    assert driver.overflowing() == []
    run = Run(MODE, Options(seed=9_999_999_999, players=2))
    run.practice = True
    front.start(app, run)
    assert driver.overflowing() == []
    driver.hold("a", 1.5)
    play_to_the_end(driver)
    second = _("Player {number}").format(number=2)
    assert _("{player} wins!").format(player=second) in driver.texts()
    assert driver.overflowing() == []
