"""The tank sheet and the terrain painter, with no window."""

from itertools import combinations

import numpy as np
import pytest

from resources import palette
from resources.sheets import picture
from tanks.stages import Stage, campaign_stage
from tanks.view import painter

PLAYERS = [f"player{seat}_{stars}" for seat in (1, 2, 3, 4) for stars in range(5)]
ENEMIES = ["basic", "fast", "power", "armour", "skimmer", "bulwark", "sapper", "mortar", "thief"]
WAYS = ["up", "right", "down", "left"]


def grey(name):
    return np.asarray(picture(f"tanks/{name}").convert("L"), float)


def outline(name):
    return np.asarray(picture(f"tanks/{name}").getchannel("A")) > 0


def test_no_two_tanks_share_a_silhouette():
    for one, other in combinations(PLAYERS + ENEMIES, 2):
        assert (outline(f"{one}_up_0") != outline(f"{other}_up_0")).any(), (one, other)


@pytest.mark.parametrize("stars", range(4))
def test_player_one_is_much_paler_than_player_two_in_greyscale(stars):
    one, two = (f"player{seat}_{stars}_up_0" for seat in (1, 2))
    assert grey(one)[outline(one)].mean() > grey(two)[outline(two)].mean() + 15


@pytest.mark.parametrize("look", PLAYERS + ENEMIES)
def test_light_comes_from_the_top_left_in_every_heading(look):
    # Turned half round, a picture is lit from the other side: so it must be darker at the top left.
    for way, opposite in (("up", "down"), ("right", "left")):
        change = grey(f"{look}_{way}_0") - grey(f"{look}_{opposite}_0")[::-1, ::-1]
        rows, columns = np.indices(change.shape)
        assert (change * (15 - rows - columns)).sum() > 0


@pytest.mark.parametrize("look", PLAYERS + ENEMIES)
def test_treads_have_three_different_frames(look):
    for way in WAYS:
        assert len({picture(f"tanks/{look}_{way}_{frame}").tobytes() for frame in range(3)}) == 3


def test_a_stage_is_painted_in_the_palette_alone():
    for number in (7, 11, 35):
        for soil in painter.SOILS:
            colours = painter.stage_picture(campaign_stage(number), soil).getcolors()
            assert {colour for _count, colour in colours} <= set(palette.LETTERS.values())


def test_a_broken_brick_is_painted_chip_by_chip():
    top_right_only = Stage(rows=Stage().painted({(3, 5): "#"}).rows, chips=(((3, 5), 2),))
    image = painter.stage_picture(top_right_only)
    brick = {palette.SAND, palette.CLAY, palette.RUST}
    corners = [(25, 41), (29, 41), (25, 45), (29, 45)]
    assert [image.getpixel(at) in brick for at in corners] == [False, True, False, False]


def test_only_the_water_moves_between_frames():
    chips = painter.chips_of(Stage().painted({(x, 4): "~" for x in range(26)}).rows)
    brush = painter.Painter(chips)
    first, second = (np.asarray(brush.ground(chips, frame)) for frame in (0, 1))
    changed_rows = set(np.nonzero(first != second)[0].tolist())
    assert changed_rows and changed_rows <= set(range(32, 40))
