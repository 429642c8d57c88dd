"""The figures of mines, shells, allies and bosses, which the Campaign's stages do not have."""

MINE_SIZE = 8  # px
MINE_ARMING_TICKS = 45
MINE_LAYING_TICKS = 210  # between two of one tank's
MINE_LIMIT = 6  # of the enemies'; one more replaces the oldest
MINE_DAMAGE = 2

SHELL_SIZE = 24  # px
SHELL_TICKS = 105  # in the air
MAX_SHELLS = 48  # in the air at once
MORTAR_RELOAD_TICKS = 270
MORTAR_LEAST_RANGE = 48  # px

ESCORT_RANGE = 56  # px from the truck, within which a player keeps it going
SENTRY_RELOAD_TICKS = 50
PLATE_SHIELD_TICKS = 45  # so that one volley takes one plate

# Bosses. Each tuple has a figure for each phase.
BOSS_MOVE_TICKS = (150, 110, 70)  # at least, between attacks
BOSS_AIM_TICKS = 120  # at most, after those, to line up
BOSS_WARN_TICKS = (90, 80, 70)
BOSS_REST_TICKS = (200, 170, 140)
BOSS_PHASE_SHIELD_TICKS = 90
BOSS_CHARGE_SPEED = 120  # px/s
BOSS_SALVO_SPREAD = 40  # px from a player to the shells that cut off their escape
BOSS_MARGIN = 32  # px that it leaves to the edge, so that players can get round it
BOSS_STEER_TICKS = 40  # for which it keeps to a heading
BOSS_ATTACKS = {
    "juggernaut": (("charge",), ("charge", "volley"), ("charge", "cross", "charge")),
    "leviathan": (("salvo",), ("salvo", "volley"), ("salvo", "cross")),
    "citadel": (("cross",), ("cross", "salvo"), ("salvo", "cross", "cross")),
}
