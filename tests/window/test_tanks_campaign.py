"""From stage to stage in the real window: tally, game over, ending, and choosing what to play."""

import pytest

from devtools.driver import Driver
from shared.app.game.screen import GameScreen
from shared.run import Run
from shared.text.i18n import _
from shared.world import Difficulty, Options
from tanks.mode import MODE
from tanks.rules.state import Kind
from tanks.stages import CAMPAIGN_LENGTH, Stage, campaign_stage, stage_text

pytestmark = pytest.mark.needs("tanks/campaign")


ODD = Stage(name="长" * 100, enemies=("fast",) * 3).painted({(0, 0): "#"})


def front(driver):
    return driver.app.routes.ui_of(MODE)


def game_of(driver):
    return next(s for s in reversed(driver.app.screens) if isinstance(s, GameScreen))


def world_of(driver):
    return game_of(driver).run.world


def start(driver, number, players=1):
    front(driver).start(Run(MODE, Options(1, players, extras={"stage": number})))


def raise_curtain(driver):
    driver.tap("enter")
    driver.wait(0.7)


def win(driver):
    """From the curtain to the tally."""
    raise_curtain(driver)
    world_of(driver).state.won_at = world_of(driver).tick + 1
    driver.ticks(front(driver).linger + 3)


def lose(driver):
    raise_curtain(driver)
    world_of(driver).state.base_stands = False
    driver.wait(2.5)


def leave_tally(driver):
    driver.wait(6)
    driver.tap("enter")


def save(driver, name, stage):
    path = driver.app.profile.folders.stages / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(stage if isinstance(stage, str) else stage_text(stage), "utf-8")
    return path


def open_my_stages(driver):
    front(driver).open()
    driver.choose("My stages")


def said(driver):
    return " ".join(driver.texts())


def test_the_tally_counts_up_and_names_who_killed_most(driver):
    start(driver, 1, players=2)
    one, two = world_of(driver).state.players
    one.kills, two.kills = {Kind.BASIC: 4, Kind.ARMOUR: 7}, {Kind.FAST: 9}
    one.score, two.score = 400 + 2800 + 2 * 500, 1800
    win(driver)
    driver.tap("space")  # still firing
    assert "2,800" not in driver.texts()
    driver.wait(1.2)
    assert "400" in driver.texts()
    assert "2,800" not in driver.texts()
    driver.tap("enter")
    rows = {"×7", "2,800", "Power-ups", "×2", "1,000", "Most kills"}
    assert rows | {"5,200", "1,800", "Score: 7,000"} <= set(driver.texts())
    driver.tap("enter")
    assert world_of(driver).stage_number == 2


def test_one_press_continues_from_the_stage_that_was_lost(driver):
    start(driver, 1)
    world_of(driver).state.players[0].score = 700
    win(driver)
    leave_tally(driver)
    lose(driver)
    assert {"Game over", "Continue from stage 2"} <= set(driver.texts())
    assert "The base has fallen · Score: 700" in said(driver)
    driver.tap("enter")
    world = world_of(driver)
    assert (world.stage_number, world.tick, world.score) == (2, 0, 0)
    assert driver.app.profile.records.best("tanks").score == 700


def test_progress_outlives_the_app_and_opens_one_more_stage(driver):
    start(driver, 1)
    win(driver)
    driver = Driver.fresh(driver.home)
    front(driver).open()
    assert f"2. {campaign_stage(2).name}" in driver.texts()
    driver.choose("Stage select")
    driver.tap("right", "enter")
    assert {"1 of 35 cleared", "Clear stage 2 to open it"} <= set(driver.texts())
    driver.tap("left", "left")
    assert "Cleared on Normal" in driver.texts()
    driver.click(190, 570)
    assert world_of(driver).stage_number == 2


def test_a_stage_choice_edited_by_hand_cannot_skip_ahead(driver):
    for choice in (99, -3, "ten"):
        options = front(driver).options({"stage": choice}, Options())
        assert MODE.create(options).stage_number == 1


def test_quitting_at_the_tally_loses_nothing(driver):
    start(driver, 3)
    win(driver)
    driver = Driver.fresh(driver.home)
    front(driver).start(driver.app.profile.replays.resume(MODE), paused=True)
    leave_tally(driver)
    assert world_of(driver).stage_number == 4


def test_the_last_stage_leads_to_the_ending_and_a_record(driver):
    start(driver, CAMPAIGN_LENGTH)
    world_of(driver).state.players[0].score = 5000
    win(driver)
    leave_tally(driver)
    assert driver.app.profile.records.best("tanks", Difficulty.NORMAL).score == 5000
    driver.wait(14)
    assert {"Campaign complete", "Thank you for playing."} <= set(driver.texts())
    driver.tap("enter")
    driver.wait(0.5)
    driver.choose("Leave")
    assert len(driver.app.screens) == 1


def test_my_stages_shows_errors_and_warnings_and_hides_nothing(driver):
    save(driver, "a.txt", "not a stage")
    save(driver, "b.stage", ODD)
    save(driver, "c.stage", Stage(name="Fine"))
    open_my_stages(driver)
    driver.tap("down", "enter")
    assert "a.txt: line 1, column 1" in said(driver)
    driver.tap("down")
    assert "Few enemies" in said(driver)
    driver.choose("Fine")
    assert world_of(driver).stage.name == "Fine"


def test_a_sub_folder_plays_as_a_campaign_in_natural_order(driver):
    for number in (10, 2):
        save(driver, f"war/{number}.stage", Stage(name=f"Part {number}"))
    save(driver, "war/5.stage", "damaged")
    open_my_stages(driver)
    driver.choose("war")
    assert "5.stage: line 1" in said(driver)
    driver.choose("Play the campaign")
    assert world_of(driver).stage.name == "Part 2"
    win(driver)
    leave_tally(driver)
    lose(driver)
    driver.tap("enter")
    assert world_of(driver).stage.name == "Part 10"
    win(driver)
    leave_tally(driver)
    assert "Campaign complete" in driver.texts()
    assert driver.app.profile.records.progress("tanks/stage/1") == 0


def test_stages_with_no_name_play_under_those_of_their_files(driver):
    for name in ("marsh", "ridge"):
        path = save(driver, f"pack/maps/{name}.txt", Stage())
    open_my_stages(driver)
    driver.choose("pack/maps")
    driver.choose("Play the campaign")
    assert "marsh" in driver.texts()
    win(driver)
    leave_tally(driver)
    assert "ridge" in driver.texts()
    driver.app.screens.home()
    driver.send("on_file_drop", 0, 0, [str(path)])
    driver.choose("Play without keeping")
    assert "ridge" in driver.texts()


def test_my_stages_marks_a_stage_with_unsaved_edits(driver):
    save(driver, "ford.stage", Stage())
    open_my_stages(driver)
    driver.tap("down", "e", "enter", "escape")
    assert "Unsaved edits" in driver.texts()
    driver.tap("e")
    driver.app.screens.top.document.undo()
    driver.tap("escape")
    assert "Unsaved edits" not in driver.texts()


def test_a_dropped_folder_with_no_stage_says_so(driver, tmp_path):
    (tmp_path / "empty").mkdir()
    driver.send("on_file_drop", 0, 0, [str(tmp_path / "empty")])
    assert "there is no stage in it" in said(driver)


def test_a_dropped_stage_plays_and_its_warnings_are_on_the_curtain(driver):
    driver.send("on_file_drop", 0, 0, [str(save(driver, "odd one.stage", ODD))])
    driver.choose("Play without keeping")
    assert world_of(driver).stage == ODD
    assert "Few enemies" in said(driver)


def test_a_dropped_file_that_is_no_stage_says_why(driver):
    driver.send("on_file_drop", 0, 0, [str(save(driver, "notes.txt", "shopping"))])
    assert "notes.txt" in said(driver)
    assert "line 1" in said(driver)


def test_a_test_play_has_no_intro_leaves_nothing_and_returns_on_one_press(driver):
    front(driver).open()
    driver.choose("Stage editor")
    editor = driver.app.screens.top
    front(driver).test_play(Stage())
    driver.wait(1)
    assert world_of(driver).tick == 60
    assert "Test play · Esc: Back to editor" in driver.texts()
    driver.tap("escape")
    assert driver.app.screens.top is editor
    assert driver.app.profile.replays.suspended("tanks") is None


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_no_text_overflows_on_any_screen(driver, language):
    def check():
        assert driver.overflowing() == []

    driver.use_language(language)
    save(driver, "bad.txt", "?" * 500)
    save(driver, "odd.stage", ODD)
    save(driver, f"{'long ' * 30}name/1.stage", ODD)
    front(driver).open()
    driver.tap("down", "down", "down", "enter")
    widest = max(range(CAMPAIGN_LENGTH), key=lambda n: len(_(campaign_stage(n + 1).name)))
    driver.tap(*["right"] * widest)
    check()
    driver.tap("escape", "down", "enter")
    for _row in range(4):
        check()
        driver.tap("down")
    front(driver).show_help("campaign")
    for _page in range(4):
        check()
        driver.tap("right")
    front(driver).open_file(save(driver, "odd.stage", ODD))
    driver.choose(_("Play without keeping"))
    check()
    front(driver).test_play(ODD)
    check()

    for finish in (lose, win):
        driver.app.screens.home()
        start(driver, CAMPAIGN_LENGTH, players=2)
        for player in world_of(driver).state.players:
            player.score, player.lives, player.kills = 999_900, 12, dict.fromkeys(Kind, 20)
        check()
        finish(driver)
        driver.wait(10)
        check()
    driver.tap("enter")
    for _line in range(4):
        check()
        driver.wait(4)
