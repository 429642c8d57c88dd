import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shared.commands import ALL_COMMANDS, IDLE
from shared.errors import BumpcadeError
from shared.replay import Playback, read_replay, write_replay
from shared.replay.model import ReplayError
from shared.run import REWIND_TICKS, Run
from shared.world import Options, Status
from tests.shared.replay.toy import TOY, ToyMode, ToyWorld, play, toy_run


def verified(replay):
    playback = Playback(replay, TOY)
    playback.verify()
    return playback


def test_a_bot_takes_its_own_seat_and_its_commands_are_recorded():
    run = Run(TOY, Options(players=2), bots=[0])
    run.step([ALL_COMMANDS[5]])
    assert list(run.replay().keyframes[-1].open().turns()) == [(ALL_COMMANDS[1], ALL_COMMANDS[5])]


def test_a_missing_command_is_refused():
    with pytest.raises(ValueError, match="2 commands expected"):
        Run(TOY, Options(players=2)).step([IDLE])


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: Run("toy", Options()), "needs a mode"),
        (lambda: Run(TOY, {"seed": 1}), "needs Options"),
        (lambda: Run(TOY, Options()).step(IDLE), "a list of commands"),
    ],
)
def test_a_beginners_slip_is_named(slip, words):
    with pytest.raises(BumpcadeError, match=words):
        slip()


def test_rewinding_reaches_the_very_state_of_that_tick():
    run = toy_run(500)
    for back in (1, 19, 120, 200):
        assert run.rewind(back)
        assert run.world.hash() == toy_run(run.ticks).world.hash()
    assert run.ticks == 160


def test_a_second_rewind_follows_the_new_commands_and_not_the_old():
    run, straight = toy_run(100), toy_run(20)
    run.rewind(1)
    run.rewind(79)
    for each, ticks in ((run, 70), (straight, 50)):
        for _ in range(ticks):
            each.step([IDLE])
    run.rewind(20)
    assert run.world.hash() == straight.world.hash()


def test_rewinding_stops_ten_seconds_before_the_furthest_tick():
    run = toy_run(1000)
    while run.rewind(7):
        pass
    assert run.ticks == 1000 - REWIND_TICKS
    play(run, 50).rewind(500)
    assert run.ticks == 1000 - REWIND_TICKS


def test_rewinding_undoes_a_death():
    run = toy_run(200, dies_at=200)
    assert run.world.status is Status.LOST
    run.rewind(1)
    assert run.world.status is Status.PLAYING


def test_rewinding_stays_in_the_present_stage():
    run = toy_run(100)
    run.go_on(TOY.create(Options(seed=2)))
    play(run, 30).rewind(300)
    assert (run.ticks, run.world.options.seed, run.world.tick) == (100, 2, 0)
    assert not run.rewind(1)


def test_only_a_person_s_unaided_run_counts_for_the_records():
    rewound, practice = toy_run(10), toy_run(10)
    rewound.rewind(1)
    practice.practice = True
    taken_over = Run.taking_over(Playback(toy_run(10).replay(), TOY))
    assert toy_run(10).counts_for_records
    assert toy_run(10, players=2, bots=[1]).counts_for_records
    for run in (rewound, practice, taken_over, toy_run(10, bots=[0])):
        assert not run.counts_for_records


def test_taking_over_keeps_the_past_and_frees_a_seat():
    original = toy_run(400, players=2, bots=[0, 1])
    original.notes["folder"] = "somewhere"
    playback = Playback(original.replay(), TOY)
    playback.seek(250)
    run = Run.taking_over(playback)
    assert (run.ticks, run.world.hash()) == (250, playback.world.hash())
    assert (run.bots, run.notes) == ((1,), {})
    assert run.id != original.id
    assert verified(play(run, 200).replay()).world.hash() == run.world.hash()


def test_a_run_rewound_into_play_under_other_rules_verifies(monkeypatch):
    old = toy_run(240).replay()
    step = ToyWorld.step
    monkeypatch.setattr(ToyWorld, "step", lambda world, commands: step(world, [IDLE]))
    monkeypatch.setattr(ToyMode, "rules_version", lambda mode: "2")
    run = Run.continuing(TOY, old.header, old.keyframes)
    run.rewind(50)
    assert verified(play(run, 100).replay()).world.hash() == run.world.hash()


def test_the_replay_of_a_crash_leads_to_the_same_error(tmp_path):
    run = toy_run(149, breaks_at=150)
    with pytest.raises(ZeroDivisionError):
        play(run, 1)
    write_replay(tmp_path / "crash", run.replay())
    with pytest.raises(ReplayError, match="after tick 149: ZeroDivisionError: the toy broke"):
        verified(read_replay(tmp_path / "crash"))


DEEDS = st.tuples(st.sampled_from(["play", "play", "rewind", "go on"]), st.integers(0, 260))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(deeds=st.lists(DEEDS, max_size=8), players=st.integers(1, 2), where=st.floats(0, 1))
def test_any_history_verifies_and_seeks_as_it_plays(tmp_path_factory, deeds, players, where):
    run = toy_run(0, players=players)
    for deed, amount in deeds:
        if deed == "play":
            play(run, amount)
        elif deed == "rewind":
            run.rewind(amount)
        else:
            run.go_on(TOY.create(Options(amount, players)))
    path = tmp_path_factory.getbasetemp() / "history"
    write_replay(path, run.replay())
    replay = read_replay(path)
    sought, stepped = verified(replay), Playback(replay, TOY)
    assert sought.world.hash() == run.world.hash()

    tick = int(where * run.ticks)
    sought.seek(tick)
    sought.step()
    for _ in range(tick + 1):
        stepped.step()
    assert sought.world.hash() == stepped.world.hash()
    assert not sought.drifted
