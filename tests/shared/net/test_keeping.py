"""What is earned online is kept as it would be at home, as soon as it is confirmed."""

import sqlite3
from collections import Counter
from contextlib import closing
from types import SimpleNamespace

import pytest

from devtools.net.memory import Wire
from devtools.net.party import Party
from shared.app.game.results import TICKS, keep_cut_off_matches, lifetime
from shared.app.rooms.keeping import MatchKeeper
from shared.commands import IDLE
from shared.net.hands import EXPERT, BotHands
from shared.net.room import games
from shared.party.seats import Seat
from shared.replay import Playback, read_replay
from shared.replay.model import KEYFRAME_TICKS
from shared.run import Run
from shared.storage.folders import Folders
from shared.storage.profile import Profile
from shared.storage.settings import Settings
from shared.world import Difficulty, Options, Status
from tests.shared.net.evenings import Evening, turns_of

ADVENTURE = Options(3, 2, Difficulty.EASY, {"variant": "adventure"})


@pytest.mark.parametrize("seed", range(3))
def test_an_evening_of_mishaps_loses_nothing(seed, tmp_path):
    evening = Evening(seed, tmp_path)
    evening.play()
    assert any(computer.confirmed for computer in evening.computers)


def screens_of(mode, home):
    """The game's own, with no window."""
    folders, ui = Folders.under(home), mode.front()
    shell = SimpleNamespace(settings=Settings(folders, pytest.fail), notify=lambda _text: None)
    ui.attach(shell, Profile(folders, pytest.fail), None)
    return ui


def stored_progress(profile):
    if not profile.records.path.exists():
        return {}
    with closing(sqlite3.connect(profile.records.path)) as database:
        rows = database.execute("SELECT * FROM progress WHERE key NOT LIKE 'lifetime/%'")
        return dict(rows.fetchall())


@pytest.mark.parametrize(
    ("game", "options", "until"),
    [
        pytest.param(
            "down100",
            ADVENTURE,
            lambda world: world.report()["floor"] > 21,
            marks=pytest.mark.needs("down100/adventure"),
        ),
        ("tanks", Options(3, 2, Difficulty.EASY), lambda world: world.status is Status.WON),
    ],
)
def test_all_keep_their_progress_score_and_replay_though_all_are_killed(
    game, options, until, tmp_path, monkeypatch
):
    """Experts play it at home. The room plays its last seconds again, with people in the seats."""
    mode, party = games()[game], Party(Wire(0.05))
    run, at_home = Run(mode, options, (0, 1)), screens_of(mode, tmp_path / "sofa")
    while not until(run.world):
        run.step()
    start, create = run.replay().keyframes[-5].open(), mode.create
    turns = turns_of(run.replay())[start.tick :]
    monkeypatch.setattr(
        mode, "create", lambda o: mode.restore(start.state) if o == options else create(o)
    )
    on_the_sofa = Run(mode, options, [Seat(), Seat()])
    for turn in turns:
        on_the_sofa.step(turn)
        at_home.keep_progress(on_the_sofa)

    party.open(countdown=0.1)
    party.join(["Bo"])
    uis = [screens_of(mode, tmp_path / name) for name in ("host", "guest")]
    for player, ui in zip(party.players, uis, strict=True):
        player.machine.hands = lambda match, t: [turns[min(t, len(turns) - 1)][match.seats[0]]]
        player.machine.began = lambda match, ui=ui: MatchKeeper(ui, match)
    party.start(mode, options, len(turns))
    party.until(lambda: all(room.match.run.ticks == len(turns) for room in party.rooms))

    for ui in uis:
        ui.profile.close()
        profile = Profile(ui.profile.folders, pytest.fail)
        assert stored_progress(profile) == stored_progress(at_home.profile)
        assert len(stored_progress(profile)) >= 2
        keep_cut_off_matches(profile, games())
        (record,) = [r for table in profile.records.tables() for r in profile.records.top(table)]
        header = read_replay(profile.replays.find(record.replay_id)).header
        assert len(turns) - header.ticks < KEYFRAME_TICKS
        assert (record.score, record.name, record.with_bot) == (header.score, "Ada & Bo", False)
        assert profile.replays.suspended(game) is None
        profile.close()


@pytest.mark.needs("tanks/survival")
def test_a_guest_who_is_back_in_mid_wave_gets_the_waves_that_it_missed(tmp_path):
    mode = games()["tanks"]
    run = Run(mode, Options(3, 2, Difficulty.EASY, {"variant": "survival"}), [Seat(), EXPERT])
    there, away = (screens_of(mode, tmp_path / name) for name in ("there", "away"))
    while not stored_progress(there.profile):
        for _tick in range(97):
            run.step([IDLE])
            there.keep_progress(run)
        assert run.world.status is Status.PLAYING
    away.keep_progress(run)
    assert stored_progress(away.profile) == stored_progress(there.profile)


def kept_toy(party, tmp_path):
    profile = Profile(Folders.under(tmp_path), pytest.fail)
    game = SimpleNamespace(
        profile=profile, counted={"shot": ""}, counted_for_all=(), keep_progress=lambda _run: None
    )
    party.players[0].machine.began = lambda match: keepers.append(MatchKeeper(game, match))
    keepers = []
    return profile, keepers


@pytest.mark.parametrize("help", [None, "extra lives", "a guest leaves", "a guest is a bot"])
def test_a_record_is_marked_with_the_help_that_anyone_had(party, help, tmp_path):
    party = party(round_trip=0.1, loss=0.05).gather(2)
    profile, keepers = kept_toy(party, tmp_path)
    if help == "a guest is a bot":
        party.players[2].machine.hands = BotHands()
    party.play(200, **{"extra_lives": 2} if help == "extra lives" else {}).wait(2)
    if help == "a guest leaves":
        party.players.pop().room.leave()
    party.expect_one_game()
    keepers[0].settle()
    marks = help == "extra lives", help in ("a guest leaves", "a guest is a bot")
    (record,), guests = profile.records.top("toy"), party.rooms[1].match.run
    assert (record.assisted, record.with_bot) == (guests.assisted, guests.with_bot) == marks
    profile.close()


def test_lifetime_figures_count_this_computers_seats_alone(party, tmp_path):
    party = party(round_trip=0.1).gather(1)
    profile, keepers = kept_toy(party, tmp_path)
    party.play(400).expect_one_game()
    keepers[0].settle()
    playback, shots = Playback(party.host.match.replay(), party.toy), Counter()
    while not playback.finished:
        playback.step()
        shots.update(event.seat for event in playback.world.events)
    counts = [lifetime(profile.records, "toy", figure) for figure in (TICKS, "runs", "shot")]
    assert counts == [400, 1, shots[0]] and shots[0] and shots[1]
    profile.close()
