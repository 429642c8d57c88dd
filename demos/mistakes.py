"""Popular WRONG versions, kept only so that scenes can show them failing. No game calls these."""

from shared.geometry import Rect


def naive_centres(fixed: Rect, mover: Rect) -> bool:
    """WRONG: corners stand in for centres, and there is no abs()."""
    reach_x = (fixed.width + mover.width) / 2
    reach_y = (fixed.height + mover.height) / 2
    return fixed.left - mover.left < reach_x and fixed.bottom - mover.bottom < reach_y


def naive_centres_with_abs(fixed: Rect, mover: Rect) -> bool:
    """STILL WRONG: corners stand in for centres, which holds only for equal sizes."""
    reach_x = (fixed.width + mover.width) / 2
    reach_y = (fixed.height + mover.height) / 2
    return abs(fixed.left - mover.left) < reach_x and abs(fixed.bottom - mover.bottom) < reach_y
