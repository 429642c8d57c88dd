"""A variant's rules version: a fingerprint of the figures that it reads, and of no others."""

from functools import lru_cache

from shared.mode import tuning_digest
from shared.plain import digest
from tanks.rules import tuning
from tanks.rules.kinds import KINDS, Kind
from tanks.rules.upgrades import UPGRADES
from tanks.stages import Stage, stage_text

EDITION = 1  # goes up when a rule changes and no figure does

CLASSIC = """
    CHIP CELL TANK_SIZE PLAYER MODELS ICE_TAP_SLIDE ICE_COAST STARS_FOR_FAST_BULLETS
    STARS_FOR_TWO_BULLETS MAX_STARS FAST_BULLET_SPEED MUZZLE RELOAD_TICKS REPEAT_TICKS BULLET_SIZE
    HIT_RANGE DUEL_SIZE BLAST_WIDTH BLAST_DEPTH HEAVY_BLAST_DEPTH STUN_TICKS FIELD_LIMITS
    SPAWN_DELAY SPAWN_DELAY_PER_STAGE SPAWN_DELAY_FOR_TWO ENEMY_TWINKLE_TICKS PLAYER_TWINKLE_TICKS
    SPAWN_SHIELD_TICKS ENEMY_EXPLOSION_TICKS PLAYER_EXPLOSION_TICKS LIVES EXTRA_LIFE_SCORE
    VICTORY_LAP_TICKS MOST_KILLS_BONUS POWERUP_ODDS POWERUP_SIZE POWERUP_SCORE POWERUP_CLEARANCE
    HELMET_TICKS CLOCK_TICKS SHOVEL_TICKS SHOVEL_BLINK_TICKS PATIENCE_TICKS PATROL_FIRE_TICKS
    CLASSIC_FIRE_ODDS CLASSIC_CHOOSE_ODDS CLASSIC_GIVE_WAY_ODDS CLASSIC_WAIT_STEPS
    CLASSIC_BEAT_TICKS CLASSIC_ROAM_DIVISOR CLASSIC_CHASE_DIVISOR HUNTER_REACTION_TICKS
    HUNTER_DODGE_TICKS HUNTER_REPLAN_TICKS HUNTER_DETOUR_TICKS HUNTER_BRICK_PRICE
    HUNTER_RAIDER_SHARE HUNTER_RANGE HUNTER_AIM_ERROR HUNTER_DIG_ODDS
"""
CROWD = "CROWD_FIELD_LIMITS CROWD_ROSTERS CROWD_SPAWN_DELAYS"
SHELLS = "STARS_TO_CUT_TREES SHELL_SIZE SHELL_TICKS"
NEW_ENEMIES = """
    MINE_SIZE MINE_ARMING_TICKS MINE_LAYING_TICKS MINE_LIMIT MINE_DAMAGE MORTAR_RELOAD_TICKS
    MORTAR_LEAST_RANGE ESCORT_RANGE BOSS_MOVE_TICKS BOSS_AIM_TICKS BOSS_WARN_TICKS BOSS_REST_TICKS
    BOSS_CHARGE_SPEED BOSS_ATTACKS BOSS_SALVO_SPREAD BOSS_MARGIN BOSS_STEER_TICKS
    BOSS_PHASE_SHIELD_TICKS
"""
UPGRADE_FIGURES = """
    SENTRY_RELOAD_TICKS TWIN_GAP BLAST_SIZE FROST_SIZE FROST_TICKS ENGINE_BOOST OWN_MINES
    PLATE_SHIELD_TICKS FROST_THAW_TICKS
"""


def figures(*groups: str) -> str:
    """Of the constants in `tuning` that these lists name."""
    return tuning_digest(tuning, " ".join(groups).split())


def new_enemies() -> tuple[object, ...]:
    return figures(SHELLS, NEW_ENEMIES), [tuple(KINDS[kind]) for kind in Kind]


def upgrades() -> tuple[object, ...]:
    return figures(UPGRADE_FIGURES), [listing.levels for listing in UPGRADES.values()]


@lru_cache(maxsize=8)
def edition_of(stage: Stage) -> str:
    return digest(stage_text(stage))[:6]


def version(*more: object) -> str:
    """That of the classic rules, followed by one of whatever `more` a game depends on."""
    classic = f"{EDITION}-{figures(CLASSIC)}"
    return f"{classic}-{digest(repr(more))[:8]}" if more else classic
