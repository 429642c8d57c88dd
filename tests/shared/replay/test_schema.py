"""A stored state outlives a change of its layout, and is never called damaged for its age."""

import pytest
from msgspec.structs import replace

from shared.mods import installed_modes
from shared.plain import BadDataError, from_plain, to_plain
from shared.replay import Playback, Replay, read_replay
from shared.replay.model import Keyframe, ReplayError
from shared.rules.schema import NewerDataError, Schema
from shared.run import Run
from shared.storage.folders import Folders
from shared.storage.replays import ReplayLibrary
from shared.world import Options
from tests.shared.replay.toy import ToyMode, ToyWorld, play


def rename_total(state):
    state["sum"] = state.pop("total")


def release(upgrades=(), field="total", **unused):
    """The toy game as some release might store it."""
    schema = Schema("layout", upgrades)

    class World(ToyWorld):
        def snapshot(self):
            state = to_plain(self)
            state[field] = state.pop("total")
            return state | unused | {"layout": schema.version}

    class Release(ToyMode):
        def create(self, options):
            return World(options, super().create(options).rng)

        def restore(self, state):
            state = schema.upgraded(state)
            toy = from_plain(state | {"total": state[field]}, ToyWorld)
            return World(toy.options, toy.rng, toy.tick, toy.total, toy.status)

    return Release()


FIRST = release()
LATER = {"a new field": release(spare=0), "a renamed field": release([rename_total], "sum")}


def old_run():
    return play(Run(FIRST, Options(seed=2)), 300)


@pytest.mark.parametrize("later", LATER.values(), ids=LATER)
def test_an_old_replay_verifies_strictly_in_a_new_layout(later):
    run = old_run()
    playback = Playback(run.replay(), later)
    playback.verify()
    assert (playback.other_rules, playback.drifted) == (False, False)
    assert playback.world.total == run.world.total


@pytest.mark.parametrize("later", LATER.values(), ids=LATER)
def test_an_edited_old_replay_is_still_found_out(later):
    replay = old_run().replay()
    first, second, *rest = replay.keyframes
    edited = Keyframe.of(replace(second.open(), commands=("b" * second.tick,)))
    with pytest.raises(ReplayError, match="does not match"):
        Playback(Replay(replay.header, (first, edited, *rest)), later).verify()


@pytest.mark.parametrize("later", LATER.values(), ids=LATER)
def test_an_old_suspended_game_plays_on_and_then_verifies(later, tmp_path):
    library, old = ReplayLibrary(Folders.under(tmp_path), pytest.fail), old_run()
    library.suspend(old)
    run = play(library.resume(later), 200)
    library.close()
    assert run.world.total == play(old, 200).world.total
    Playback(run.replay(), later).verify()


def test_a_newer_suspended_game_is_left_alone(tmp_path):
    library = ReplayLibrary(Folders.under(tmp_path), pytest.fail)
    library.suspend(play(Run(LATER["a renamed field"], Options()), 10))
    library.wait()
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(ReplayError, match="newer Bumpcade"):
        library.resume(FIRST)
    library.close()
    assert sorted(tmp_path.rglob("*")) == before


def test_a_suspended_game_that_is_opened_as_a_replay_is_not_called_damaged(tmp_path):
    library = ReplayLibrary(Folders.under(tmp_path), pytest.fail)
    library.suspend(old_run())
    library.close()
    with pytest.raises(ReplayError, match="suspended game"):
        read_replay(next(tmp_path.rglob("*.suspended")))


@pytest.mark.parametrize("game", ["down100", "tanks"])
def test_a_variant_of_a_later_release_is_not_called_damaged(game):
    replay = Run(installed_modes()[game], Options()).replay()
    header = replace(replay.header, options=Options(extras={"variant": "not-yet-made"}))
    with pytest.raises(ReplayError, match="Update to open it"):
        Playback(Replay(header, replay.keyframes))


def test_upgrades_run_in_a_chain_and_leave_the_stored_state_as_it_was():
    schema = Schema("v", [rename_total, lambda state: state.update(sum=2 * state["sum"])])
    stored = {"v": 1, "total": 4}
    assert schema.upgraded(stored) == schema.upgraded({"v": 2, "sum": 4}) == {"v": 3, "sum": 8}
    assert stored == {"v": 1, "total": 4}
    with pytest.raises(NewerDataError):
        schema.upgraded({"v": 4})
    for broken in ({"v": 1}, {"v": 0}, {"v": True}, {}, []):
        with pytest.raises(BadDataError):
            schema.upgraded(broken)
