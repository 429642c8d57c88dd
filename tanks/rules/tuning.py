"""Every figure of Tank Battle, in field pixels and 60 Hz ticks."""

from typing import NamedTuple

CHIP = 4  # px: what brick breaks by
CELL = 8  # px
TANK_SIZE = 16  # px; the base too


class Model(NamedTuple):
    speed: int  # px/s, at most 60
    bullet_speed: int  # px/tick, at most a chip
    hits: int
    score: int


PLAYER = Model(speed=45, bullet_speed=2, hits=1, score=0)
MODELS = {
    "player1": PLAYER,
    "player2": PLAYER,
    "basic": Model(speed=30, bullet_speed=2, hits=1, score=100),
    "fast": Model(speed=60, bullet_speed=2, hits=1, score=200),
    "power": Model(speed=30, bullet_speed=4, hits=1, score=300),
    "armour": Model(speed=30, bullet_speed=2, hits=4, score=400),
}

ICE_TAP_SLIDE = 29  # px
ICE_COAST = 15  # px

# Stars
STARS_FOR_FAST_BULLETS = 1
STARS_FOR_TWO_BULLETS = 2
MAX_STARS = 3  # breaks steel
FAST_BULLET_SPEED = 4  # px/tick

# Bullets
MUZZLE = 8  # px ahead of the centre
RELOAD_TICKS = 9  # after hitting a wall or a tank
REPEAT_TICKS = 8  # between shots while fire is held
BULLET_SIZE = 4  # px, against a tank: centres under 10 apart
HIT_RANGE = (TANK_SIZE + BULLET_SIZE) // 2
DUEL_SIZE = 6  # px, against another bullet: centres under 6 apart
BLAST_WIDTH = 16  # px
BLAST_DEPTH = 4  # px
HEAVY_BLAST_DEPTH = 8  # px, at three stars
STUN_TICKS = 267

# Stage flow
FIELD_LIMITS = (4, 6)  # enemies at once, with one player and with two
SPAWN_DELAY = 190  # ticks, less the two below
SPAWN_DELAY_PER_STAGE = 4
SPAWN_DELAY_FOR_TWO = 20
ENEMY_TWINKLE_TICKS = 56
PLAYER_TWINKLE_TICKS = 37
SPAWN_SHIELD_TICKS = 180
ENEMY_EXPLOSION_TICKS = 48
PLAYER_EXPLOSION_TICKS = 32
LIVES = 3
EXTRA_LIFE_SCORE = 20_000
VICTORY_LAP_TICKS = 128
MOST_KILLS_BONUS = 1_000

# Power-ups
POWERUP_ODDS = {"star": 2, "grenade": 2, "helmet": 1, "clock": 1, "shovel": 1, "tank": 1}
POWERUP_SIZE = 8  # px, against a tank: centres under 12 apart
POWERUP_SCORE = 500
POWERUP_CLEARANCE = 32  # px from every player when it appears, if there is room
HELMET_TICKS = 600
CLOCK_TICKS = 600
SHOVEL_TICKS = 1_260
SHOVEL_BLINK_TICKS = 192

# Every brain
PATIENCE_TICKS = 300  # in one place, before an enemy takes any way out

# The patrol brain
PATROL_FIRE_TICKS = 60

# The classic brain. Odds are one in so many.
CLASSIC_FIRE_ODDS = 32
CLASSIC_CHOOSE_ODDS = 16
CLASSIC_GIVE_WAY_ODDS = 4
CLASSIC_WAIT_STEPS = 2
CLASSIC_BEAT_TICKS = 64
CLASSIC_ROAM_DIVISOR = 8  # of the spawn delay, in beats
CLASSIC_CHASE_DIVISOR = 4

# The hunter brain
HUNTER_REACTION_TICKS = 18  # lined up, before it fires
HUNTER_DODGE_TICKS = 10  # a bullet in the air, before it is noticed
HUNTER_REPLAN_TICKS = 48
HUNTER_DETOUR_TICKS = 24  # held up by another tank, before it looks for a way round
HUNTER_BRICK_PRICE = 4  # cells of open ground that are worth one of brick
HUNTER_RAIDER_SHARE = 3  # one in so many goes for the base
HUNTER_RANGE = 112  # px, within which it fires
HUNTER_AIM_ERROR = 4  # px beside a target that still counts as lined up
HUNTER_DIG_ODDS = 20  # a tick, of a shot at the brick in its way

# Three and four players
CROWD_FIELD_LIMITS = (7, 8)  # enemies at once
CROWD_ROSTERS = (130, 160)  # percent of the stage's enemies
CROWD_SPAWN_DELAYS = (85, 70)  # percent of the delay for two

# Beyond the first campaign
STARS_TO_CUT_TREES = 4

MINE_SIZE = 8  # px
MINE_ARMING_TICKS = 45
MINE_LAYING_TICKS = 210  # between two of one tank's
MINE_LIMIT = 6  # of the enemies'; one more replaces the oldest
MINE_DAMAGE = 2

SHELL_SIZE = 24  # px
SHELL_TICKS = 105  # in the air
MORTAR_RELOAD_TICKS = 270
MORTAR_LEAST_RANGE = 48  # px

ESCORT_RANGE = 56  # px from the truck, within which a player keeps it going
SENTRY_RELOAD_TICKS = 50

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

# Survival's upgrades, for each level
TWIN_GAP = 8  # px between the two bullets
BLAST_SIZE = 20  # px, added to a tank's size
FROST_SIZE = 72  # px
FROST_TICKS = 90
FROST_THAW_TICKS = 90  # before the same enemy can be frozen again
ENGINE_BOOST = 15  # px/s
OWN_MINES = 3
PLATE_SHIELD_TICKS = 45  # so that one volley takes one plate
