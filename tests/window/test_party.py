"""The party and the launcher, in the real window."""

import re
import shutil
from pathlib import Path

import pytest

from devtools.driver import Driver
from devtools.fake_gamepad import FakePad
from devtools.tour import STOPS, steps
from shared.desktop.devices import Device
from shared.mods import installed_modes
from shared.skill import Skill
from shared.storage.bindings import Group
from shared.world import Options
from tests.window.test_pages import click_on

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


def on_top(driver):
    return type(driver.app.screens.top).__name__


def game_of(driver):
    return next(s for s in reversed(list(driver.app.screens)) if hasattr(s, "placing"))


def into_play(driver):
    game = game_of(driver)
    for _tick in range(900):
        if driver.app.screens.top is game:
            return game
        driver.ticks(1)
    raise AssertionError(on_top(driver))


@pytest.fixture
def party(app):
    return app.shell.devices.party


@pytest.mark.needs("down100/adventure")
def test_someone_alone_may_use_any_device_and_never_meets_the_party(driver, party):
    pad = driver.pads.plug(FakePad())
    driver.tap("d", "left", "space")
    pad.tap("a")
    run = game_of(driver).run
    assert (run.humans, run.options.extras["variant"]) == (1, "adventure")
    assert (run.options.difficulty, [m.device for m in party.members]) == ("easy", [None])


def test_the_first_offer_is_not_made_to_someone_who_has_played(driver, tmp_path):
    steps.ui_of(driver, "down100").play(Options())
    into_play(driver)
    driver.wait(1)
    driver.app.screens.home()
    driver.app.shell.settings.choices("down100").clear()
    assert steps.ui_of(driver, "down100").offer() == "Arcade · Normal"


def test_every_variant_is_at_most_four_presses_from_the_launcher_for_a_party(driver):
    driver.tap("_1", "_2")
    for mode_id, way_in in (("down100", ["left", "enter"]), ("tanks", ["enter"])):
        ui = steps.ui_of(driver, mode_id)
        names = list(ui.mode.variants())
        for far, wanted in enumerate(names):
            ui.shell.settings.choices(mode_id)["variant"] = names[0]
            presses = [*way_in, *min(["right"] * far, ["left"] * (len(names) - far), key=len)]
            driver.tap(*presses, "enter")
            run = game_of(driver).run
            assert (ui.mode.variant_id(run.options), run.humans) == (wanted, 2)
            assert len(presses) + 1 <= 4
            into_play(driver)
            driver.ticks(5)  # so that there is a saved game, which must cost no press
            driver.app.screens.home()


def test_seats_keep_device_name_and_colour_from_game_to_game(driver, party):
    pad = driver.pads.plug(FakePad())
    driver.app.routes.party()
    driver.tap("enter", "space")
    pad.tap("a")
    driver.tap("down", "enter")
    driver.type("Ann")
    driver.tap("enter", "s", "s", "space")  # Player 2 goes down to Leave.
    assert [member.place for member in party.members] == [0, 2]
    party.put(3, Skill.NOVICE)
    driver.app.screens.home()
    for mode_id in ("down100", "tanks"):
        steps.setup(driver, mode_id, "Play")
        game = into_play(driver)
        assert [s.name or s.bot for s in game.run.seats] == ["Ann", "Player 3", Skill.NOVICE]
        assert game.field.colours[:3] == (0, 2, 3)
        driver.down("left")
        pad.stick(1, 0)
        driver.ticks(3)
        assert [command.x for command in game.run.recorder.turns[-1]][:2] == [-1, 1]
        driver.up("left")
        pad.stick(0, 0)
        driver.app.screens.home()


def test_a_friend_who_joins_at_the_result_is_in_the_rematch(driver):
    pad = driver.pads.plug(FakePad())
    driver.tap("_1")
    STOPS["down100-lost"].args[0](driver)
    pad.tap("start")
    driver.wait(1)
    driver.tap("space")
    assert game_of(driver).run.humans == 2


def test_a_lost_gamepad_pauses_and_no_game_starts_without_its_player(driver, party):
    pads = [driver.pads.plug(FakePad()) for _ in range(2)]
    pads[0].tap("start")
    pads[1].tap("a")
    driver.tap("enter", "enter")
    into_play(driver)
    driver.pads.unplug(pads[1])
    assert on_top(driver) == "PauseScreen"
    driver.app.screens.home()
    driver.tap("enter", "enter")
    assert any(text.startswith("Waiting for Player 2") for text in driver.texts())
    driver.tap("space")
    assert [member.device for member in party.members][1:] == [Group.PLAYER1]


def test_the_invitation_names_only_the_keys_that_are_free(driver):
    driver.app.routes.party()
    driver.tap("enter")
    assert {"Press to join", "Space"} <= set(driver.texts())
    driver.tap("space")
    assert "Plug in a gamepad" in driver.texts()


def test_the_mouse_alone_seats_two_at_the_keyboard_and_a_bot(driver, party):
    click_on(driver, "Play together")
    for text in ("Press to join", "Press to join", "No bot", "Done"):
        click_on(driver, text)
    assert [m.device or m.bot for m in party.members] == [*list(Group)[:2], Skill.NOVICE]
    assert on_top(driver) == "Launcher"


def test_a_phone_cannot_reach_another_persons_rows(driver, party):
    devices, phone = driver.app.shell.devices, Device("Phone", "phone")
    driver.tap("_1")
    devices.pad_plugged(phone, True)
    devices.join(phone)
    driver.app.routes.party()
    for button in ("dpup", "dpleft", "dpdown"):
        devices.pad_button(phone, button, True)
        devices.pad_button(phone, button, False)
    screen = driver.app.screens.top
    assert screen._row_at(screen._spot_of(party.member_of(phone))).label == "Done"


def test_the_launcher_is_short_and_alive_in_its_first_frame(driver):
    driver.app.screens.drain().__next__()
    driver.app.routes.launcher()
    launcher = driver.app.screens.top
    driver.drawn()
    assert set(launcher.previews) == {"down100", "tanks", "demos"}
    assert sum(map(len, launcher._buttons())) <= 8


def test_controls_show_for_the_first_seconds_and_in_the_pause(driver):
    steps.setup(driver, "tanks", "Play")
    game = into_play(driver)
    assert "Pause" in driver.texts()
    driver.wait(7)
    assert "Pause" not in driver.texts()
    canvas = driver.app.compositor.canvas
    canvas.audit = audit = []
    game.pause()
    canvas.audit = None
    assert "Move" in [drawn.text for drawn in audit]


@pytest.mark.parametrize("stop", ["launcher", "down100-play", "tanks-play"])
def test_a_notice_covers_neither_the_logo_nor_the_field(driver, app, stop):
    STOPS[stop](driver)
    top = app.screens.top
    clear = top.field.box if hasattr(top, "field") else top._card(top._modes[1]).moved(0, 96)
    before = app.compositor.capture(part=clear).tobytes()
    app.shell.announce("A notice that is long enough to need several lines in a side panel")
    for _step in range(3):
        app.compositor.toasts.update(0.1)
    assert any("A notice" in text for text in driver.texts())
    assert app.compositor.capture(part=clear).tobytes() == before


@pytest.mark.needs("tanks/versus")
def test_a_row_of_the_history_names_its_game_players_and_winner(driver):
    options = Options(1, 2, extras={"variant": "versus"})
    run = steps.bots_run(driver, "tanks", options, lambda _world: False)
    driver.app.profile.keep_replay(run)
    driver.app.routes.history()
    (winner,) = run.world.winners()
    wanted = {"Tank Battle · Versus", "P1 Expert bot, P2 Expert bot"}
    assert {*wanted, f"P{winner + 1} Expert bot wins!"} <= set(driver.texts())


def test_names_and_keys_stored_by_the_last_release_carry_over(driver, tmp_path):
    home = tmp_path / "old"
    settings = Driver.fresh(home).app.shell.settings.path
    driver.app.unload()
    shutil.copy(Path(__file__).with_name("settings-2.0.toml"), settings)
    driver = Driver.fresh(home)
    driver.tap("_1", "_2", "enter", "enter")
    game = into_play(driver)
    driver.down("j")
    driver.ticks(2)
    assert [seat.name for seat in game.run.seats] == ["Zoë", "小明"]
    assert game.run.recorder.turns[-1][0].x == -1
    assert not driver.app.compositor.toasts.waiting


def test_left_alone_the_launcher_is_drawn_less_often_and_its_games_keep_their_pace(driver, app):
    launcher = app.screens.top
    app.screens.fade = 1
    launcher.on_update(10)
    world, drawn = launcher.previews["tanks"].world, 0
    before = world.tick
    for _frame in range(60):
        app.stale = False
        drawn += app.advance(1 / 60) or app.stale
    assert (drawn, world.tick - before) == (pytest.approx(25, abs=10), pytest.approx(60, abs=3))
    driver.tap("right")
    assert app.advance(1 / 60)


@pytest.mark.parametrize("variant", installed_modes()["tanks"].variants())
def test_tank_battle_draws_a_party_with_gaps_in_its_own_colours(
    driver, party, monkeypatch, variant
):
    party.put(1, Skill.EXPERT)
    party.put(3, Skill.EXPERT)
    party.put(0, None)
    canvas, names = driver.app.compositor.canvas, set()
    monkeypatch.setattr(type(canvas), "picture", lambda _, name, *a, **k: names.add(str(name)))
    driver.app.shell.settings.choices("tanks")["variant"] = variant
    steps.setup(driver, "tanks", "Play")
    driver.drawn()
    game = into_play(driver)
    driver.wait(1.5)
    driver.drawn()
    game.flow.ended(game)
    driver.drawn()
    worn = {match[1] for name in names if (match := re.match(r"tanks/(?:player|tag_)(\d)", name))}
    assert worn == {"2", "4"}
