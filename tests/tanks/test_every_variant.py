"""What holds of every way to play, with four seats."""

import json
import pickle
import random
import re
from copy import deepcopy
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tanks
from devtools.random_play import random_keys
from shared.commands import ALL_COMMANDS
from shared.plain import BadDataError
from shared.replay import Playback
from shared.rules.overlay import BoxFigure, LineFigure, Role
from shared.run import Run
from shared.skill import Skill
from shared.storage.challenge import challenge_code
from shared.storage.folders import Folders
from shared.storage.replays import ReplayLibrary
from shared.text.i18n import CHINESE, catalogue
from shared.world import Difficulty, Options
from tanks.mode import MODE
from tanks.rules import invariants
from tanks.rules.state import SOLID, PowerUp, Prize
from tanks.stages import stage_warnings
from tanks.variants import VARIANTS
from tests.tanks.games import JUNK, experts, game, leaves, through_json

OWN = {name: import_module(f"tests.tanks.{name}.games") for name in VARIANTS}
GAMES = {name: make for games in OWN.values() for name, make in games.GAMES.items()}


@pytest.fixture(scope="module", params=GAMES)
def busy(request):
    """Gives copies of a game that the bots have played for six seconds."""
    world = GAMES[request.param]()
    for _tick, turn in zip(range(360), experts(world), strict=False):
        world.step(turn)
    return partial(deepcopy, world)


def test_going_back_1_to_12_ticks_on_every_tick_gives_the_same_game(busy):
    steady, rolled, dice = busy(), busy(), random.Random(1)
    guesses, past = random_keys(dice), []
    for tick, turn in zip(range(120), experts(steady), strict=False):
        past = [*past[-11:], (rolled.save(), turn)]
        steady.step(turn)
        rolled.step([next(guesses) for _seat in turn])
        again = past[-1 - tick % 12 :]
        rolled.load(again[0][0])
        for _saved, old_turn in again:
            rolled.step(old_turn)
        assert (rolled.packed_state(), rolled.events) == (steady.packed_state(), steady.events)
        assert all(event.tick == rolled.tick for event in rolled.events)
    assert json.loads(steady.packed_state()) == rolled.snapshot()


def test_a_copy_of_any_kind_plays_on_as_the_world_does(busy):
    world = busy()
    copies = [through_json(world), pickle.loads(pickle.dumps(world)), deepcopy(world)]
    for _tick, turn in zip(range(40), experts(world), strict=False):
        for each in (world, *copies):
            each.step(turn)
    assert {copy.hash() for copy in copies} == {world.hash()}


def test_a_damaged_keyframe_is_refused_or_plays_on_soundly(busy):
    text, dice, refused = json.dumps(busy().snapshot()), random.Random(2), 0
    places = [path for path in leaves(json.loads(text)) if path and path[0] != "terrain"]
    for path in dice.sample([path for path in places if "path" not in path[:-1]], 100):
        data = parent = json.loads(text)
        for key in path[:-1]:
            parent = parent[key]
        parent[path[-1]] = dice.choice(JUNK)
        try:
            world = MODE.restore(data)
        except BadDataError:
            refused += 1
            continue
        for _tick, turn in zip(range(2), experts(world), strict=False):
            world.step(turn)
            invariants.check(world)
    assert 0 < refused < 100


def test_the_xray_shows_each_body_and_what_each_driverless_tank_intends(busy):
    world = busy()
    before, figures = world.hash(), world.overlay()
    bodies = [f.rect for f in figures if isinstance(f, BoxFigure) and f.role is Role.KINEMATIC]
    starts = [f.points[0] for f in figures if isinstance(f, LineFigure) and f.role is Role.PATH]
    for tank in world.tanks.values():
        if tank.phase is SOLID:
            assert ((tank.x, tank.y), tank.model.size) in [(b.centre, b.width) for b in bodies]
            assert tank.seat is not None or not tank.model.speed or (tank.x, tank.y) in starts
    assert world.hash() == before


@pytest.mark.parametrize("skill", [Skill.NOVICE, Skill.CASUAL])
def test_a_limited_bot_can_join_at_any_tick_and_plays_the_same_twice(busy, skill):
    def played():
        world = busy()
        bot, others = MODE.bot_of(skill, world.options, 3), [ALL_COMMANDS[0]] * 3
        presses = []
        for _ in range(90):
            presses.append(bot.think(world.observe(3)))
            world.step([*others, presses[-1]])
        return presses

    assert played() == played()


turns = st.tuples(*[st.sampled_from(ALL_COMMANDS)] * 4)
prizes = st.one_of(st.none(), st.sampled_from(Prize))
scripts = st.lists(st.tuples(st.integers(10, 50), turns, prizes), min_size=14, max_size=18)


@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=5)
@given(data=st.data(), seed=st.integers(0, 2**32), script=scripts)
def test_four_players_never_overlap_anything_and_always_restore(variant, data, seed, script):
    if any_game := getattr(OWN[variant], "any_game", None):
        world = any_game(data.draw(st.integers(0, 999)), seed)
    else:
        stage = data.draw(st.integers(1, VARIANTS[variant].stages))
        difficulty, teams = data.draw(st.sampled_from(Difficulty)), data.draw(st.booleans())
        world = game(variant, stage, 4, difficulty, seed, teams=teams, borrow_lives=True)
    for ticks, turn, prize in script:
        if prize in world.battle.rules.prizes and (tanks := world.battle.solid_players()):
            world.state.powerup = PowerUp(prize, tanks[-1].x, tanks[-1].y)
        for _ in range(ticks):
            world.step(turn)
            invariants.check(world)
        assert through_json(world).hash() == world.hash()


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_run_is_held_resumed_and_verified_and_names_where_it_got_to(variant, tmp_path):
    run = Run(MODE, game(variant, VARIANTS[variant].stages).options, bots=range(4))
    for _ in range(150):
        run.step()
    library = ReplayLibrary(Folders.under(tmp_path), print)
    library.suspend(run)
    header, resumed = library.suspended(MODE.id), library.resume(MODE)
    library.close()
    assert MODE.describe_reached(header.options, header.reached).endswith(f" {run.world.reached}")
    assert resumed.world.hash() == run.world.hash()
    for _ in range(100):
        resumed.step()
    playback = Playback(resumed.replay())
    playback.verify()
    assert playback.world.hash() == resumed.world.hash()


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_stages_have_no_fault_and_their_words_are_in_both_languages(variant):
    for stage in map(VARIANTS[variant].stage, range(1, VARIANTS[variant].stages + 1)):
        assert stage_warnings(stage) == [], stage.name
        assert {stage.name, stage.hint} - {""} <= catalogue(CHINESE).keys()


@pytest.mark.parametrize("variant", VARIANTS)
def test_any_change_of_tuning_changes_the_rules_version(variant, monkeypatch):
    tuning, options = VARIANTS[variant].tuning, game(variant).options
    before = MODE.rules_of(options)
    shared = dict(tuning.shared) | {"STUN_TICKS": 200}
    assert shared.keys() == dict(tuning.shared).keys()
    for change in ({"edition": 99}, {"shared": tuple(shared.items())}):
        monkeypatch.setattr(VARIANTS[variant], "tuning", replace(tuning, **change))
        assert MODE.rules_of(options) != before


@pytest.mark.parametrize("variant", VARIANTS)
def test_nothing_outside_a_variants_folder_imports_it_or_holds_its_name(variant):
    home = Path(tanks.__file__).parent
    table, folder = home / "variants" / "__init__.py", home / "variants" / variant
    named = re.compile(rf'variants\.{variant}\b|variants import .*\b{variant}\b|"{variant}"')
    files = (file for file in home.rglob("*.py") if file != table and folder not in file.parents)
    common = (file for file in files if file.parent.name not in ("stages", "editor"))
    assert [file.name for file in common if named.search(file.read_text("utf-8"))] == []


def test_a_variant_keeps_its_challenge_codes_when_another_is_deleted(monkeypatch):
    first, *_middle, last = VARIANTS
    options = Options(7, 2, extras={"variant": last})
    code = challenge_code(MODE, options)
    monkeypatch.setattr(MODE, "variants", lambda: {n: VARIANTS[n] for n in (first, last)})
    assert challenge_code(MODE, options) == code
