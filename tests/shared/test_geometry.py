"""Our geometry against two independent oracles: shapely and pygame-ce."""

import os
from math import inf, nan

import pytest
import shapely
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from shared.rules.geometry import (
    Circle,
    Mask,
    Rect,
    circles_overlap,
    intersection,
    mask_intersection,
    masks_overlap,
    point_in_circle,
    point_in_rect,
    rects_overlap,
    rects_overlap_by_centres,
)

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame

# Small whole numbers, so that shared edges, containment and zero sizes are common.
places = st.integers(-6, 6)
points = st.tuples(places, places)
rects = st.builds(Rect, places, places, st.integers(0, 8), st.integers(0, 8))
solid_rects = st.builds(Rect, places, places, st.integers(1, 8), st.integers(1, 8))
circles = st.builds(Circle, places, places, st.integers(0, 6))


@st.composite
def pictures(draw):
    size = draw(st.tuples(st.integers(1, 7), st.integers(1, 7)))
    count = size[0] * size[1]
    alphas = draw(st.lists(st.sampled_from([0, 127, 128, 255]), min_size=count, max_size=count))
    image = Image.new("RGBA", size)
    image.putalpha(Image.frombytes("L", size, bytes(alphas)))
    return image


def shapely_shape(rect):
    """A rect with no width or height is a line or a point."""
    return shapely.MultiPoint(
        [(x, y) for x in (rect.left, rect.right) for y in (rect.bottom, rect.top)]
    ).convex_hull


def pygame_surface(image):
    return pygame.image.frombytes(image.tobytes(), image.size, "RGBA")


def pygame_mask(image):
    return pygame.mask.from_surface(pygame_surface(image))


@pytest.mark.parametrize("test", [rects_overlap, rects_overlap_by_centres])
class TestRects:
    @given(rects, rects)
    @example(Rect(0, 0, 2, 2), Rect(2, 2, 2, 2))
    @example(Rect(-4, -4, 8, 8), Rect(-1, -1, 0, 0))
    def test_with_touching_they_hit_when_shapely_says_they_intersect(self, test, a, b):
        assert test(a, b, touching=True) == shapely_shape(a).intersects(shapely_shape(b))

    @given(solid_rects, rects)
    @example(Rect(0, 0, 2, 2), Rect(2, 0, 2, 2))
    @example(Rect(0, 0, 2, 2), Rect(2, 1, 0, 0))
    @example(Rect(0, 0, 2, 2), Rect(1, 1, 0, 0))
    def test_without_it_they_must_do_more_than_touch(self, test, a, b):
        ours, theirs = shapely_shape(a), shapely_shape(b)
        expected = ours.intersects(theirs) and not ours.touches(theirs)
        assert test(a, b) == test(b, a) == expected


@given(rects, rects)
def test_the_two_rect_tests_agree_even_on_two_empty_rects(a, b):
    assert rects_overlap(a, b) == rects_overlap_by_centres(a, b)


@given(solid_rects, solid_rects)
def test_our_default_rule_is_pygames(a, b):
    theirs = [pygame.Rect(r.left, r.bottom, r.width, r.height) for r in (a, b)]
    assert rects_overlap(a, b) == theirs[0].colliderect(theirs[1])


@given(rects, rects)
@example(Rect(-5, -5, 8, 8), Rect(-3, -3, 2, 2))
def test_the_intersection_is_shapelys(a, b):
    theirs = shapely_shape(a).intersection(shapely_shape(b))
    ours, strict = intersection(a, b, touching=True), intersection(a, b)
    assert (strict.width * strict.height if strict else 0) == theirs.area
    if theirs.is_empty:
        assert ours is None
    else:
        assert (ours.left, ours.bottom, ours.right, ours.top) == theirs.bounds


@given(points, solid_rects)
def test_a_point_in_a_rect(point, rect):
    assert point_in_rect(point, rect) == shapely_shape(rect).covers(shapely.Point(point))
    strictly = shapely_shape(rect).contains(shapely.Point(point))
    assert point_in_rect(point, rect, touching=False) == strictly


@given(circles, circles)
@example(Circle(-3, -4, 2), Circle(0, 0, 3))
@example(Circle(1, 1, 0), Circle(1, 1, 0))
def test_circles_by_shapelys_centre_distance(a, b):
    distance = shapely.Point(a.centre).distance(shapely.Point(b.centre))
    assert circles_overlap(a, b) == (distance <= a.radius + b.radius)
    assert circles_overlap(a, b, touching=False) == (distance < a.radius + b.radius)
    assert point_in_circle(a.centre, b) == (distance <= b.radius)
    assert point_in_circle(a.centre, b, touching=False) == (distance < b.radius)


@given(pictures(), pictures(), points)
def test_masks_are_pygames(a, b, offset):
    down = (offset[0], a.height - b.height - offset[1])
    area = pygame_mask(a).overlap_area(pygame_mask(b), down)
    assert masks_overlap(Mask.of(a), Mask.of(b), offset) == (area > 0)
    assert len(mask_intersection(Mask.of(a), Mask.of(b), offset).pixels()) == area


@given(pictures())
def test_the_tight_box_is_pygames(image):
    # Not `Mask.get_bounding_rects`, which crashes pygame-ce on some tiny masks.
    box = pygame_surface(image).get_bounding_rect(min_alpha=128)
    expected = Rect(box.left, image.height - box.bottom, *box.size) if box else None
    assert Mask.of(image).bounds() == expected


def test_an_empty_mask_hits_nothing():
    assert not masks_overlap(Mask(0, ()), Mask(2, (3, 3)), (0, 0))


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Rect(0, 0, -1, 1), "negative size"),
        (lambda: Rect(0, 0, 1, -1), "negative size"),
        (lambda: Rect(0, 0, 4, 4).inset(3), "negative size"),
        (lambda: Rect(nan, 0, 1, 1), "finite"),
        (lambda: Rect(0, 0, 1, nan), "finite"),
        (lambda: Rect(-inf, 0, inf, 1), "finite"),
        (lambda: Circle(0, 0, -1), "negative radius"),
        (lambda: Circle(0, nan, 1), "finite"),
        (lambda: Mask(-1, ()), "negative width"),
        (lambda: Mask(2, (4,)), "does not fit"),
        (lambda: point_in_rect((nan, 0), Rect(0, 0, 1, 1)), "a point needs finite"),
        (lambda: point_in_circle((0, nan), Circle(0, 0, 1)), "a point needs finite"),
    ],
)
def test_a_negative_size_or_a_nan_is_a_clear_error(build, cause):
    with pytest.raises(ValueError, match=cause):
        build()
