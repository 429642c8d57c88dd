"""A pause holds until someone who is there lifts it."""

import pytest

from shared.net.peer import DROP_AFTER, HOLD_FOR

BAD = {"round_trip": 0.150, "jitter": 0.020, "loss": 0.05, "duplicates": 0.05}


def paused_by_bo(party, guests=2, **house):
    party = party(**BAD).gather(guests, **house).play(400)
    party.wait(2)
    party.rooms[1].set_pausing(True)
    party.wait(1)
    return party


def stands_still(party, seconds):
    before, frames = party.host.match.timeline.tick, [player.frame for player in party.players]
    for player in party.players:
        player.frame = 0.1
    party.wait(seconds)
    for player, frame in zip(party.players, frames, strict=True):
        player.frame = frame
    return party.host.match.timeline.tick == before


def test_two_who_pause_at_once_must_both_resume(party):
    party = paused_by_bo(party)
    party.rooms[2].set_pausing(True)
    party.wait(1)
    assert party.host.names_where(lambda seat: seat.pausing) == "Bo, Cy"
    party.rooms[1].set_pausing(False)
    assert stands_still(party, 3 * DROP_AFTER)
    party.rooms[2].set_pausing(False)
    party.expect_one_game()
    assert not any("gone" in notice for notice in party.players[0].notices)


@pytest.mark.parametrize("goes", ["killed", "leaves", "sent away"])
@pytest.mark.parametrize("resumer", [0, 1])
def test_a_pause_outlasts_the_one_who_made_it_and_anyone_lifts_it(party, goes, resumer):
    party = paused_by_bo(party)
    bo = party.players[1]
    if goes == "leaves":
        bo.room.leave()
    elif goes == "sent away":
        party.host.send_away(bo.room.member)
    party.kill(bo)
    assert stands_still(party, DROP_AFTER + HOLD_FOR + 5)
    assert [room.left_paused_by for room in party.rooms] == [("Bo",)] * 2
    party.rooms[resumer].set_pausing(False)
    party.expect_one_game()


def test_a_laptop_closed_in_a_pause_opens_on_that_pause_and_no_bot_has_played(party):
    party = paused_by_bo(party)
    party.players[1].next_frame += 8
    assert stands_still(party, 15)
    assert party.rooms[2].names_where(lambda seat: seat.pausing) == "Bo"
    assert party.rooms[1].pausing and not party.host.left_paused_by
    party.rooms[1].set_pausing(False)
    party.expect_one_game()
    assert not any(room.match.run.with_bot for room in party.rooms)


def test_coming_back_lifts_nobody_elses_pause(party):
    party = paused_by_bo(party)
    party.kill(party.players[1])
    assert stands_still(party, DROP_AFTER + 1)
    party.rooms[1].transport.break_links()
    assert stands_still(party, 5)
    assert party.players[0].notices[-1] == "Cy has come back."


def test_restarting_and_reconnecting_do_not_lift_a_computers_own_pause(party):
    party = paused_by_bo(party)
    bo = party.players[1]
    party.kill(bo)
    again = party.restart(bo)
    assert stands_still(party, 4)
    again.room.transport.break_links()
    assert stands_still(party, 4) and again.room.match.seats == (1,)


@pytest.mark.parametrize("pausing", [True, False])
def test_what_is_pressed_while_the_link_is_down_counts_once_it_is_back(party, pausing):
    party = party(**BAD).gather(1).play(10**5)
    bo = party.players[1]
    party.wait(2)
    bo.room.set_pausing(not pausing)
    party.wait(1)
    bo.network.unplugged = True
    party.wait(DROP_AFTER + 1)
    bo.room.set_pausing(pausing)
    assert bo.room.cut_off
    bo.network.unplugged = False
    party.wait(3)
    assert stands_still(party, 2) == pausing and not bo.room.cut_off


def test_the_host_can_resume_for_everyone_and_a_guest_cannot(party):
    party = paused_by_bo(party)
    party.rooms[2].resume_everyone()
    assert stands_still(party, 3)
    party.host.resume_everyone()
    party.expect_one_game()


def test_where_nobody_attends_the_host_a_pause_holds_and_any_guest_can_end_it(party):
    party = paused_by_bo(party, attended=False)
    assert stands_still(party, 2 * HOLD_FOR)
    party.rooms[2].resume_everyone()
    party.expect_one_game()


def test_programs_play_on_once_no_person_is_left_to_resume(party):
    party = paused_by_bo(party, guests=1, attended=False)
    party.kill(party.players[1])
    assert stands_still(party, HOLD_FOR)
    party.expect_one_game()
