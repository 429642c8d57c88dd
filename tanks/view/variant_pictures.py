"""A small scene for each way to play, staged from the game's own pictures."""

from functools import cache
from typing import NamedTuple

from PIL import Image

from resources.sheets import picture
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from tanks.view import looks, painter

ZOOM = 2


class Scene(NamedTuple):
    soil: str
    blocks: tuple[str, ...]
    things: tuple[tuple[str, int, int], ...]
    """Pictures and their centres, in px from the top left."""


SCENES = {
    looks.CAMPAIGN: Scene(
        "ground_meadow",
        (".........", "##.....@#", "%.......%", "%........", "...###...", "~~.#.#.##"),
        (
            *(("base_0", 72, 82), ("player1_1_up_0", 40, 66), ("bullet_up", 40, 42)),
            *(("muzzle_up_0", 40, 55), ("basic_down_0", 40, 18), ("blast_3", 92, 24)),
            *(("fast_left_0", 122, 54), ("enemy_bullet_left", 100, 54), ("powerup_star", 66, 46)),
        ),
    ),
    looks.FRONTIER: Scene(
        "ground_plates",
        ("~~......#", "~~......#", "~........", "%........", "%%.....@@", "%%#......"),
        (
            *(("juggernaut_left_0", 72, 30), ("weak_0", 86, 30), ("skimmer_down_0", 18, 20)),
            *(("player1_2_left_0", 128, 42), ("bullet_left", 104, 39), ("burst_1", 92, 36)),
            *(("mark", 50, 70), ("truck_right_0", 84, 76), ("mine_1", 34, 48)),
        ),
    ),
    looks.SURVIVAL: Scene(
        "ground_earth",
        ("#.......#", ".........", ".........", ".........", ".........", "#.......#"),
        (
            *(("player1_3_up_0", 72, 52), ("shield_0", 72, 52), ("bullet_up", 68, 34)),
            *(("bullet_up", 76, 34), ("blast_2", 72, 16), ("armour_down_0", 44, 16)),
            *(("bulwark_down_0", 102, 16), ("fast_right_0", 18, 34), ("basic_right_0", 26, 56)),
            *(("power_left_0", 126, 34), ("sapper_left_0", 118, 56), ("upgrade_twin", 48, 80)),
            *(("upgrade_frost", 72, 80), ("upgrade_engine", 96, 80)),
        ),
    ),
    looks.VERSUS: Scene(
        "ground_flags",
        ("....#....", ".........", "@.......@", "@.......@", ".........", "....#...."),
        (
            *(("player1_1_right_0", 28, 24), ("player2_1_left_0", 116, 24), ("spark_1", 72, 24)),
            *(("bullet_right", 54, 24), ("bullet_left", 90, 24), ("player3_1_right_0", 30, 72)),
            *(("bullet_right", 62, 72), ("player4_1_up_0", 112, 72), ("bullet_up", 112, 48)),
            *(("prize_spot", 72, 48), ("icon_crown", 72, 48), ("burst_1", 102, 72)),
        ),
    ),
}


def draw_variant(canvas: Canvas, variant: str, box: Rect) -> None:
    if variant in SCENES:
        canvas.picture(_staged(variant), box.centre, ZOOM)


@cache
def _staged(variant: str) -> Image.Image:
    scene = SCENES[variant]
    image = painter.landscape(painter.chips_of_blocks(scene.blocks), scene.soil)
    for name, x, y in scene.things:
        thing = picture(f"tanks/{name}")
        image.paste(thing, (x - thing.width // 2, y - thing.height // 2), thing)
    return image
