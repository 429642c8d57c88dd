"""Every figure that decides how Down 100 plays. Pixels, seconds and ticks; y is up.

They are NS-SHAFT's, converted from its 25 Hz tick, except where a comment says "ours".
"""

from shared.world import TICK_RATE, Difficulty

FIELD_WIDTH = 384  # px between the walls
FIELD_HEIGHT = 352  # px
CEILING_DEPTH = 16  # px of spikes, as drawn
CEILING_REACH = 4  # px from the top, within which a head is hit

HERO_SIZE = 32  # px, both ways
FEET_WIDTH = 24  # px
START_GAP = 40  # px between the centres of two heroes

PLATFORM_WIDTH = 96  # px
PLATFORM_HEIGHT = 16  # px
ROW_GAP = 48  # px from one top to the next
COLUMNS = 19
COLUMN_GAP = 16  # px
START_ROW = 6  # the rows before it fill the screen above the heroes
START_TOP = 16  # px: the top of that row on the first tick

SCROLL_SPEED = {Difficulty.EASY: 75.0, Difficulty.NORMAL: 100.0, Difficulty.HARD: 125.0}  # px/s
SPEED_STEP = 6.25  # px/s
FLOORS_PER_SPEED_STEP = 20
# Ours. Only endless play gets here; much past it, no route leaves a person time to react.
TOP_SPEED = 175.0  # px/s
# These bring floor 100 after the original's 357, 253 and 207 s, to within 1%.
FLOOR_HEIGHT = {Difficulty.EASY: 312, Difficulty.NORMAL: 288, Difficulty.HARD: 288}  # px
GOAL_FLOOR = 100

GRAVITY = 1250.0  # px/s², relative to the platforms
WALK_SPEED = 200.0  # px/s
BELT_SPEED = 100.0  # px/s
SLIP_SPEED = 240.0  # px/s; ours: how fast two heroes who overlap slide apart

SPRING_HOLD = round(0.080 * TICK_RATE)  # ticks
SPRING_HEIGHT = 40.0  # px above the moving platform; ours, it was 38
SPRING_SETTLE = round(0.300 * TICK_RATE)  # ticks of wobble after a throw, for the eye alone
FLIP_HOLD = round(0.120 * TICK_RATE)  # ticks
FLIP_OPEN = round(0.600 * TICK_RATE)  # ticks

MAX_LIFE = 12
LANDING_HEAL = 1
SPIKE_DAMAGE = 5
CEILING_DAMAGE = 5
BLINK = round(0.640 * TICK_RATE)  # ticks; it does not protect

# Shares of plain, spikes, belts, spring and flip, for each tier.
MIX = ((10, 2, 1, 1, 1), (7, 2, 1, 1, 1), (4, 2, 1, 1, 1), (1, 2, 1, 1, 1), (0, 2, 1, 0, 0))
FIRST_TIER = {Difficulty.EASY: 0, Difficulty.NORMAL: 1, Difficulty.HARD: 2}
FLOORS_PER_TIER = 40

# Ours: the slack that the fair layout's route leaves a person.
FAIR_REACTION = {Difficulty.EASY: 21, Difficulty.NORMAL: 15, Difficulty.HARD: 12}  # ticks
FAIR_MARGIN = 8.0  # px to spare beside every platform passed, and on every one landed on
FAIR_PACE = 0.85  # the share of walking speed that steering in the air may need
FAIR_HEADROOM = 12.0  # px between a head and the ceiling's reach
FAIR_LONGEST_HOP = 4  # rows

# Adventure and Versus: all ours. Sliding speeds are whole numbers, so that they come to rest.
FLOORS_PER_ZONE = 20
LAMP_RADIUS = 96  # px that a helmet lights in the dark, for the eye alone

CART_TRAVEL = 48  # px to either side of its home
CART_SPEED = 60  # px/s
PLANK_HOLD = round(0.750 * TICK_RATE)  # ticks
PLANK_FALL = round(0.500 * TICK_RATE)  # ticks in which its pieces drop, for the eye alone
MUSHROOM_HEIGHT = 24.0  # px above the moving platform
MUSHROOM_FLING = 300  # px/s sideways
MUSHROOM_ROOM = 3  # columns, at least, between one and the wall that it throws toward
ICE_GRIP = 12  # px/s that a held key adds in a tick
ICE_DRAG = 1  # px/s lost in a tick with no key held
GROUND_DRAG = 20  # px/s that a slide loses in a tick, on any other floor
AIR_DRAG = 7  # px/s, likewise
BEAT = 150  # ticks in which the plates go through cold, warm and hot
WARM_FROM = 78  # ticks into the beat
HOT_FROM = 114
HEAT_DAMAGE = 4
STEAM_HEIGHT = 44  # px over a vent; less than ROW_GAP, so that it stays in its own row
GLIDE_SPEED = 75.0  # px/s, the fastest fall through steam

ICICLE_SHIVER = 40  # ticks
ICICLE_ROWS = 2  # from the platform that it hangs under to the one that it falls on
ICICLE_DAMAGE = 3
HOVER = 18  # px from a row's top to the centre of a gem or pick-up
GEM_POINTS = 50  # times the chain
LONGEST_CHAIN = 5
CHAIN_TICKS = 4 * TICK_RATE  # in which the next gem keeps a chain going
HEART_LIFE = 6
CHUTE_SINK = 0.5  # of the scroll's speed, so that the shaft brings him back into sight
NET_DAMAGE = 4
RESCUE_TOP = 96  # px: a hero is put back on the steady floor nearest this height
RESCUE_STUN = 20  # ticks in which a key that is still held cannot walk him off it

SHOVE_WIND_UP = 10  # ticks
SHOVE_WAIT = 60  # ticks after the strike
SHOVE_REACH = 30  # px in front of him
SHOVE_SPEED = 400  # px/s
SHOVE_STUN = 26  # ticks; long enough that he cannot steer straight back
