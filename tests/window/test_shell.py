"""What the launcher, the set-up page and the end of a run do with unusual choices and bindings."""

import pytest

from devtools.driver import Driver
from devtools.fake_gamepad import FakePad
from devtools.tour import STOPS
from down100.mode import MODE
from shared.run import Run
from shared.storage.bindings import REWIND, Group
from shared.world import Difficulty, Options, Status

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


BY_HAND = """\
[Choices.Down100]
Difficulty = "Hard"
shaft = Entered
seed = "42"
belts = off
springs = 0
layout = "clasic"
"""


def until(driver, screen):
    for _tick in range(3000):
        if type(driver.app.screens.top).__name__ == screen:
            return driver.app.screens.top
        driver.ticks(1)
    raise AssertionError(f"{screen} never came")


def test_choices_written_by_hand_are_followed_and_a_bad_one_is_named(tmp_path):
    (tmp_path / "settings.toml").write_text(BY_HAND)
    driver = Driver.fresh(tmp_path)
    driver.tap("enter", "enter")
    extras = {"layout": "fair", "belts": False, "springs": False, "flips": True}
    assert until(driver, "GameScreen").run.options == Options(42, 1, Difficulty.HARD, extras)
    assert list(driver.app.compositor.toasts.waiting) == [
        'settings.toml: choices.down100.layout cannot be "clasic", so it is "fair".'
    ]
    driver.app.unload()
    assert 'layout = "clasic"' in (tmp_path / "settings.toml").read_text()


def test_a_remembered_scene_that_does_not_exist_is_named(tmp_path):
    (tmp_path / "settings.toml").write_text('[choices.demos]\nscene = "cirles"\n')
    driver = Driver.fresh(tmp_path)
    STOPS["scenes"](driver)
    assert driver.app.screens.top.progress.place == "circles"
    assert ['"cirles"' in toast for toast in driver.app.compositor.toasts.waiting] == [True]
    driver.app.unload()


def test_once_the_pad_has_gone_a_new_game_has_the_usual_keys(driver, app):
    pad = driver.pads.plug(FakePad())
    pad.tap("a", "dpdown", "dpright", "dpup", "a", "a")
    assert {"Join", "Fire"}.isdisjoint(driver.texts())
    driver.tap("space", "enter")
    driver.pads.unplug(pad)
    app.screens.home()
    app.routes.ui_of(MODE).open()
    driver.choose("Play")
    driver.down("a")
    driver.down("right")
    assert [command.x for command in app.shell.devices.commands(2)] == [-1, 1]


def test_rewind_bound_to_b_rewinds_from_a_death_and_does_not_leave(driver, app):
    app.shell.settings.bindings.bind((Group.PAD, REWIND), "b")
    pad = driver.pads.plug(FakePad())
    run = Run(MODE, Options(seed=5))
    run.practice = True
    game = app.routes.ui_of(MODE).start(run)
    until(driver, "Ending")
    pad.press("b")
    driver.ticks(10)
    assert (app.screens.top, run.world.status) == (game, Status.PLAYING)


@pytest.mark.parametrize(("x", "volume"), [(448, 0), (522, 5), (596, 10)])
def test_a_click_on_a_volume_bar_sets_that_level(driver, app, x, volume):
    STOPS["settings"](driver)
    driver.click(x, 586)
    assert app.shell.settings.music_volume == volume


def test_backing_out_of_the_launcher_offers_to_quit_and_says_how(driver, app, monkeypatch):
    quits = []
    monkeypatch.setattr(app, "quit", lambda: quits.append(True))
    driver.tap("escape", "escape", "escape")
    assert (quits, "Quit Bumpcade?" in driver.texts()) == ([], True)
    driver.tap("enter")
    assert quits


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_the_end_shows_the_longest_signature(driver, app, language):
    driver.use_language(language)
    app.shell.settings.player_name = "宽" * 12
    STOPS["down100-lost"](driver)
    assert any(app.shell.settings.player_name in text for text in driver.texts())
    assert driver.overflowing() == []
