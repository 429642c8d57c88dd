"""What the lessons say about the two games."""

from math import inf

import pytest

from demos.catalogue import scene_class
from down100.mode import MODE as DOWN100
from down100.rules import bodies, movement, platforms
from shared.physics import BodyType, oneway
from shared.physics.oneway import REST_DEPTH
from shared.rules import blocking
from shared.world import TICK, Options
from tanks.rules import arena


@pytest.fixture
def shaft():
    """One body of each kind."""
    return {body.kind: body for body in DOWN100.create(Options()).space.bodies.values()}


def test_down_100s_platforms_are_kinematic_and_its_hero_cannot_turn(shaft, play):
    assert shaft[bodies.PLATFORM].type is play("body-types", ticks=0).platforms[1].type
    assert shaft[bodies.PLATFORM].type is BodyType.KINEMATIC
    assert shaft[bodies.HERO].raw.moment == play("upright", ticks=0).heroes[1].raw.moment == inf


def test_a_mask_lets_down_100s_platforms_through_its_ceiling(shaft):
    ceiling = shaft[bodies.CEILING].filter
    assert not ceiling.mask & shaft[bodies.PLATFORM].filter.category
    assert ceiling.mask & shaft[bodies.HERO].filter.category


def test_down_100_uses_the_springs_formula_and_our_one_way_rule():
    launch_speed = scene_class("spring").sources[0]
    speed = launch_speed(40 + REST_DEPTH, 1250, TICK)
    assert speed == platforms.THROW
    assert movement.Edge is oneway.Edge and oneway.sweep in scene_class("one-way").sources


def test_tank_battle_tests_rects_by_their_edges():
    (by_edges,) = scene_class("rect-edges").sources
    assert arena.rects_overlap is blocking.rects_overlap is by_edges
