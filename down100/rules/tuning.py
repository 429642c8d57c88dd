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
