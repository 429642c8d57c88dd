"""The playground's shared figures. Each scene's own set-up stands beside its lesson."""

from shared.rules.geometry import Rect

FIELD = Rect(0, 0, 420, 224)  # px; the diagram shows it at 2x
BEYOND = 500  # px: far enough to be out of sight
GRAVITY = 1250  # px/s², as in Down 100

MOVE_SECONDS = 0.1  # between two moves of a stepping scene
READY_SECONDS = 0.6  # an experiment shows its set-up for this long before it runs
RESULT_SECONDS = 1.8  # and its result for this long, before it runs again
CONCLUSION_SECONDS = 3  # a walkthrough stays on its last step for this long
SLOW_MOTION = 0.2  # of full speed

NUDGE_TICKS = 12  # a press shorter than this moves exactly 1 px
PACE_TICKS = 6  # a longer one gains 1 px a tick this often
TOP_PACE = 4  # px a tick, in a scene shown at 2x

# The rules version is a fingerprint of these. A constant joins them only if it changes what an
# existing scene does, since every stored recording then counts as made under other rules.
VERSIONED = (
    "FIELD",
    "GRAVITY",
    "MOVE_SECONDS",
    "READY_SECONDS",
    "RESULT_SECONDS",
    "SLOW_MOTION",
    "NUDGE_TICKS",
    "PACE_TICKS",
    "TOP_PACE",
)


def steering_pace(held_ticks: int) -> int:
    if held_ticks < NUDGE_TICKS:
        return int(held_ticks == 0)
    return 1 + (held_ticks - NUDGE_TICKS) // PACE_TICKS
