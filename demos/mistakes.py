"""Popular WRONG versions, kept only so that scenes can show them failing. No game calls these."""

from collections.abc import Sequence

from shared.blocking import Mover
from shared.geometry import Point, Rect, rects_overlap
from shared.physics import Body, Contact

FEET_MARGIN = 4  # px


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


def tutorial_blocking(
    tanks: Sequence[Mover], moves: Sequence[Point], walls: Sequence[Rect]
) -> None:
    """WRONG: it compares proposals only, stops both tanks, and forgets a tank after one hit."""
    unchecked = []
    for tank, move in zip(tanks, moves, strict=True):
        tank.proposed = wish = tank.rect.moved(*move)
        tank.blocked = any(rects_overlap(wish, wall, touching=True) for wall in walls)
        unchecked.append((tank, wish))
    while unchecked:
        tank, wish = unchecked.pop(0)
        for other, other_wish in unchecked:
            if rects_overlap(wish, other_wish, touching=True):
                tank.blocked = other.blocked = True
                unchecked.remove((other, other_wish))
                break
    for tank in tanks:
        if tank.proposed and not tank.blocked:
            tank.rect = tank.proposed


def one_way_by_normal(contact: Contact) -> bool:
    """WRONG: the normal is only the shortest way out, which may be up for a hero from below."""
    return contact.normal[1] < -0.5


def one_way_by_margin(contact: Contact) -> bool:
    """WRONG: a near miss from below is within the margin, and a fast fall is beyond it."""
    return contact.a.rect.bottom >= contact.b.rect.top - FEET_MARGIN


def bounce_by_fixed_impulse(body: Body, impulse: float) -> None:
    """WRONG: part of the impulse goes on stopping the fall, so the rest varies."""
    body.push((0, impulse))
