"""What can go wrong in a match, and how it goes on."""

import pytest

from shared.commands import IDLE, Command
from shared.net.guest import Standing
from shared.net.peer import DROP_AFTER, HOLD_FOR
from shared.net.rollback import MAX_PREDICTION
from shared.net.room import DivergenceFiles
from shared.net.viewer import PlayedEvents
from shared.replay import Playback
from shared.world import TICK, TICK_RATE, Event, Status
from tests.shared.net.toy import Audience

BAD = {"round_trip": 0.150, "jitter": 0.020, "loss": 0.05, "duplicates": 0.05}
FIRE = Command(fire=True)


def ticks(party):
    return [room.match.timeline.tick for room in party.rooms]


def outage(party, player, seconds):
    player.network.unplugged = True
    party.wait(seconds)
    player.network.unplugged = False


@pytest.mark.parametrize("seed", range(3))
def test_a_three_second_outage_is_waited_out(party, seed):
    party = party(**BAD, seed=seed).gather(3).play()
    party.wait(3)
    party.players[2].network.unplugged = True
    party.wait(2)
    assert party.rooms[1].names_where(lambda seat: seat.silent) == "Cy"
    assert party.rooms[2].host_is_silent
    outage(party, party.players[2], 1)
    party.expect_one_game()
    assert not any("gone" in notice for notice in party.players[0].notices)


@pytest.mark.parametrize("rate", [0.992, 1.004])
def test_a_drifting_clock_keeps_in_step_without_a_stall(party, rate):
    party = party(round_trip=0.1, jitter=0.01).gather(0)
    party.join(["Bo"], clock_rate=rate)
    party.play(60 * TICK_RATE).wait(50)
    assert max(ticks(party)) - min(ticks(party)) <= 2
    assert [room.match.figures.stalled_ticks for room in party.rooms] == [0, 0]


@pytest.mark.parametrize("who", [0, 1])
@pytest.mark.parametrize(("frames", "full_speed"), [(144, True), (20, True), (5, False)])
def test_any_frame_rate_plays_the_same_game(party, who, frames, full_speed):
    """A minimised window runs at 20 frames a second."""
    party = party(round_trip=0.06, loss=0.02).gather(1)
    party.players[who].frame = 1 / frames
    party.play(400).expect_one_game()
    assert (party.host.match.figures.seconds < 400 * TICK / 0.98) == full_speed


@pytest.mark.parametrize("who", [0, 1])
@pytest.mark.parametrize("seconds", [2, 8])
def test_a_window_that_freezes_while_it_is_dragged_plays_on(party, who, seconds):
    party = party(**BAD).gather(2).play(900)
    party.wait(3)
    party.players[who].next_frame += seconds
    party.expect_one_game()
    assert [room.match.seats for room in party.rooms] == [(0,), (1,), (2,)]


@pytest.mark.parametrize("seed", range(3))
def test_a_bot_holds_a_dropped_guests_seat_until_it_is_back(party, seed):
    party = party(**BAD, seed=seed).gather(2).play(1500)
    guest = party.players[1]
    party.wait(5)
    guest.network.unplugged = True
    party.wait(DROP_AFTER + 1)
    assert guest.room.standing is Standing.RETURNING
    assert party.players[2].notices[-1] == "Bo is gone. A bot holds the seat."
    place = party.host.match.run.world.places[1]
    outage(party, guest, 5)
    assert party.host.match.run.world.places[1] > place + 250
    party.until(lambda: guest.room.standing is Standing.INSIDE and guest.room.match.seats, 5)
    guest.room.match.hands = lambda _match, _tick: [IDLE]
    party.wait(1)
    place = party.host.match.run.world.places[1]
    party.expect_one_game()
    assert party.host.match.run.world.places[1] == place
    assert party.players[2].notices[-1] == "Bo has come back."


@pytest.mark.parametrize("after", [1, 30])
def test_a_guest_whose_game_crashed_gets_its_seat_and_the_whole_replay(party, after):
    party = party(**BAD).gather(3).play(2600, length=500, stages=9)
    party.wait(4)
    crashed = party.players[1]
    party.kill(crashed)
    party.wait(after)
    again = party.restart(crashed)
    party.until(lambda: again.room.match and again.room.match.seats == (1,))
    party.expect_one_game()


def test_a_seat_is_held_for_a_minute(party):
    party = party().gather(1).play(100 * TICK_RATE)
    guest = party.players[1]
    guest.network.unplugged = True
    party.wait(DROP_AFTER + HOLD_FOR - 1)
    assert party.host.seats[1].away
    party.wait(2)
    assert party.host.seats[1] is None
    assert guest.room.closed == "The connection to the host was lost."
    party.expect_one_game(party.players[:1])


def test_a_guest_who_leaves_is_replaced_at_once(party):
    party = party(round_trip=0.05).gather(2).play(300)
    party.wait(2)
    party.rooms[1].leave()
    party.expect_one_game([party.players[0], party.players[2]])
    assert party.host.match.figures.stalled_ticks == 0
    assert party.players[2].notices[-1] == "Bo has left."


@pytest.mark.parametrize("seed", range(3))
def test_a_host_who_leaves_ends_the_match_on_one_tick_for_all(party, seed):
    party = party(**BAD, seed=seed).gather(3).play()
    party.wait(4)
    party.host.leave()
    party.expect_one_game()
    assert [room.closed for room in party.rooms[1:]] == ["The host has closed the room."] * 3


def test_when_the_host_vanishes_everyone_keeps_a_true_replay(party):
    party = party(**BAD).gather(2).play()
    party.wait(4)
    party.kill(party.players[0])
    party.until(lambda: all(room.closed for room in party.rooms), 70)
    for room in party.rooms:
        playback = Playback(room.match.replay(), party.toy)
        playback.verify()
        assert playback.tick > 150


@pytest.mark.parametrize("when", [100, 235, 395])
def test_a_diverged_game_is_mended_and_both_states_are_logged(party, when):
    party = party(**BAD, seed=when).gather(2).play(400)
    host, guest, bystander = party.players
    party.until(lambda: guest.room.match.run.ticks >= when)
    guest.room.match.run.world.places[0] += 777
    party.expect_one_game()
    assert [player.room.match.figures.resyncs for player in party.players] == [1, 1, 0]
    assert host.logged == guest.logged
    ((tick, hosts, guests),) = guest.logged
    assert when < tick <= when + 60 and hosts != guests
    assert hosts.startswith(b"(%d," % tick) and guests.startswith(b"(%d," % tick)
    assert not bystander.logged


def test_a_game_that_ends_on_one_machine_only_is_mended(party):
    party = party(**BAD).gather(1).play(400)
    party.wait(2)
    party.rooms[1].match.run.world.status = Status.LOST
    party.expect_one_game()
    assert party.rooms[1].match.run.ticks == 400


def test_a_guest_that_keeps_diverging_is_told_so(party):
    party = party().gather(1).play(3000)
    guest = party.rooms[1]

    def spoil():
        guest.match.run.world.trail += 1
        return guest.closed

    party.until(spoil)
    assert "work out the same game differently" in guest.closed
    party.expect_one_game(party.players[:1])


def test_the_log_has_fixed_names_and_keeps_only_the_latest(tmp_path):
    log = DivergenceFiles(tmp_path / "logs")
    for tick in range(20):
        log(tick, b"ours", b"../theirs")
    assert len(list((tmp_path / "logs").iterdir())) == 10
    assert (tmp_path / "logs/divergence-5-guest.log").read_bytes() == b"tick 19\n../theirs\n"


def watched(party, fires):
    """The guest holds fire on those ticks, and the host's viewer is returned."""
    party.players[0].machine.hands = lambda _match, _tick: [IDLE]
    party.players[1].machine.hands = lambda _match, tick: [FIRE if tick in fires else IDLE]
    party.players[0].machine.began = lambda match: match.watch(audience)
    audience = Audience()
    return audience


@pytest.mark.parametrize("sudden", [None, "lost", "won"])
def test_a_death_an_end_or_a_new_stage_that_was_guessed_wrongly_is_never_shown(party, sudden):
    party = party(round_trip=0.3).gather(1)
    audience = watched(party, fires=range(50, 99))
    party.play(200, trap=100, sudden=sudden, stages=2).expect_one_game()
    assert party.host.match.run.world.tick == 200
    assert (audience.count("die"), audience.count("end")) == (0, 0)
    assert audience.statuses == {Status.PLAYING}
    assert audience.doubted == (set() if sudden else {"die"})


@pytest.mark.parametrize("sudden", [None, "lost"])
def test_a_death_that_was_not_guessed_is_shown_once(party, sudden):
    party = party(round_trip=0.3).gather(1)
    audience = watched(party, fires=range(99, 104))
    party.play(200, trap=100, sudden=sudden).expect_one_game()
    assert [audience.count(type) for type in ("shot", "die", "end")] == [1, 1, bool(sudden)]
    assert not audience.unconfirmed


def test_a_gem_that_is_taken_on_a_guess_and_much_later_for_real_is_shown_once(party):
    party = party(round_trip=0.3).gather(1)
    audience = watched(party, fires={*range(50, 99), 139})
    party.play(200, gem=[100, 140]).expect_one_game()
    assert [event.tick for event in audience.events if event.type == "gem"] == [100]


def test_each_sound_plays_once_however_often_its_tick_is_run(party):
    party = party(**BAD).gather(3)
    audience = Audience()
    party.players[1].machine.began = lambda match: match.watch(audience)
    party.play(900).expect_one_game()
    playback, shots = Playback(party.host.match.replay(), party.toy), 0
    while not playback.finished:
        playback.step()
        shots += len(playback.world.events)
    assert audience.rebinds > 100
    assert audience.count("shot") == shots > 30


def test_stage_follows_stage_and_then_everyone_is_back_in_the_room(party):
    party = party(**BAD).gather(3).play(9999, length=130, stages=3)
    party.expect_one_game()
    assert [room.match.run.ticks for room in party.rooms] == [390] * 4
    party.wait(1)
    assert not any(room.playing or room.ready or room.closed for room in party.rooms)


@pytest.mark.parametrize("frozen", [61, 200])
def test_a_guest_that_wakes_after_a_long_sleep_gets_its_seat(party, frozen):
    party = party(round_trip=0.05).gather(1).play(10**5)
    for player in party.players:
        player.frame = 0.1
    party.wait(2)
    party.players[1].next_frame += frozen
    party.wait(frozen + 3)
    assert (party.rooms[1].closed, party.rooms[1].standing) == (None, Standing.INSIDE)
    assert party.rooms[1].match.seats == (1,) and not party.host.seats[1].away


def test_a_guest_that_is_back_only_after_the_end_is_given_the_rest(party):
    party = party(**BAD).gather(2).play(300)
    party.wait(2)
    party.players[1].network.unplugged = True
    party.until(lambda: not party.host.playing)
    party.players[1].network.unplugged = False
    party.expect_one_game()


def test_a_sound_that_a_correction_moves_by_a_whole_guess_plays_once():
    played, shot = PlayedEvents(MAX_PREDICTION), Event("shot", seat=1)
    assert played.is_new(shot, 100, by_id=False)
    played.undo_from(99)
    played.forget_before(110)
    assert not played.is_new(shot, 111, by_id=False)
    assert played.is_new(shot, 112, by_id=False)
