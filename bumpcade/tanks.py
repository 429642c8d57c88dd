"""The figures that a Tank Battle bot needs, in px, with y up."""

from tanks.rules.kinds import KINDS, Kind
from tanks.rules.tuning import BULLET_SIZE, CELL, HIT_RANGE, TANK_SIZE
from tanks.stages.stage import SIZE

__all__ = [
    "BULLET_SIZE",
    "BULLET_SPEEDS",
    "CELL",
    "FIELD_SIZE",
    "HIT_RANGE",
    "SPEEDS",
    "TANK_SIZE",
]

FIELD_SIZE = SIZE * CELL
SPEEDS = {kind.value: KINDS[kind].speed for kind in Kind}  # px/s
BULLET_SPEEDS = {kind.value: KINDS[kind].bullet_speed for kind in Kind}  # px a tick
