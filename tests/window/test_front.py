"""The set-up, the daily, codes, records and aids, in the real window."""

import shutil
from datetime import date
from pathlib import Path

import pytest

from devtools.driver import Driver
from devtools.fake_gamepad import FakePad
from devtools.tour import STOPS, steps
from devtools.tour.app import from_launcher
from shared.app.game.results import lifetime
from shared.mods import installed_modes
from shared.party.seats import Seat, seat_names
from shared.run import Run
from shared.skill import Skill
from shared.text.i18n import _
from shared.world import Options
from tanks.view.progress import Progress
from tests.window.test_party import game_of, into_play, on_top

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


RELEASED_HOME = Path(__file__).parents[1] / "golden/released/home"
BUTTONS = {"enter": "a", "escape": "b", "tab": "rightshoulder"}
BUTTONS |= {d: f"dp{d}" for d in ("up", "down", "left", "right")}


def to_the_end(driver):
    into_play(driver)
    for _second in range(600):
        if hasattr(driver.app.screens.top, "game"):
            return driver.wait(0.6)
        driver.wait(1)
    raise AssertionError("the run never ended")


def by_pad_alone(driver):
    pad = driver.pads.plug(FakePad())

    def tap(*keys):
        for key in keys:
            pad.tap(BUTTONS[key])
            driver.ticks(1)

    driver.tap = tap
    return pad


@pytest.mark.parametrize("home", ["empty", "released"])
@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize("device", ["keys", "pad"])
@pytest.mark.needs("down100/adventure")
def test_a_walk_through_the_front_of_the_app(driver, tmp_path, device, language, home):
    if home == "released":
        shutil.copytree(RELEASED_HOME, tmp_path / "used")
    driver = Driver.fresh(tmp_path / "used", language)
    pad = by_pad_alone(driver) if device == "pad" else None

    def fits():
        assert driver.overflowing() == []

    from_launcher(driver, "Today's challenge")
    assert _("No streak yet") in driver.texts()
    driver.tap("enter")
    game = into_play(driver)
    assert game.run.options.seed == int(f"{date.today():%Y%m%d}") and _("Daily") in driver.texts()
    to_the_end(driver)
    assert any(date.today().isoformat() in text for text in driver.texts())
    fits()
    driver.choose(_("Share"))
    if home == "empty":
        assert _("Your name") in driver.texts()
        pad.tap("start") if pad else driver.tap("enter")
    dare = driver.app.get_clipboard_text()
    fits()
    driver.tap("enter")
    driver.choose(_("Leave"))
    assert _("{days}-day streak").format(days=1) in driver.texts()
    driver.choose(_("Share today's result"))
    score = game.run.mode.describe_score(game.run.world.score)
    assert score in driver.app.get_clipboard_text()
    driver.tap("enter")

    driver.choose(_("Enter a code"))
    code = dare.split()[-1].split("：")[-1]
    if pad:
        spell(driver, pad, code.replace("-", ""))
    else:
        driver.type(code)
        driver.tap("enter")
    assert into_play(driver).run.options == game.run.options
    driver.app.screens.home()

    for page in ("Records", "Settings"):
        from_launcher(driver, page)
        assert _(page) in driver.texts()
        for key in ("right", "down", "right", "tab", "up") if page != "Settings" else ():
            driver.tap(key)
            fits()
        driver.tap("escape")
    assert lifetime(driver.app.profile.records, "down100", "runs") == 1

    driver.tap("up")
    while driver.app.screens.top.focused.mode.id != "down100":
        driver.tap("right")
    driver.tap("enter", *["down"] * (_("Continue") in driver.app.screens.top.focused.label))
    while driver.app.screens.top.menu.focused.value != _("Adventure"):
        driver.tap("right")
    for page in ("Players", "More options"):
        driver.choose(_(page))
        fits()
        driver.tap("escape")
    driver.choose(_("Play"))
    assert into_play(driver).run.options.extras["variant"] == "adventure"


def spell(driver, pad, text):
    """On the keys on the screen, from the first."""
    rows, row, column = ("ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ-.!?", "1234567890"), 0, 0
    for letter in text:
        to_row = next(n for n, keys in enumerate(rows) if letter in keys)
        down, right = to_row - row, rows[to_row].index(letter) - column
        driver.tap(*["down"] * down, *["up"] * -down, *["right"] * right, *["left"] * -right)
        driver.tap("enter")
        row, column = row + down, column + right
    pad.tap("start")


@pytest.mark.needs("down100/adventure", "down100/versus")
def test_the_same_way_to_play_is_two_presses_from_the_launcher(driver):
    driver.tap("enter", "right", "escape")
    driver = Driver.fresh(driver.home)
    driver.tap("enter", "enter")
    run = game_of(driver).run
    assert run.options.extras["variant"] == "versus"
    assert [seat.bot for seat in run.seats] == [None, Skill.CASUAL]


@pytest.mark.needs("down100/adventure")
def test_the_preview_follows_the_options(driver):
    driver.tap("enter", "down", "right", "right", "down", "left")
    driver.wait(0.5)
    shown = driver.app.screens.top._preview._game.world.options
    assert (shown.extras["variant"], shown.players, shown.difficulty) == ("adventure", 3, "hard")


@pytest.mark.parametrize("game", ["down100", "tanks"])
def test_a_player_who_keeps_firing_cannot_dismiss_the_end(driver, game):
    run = steps.lost_run(driver, game)
    screen = steps.show(driver, run)
    for _tap in range(40):
        driver.tap("space")
        driver.wait(0.2)
    assert game_of(driver) is screen and driver.app.screens.top is not screen
    driver.wait(0.6)
    driver.tap("space")
    assert game_of(driver) is not screen


def test_a_first_run_has_beaten_nobody(driver):
    def stand_still(seed):
        steps.ui_of(driver, "down100").play(Options(seed))
        to_the_end(driver)
        return game_of(driver).run.world.score, any("new best" in t for t in driver.texts())

    first, cheered = stand_still(1)
    assert not cheered
    run = steps.bots_run(driver, "down100", Options(1), lambda world: world.floor > first)
    run.give_seats_to_bots([])
    steps.show(driver, run)
    to_the_end(driver)
    assert any("new best" in text for text in driver.texts())


@pytest.mark.parametrize(("aid", "value"), [("auto_fire", True), ("extra_lives", 2), ("shake", 0)])
def test_help_that_changes_the_game_marks_the_run(driver, aid, value):
    setattr(driver.app.shell.settings, aid, value)
    steps.setup(driver, "tanks", "Play")
    game = into_play(driver)
    lives = game.run.world.summary()["players"][0]["lives"]
    driver.hold("up", 6)
    fired = any(turn[0].fire for k in game.run.replay().keyframes for turn in k.open().turns())
    assert (fired, lives) == (aid == "auto_fire", 5 if aid == "extra_lives" else 3)
    assert game.run.assisted == bool(value)
    game.restart()
    assert game_of(driver).run.assisted == (aid == "extra_lives")


def test_the_mouse_steers_the_hero(driver):
    driver.app.shell.settings.mouse_steering = True
    steps.ui_of(driver, "down100").play(Options(seed=1))
    game = into_play(driver)
    driver.send("on_mouse_motion", 580, 300, 0, 0)
    driver.wait(0.5)
    assert game.run.world.observe(0).me.x == pytest.approx(192 - 30, abs=4)
    assert not game.run.assisted


def test_a_passing_notice_goes_with_its_page_and_a_lasting_one_stays(driver, app):
    STOPS["settings"](driver)
    app.shell.notify("passing")
    app.shell.announce("lasting")
    driver.wait(0.5)
    assert "passing" in driver.texts()
    driver.tap("escape")
    driver.wait(0.5)
    assert "lasting" in driver.texts() and list(app.compositor.toasts.waiting) == ["lasting"]


@pytest.mark.parametrize("game", ["down100", "tanks"])
def test_the_viewers_buttons_cover_none_of_the_field(driver, app, game):
    STOPS[f"{game}-viewer"](driver)
    driver.tap("enter")
    viewer = app.screens.top
    box = viewer.replay_field.field.box
    with_buttons = app.compositor.capture(viewer.draw, box)
    viewer._timeline.draw = lambda *arguments: None
    assert app.compositor.capture(viewer.draw, box).tobytes() == with_buttons.tobytes()


def test_a_bots_fault_pauses_the_game_and_names_its_line(driver, tmp_path, monkeypatch):
    from shared.party.seats import seat_for

    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mine.py").write_text("def think(seen):\n    return 1 / 0\n")
    steps.ui_of(driver, "down100").play(Options(), [seat_for(str(tmp_path / "mine.py"))])
    assert "mine" in driver.texts()
    driver.wait(5)
    assert any("line 2: ZeroDivisionError" in text for text in driver.texts())
    driver.tap("enter")
    assert on_top(driver) == "PauseScreen"


def test_lifetime_figures_count_a_persons_events_and_floors_but_no_enemys(driver):
    records, modes = driver.app.profile.records, installed_modes()
    for game in ("tanks", "down100"):
        run = Run(modes[game], Options(1, 2), [1])
        screen = steps.show(driver, run)
        driver.ticks(600)
        screen.leave()
    assert lifetime(records, "tanks", "ticks") == 600
    assert lifetime(records, "tanks", "shot") == 0
    assert lifetime(records, "down100", "floor") == run.world.floor - 1 > 0


@pytest.mark.needs("tanks/frontier")
def test_a_code_for_a_late_stage_of_frontier_does_not_open_the_map(app):
    mode = installed_modes()["tanks"]
    progress = Progress(app.profile.records, mode.variants()["frontier"])
    for stage in (15, 1):
        world = mode.create(Options(extras={"variant": "frontier", "stage": stage}))
        progress.note_cleared(world, ranked=True)
    assert (progress.cleared, progress.furthest_open) == ([1, 15], 2)


def test_seats_that_share_a_name_are_told_apart():
    seats = [Seat("Ann"), Seat(bot=Skill.CASUAL), Seat(), Seat(bot=Skill.CASUAL)]
    assert seat_names(seats) == ["Ann", "P2 Casual bot", "Player 3", "P4 Casual bot"]
