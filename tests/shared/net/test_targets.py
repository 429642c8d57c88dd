"""What network play promises on a bad link, in simulated time, and for every way to play."""

from dataclasses import replace
from pathlib import Path

import pytest

from devtools.net.memory import Wire
from devtools.net.party import Party
from shared.commands import ALL_COMMANDS
from shared.net.hands import BotHands
from shared.net.match import no_hands
from shared.net.room import games
from shared.replay import Playback
from shared.world import TICK_RATE, Options
from tanks.stages import read_stage, stage_text

BAD = {"round_trip": 0.150, "jitter": 0.020, "loss": 0.05, "duplicates": 0.02}
VARIANTS = [(mode.id, name) for mode in games().values() for name in mode.variants()]


def speed(match):
    return match.run.ticks / TICK_RATE / match.figures.seconds


def test_four_players_on_a_bad_link_meet_every_target(party):
    party = party(**BAD, seed=1).gather(3).play(60 * TICK_RATE)
    party.expect_one_game(within=70)
    for player in party.players:
        match = player.room.match
        assert max(player.machine.hands.delays) <= 4
        assert speed(match) >= 0.99
        assert match.figures.resyncs == 0 < match.figures.rollbacks
        assert not match.slow
        for link in player.room.transport.links.values():
            assert link.sent_bytes / match.figures.seconds < 12_000


def test_a_press_shows_within_two_ticks_under_60_ms(party):
    party = party(round_trip=0.059, jitter=0.005, loss=0.05).gather(3).play(600)
    party.expect_one_game()
    assert [max(player.machine.hands.delays) for player in party.players] == [2] * 4
    assert all(abs(room.ping - 0.059) < 0.005 for room in party.rooms)


def test_an_awful_link_is_slower_and_says_so_but_is_never_wrong(party):
    party = party(round_trip=0.300, jitter=0.020, loss=0.20, seed=2).gather(3).play(900)
    party.wait(10)
    assert all(room.match.slow for room in party.rooms[1:])
    party.expect_one_game()
    assert all(0.5 < speed(room.match) < 0.99 for room in party.rooms)
    assert not any(room.match.figures.resyncs for room in party.rooms)


def test_there_is_no_rollback_while_every_guess_is_right(party):
    party = party(**BAD).gather(3)
    for player in party.players:
        player.machine.hands = no_hands
    party.play(300).expect_one_game()
    assert [room.match.figures.rollbacks for room in party.rooms] == [0] * 4


def calm_at_first(hands):
    """Random keys from the first tick would push everyone off the first platform."""
    return lambda match, tick: (hands if tick > 100 else no_hands)(match, tick)


def mislead(run):
    """Its confirmed world takes other commands than the others' for a while."""
    play, until = run.play, run.ticks + 20
    wrong = [ALL_COMMANDS[2 + seat] for seat in range(run.options.players)]
    run.play = lambda turn: play(wrong if run.ticks < until else turn)


def expect_one_true_replay(party):
    matches = [room.match for room in party.rooms]
    assert all(match.finished for match in matches)
    assert len({match.replay().to_bytes() for match in matches}) == 1
    playback = Playback(matches[-1].replay())
    playback.verify()
    assert {match.timeline.world.hash() for match in matches} == {playback.world.hash()}
    return playback.world


@pytest.mark.parametrize(("game", "variant"), VARIANTS)
def test_every_way_to_play_is_one_game_through_every_mishap(game, variant):
    """Two people share a machine. A return, a pause by two, a divergence, and the host leaves."""
    mode, party = games()[game], Party(Wire(**BAD, seed=3))
    party.open(countdown=0.2).machine.hands = BotHands()
    pair, leaver = party.join(["Bo", "Cy"]), party.join(["Di"])
    for guest in (pair, leaver):
        guest.machine.hands = calm_at_first(guest.machine.hands)
    party.start(mode, Options(3, 4, extras=mode.with_variant({}, variant)), 10_000)
    party.until(lambda: party.host.match.run.ticks > 110)

    leaver.room.transport.break_links()
    party.until(lambda: "Di has come back." in party.players[0].notices)
    for pausing in (True, False):
        party.host.set_pausing(pausing)
        pair.room.set_pausing(pausing)
        party.wait(0.6)
        assert all((room.match.wait is None) is pausing for room in party.rooms)
    assert not any(room.match.figures.resyncs for room in party.rooms)

    mislead(pair.room.match.run)
    party.until(lambda: pair.room.match.figures.resyncs)
    party.wait(0.5)
    party.host.leave()
    party.finish()
    assert [room.match.figures.resyncs for room in party.rooms] == [1, 1, 0]
    expect_one_true_replay(party)


def test_a_stage_of_the_hosts_own_is_played_by_a_guest_who_has_no_such_file():
    stage = replace(
        read_stage(Path(__file__).parents[3] / "resources/stages/03.stage"), name="Ada's own"
    )
    party = Party(Wire(**BAD))
    party.open(countdown=0.2)
    party.join(["Bo"])
    party.start(games()["tanks"], Options(3, extras={"stage_text": stage_text(stage)}), 60)
    party.finish()
    assert expect_one_true_replay(party).stage == stage
