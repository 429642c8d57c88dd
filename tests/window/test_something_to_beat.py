"""Challenges, the daily's message and an author's time, in the real window."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from devtools.tour import steps
from devtools.tour.app import from_launcher
from down100.mode import MODE as SHAFT
from shared.app.challenges import play_code
from shared.commands import IDLE
from shared.run import Run
from shared.storage.challenge import Target, challenge_code, read_code
from shared.storage.daily import daily_options, mark_as_daily
from shared.world import Difficulty, Options
from tanks.stages import Stage, parse_stage, read_stage, stage_text
from tanks.stages.share_line import shared_stages
from tanks.stages.stage import WATER, Clear, wall_around
from tests.window.test_editor import CTRL, click, editor_on, over
from tests.window.test_party import game_of, into_play, on_top

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


HARD = Options(2026, 1, Difficulty.HARD)
# Its one enemy is on an island in front of player 1.
MOAT = dict.fromkeys(wall_around((8, 18)), WATER)
DUEL = Stage(enemies=("basic",), enemy_points=((8, 18),)).painted(MOAT)


def enter(driver, code):
    play_code(driver.app.shell, driver.app.routes, code)


def to_the_end(driver):
    game = into_play(driver)
    while driver.app.screens.top is game:
        driver.ticks(10)
    driver.wait(0.6)


def says(driver, words):
    return any(words in text for text in driver.texts())


def test_share_asks_a_nameless_player_for_the_name_that_the_challenge_carries(driver, app):
    steps.lose(driver, "down100")
    score = game_of(driver).run.world.score
    driver.choose("Share")
    driver.type("小明")
    driver.tap("enter")
    assert read_code(app.get_clipboard_text(), [SHAFT]) == (
        SHAFT,
        HARD,
        Target("小明", score),
        True,
    )


@pytest.mark.parametrize(
    ("floor", "verdict"), [(2, "You beat Ada (Floor 2)!"), (60, "Ada wins, with Floor 60.")]
)
def test_a_challenge_shows_its_target_and_says_who_won(driver, heard, floor, verdict):
    enter(driver, challenge_code(SHAFT, HARD, Target("Ada", floor)))
    assert {"Beat Ada", f"Floor {floor}"} <= set(driver.texts())
    to_the_end(driver)
    assert says(driver, verdict) and heard.count("ui/record") == (floor == 2)
    driver.tap("enter")
    assert says(driver, "Beat Ada")


@pytest.mark.needs("tanks/survival")
def test_a_code_of_older_rules_says_so_and_can_still_be_played(driver):
    enter(driver, "M223-AZ18-2")  # 2.0's, for Survival
    assert "The rules have changed" in driver.texts()
    driver.choose("Play anyway")
    assert on_top(driver) == "Curtain"


def test_a_dailys_message_has_its_twist_a_strip_and_a_code_that_is_the_daily(driver, app):
    app.shell.settings.player_name = "Ada"
    options = daily_options(SHAFT, date.today())
    enter(driver, challenge_code(SHAFT, options))
    to_the_end(driver)
    driver.choose("Share")
    heading, result, strip, _code = (message := app.get_clipboard_text()).splitlines()
    assert date.today().isoformat() in heading and strip[-1] == "💀"
    assert SHAFT.variant(options).twist_of(options).title in result
    assert read_code(message, [SHAFT]).options == options and driver.overflowing() == []


def test_a_saved_daily_is_called_the_daily_where_it_is_offered(driver, app):
    run = Run(SHAFT, daily_options(SHAFT, date.today()))
    mark_as_daily(run, date.today())
    run.step([IDLE])
    app.profile.replays.suspend(run)
    app.profile.replays.wait()
    app.routes.ui_of(SHAFT).open()
    assert any(f"saved game: Daily {date.today():%m-%d}" in text for text in driver.texts())


def test_the_daily_page_has_room_for_the_twists_of_any_day(driver, app):
    from_launcher(driver, "Today's challenge")
    page, faults = app.screens.top, []
    for language, large in (("en", False), ("en", True), ("zh_CN", False), ("zh_CN", True)):
        driver.use_language(language)
        app.compositor.canvas.large_text = large
        for row, game in enumerate(page._log.games):
            page.menu.index = row
            for _twist in game.variants()[game.daily_variant].twists:
                page._today += timedelta(1)
                faults += driver.overflowing()
    assert faults == []


def win_the_duel(driver):
    game = into_play(driver)
    while driver.app.screens.top is game and game.run.world.tick < 1200:
        driver.tap("space")
        driver.ticks(5)
    return game.run.world


def test_the_editor_reports_a_test_and_shares_its_time_until_the_stage_changes(driver, app):
    editor = editor_on(driver)
    assert "an open lane to the base" in " ".join(driver.texts())
    editor.document.change(DUEL)
    path = editor.document.save()
    driver.tap("t", "escape")
    assert says(driver, "Test: stopped at 0:01") and not editor.document.stage.author_time
    driver.tap("t")
    clear = Clear(-(-win_the_duel(driver).tick // 60), Difficulty.NORMAL)
    assert says(driver, f"Test: cleared in 0:{clear.seconds:02}")
    click(driver, editor, "editor/share")
    (shared,) = shared_stages(app.get_clipboard_text(), "")
    assert shared == read_stage(path) == replace(DUEL, author_time=clear)
    driver.click(*over(2, 4))
    assert not editor.document.stage.author_time and not says(driver, "Test:")
    driver.tap("z", modifiers=CTRL)
    assert editor.document.stage == shared


@pytest.mark.parametrize(
    ("written", "verdict"),
    [
        ("1:00", "You beat the author (1:00)!"),
        ("0:01 on Normal", "The author wins, with 0:01."),
        ("0:01 on hard", "The author's time: 0:01 on Hard"),
    ],
)
def test_a_shared_stage_is_a_race_with_its_author_at_the_same_difficulty(driver, written, verdict):
    stage = parse_stage(f"author time: {written}\n{stage_text(DUEL)}")
    steps.ui_of(driver, "tanks").play(Options(extras={"stage_text": stage_text(stage)}))
    assert says(driver, "Beat the author") == ("hard" not in written)
    win_the_duel(driver)
    driver.wait(3)
    assert verdict in driver.texts() and driver.overflowing() == []
