"""Tank Battle's public names: a bot's figures, and what a new enemy or variant needs.

`docs/bots.md` and `docs/extending-tanks.md` describe them. Figures are in px, with y up.
"""

from tanks.kinds import KINDS, Kind, Model, add_kind
from tanks.rules.battle import Battle, Gun, Rules, deck
from tanks.rules.brains import add_brain
from tanks.rules.spawning import call_enemy, enemy_is_due
from tanks.rules.state import State
from tanks.rules.tuning import BULLET_SIZE, CELL, HIT_RANGE, TANK_SIZE
from tanks.rules.variant import TankVariant, Tuning, defeat, lose, win
from tanks.stages import Stage, parse_stage, stage_text
from tanks.stages.stage import SIZE
from tanks.variants import add_variant

__all__ = [
    "BULLET_SIZE",
    "BULLET_SPEEDS",
    "CELL",
    "FIELD_SIZE",
    "HIT_RANGE",
    "SPEEDS",
    "TANK_SIZE",
    "Battle",
    "Gun",
    "Kind",
    "Model",
    "Rules",
    "Stage",
    "State",
    "TankVariant",
    "Tuning",
    "add_brain",
    "add_kind",
    "add_variant",
    "call_enemy",
    "deck",
    "defeat",
    "enemy_is_due",
    "lose",
    "parse_stage",
    "stage_text",
    "win",
]

FIELD_SIZE = SIZE * CELL
SPEEDS = {kind.value: KINDS[kind].speed for kind in Kind}  # px/s
BULLET_SPEEDS = {kind.value: KINDS[kind].bullet_speed for kind in Kind}  # px a tick
