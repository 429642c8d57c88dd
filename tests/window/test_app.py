import re
from pathlib import Path

import pytest
from PIL import ImageChops

from shared.replay import SUFFIX, read_replay

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


MODES = ("down100", "tanks", "demos")
GAMES = ("down100", "tanks")


def showing(app):
    return type(app.screens.top).__name__


def wait_for_play(driver):
    """Through any intro."""
    for _ in range(600):
        if showing(driver.app) == "GameScreen":
            return driver.app.screens.top
        driver.ticks(1)
    raise AssertionError(f"still on {showing(driver.app)}")


def start(driver, game, **choices):
    driver.app.shell.settings.choices(game).update(choices)
    driver.tap(*["right"] * MODES.index(game), "enter", "enter")
    return wait_for_play(driver)


@pytest.mark.parametrize("device", ["keys", "pad"])
def test_from_the_launcher_into_every_mode_and_back(driver, device):
    from devtools.fake_gamepad import FakePad

    app, pad = driver.app, driver.pads.plug(FakePad())
    buttons = {"enter": "a", "escape": "b", "pause": "start", "up": "dpup", "right": "dpright"}

    def tap(*keys):
        for key in keys:
            if device == "pad":
                pad.tap(buttons[key])
                driver.ticks(1)
            else:
                driver.tap("escape" if key == "pause" else key)

    for mode in MODES:
        while app.screens.top.focused.mode.id != mode:
            tap("right")
        tap("enter", "enter")
        if mode == "demos":
            driver.wait(1)
            assert app.screens.top.scene.tick > 0
            driver.frame()
            tap("escape", "escape")
        else:
            game = wait_for_play(driver)
            driver.wait(0.5)
            driver.frame()
            assert (game.run.mode.id, game.run.ticks >= 30) == (mode, True)
            tap("pause", "up", "enter")
        assert showing(app) == "Launcher"


def test_the_previews_play_themselves_from_the_first_frame(driver):
    from shared.app.launcher import Launcher

    launcher = Launcher(driver.app.shell, driver.app.profile, driver.app.routes)
    driver.app.screens.push(launcher)
    driver.app.compositor.capture()
    assert set(launcher.previews) == set(MODES)
    driver.wait(0.5)
    assert all(launcher.previews[game].world.tick > 20 for game in GAMES)


def test_the_mouse_finds_its_button_in_a_letterboxed_window(driver):
    driver.resize(800, 600)
    assert driver.shot().getbbox() == (0, 75, 800, 525)
    driver.click(400, 75 + 139 * 0.625)
    assert driver.app.screens.top.title() == "Tank Battle"


@pytest.mark.parametrize("game", GAMES)
def test_losing_focus_pauses_and_lets_go_of_the_keys(driver, game):
    screen = start(driver, game)
    driver.down("left")
    driver.send("on_deactivate")
    tick = screen.run.ticks
    driver.wait(1)
    assert (driver.app.screens.top.title(), screen.run.ticks) == ("Paused", tick)
    driver.tap("enter")
    assert driver.app.shell.devices.commands(1)[0].heading is None


def test_focus_that_comes_straight_back_does_not_pause(driver):
    game = start(driver, "down100")
    driver.send("on_deactivate")
    driver.send("on_activate")
    driver.ticks(1)
    assert driver.app.screens.top is game


def test_a_paused_game_is_not_redrawn(driver):
    start(driver, "down100")
    driver.tap("escape")
    driver.wait(1)
    driver.frame()
    assert not driver.app.advance(1 / 60)
    assert not driver.app.stale


@pytest.mark.parametrize("game", GAMES)
def test_the_xray_freezes_and_steps_and_never_changes_the_hash(driver, game):
    screen = start(driver, game)
    twin = screen.run.mode.restore(screen.run.world.snapshot())
    driver.tap("f3")
    for _ in range(6):
        driver.ticks(10)
        driver.frame()
    assert "Kinematic body" in driver.texts()
    driver.tap("f4")
    frozen = screen.run.ticks
    driver.wait(0.5)
    driver.tap("period")
    assert screen.run.ticks == frozen + 1
    while twin.tick < screen.run.world.tick:
        twin.step(driver.app.shell.devices.commands(1))
    assert twin.hash() == screen.run.world.hash()


def test_after_a_loss_the_record_is_kept_and_one_press_retries(driver):
    lost = start(driver, "down100", variant="arcade", difficulty="hard")
    while driver.app.screens.top is lost:
        driver.ticks(30)
    assert driver.app.profile.records.best("down100", "hard").score == lost.run.world.score
    driver.wait(0.5)
    driver.tap("enter")
    assert wait_for_play(driver) is not lost


def test_restarting_takes_a_confirmation(driver):
    game = start(driver, "down100")
    driver.tap("escape")
    driver.choose("Restart")
    driver.tap("enter")
    assert game in driver.app.screens
    driver.tap("enter", "down", "enter")
    assert game not in driver.app.screens


def test_a_slower_speed_slows_the_game_and_marks_the_run(driver):
    game = start(driver, "down100")
    driver.app.shell.settings.speed, before = 50, game.run.ticks
    driver.ticks(60)
    assert game.run.ticks - before == 30
    assert game.run.assisted


def test_an_error_in_play_is_logged_with_its_replay_and_leads_to_the_launcher(driver, monkeypatch):
    app, game = driver.app, start(driver, "down100")
    driver.ticks(20)
    app.guard.strict = False
    monkeypatch.setattr(game.field, "after_tick", lambda: 1 / 0)
    driver.ticks(2)
    (log,) = app.profile.folders.logs.glob("*.log")
    assert "ZeroDivisionError" in log.read_text()
    assert read_replay(log.with_suffix(SUFFIX)).header.ticks == game.run.ticks
    assert any(str(log) in text for text in driver.texts())
    driver.tap("enter")
    assert showing(app) == "Launcher"


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_larger_text_reaches_every_button_beneath_the_cards(driver, monkeypatch, language):
    from shared.draw.canvas import Canvas

    sizes, body_size = {}, Canvas.body_size

    def spy(canvas, texts):
        texts = list(texts)
        size = body_size(canvas, texts)
        sizes.update((text, size) for text, _box in texts)
        return size

    monkeypatch.setattr(Canvas, "body_size", spy)
    driver.app.shell.settings.large_text = True
    driver.use_language(language)
    driver.frame()
    _on_cards, beneath = driver.app.screens.top._buttons()
    assert {sizes[button.label] for button in beneath} == {3}


def test_a_broken_preview_does_not_take_the_launcher_with_it(driver, monkeypatch):
    from shared.app.game.preview import BotPreview

    driver.app.guard.strict = False
    monkeypatch.setattr(BotPreview, "update", lambda self, seconds: 1 / 0)
    driver.ticks(5)
    driver.tap("enter")
    driver.ticks(5)
    assert showing(driver.app) == "Launcher"
    assert len(list(driver.app.profile.folders.logs.glob("*.log"))) == 1


def test_drawing_stays_inside_a_clip(app):
    import arcade

    from shared.draw.canvas import SCREEN
    from shared.draw.sprite_sync import texture
    from shared.rules.geometry import Rect

    sprites = arcade.SpriteList(lazy=True)
    sprites.append(arcade.Sprite(texture("ui/icon"), 100))

    def draw(canvas):
        canvas.rect(SCREEN, (0, 0, 0, 255))
        with canvas.zoomed((100, 100), 2, clip=Rect(100, 100, 200, 200)):
            canvas.rect(Rect(-50, -50, 500, 500), (255, 0, 0, 255))
            canvas.sprites(sprites)
            canvas.circle((0, 0), 300, (0, 255, 0, 255))

    assert app.compositor.capture(draw).getbbox() == (100, 420, 300, 620)
    part = app.compositor.capture(draw, Rect(90, 80, 400, 250))
    assert (part.size, part.getbbox()) == ((400, 250), (10, 30, 210, 230))


def test_full_screen_goes_on_and_off_and_is_remembered(driver):
    from shared.storage.settings import Settings

    for full in (True, False):
        driver.tap("f11")
        driver.frame()
        assert driver.app.fullscreen is full
        assert driver.app.get_size() == ((1920, 1080) if full else (1280, 720))
        assert Settings.load(driver.app.profile.folders, print).full_screen is full
        assert len(driver.shot().getcolors(1 << 20)) > 20


def test_no_name_of_ours_is_taken_on_any_platforms_window(app):
    """pyglet would overwrite it, perhaps only on a system that the tests never see."""
    import arcade
    import pyglet

    from shared.app import app as app_module
    from shared.desktop import window

    def names(files):
        text = "".join(Path(file).read_text("utf-8") for file in files)
        return set(
            re.findall(r"(?:self\.(?=\w+(?:, [\w.]+)*(?:: [^=\n]+)? = )|    def )(\w+)", text)
        )

    theirs = names(
        [arcade.application.__file__, *Path(pyglet.window.__file__).parent.rglob("__init__.py")]
    )
    shared = names([app_module.__file__, window.__file__]) & theirs
    overridden = {"__init__", "_create", "close", "set_update_rate", "_file_drops"}
    assert {name for name in shared if not name.startswith("on_")} == overridden


def test_the_window_shows_the_same_picture_as_an_off_screen_draw(driver, app):
    """With no depth buffer, Mesa's fast 2D path takes over in the window and drops whole tiles."""
    app.shell.settings.choices("down100").update(variant="arcade")  # no sprite on a half pixel
    app.screens.home()
    driver.wait(1)
    unlike = (
        ImageChops.difference(driver.shot(), app.compositor.capture()).convert("L").histogram()[3:]
    )
    assert sum(unlike) < 64  # a slanted edge through a pixel's centre may fall either way
