"""Down 100's own screens, in the real window."""

import pytest

from devtools.driver import Driver
from devtools.fake_gamepad import FakePad
from devtools.sound.score import read_scores
from down100.mode import MODE
from down100.rules import tuning
from down100.view.countdown import Countdown
from shared.app.game.screen import GameScreen
from shared.party.seats import Seat
from shared.run import Run
from shared.skill import Skill
from shared.text.i18n import _
from shared.world import Difficulty, Options, Status

pytestmark = pytest.mark.needs("down100/arcade")


def in_play(driver):
    """The game screen, once any countdown is over."""
    while isinstance(driver.app.screens.top, Countdown):
        driver.ticks(1)
    assert isinstance(driver.app.screens.top, GameScreen)
    return driver.app.screens.top


def play_to_the_end(driver):
    game = in_play(driver)
    for _tick in range(3000):
        if driver.app.screens.top is not game:
            break
        driver.ticks(1)
    driver.wait(0.5)
    return game


def places(heroes):
    return [(hero.x, hero.y) for hero in heroes]


@pytest.fixture
def front(app):
    app.shell.settings.choices(MODE.id).update(variant="arcade", difficulty="normal")
    return app.routes.ui_of(MODE)


def test_the_set_up_rows_decide_the_shaft(driver, app, front):
    front.open()
    setup = app.screens.top
    driver.choose("More options")
    for row in ("Layout", "Springs", "Shaft", "Shaft"):
        driver.choose(row)
    driver.type("42x17")
    driver.tap("enter")
    app.screens.pop_to(setup)
    driver.choose("Play")
    options = in_play(driver).run.options
    assert options.extras == {"layout": "classic", "belts": True, "springs": False, "flips": True}
    assert options.seed == 4217
    assert "4217" in driver.texts()


def test_a_stored_choice_of_the_daily_shaft_opens_quietly(driver, app, front):
    app.shell.settings.choices(MODE.id).update(shaft="daily")
    front.open()
    driver.choose("More options")
    assert "Random" in driver.texts()
    assert not app.compositor.toasts.waiting


def test_play_goes_on_after_a_pause_only_once_it_has_been_counted_in(driver, app, front):
    front.play(Options(seed=5))
    game = in_play(driver)
    driver.ticks(20)
    driver.tap("escape")
    paused_at = game.run.ticks
    driver.tap("escape")
    driver.wait(1)
    assert (type(app.screens.top), game.run.ticks) == (Countdown, paused_at)
    driver.tap("escape", "escape")  # a pause within the count starts it again
    driver.wait(1)
    assert game.run.ticks == paused_at
    driver.wait(1)
    assert game.run.ticks > paused_at


def test_nonsense_in_the_remembered_choices_falls_back(driver, app, front):
    app.shell.settings.choices(MODE.id).update(shaft="entered", seed="many", layout=7, belts="some")
    front.open()
    driver.choose("Play")
    options = in_play(driver).run.options
    assert (options.seed, options.extras["layout"], options.extras["belts"]) == (0, "fair", True)
    assert len(app.compositor.toasts.waiting) == 3


def test_the_end_says_what_killed_you_and_one_press_deals_again(driver, app, front, monkeypatch):
    monkeypatch.setattr("down100.view.ui.random_seed", lambda: 6)
    monkeypatch.setattr("shared.app.setup.choices.random_seed", lambda: 5)
    front.open()
    driver.choose("Play")
    in_play(driver)
    driver.hold("right", 0.4)
    play_to_the_end(driver)
    assert {"Fell out of the shaft", "Try a new shaft"} <= set(driver.texts())
    driver.tap("enter")
    assert in_play(driver).run.options.seed == 6


def test_a_newcomer_has_time_to_read_and_try_the_keys_and_a_retry_is_brisk(driver, app, front):
    front.play(Options(seed=5))
    driver.down("right")
    driver.wait(2.9)
    assert app.screens[-2].run.ticks == 0
    game = in_play(driver)
    driver.wait(0.5)
    assert game.run.world.heroes[0].x == tuning.FIELD_WIDTH / 2

    game.restart()
    driver.down("left")
    driver.wait(1)
    assert app.screens.top.run.world.heroes[0].x < tuning.FIELD_WIDTH / 2


def test_two_pads_each_steer_a_hero_and_feel_only_their_own_hurts(driver, app, front):
    first, second = driver.pads.plug(FakePad()), driver.pads.plug(FakePad())
    run = Run(MODE, Options(seed=5, players=2))
    run.practice = True
    front.start(run)
    in_play(driver)
    second.dpad(1, 0)
    while run.world.heroes[1].alive:
        driver.ticks(1)
    assert (run.world.state.survivor, first.rumbles, bool(second.rumbles)) == (0, [], True)
    first.press("leftshoulder")
    driver.ticks(10)
    assert run.world.heroes[1].alive


def test_a_bot_that_outlives_you_wins_there_and_adds_nothing_to_your_record(driver, app, front):
    run = Run(MODE, Options(seed=5, players=2), bots=[1])
    front.start(run)
    in_play(driver)
    while run.world.heroes[0].alive:
        driver.ticks(1)
    died_at = run.ticks
    driver.wait(2)
    assert "Expert bot wins!" in driver.texts()
    assert (run.ticks, app.profile.records.best(MODE.id).score) == (died_at, run.world.floor)
    driver.choose("Leave")
    assert app.profile.replays.suspended(MODE.id) is None


def test_the_ghost_is_back_in_step_after_quitting_and_continuing(driver, app, front):
    front.play(Options(seed=5))
    play_to_the_end(driver)
    driver.tap("enter")
    in_play(driver)
    driver.ticks(130)
    driver = Driver.fresh(driver.home)
    driver.tap("enter", "enter", "enter")
    in_play(driver)
    driver.ticks(10)
    field = app.screens.top.field
    assert field.world.tick > 130
    assert places(field.ghost.heroes.values()) == places(field.world.heroes)


def test_a_ghost_retraces_your_best_run_through_a_rewind(driver, app, front, heard):
    front.play(Options(seed=5))
    in_play(driver)
    driver.wait(1)
    at_one_second = places(app.screens.top.run.world.heroes)
    first = play_to_the_end(driver)
    assert first.field.ghost is None
    assert {"down100/land", "down100/ceiling", "down100/die"} <= set(heard) <= set(read_scores())

    driver.tap("enter")
    game = in_play(driver)
    driver.ticks(100 - game.run.ticks)
    game.rewind(40)
    assert places(game.field.ghost.heroes.values()) == at_one_second
    assert "Ghost" in driver.texts()

    app.shell.settings.choices(MODE.id)["ghost"] = False
    game.restart()
    assert in_play(driver).field.ghost is None


def test_any_replay_can_be_raced_and_raced_again(driver, app, front):
    rival = Run(MODE, Options(seed=9, players=2, difficulty=Difficulty.HARD), bots=[0, 1])
    for tick in range(1, 90):
        rival.step()
        if tick == 30:
            at_tick_30 = places(rival.world.heroes)
    front.ghost_race(rival.replay())()
    in_play(driver).restart()
    in_play(driver)
    driver.ticks(29)
    driver.frame()
    game = in_play(driver)
    assert game.run.options == Options(seed=9, difficulty=Difficulty.HARD)
    assert places(game.field.ghost.heroes.values()) == at_tick_30


@pytest.mark.parametrize(("ticks", "verdict"), [(1, "You beat Ada"), (3000, "Ada wins, with")])
def test_a_race_names_its_rival_and_says_who_won(driver, app, front, ticks, verdict):
    rival = Run(MODE, Options(seed=5), [Seat("Ada", Skill.EXPERT)])
    for _tick in range(ticks):
        rival.step()
    front.ghost_race(rival.replay())()
    assert "Ada" in driver.texts()
    play_to_the_end(driver)
    assert verdict in " ".join(driver.texts())


def test_floor_100_is_celebrated_and_play_can_go_on(driver, app, front, heard):
    run = Run(MODE, Options(seed=1, difficulty=Difficulty.HARD), bots=[0])
    front.start(run)
    game = in_play(driver)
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
    driver.wait(5)
    assert app.screens.top is game
    assert run.world.floor > tuning.GOAL_FLOOR
    assert game.music == "down100-vault"


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_two_players_get_a_winner_and_every_text_fits(driver, app, front, language):
    driver.use_language(language)
    front.show_help("arcade")
    assert driver.overflowing() == []
    run = Run(MODE, Options(seed=9_999_999_999, players=2))
    run.practice = True
    front.start(run)
    assert driver.overflowing() == []
    in_play(driver)
    driver.hold("a", 1.5)
    play_to_the_end(driver)
    second = _("Player {number}").format(number=2)
    assert _("{player} wins!").format(player=second) in driver.texts()
    assert driver.overflowing() == []
