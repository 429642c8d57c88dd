"""Down 100's art and poses, with no window."""

from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from devtools.colour_vision import KINDS as VISIONS
from devtools.colour_vision import simulate
from devtools.sound.score import read_scores
from down100.mode import MODE
from down100.rules import tuning
from down100.rules.kinds import Kind
from down100.rules.platforms import Heat
from down100.rules.zones import Zones
from down100.view import darkness, platform_looks, poses
from down100.view.characters import CHARACTERS
from down100.view.far_wall import far_wall
from down100.view.particles import Particles
from down100.view.platform_looks import LOOKS, Moment
from down100.view.themes import THEMES, ZONES, theme_on
from resources import sheets
from shared.world import Options

ARCADE_KINDS = list(Kind)[:6]
NAMES = set(sheets.names("down100"))


def picture(kind, timer=0, tick=0, theme=THEMES[0]):
    return platform_looks.picture(kind, Moment(tick, timer), theme)


def grey(name):
    """Its shades, on black."""
    picture = sheets.picture(name)
    shades = np.asarray(picture.convert("L")) * (np.asarray(picture)[..., 3] > 0)
    return shades.astype(float)


def seen(name, vision, rise=0):
    """On black, with every platform's top at one height."""
    card = Image.new("RGBA", (96, 36), "black")
    card.alpha_composite(sheets.picture(name), (0, 8 - rise))
    return np.asarray(simulate(card, vision), float)[..., :3]


def unlikeness(one, other):
    """The share of what either covers that plainly differs."""
    covered = (one + other).max(axis=2) > 0
    return (np.abs(one - other).max(axis=2) > 40)[covered].mean()


def kinds_in(zone):
    return {
        *ARCADE_KINDS,
        *(kind for stretch in Zones().stretches[zone] for kind in stretch.shares),
    }


def test_the_theme_changes_every_twenty_floors_without_end():
    changes = [floor for floor in range(2, 150) if theme_on(floor) is not theme_on(floor - 1)]
    assert changes == [20, 40, 60, 80, 100, 120, 140]


def test_each_zone_has_its_own_long_tune():
    scores = read_scores()
    assert len({theme.tune for theme in THEMES}) == len(THEMES)
    assert all(scores[theme.tune].loop for theme in THEMES)


def test_every_frame_of_every_kind_is_drawn_for_every_zone():
    moments = [Moment(n, n, n, heat) for n in range(44) for heat in Heat]
    wanted = {platform_looks.picture(k, m, t) for k in Kind for m in moments for t in THEMES}
    assert set(LOOKS) == set(Kind)
    assert wanted <= NAMES


@pytest.mark.parametrize("zone", range(len(ZONES)))
def test_the_far_wall_is_darker_than_any_platform(zone):
    wall = np.asarray(far_wall(ZONES[zone]).convert("L"))
    for kind in kinds_in(zone):
        platform = grey(picture(kind, theme=ZONES[zone]))
        assert np.percentile(wall, 99) < np.percentile(platform[platform > 0], 80), kind


@pytest.mark.parametrize("vision", VISIONS)
def test_the_kinds_in_one_zone_differ_however_colours_are_seen(vision):
    for zone, theme in enumerate(ZONES):
        views = {k: seen(picture(k, theme=theme), vision, LOOKS[k].rise) for k in kinds_in(zone)}
        for one, other in combinations(views, 2):
            mirrored = one.rpartition("_")[0] == other.rpartition("_")[0] != ""
            least = 0.15 if mirrored else 0.35
            assert unlikeness(views[one], views[other]) > least, (theme.id, one, other)


@pytest.mark.parametrize("vision", VISIONS)
def test_zones_pick_ups_and_medals_differ_however_colours_are_seen(vision):
    plains = [picture(Kind.PLAIN, theme=theme) for theme in THEMES]
    pickups = [f"down100/pickup_{kind}_0" for kind in ("heart", "helmet", "parachute")]
    medals = [f"down100/medal_{medal}" for medal in ("through", "rich", "unhurt")]
    for group in (plains, pickups, medals):
        for one, other in combinations(group, 2):
            assert unlikeness(seen(one, vision), seen(other, vision)) > 0.2, (one, other)


def test_heroes_differ_by_their_outline_alone():
    shapes = {c.id: np.asarray(sheets.picture(c.picture("idle_0")))[..., 3] > 0 for c in CHARACTERS}
    for one, other in combinations(shapes, 2):
        assert (shapes[one] ^ shapes[other]).sum() > 80, (one, other)


def test_every_hero_has_every_pose():
    miners = {name.removeprefix("down100/miner_") for name in NAMES if "/miner_" in name}
    assert {character.picture(pose) for character in CHARACTERS for pose in miners} <= NAMES

    options = Options(3, 4)
    world, bots = MODE.create(options), [MODE.bot(options, seat) for seat in range(4)]
    met = set()
    for _tick in range(900):
        world.step([bot.think(world.observe(seat)) for seat, bot in enumerate(bots)])
        met |= {poses.hero_pose(hero, world) for hero in world.heroes}
    assert {"idle", "run", "fall", "land"} <= {pose.split("_")[0] for pose in met}
    assert met <= miners


@pytest.mark.parametrize(("kind", "way"), [(Kind.BELT_RIGHT, 1), (Kind.BELT_LEFT, -1)])
def test_a_belts_surface_runs_its_way_at_its_speed(kind, way):
    ticks = 3
    before, after = (grey(picture(kind, tick=tick))[1] for tick in (0, ticks))
    shifts = [n for n in range(-7, 8) if (np.roll(before, n)[24:72] == after[24:72]).all()]
    assert shifts == [pytest.approx(way * tuning.BELT_SPEED * ticks / 60, abs=1)]


def test_a_flip_floor_looks_flat_exactly_while_it_holds():
    timers = range(tuning.FLIP_HOLD + tuning.FLIP_OPEN + 1)
    pictures = [picture(Kind.FLIP, timer) for timer in timers]
    assert [name == pictures[0] for name in pictures] == [t <= tuning.FLIP_HOLD for t in timers]
    assert set(pictures) == {f"down100/flip_{frame}" for frame in range(8)}


def test_a_plank_cracks_from_the_first_tick_and_more_until_it_goes():
    pictures = [picture(Kind.PLANK, timer) for timer in range(tuning.PLANK_HOLD + 1)]
    assert pictures == sorted(pictures)
    assert (pictures.count(pictures[0]), len(set(pictures))) == (1, 4)


def test_a_spring_compresses_and_then_overshoots():
    timers = range(tuning.SPRING_HOLD + tuning.SPRING_SETTLE + 1)
    pictures = [sheets.picture(picture(Kind.SPRING, timer)) for timer in timers]
    heights = [picture.height - picture.getbbox()[1] for picture in pictures]
    assert heights[0] == heights[-1] == tuning.PLATFORM_HEIGHT
    assert heights[tuning.SPRING_HOLD] < heights[0] < heights[tuning.SPRING_HOLD + 1]


@pytest.mark.parametrize("kind", [kind for kind in Kind if kind is not Kind.SPIKES])
def test_a_platform_is_drawn_with_its_top_where_a_hero_lands(kind):
    for theme in THEMES:
        name = picture(kind, theme=theme)
        image = sheets.picture(name)
        clear_rows = image.crop((46, 0, 47, image.height)).getbbox()[1]
        assert abs(platform_looks.offset(kind, name, 0)[1] + image.height / 2 - clear_rows) <= 1


def test_the_lamp_lights_what_is_near_and_nothing_is_ever_black():
    world = MODE.create(Options(1))
    world.course.darkness_at = lambda _scroll: 1.0
    hero = world.heroes[0]
    near, far = (darkness.Dark(world).shade((hero.x, hero.y + up)) for up in (40, 250))
    assert near == (255, 255, 255, 255)
    assert 30 < min(far) < 80


def test_words_said_at_the_ceiling_stay_clear_of_its_spikes():
    particles = Particles()
    said = [particles.say(words, (100, tuning.FIELD_HEIGHT), (0, 0, 0, 255)) for words in "ab"]
    for _tick in range(39):
        particles.step()
    assert said[1].y < said[0].y <= tuning.FIELD_HEIGHT - tuning.CEILING_DEPTH - 8
