import random

from tanks.stages.campaign import shipped_stage
from tanks.stages.stage import TERRAIN, WATER
from tanks.view.painter import Painter, chips_of


def test_repainting_only_what_changed_gives_the_same_picture_as_painting_it_all():
    first, dice = chips_of(shipped_stage("frontier", 13).rows), random.Random(0)
    first.paste(ord(WATER), (0, 0, 26, 52))
    painter, chips = Painter(first), first
    for _change in range(60):
        chips = chips.copy()
        row, column = (dice.choice((0, 51, dice.randrange(52))) for _axis in range(2))
        box = column, row, column + 2, row + dice.randint(1, 4)
        chips.paste(ord(dice.choice(TERRAIN[:3])), box)
        for frame in dice.sample(range(2), dice.randint(1, 2)):
            assert painter.ground(chips, frame) == Painter(first).ground(chips, frame)
