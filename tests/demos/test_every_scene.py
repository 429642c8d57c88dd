"""What all scenes have in common, as worlds."""

import copy
import json
import pickle
from pathlib import Path

import pytest

from demos import mistakes, tuning
from demos.catalogue import NAMES, open_scene
from demos.controls import Button
from demos.experiment import EngineExperiment
from demos.mode import MODE
from shared.cli.main import main
from shared.commands import ALL_COMMANDS, IDLE
from shared.errors import BumpcadeError, UsageError
from shared.plain import BadDataError
from shared.replay import Playback, read_replay
from shared.rules.rng import Rng
from shared.rules.schema import NewerDataError, Schema
from shared.world import Options

SAMPLES = Path(__file__).parent / "samples"
every_scene = pytest.mark.parametrize("name", NAMES)


def handle(scene, seed, rounds=5):
    rng = Rng.seeded(seed)
    for _round in range(rounds):
        if scene.controls:
            control = rng.choice(scene.controls)
            if not isinstance(control, Button):
                scene.set(control.key, rng.choice(control.values))
        for command, ticks in ((rng.choice(ALL_COMMANDS), 2), (IDLE, 6)):
            for _tick in range(ticks):
                scene.step([command])
    return scene


def restored(scene):
    return MODE.restore(json.loads(json.dumps(scene.snapshot())))


def test_there_are_thirty_scenes_and_the_first_is_the_default():
    assert len(NAMES) == 30
    assert [open_scene(name).name for name in NAMES] == list(NAMES)
    assert MODE.create(Options()).name == "circles"


def test_an_unknown_key_in_extras_is_an_error_but_a_stored_scene_with_one_opens():
    with pytest.raises(BumpcadeError, match="no option 'scen'"):
        MODE.create(Options(extras={"scen": "gjk"}))
    stored = open_scene("gjk").snapshot()
    stored["options"]["extras"]["note"] = 1
    assert MODE.restore(stored).name == "gjk"


@pytest.mark.parametrize("name", ["nope", 7, ["circles"], "\x1b[2J"])
def test_an_unknown_scene_is_a_clear_error(name):
    with pytest.raises(UsageError, match="Choose from: circles") as error:
        MODE.create(Options(extras={"scene": name}))
    assert str(error.value).isprintable()


@every_scene
def test_the_same_handling_gives_the_same_hash_however_much_it_is_looked_at(name):
    watched, unwatched = handle(open_scene(name, 5), 1), handle(open_scene(name, 5), 1)
    assert watched.overlay() and watched.readouts()
    watched.pictures()
    assert (
        handle(watched, 2, 2).hash() == handle(unwatched, 2, 2).hash() != open_scene(name, 5).hash()
    )


@pytest.mark.parametrize("name", ["sandbox", "pile"])
def test_another_seed_puts_the_bodies_elsewhere(name):
    a, b = (handle(open_scene(name, seed), 1, 1).own_state()["toys"] for seed in (1, 2))
    assert a != b


@every_scene
def test_it_goes_to_plain_data_and_back(name):
    scene = handle(open_scene(name), 3)
    for _tick in range(20):
        scene.step([IDLE])
    twin = restored(scene)
    assert twin.hash() == scene.hash()
    # The pile cannot store the engine's memory of its contacts, so only its copies agree.
    other = restored(scene) if name == "pile" else scene
    for _tick in range(20):
        twin.step([IDLE])
        other.step([IDLE])
    assert handle(twin, 4, 2).hash() == handle(other, 4, 2).hash()


@every_scene
def test_a_copy_a_pickle_and_a_loaded_save_all_go_on_as_the_scene_does(name):
    scene = handle(open_scene(name, 2), 3, 2)
    loaded = open_scene(name)
    loaded.load(scene.save())
    twins = [copy.deepcopy(scene), pickle.loads(pickle.dumps(scene)), loaded]
    assert {twin.hash() for twin in twins} == {scene.hash()}
    assert twins[0].events == scene.events
    others = [] if name == "pile" else [scene]
    assert len({handle(twin, 4, 1).hash() for twin in (*twins, *others)}) == 1


@pytest.mark.parametrize("change", [{"schema": 2}, {"options": {"extras": {"scene": "epa"}}}])
def test_a_later_layout_or_scene_is_newer_and_not_damaged(change):
    with pytest.raises(NewerDataError):
        MODE.restore(open_scene("circles").snapshot() | change)


def test_a_state_of_the_first_layout_goes_through_the_upgrades(monkeypatch):
    old = open_scene("point").snapshot()
    old["handles"] = old.pop("points")
    rename = Schema("schema", [lambda state: state.update(points=state.pop("handles"))])
    monkeypatch.setattr("demos.scene.SCHEMA", rename)
    state = MODE.restore(old).snapshot()
    assert (state["schema"], state["points"]) == (2, [[215, 135]])


def test_the_rules_version_is_the_released_one_until_a_rule_changes(monkeypatch):
    monkeypatch.setattr(tuning, "UNUSED", 1, raising=False)
    assert MODE.rules_version() == "1-d4f2d9f3"
    monkeypatch.setattr(tuning, "GRAVITY", 1)
    assert MODE.rules_version() != "1-d4f2d9f3"


def test_only_scenes_that_rest_on_the_solver_may_differ_between_systems():
    bound = {name for name in NAMES if not MODE.is_portable(Options(extras={"scene": name}))}
    assert bound == {"sandbox", "body-types", "pile"}


def places(data, path=()):
    yield path
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(min(len(data), 3)):
            yield from places(data[key], (*path, key))


@pytest.mark.parametrize(
    "name", ["circles", "touching", "blocking", "gjk", "upright", "sandbox", "pile"]
)
def test_damaged_data_is_refused_or_plays(name):
    state, refusals = handle(open_scene(name), 1, 1).snapshot(), 0
    for *parents, last in list(places(state))[1:]:
        for junk in (None, -1, 10**30, "x", [], float("nan")):
            damaged = inside = copy.deepcopy(state)
            for key in parents:
                inside = inside[key]
            inside[last] = junk
            try:
                scene = MODE.restore(damaged)
            except BadDataError:
                refusals += 1
            else:
                scene.step([IDLE])
                assert scene.readouts()
    assert refusals > 50


@pytest.mark.parametrize("name", ["circles", "point", "one-way", "sandbox"])
def test_a_stored_scene_still_opens(name):
    state = json.loads((SAMPLES / f"{name}.json").read_text())
    scene = MODE.restore(state)
    assert (scene.name, scene.tick) == (name, state["tick"])
    assert [list(point) for point in scene.points] == state["points"]


@pytest.mark.parametrize("file", sorted((SAMPLES / "1.0.0").iterdir()), ids=lambda file: file.stem)
def test_a_released_recording_still_verifies_under_todays_rules(file):
    playback = Playback(read_replay(file))
    playback.verify()
    assert playback.finished and not playback.other_rules
    assert not playback.drifted or not MODE.is_portable(playback.world.options)


def test_a_sandbox_recorded_on_a_system_that_rounds_otherwise_is_not_called_edited(
    monkeypatch, capsys
):
    monkeypatch.setattr("demos.scenes.sandbox.SUB_STEPS", 2)
    assert main(["replay", str(SAMPLES / "1.0.0" / "sandbox.bumpreplay"), "--verify"]) == 3
    assert "differently on this system" in capsys.readouterr().err


def test_every_wrong_version_is_labelled_and_shown_by_some_scene():
    wrong = {
        f for f in vars(mistakes).values() if getattr(f, "__module__", "") == mistakes.__name__
    }
    assert wrong <= {source for name in NAMES for source in open_scene(name).sources}
    assert all("WRONG" in function.__doc__ for function in wrong)


def test_the_manual_names_every_scene_and_its_example_prints_what_it_says(capsys):
    docs = Path(__file__).parents[2] / "docs"
    course = (docs / "playground.md").read_text("utf-8")
    assert [name for name in NAMES if f"`{name}`" not in course] == []
    page = (docs / "playground-code.md").read_text("utf-8").partition("## Running a scene")[2]
    example = page.partition("```python\n")[2].partition("```")[0]
    exec(example)
    assert capsys.readouterr().out == example.rpartition("# ")[2]


@pytest.mark.parametrize("name", [n for n in NAMES if isinstance(open_scene(n), EngineExperiment)])
def test_a_dragged_experiment_keeps_its_space_and_is_the_same_as_one_set_up_there(name):
    dragged = open_scene(name)
    space, (x, y) = dragged.space, dragged.points[0]
    for step in range(1, 6):
        dragged.move((x - 3 * step, y - 4 * step))
    assert dragged.space is space and dragged.points[0] != (x, y)
    fresh = restored(dragged)
    for _tick in range(dragged.length):
        assert (dragged.hash(), dragged.overlay()) == (fresh.hash(), fresh.overlay())
        assert (dragged.readouts(), dragged.pictures()) == (fresh.readouts(), fresh.pictures())
        dragged.step([IDLE])
        fresh.step([IDLE])
