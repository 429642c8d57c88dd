"""Network play in the real window, against friends on a network in memory."""

import pytest

from devtools.fake_gamepad import FakePad
from devtools.tour.rooms import Visit
from shared.net import codes
from shared.net.codes import stored_secret
from shared.net.transport import Reach
from shared.replay import read_replay
from shared.text.crockford import grouped
from shared.world import Options


@pytest.fixture(autouse=True)
def _quick_keys(monkeypatch):
    monkeypatch.setattr(codes, "_SCRYPT_COST", 2)


def top(driver):
    return type(driver.app.screens.top).__name__


def says(driver, words):
    return any(words in text for text in driver.texts())


def kept_replays(driver):
    return [read_replay(entry.path) for entry in driver.app.profile.replays.entries()]


def as_a_guest(driver, ticks=10**6):
    visit = Visit(driver)
    host = visit.party.open(["Mei"], countdown=0.2).room
    host.limit = ticks
    host.choose(driver.app.routes.modes["tanks"], Options(3))
    host.set_ready(True)
    driver.choose("Join a room")
    driver.choose("Type a code: this network")
    driver.type(grouped(host.code).lower())
    driver.tap("enter")
    visit.wait(0.3)
    driver.choose("Ready!")
    visit.until(lambda: visit.room.match and visit.room.match.run.ticks > 20)
    return visit


def test_no_test_can_open_a_real_socket(driver, monkeypatch):
    from shared.app.rooms.lobby import open_rooms
    from shared.net import permission

    monkeypatch.setattr(permission, "_allowed", True)
    open_rooms(driver.app.shell, driver.app.profile, driver.app.routes)
    assert says(driver, "Network play is switched off here")


def test_nothing_listens_before_a_room_opens_or_goes_online_before_the_notice(driver):
    visit = Visit(driver)
    driver.choose("Host on the internet")
    assert says(driver, "number 0") and not visit.party.wire.endpoints
    driver.choose("Go online")
    assert [endpoint.reach for endpoint in visit.party.wire.endpoints] == [Reach(public=True)]
    driver.tap("escape")
    assert not visit.party.wire.endpoints
    driver.choose("Your own relay")
    driver.type("relay.example.org")
    driver.tap("enter")
    driver.choose("Host on the internet")
    assert says(driver, "Your router is asked") and not visit.party.wire.endpoints
    driver.choose("Go online")
    assert visit.room.reach == Reach(relay="https://relay.example.org")


def test_a_mistyped_code_is_caught_before_anything_is_dialled(driver):
    visit = Visit(driver)
    driver.choose("Join a room")
    driver.choose("Type a code: this network")
    driver.type("0123-4567-89A")
    driver.tap("enter")
    driver.wait(0.3)
    assert driver.app.screens.top.text == "0123-4567-89A"
    assert says(driver, "typing mistake") and not visit.party.wire.endpoints


def test_a_pad_alone_hosts_lets_a_friend_in_plays_and_has_a_rematch(driver):
    pad = driver.pads.plug(FakePad())
    visit = Visit(driver)

    def press(*buttons):
        for button in buttons:
            pad.tap(button)
            visit.wait(0.05)

    press("a")
    friend = visit.party.join(["Mei"], visit.network.rooms()[0]).room
    visit.wait(0.8)
    assert says(driver, "Mei would like to join.")
    press("dpdown", "a", "dpdown", "dpright", "dpup")
    visit.room.limit = 60
    visit.room.house = visit.room.house._replace(countdown=0.2)
    for match_number in (1, 2):
        friend.set_ready(True)
        press("a")
        visit.until(lambda: top(driver) == "ResultDialog")
        visit.wait(0.7)
        assert friend.choice[0].id == "tanks"
        assert len(kept_replays(driver)) == match_number
        assert friend.match.replay().keyframes in [r.keyframes for r in kept_replays(driver)]


def test_a_party_takes_its_names_and_devices_into_a_room_and_home_again(driver):
    party, pad = driver.app.shell.devices.party, driver.pads.plug(FakePad())
    pad.tap("start")
    driver.tap("_2")
    for member, name in zip(party.members, ("Ann", "Bo"), strict=True):
        party.rename(member, name)
    seated = [(member.place, member.device, party.name_of(member)) for member in party.members]
    visit = Visit(driver).host().play()
    visit.until(lambda: visit.room.match.run.ticks > 20)
    pad.stick(1, 0)
    driver.down("left")
    visit.wait(0.4)
    run = visit.room.match.run
    assert [seat.name for seat in run.seats] == ["Ann", "Bo", "Mei"]
    assert [command.x for command in run.recorder.turns[-1]][:2] == [1, -1]
    driver.app.screens.home()
    assert [(m.place, m.device, party.name_of(m)) for m in party.members] == seated


def test_a_guests_keys_drive_its_own_seat(driver):
    visit = as_a_guest(driver)
    driver.down("left")
    visit.wait(0.3)
    driver.up("left")
    visit.wait(0.3)
    turns = visit.party.host.match.run.recorder.turns
    assert sum(turn[1].heading == "left" for turn in turns) == pytest.approx(18, abs=1)


def test_the_match_goes_on_while_the_window_is_minimised(driver):
    visit = as_a_guest(driver)
    driver.send("on_hide")
    try:
        visit.wait(1)
    finally:
        driver.send("on_show")
    assert visit.room.match.run.ticks > 75
    assert visit.party.host.match.figures.stalled_ticks == 0


def test_a_slow_link_is_explained_and_then_leaves_the_field_clear(driver):
    visit = as_a_guest(driver)
    visit.party.wire.round_trip = 0.6
    visit.until(lambda: visit.room.match.slow)
    assert says(driver, "slowing the game")
    visit.wait(4.1)
    assert says(driver, "Slow · ") and not says(driver, "slowing the game")


def test_a_pause_is_shared_and_the_host_can_end_it(driver):
    visit = as_a_guest(driver)
    host = visit.party.host
    host.set_pausing(True)
    visit.wait(0.3)
    assert says(driver, "Paused by Mei")
    driver.tap("escape")
    driver.choose("Settings")
    host.set_pausing(False)
    stopped_at = visit.room.match.timeline.tick
    visit.wait(6)
    assert host.seats[1].pausing and visit.room.match.timeline.tick == stopped_at
    host.resume_everyone()
    visit.wait(0.6)
    assert top(driver) == "MatchScreen" and visit.room.match.timeline.tick > stopped_at


def test_a_pause_says_that_the_game_waits_only_while_it_does(driver):
    visit = as_a_guest(driver)
    visit.network.unplugged = True
    visit.wait(1)
    driver.tap("escape")
    assert says(driver, "cannot be reached") and not says(driver, "waits for you")
    visit.network.unplugged = False
    visit.wait(0.5)
    assert says(driver, "waits for you") and visit.party.host.match.wait is None


def test_leaving_from_the_pause_menu_leaves_the_game_paused(driver):
    visit = as_a_guest(driver)
    driver.tap("escape")
    driver.choose("Leave the room")
    driver.choose("Leave the room")
    visit.party.wait(3)
    assert visit.party.host.left_paused_by == ("Player 2",)
    assert visit.party.host.match.wait is None


def test_the_host_lifts_a_pause_that_was_left_behind_and_answers_a_knock_in_it(driver):
    visit = Visit(driver).host().play().pause_and_go()
    assert says(driver, "Mei paused")
    knocker = visit.party.join(["Bo"], visit.network.rooms()[0])
    visit.wait(0.3)
    driver.tap("escape")
    visit.wait(0.8)
    driver.choose("Let them in")
    visit.wait(0.3)
    driver.choose("Resume")
    visit.wait(1)
    assert knocker.room.seats and visit.room.match.run.ticks > 20


def test_a_match_that_a_kill_cut_off_is_in_the_replays_at_the_next_launch(driver):
    visit = as_a_guest(driver)
    visit.wait(2)
    match, folders = visit.room.match, driver.app.profile.folders
    assert visit.room.machine.secret == stored_secret(folders)
    assert not kept_replays(driver)
    for _screen in driver.app.screens.drain():  # none of them gets to close
        pass
    driver.app.profile.close()
    driver.app.load(folders)
    driver.wait(0.1)
    (replay,) = kept_replays(driver)
    assert (replay.header.id, replay.header.ticks) == (match.game.id, 120)


def test_a_lost_host_is_waited_for_and_then_the_replay_is_kept(driver):
    visit = as_a_guest(driver)
    visit.party.players.pop().network.unplugged = True
    visit.wait(1)
    assert says(driver, "Waiting for the host")
    visit.wait(5)
    assert says(driver, "Trying to get back in")
    visit.room.seconds_left = 0
    visit.wait(0.1)
    assert says(driver, "The replay has been kept.")
    (replay,) = kept_replays(driver)
    assert replay.header.names == ("Mei", "") and replay.header.ticks > 20


def test_a_host_who_quits_ends_the_match_for_the_guest_too(driver):
    visit = Visit(driver).host().play()
    visit.wait(1)
    driver.app.screens.home()
    visit.party.wait(0.5)
    friend = visit.party.rooms[0]
    assert friend.closed == "The host has closed the room."
    assert kept_replays(driver)[0].keyframes == friend.match.replay().keyframes
