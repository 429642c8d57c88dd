"""The classic rules' figures, in field pixels and 60 Hz ticks.

Every constant here is in every variant's rules version, the Campaign's too. A figure for anything
newer belongs in `arsenal`, or in its own variant's tuning.
"""

from tanks.kinds import TANK_SIZE as TANK_SIZE

CHIP = 4  # px: what brick breaks by
CELL = 8  # px

ICE_TAP_SLIDE = 29  # px
ICE_COAST = 15  # px

# Stars
STARS_FOR_FAST_BULLETS = 1
STARS_FOR_TWO_BULLETS = 2
MAX_STARS = 3  # breaks steel
STARS_TO_CUT_TREES = 4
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
SPAWN_DELAY_FOR_TWO = 20  # ticks sooner than for one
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
POWERUP_SIZE = 8  # px, against a tank: centres under 12 apart
POWERUP_SCORE = 500
POWERUP_CLEARANCE = 32  # px from every player when it appears, if there is room
HELMET_TICKS = 600
CLOCK_TICKS = 600
SHOVEL_TICKS = 1_260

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
