"""The Cup in the real window. Rounds are cut short, and are placed as they stand."""

import shutil

import pytest

from devtools.driver import Driver
from devtools.fake_gamepad import FakePad
from devtools.tour import STOPS
from devtools.tour.rooms import Visit
from shared.app.cup.at_home import HomeCup
from shared.app.replays.summary import game_title
from shared.cli.cup import play_out
from shared.mods import installed_modes
from shared.party.cup import Cup
from shared.party.seats import Seat
from shared.replay import Playback, read_replay
from shared.skill import Skill
from shared.storage.replays import CUP
from tests.window.test_party import on_top

SHORT = 90


@pytest.fixture(autouse=True)
def short_rounds(monkeypatch):
    for module in ("party.cup", "net.host"):
        monkeypatch.setattr(f"shared.{module}.ROUND_LIMIT", SHORT)


def until(driver, *names):
    for _tick in range(2000):
        if on_top(driver) in names:
            return driver.app.screens.top
        driver.ticks(1)
    raise AssertionError(on_top(driver))


def play_round(driver):
    driver.wait(0.6)
    driver.tap("enter")
    until(driver, "RoundScreen")
    return until(driver, "HomeCup", "PodiumScreen")


def open_cup(driver, length, seats=()):
    app = driver.app
    app.screens.push(HomeCup(app.shell, app.profile, app.routes, 7, length, seats))
    return app.screens.top


def after_a_kill(driver, tmp_path):
    """A new app on the files as they stand now, with nothing closed."""
    driver.app.profile.replays.wait()
    shutil.copytree(driver.home, tmp_path / "killed")
    return Driver.fresh(tmp_path / "killed")


def test_a_seated_party_is_one_press_from_the_cup(driver):
    pad = driver.pads.plug(FakePad())
    driver.tap("_1")
    pad.tap("start")
    assert on_top(driver) == "Launcher"
    pad.tap("start")
    assert (on_top(driver), driver.app.screens.top.cup.players) == ("HomeCup", 2)


def test_the_window_plays_the_cup_that_the_command_line_does_and_keeps_each_replay(driver):
    bots = [Seat(bot=Skill.CASUAL), Seat(bot=Skill.EXPERT)]
    screen = open_cup(driver, 2, bots)
    while on_top(driver) == "HomeCup":
        screen = play_round(driver)
    assert screen.cup == play_out(Cup.new(installed_modes(), 2, 7, 2), bots)
    library = driver.app.profile.replays
    kept = [Playback(read_replay(entry.path)) for entry in library.entries()]
    assert [each.replay.header.ticks for each in kept] == [SHORT] * len(screen.cup.rounds)
    assert not library.suspended(CUP)
    assert all("The Cup" in game_title(entry.header) for entry in library.entries())
    driver.wait(4)
    driver.tap("enter")
    assert (on_top(driver), driver.app.screens.top.cup.rounds) == ("HomeCup", ())


def test_a_kill_between_rounds_keeps_the_standings(driver, tmp_path):
    open_cup(driver, 4)
    cup = play_round(driver).cup
    driver = after_a_kill(driver, tmp_path)
    assert "Continue the Cup" in driver.texts()
    driver.tap("c")
    assert driver.app.screens.top.cup == cup
    assert len(play_round(driver).cup.rounds) == 2
    assert len(driver.app.profile.replays.all_suspended(CUP)) == 1


def test_quitting_in_a_round_goes_on_from_that_tick(driver):
    table = open_cup(driver, 4)
    play_round(driver)
    driver.wait(0.6)
    driver.tap("enter")
    run = until(driver, "RoundScreen").run
    driver.ticks(20)
    driver.tap("escape")
    assert "Restart" not in driver.texts()
    driver.choose("Save and quit")
    assert not driver.app.profile.replays.suspended(run.mode.id)
    driver = Driver.fresh(driver.home)
    driver.tap("c")
    assert driver.app.screens.top.cup == table.cup
    driver.wait(0.6)
    driver.tap("enter")
    assert driver.app.screens[2].run.world.hash() == run.world.hash()


def test_a_late_friend_takes_a_bots_seat_and_the_cups_bots_leave_with_it(driver):
    party = driver.app.shell.devices.party
    driver.tap("_1")
    party.put(2, Skill.NOVICE)
    open_cup(driver, 4)
    play_round(driver)
    driver.wait(0.6)
    driver.tap("_2")
    assert [(member.place, member.bot) for member in party.members] == [(0, None), (2, None)]
    driver.tap("enter")
    assert until(driver, "RoundScreen").run.people == (0, 1)
    driver.app.screens.home()
    party.leave(party.members[1])
    open_cup(driver, 4)
    play_round(driver)
    assert len(party.members) == 4
    driver.app.screens.home()
    assert len(party.members) == 1


def test_a_new_cup_is_asked_about_first(driver):
    table = open_cup(driver, 4)
    play_round(driver)
    driver.wait(0.6)
    driver.tap("n", "enter")
    assert table.cup.rounds
    driver.tap("n", "down", "enter")
    assert not (table.cup.rounds or driver.app.profile.replays.suspended(CUP))


@pytest.mark.needs("down100/versus")
def test_slow_motion_holds_the_game_and_can_be_skipped(driver):
    STOPS["cup-slow-shaft"](driver)
    game = driver.app.screens.top
    before = game.run.world.hash()
    assert "The deciding moment" in driver.texts()
    driver.ticks(5)
    assert game.run.world.hash() == before
    driver.tap("enter")
    assert not game.slow_motion.busy


def test_a_rooms_cup_shows_its_table_is_stored_and_ends_on_the_podium(driver):
    visit = Visit(driver).host()
    room, (friend,) = visit.room, visit.party.rooms
    room.house = room.house._replace(countdown=0.1)
    room.choose_cup(Cup.new(installed_modes(), 2, 7, 2))
    visit.wait(0.3)
    driver.tap("enter")
    while on_top(driver) == "RoomStandings":
        assert driver.app.screens.top.cup == friend.cup
        held = driver.app.profile.replays.all_suspended(CUP)
        assert len(held) == bool(room.cup.rounds)
        visit.wait(0.6)
        driver.tap("enter")
        friend.set_ready(True)
        visit.until(lambda: on_top(driver) == "MatchScreen")
        visit.until(lambda: on_top(driver) in ("RoomStandings", "PodiumScreen"))
        visit.wait(0.2)
    assert driver.app.screens.top.cup == friend.ended_cup
    assert not driver.app.profile.replays.suspended(CUP)
    entries = driver.app.profile.replays.entries()
    assert entries and all("The Cup" in game_title(entry.header) for entry in entries)


def test_ready_at_a_rooms_table_needs_a_device_for_everyone(driver, monkeypatch):
    visit = Visit(driver).host()
    visit.room.choose_cup(Cup.new(installed_modes(), 2, 7, 2))
    visit.wait(0.3)
    driver.tap("enter")
    assert on_top(driver) == "RoomStandings"
    monkeypatch.setattr(driver.app.shell.devices, "can_play", lambda humans: False)
    driver.tap("enter")
    assert (on_top(driver), visit.room.ready) == ("PartyScreen", False)
