"""What all scenes have in common, as worlds."""

import copy
import json
from pathlib import Path

import pytest

from demos import mistakes
from demos.catalogue import NAMES, open_scene
from demos.controls import Button
from demos.mode import MODE
from demos.trial import EngineTrial
from shared.commands import ALL_COMMANDS, IDLE
from shared.errors import UsageError
from shared.plain import BadDataError
from shared.rng import Rng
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


def test_there_are_nineteen_scenes_and_the_first_is_the_default():
    assert len(NAMES) == 19
    assert [open_scene(name).name for name in NAMES] == list(NAMES)
    assert MODE.create(Options()).name == "circles"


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
    a, b = (handle(open_scene(name, seed), 1, 1).save()["toys"] for seed in (1, 2))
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


def places(data, path=()):
    yield path
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(min(len(data), 3)):
            yield from places(data[key], (*path, key))


@pytest.mark.parametrize("name", ["circles", "touching", "blocking", "upright", "sandbox", "pile"])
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


def test_every_wrong_version_is_labelled_and_shown_by_some_scene():
    wrong = {
        f for f in vars(mistakes).values() if getattr(f, "__module__", "") == mistakes.__name__
    }
    assert wrong <= {source for name in NAMES for source in open_scene(name).sources}
    assert all("WRONG" in function.__doc__ for function in wrong)


def test_the_manual_names_every_scene_and_its_example_prints_what_it_says(capsys):
    page = (Path(__file__).parents[2] / "docs" / "playground.md").read_text("utf-8")
    assert [name for name in NAMES if name not in page] == []
    example = page.partition("```python\n")[2].partition("```")[0]
    exec(example)
    assert capsys.readouterr().out == example.rpartition("# ")[2]


@pytest.mark.parametrize("name", [n for n in NAMES if isinstance(open_scene(n), EngineTrial)])
def test_a_dragged_trial_keeps_its_space_and_is_the_same_as_one_set_up_there(name):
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
