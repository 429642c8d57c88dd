"""Down 100's art and poses, with no window."""

from itertools import combinations

import numpy as np
import pytest

from down100.mode import MODE
from down100.rules import tuning
from down100.rules.platforms import Kind
from down100.view import poses
from down100.view.far_wall import far_wall
from down100.view.themes import THEMES, theme_on
from resources import sheets
from shared.world import Options


def grey(name):
    """Its shades, on black."""
    picture = sheets.picture(name)
    shades = np.asarray(picture.convert("L")) * (np.asarray(picture)[..., 3] > 0)
    return shades.astype(float)


def test_the_theme_changes_every_twenty_floors_without_end():
    changes = [floor for floor in range(2, 150) if theme_on(floor) is not theme_on(floor - 1)]
    assert changes == [20, 40, 60, 80, 100, 120, 140]


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.id)
def test_the_far_wall_is_darker_than_any_platform(theme):
    wall = np.asarray(far_wall(theme).convert("L"))
    for kind in Kind:
        platform = grey(poses.platform_picture(kind, tick=0))
        assert np.percentile(wall, 99) < np.percentile(platform[platform > 0], 80), kind


def test_heroes_and_platform_kinds_differ_in_greyscale():
    heroes = [grey(poses.hero_picture(seat, "idle_0")) for seat in (0, 1)]
    platforms = [grey(poses.platform_picture(kind, tick=0))[-16:] for kind in Kind]
    for group in (heroes, platforms):
        for one, other in combinations(group, 2):
            assert (np.abs(one - other) > 40).mean() > 0.15


@pytest.mark.parametrize(("kind", "way"), [(Kind.BELT_RIGHT, 1), (Kind.BELT_LEFT, -1)])
def test_a_belts_surface_runs_its_way_at_its_speed(kind, way):
    ticks = 3
    before, after = (grey(poses.platform_picture(kind, tick))[1] for tick in (0, ticks))
    shifts = [n for n in range(-7, 8) if (np.roll(before, n)[24:72] == after[24:72]).all()]
    assert shifts == [pytest.approx(way * tuning.BELT_SPEED * ticks / 60, abs=1)]


def test_a_flip_floor_looks_flat_exactly_while_it_holds():
    timers = range(tuning.FLIP_HOLD + tuning.FLIP_OPEN + 1)
    pictures = [poses.platform_picture(Kind.FLIP, 0, timer) for timer in timers]
    assert [name == pictures[0] for name in pictures] == [t <= tuning.FLIP_HOLD for t in timers]
    assert set(pictures) == {name for name in sheets.names("down100") if "/flip_" in name}


def test_a_spring_compresses_and_then_overshoots():
    timers = range(tuning.SPRING_HOLD + tuning.SPRING_SETTLE + 1)
    pictures = [sheets.picture(poses.platform_picture(Kind.SPRING, 0, t)) for t in timers]
    heights = [picture.height - picture.getbbox()[1] for picture in pictures]
    assert heights[0] == heights[-1] == tuning.PLATFORM_HEIGHT
    assert heights[tuning.SPRING_HOLD] < heights[0] < heights[tuning.SPRING_HOLD + 1]


def test_every_pose_that_play_calls_for_is_drawn_for_both_heroes():
    options = Options(seed=3, players=2, extras={"layout": "classic"})
    world, bots = MODE.create(options), [MODE.bot(options, seat) for seat in (0, 1)]
    seen = set()
    for _tick in range(900):
        world.step([bot.think(world.observe(seat)) for seat, bot in enumerate(bots)])
        seen |= {poses.hero_pose(hero, world) for hero in world.heroes}
    assert {"idle", "run", "fall", "land"} <= {pose.split("_")[0] for pose in seen}
    pictures = {poses.hero_picture(seat, pose) for seat in (0, 1) for pose in seen}
    assert pictures <= set(sheets.names("down100"))
