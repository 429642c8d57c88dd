"""Every twist, as a row in one table. Versus, the Cup and the daily all play from it."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from shared.text.i18n import N_
from shared.world import TICK_RATE


class Twist(NamedTuple):
    title: str
    line: str
    rules: Mapping[str, Any]
    """The fields of `Rules` that it changes."""
    blocks: tuple[str, ...]
    things: tuple[tuple[str, int, int], ...]
    """`blocks` and `things` make the twist's picture, as in a `Poster`."""


_OPEN = ("#.......#", *["........."] * 4, "#.......#")

# fmt: off
TWISTS: Mapping[str, Twist] = MappingProxyType({
    "ricochet": Twist(
        N_("Ricochet"), N_("Shots bounce off steel and edges, towards a foe."), {"bounces": 2},
        (".........", "......@..", ".........", "###......", "###......", "........."),
        (("player1_0_right_0", 26, 24), ("trail_right", 46, 24), ("trail_right", 62, 24),
         ("trail_right", 78, 24), ("spark_1", 93, 24), ("trail_down", 88, 36),
         ("bullet_down", 88, 50), ("player2_0_left_0", 88, 72), ("icon_warning", 106, 64)),
    ),
    "ice": Twist(
        N_("Black ice"), N_("The whole field is ice. Nobody stops in time."), {"icy": True},
        ("@-------@", "---------", "------#--", "---------", "-#-------", "@-------@"),
        (("trail_right", 30, 36), ("trail_right", 46, 36), ("trail_right", 38, 44),
         ("trail_right", 54, 44), ("player1_0_right_0", 86, 40), ("smoke_1", 72, 40),
         ("spark_1", 96, 40), ("trail_left", 104, 72), ("trail_left", 120, 72),
         ("player2_0_left_0", 70, 72), ("smoke_1", 85, 72)),
    ),
    "darkness": Twist(
        N_("Blackout"), N_("Tanks show only in the light, or as they fire."), {"lamp": 28},
        _OPEN,
        (("player1_0_right_0", 38, 48), ("muzzle_right_0", 49, 48),
         ("bullet_right", 74, 48), ("eyes", 110, 48), ("eyes", 92, 22), ("eyes", 98, 76)),
    ),
    "mines": Twist(
        N_("Minefield"), N_("Players drop mines as they drive. Do not give chase."),
        {"mine_ticks": 75},
        _OPEN,
        (("player1_0_right_0", 116, 32), ("own_mine_1", 96, 32), ("own_mine_0", 76, 32),
         ("player2_0_right_0", 36, 32), ("blast_2", 52, 32), ("own_mine_0", 44, 68),
         ("own_mine_1", 68, 68), ("player3_0_right_0", 92, 68)),
    ),
    "crossfire": Twist(
        N_("Crossfire"), N_("Players fire four ways at once. Stay out of line."),
        {"four_ways": True},
        _OPEN,
        (("player1_0_up_0", 72, 48), ("trail_up", 72, 31), ("bullet_up", 72, 17),
         ("trail_down", 72, 65), ("bullet_down", 72, 79), ("trail_left", 54, 48),
         ("bullet_left", 40, 48), ("trail_right", 90, 48), ("player2_0_down_0", 116, 48),
         ("burst_1", 106, 48), ("player3_0_right_0", 34, 22)),
    ),
    "shields": Twist(
        N_("Shields up"), N_("Shots glance off a player's front. Go round."), {"fronted": True},
        _OPEN,
        (("player1_0_right_0", 28, 32), ("front_right", 34, 32), ("trail_right", 52, 32),
         ("trail_right", 68, 32), ("player2_0_left_0", 100, 32), ("front_left", 94, 32),
         ("icon_blocked", 82, 32), ("player3_0_up_0", 100, 76), ("front_up", 100, 70),
         ("bullet_up", 100, 56), ("burst_1", 102, 42)),
    ),
    "goldrush": Twist(
        N_("Gold rush"), N_("Power-ups keep coming, anywhere. Race for them."),
        {"prize_ticks": (2 * TICK_RATE, 12 * TICK_RATE)},
        _OPEN,
        (("powerup_star", 72, 48), ("powerup_helmet", 38, 22), ("powerup_clock", 108, 76),
         ("powerup_grenade", 104, 20), ("player1_0_right_0", 46, 48), ("trail_right", 28, 48),
         ("player2_0_left_0", 98, 48), ("trail_left", 116, 48), ("twinkle_2", 44, 76)),
    ),
})
# fmt: on
