"""The route that a fair shaft guarantees: a rule of thumb, which needs only what is on screen.

    Take the nearest plain floor or belt that you can reach, and then leave again, in good time.

The dealer follows this rule down the shaft ahead of the players, and deals again wherever it
would be stuck. Whoever follows it afterwards meets the same rows, and so finds the same way.

Time is counted as the height on the screen of the platform underfoot, which only ever grows.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta

from down100.rules import tuning
from down100.rules.course import Course
from down100.rules.heroes import within_walls
from down100.rules.kinds import KINDS
from down100.rules.platforms import Platform
from down100.rules.reach import (
    DEADLY_TOP,
    GRIP,
    Ledge,
    Slack,
    Waypoint,
    landings,
    quickest_exit,
    step_off,
)
from shared.world import TICK

_LAST_TOP = DEADLY_TOP - tuning.FAIR_HEADROOM
# Short hops lose ground to the scroll, so he must have time to wait here for a long one.
_LONG_SIGHT = tuning.PLATFORM_HEIGHT + (tuning.FAIR_LONGEST_HOP - 1) * tuning.ROW_GAP
_WOBBLE = 2  # ticks of walking, for a hero who is a stride or so from where he meant to stand


class Foothold(NamedTuple):
    platform: Platform
    x: Annotated[float, Meta(ge=0, le=tuning.FIELD_WIDTH)]
    """Where he is by the time he has reacted to landing."""
    top: Annotated[float, Meta(ge=-1e6, le=1e6)]
    """The platform's height on the screen, at the latest, when he lands on it."""


class Hop(NamedTuple):
    side: int
    way: list[Waypoint]
    """The path, with heights counted from the top that the hero leaves."""
    to: Foothold
    spare: float
    """px of scroll left over on this platform or the next, whichever is less."""


def first_foothold(platform: Platform) -> Foothold:
    return Foothold(platform, platform.x, float(tuning.START_TOP))


def next_hop(start: Foothold, below: Sequence[Platform], course: Course) -> Hop | None:
    """The nearest hop that is in good time, by the side that leaves more to spare."""
    platform, x, top = start
    deepest = platform.row + tuning.FAIR_LONGEST_HOP
    climb = _climb(platform.row, course)
    climate = course.climate
    slack = Slack(tuning.FAIR_MARGIN, tuning.FAIR_PACE * climate.steering)
    reaction = course.reaction_on(platform.row) + climate.reaction
    rows = {
        Ledge((platform.row - p.row) * tuning.ROW_GAP, p.x, p.kind): p
        for p in below
        if p.row <= deepest
    }
    hops = []
    for side in (-1, 1):
        walk = step_off(Ledge(0, platform.x, platform.kind), x, side, 0, climate.gravity)
        if not walk:
            continue
        for landing in landings(walk.fall, rows, slack):
            target = landing.ledge
            if not KINDS[target.kind].steady:
                continue
            # Until he reacts to landing he presses nothing, and a belt takes him along.
            next_reaction = course.reaction_on(rows[target].row)
            carried = KINDS[target.kind].drift * TICK * next_reaction
            room = GRIP - slack.margin
            safe_from = target.x - carried - room
            at = landing.nearest(min(max(walk.fall.x, safe_from), safe_from + 2 * room))
            rest = within_walls(at + carried)
            if abs(rest - target.x) > room + 1e-6:
                continue
            # He starts to react once he has landed and the whole of the target is in sight.
            seen = max(top, tuning.PLATFORM_HEIGHT - target.top)
            gone = seen + (reaction + _WOBBLE + walk.ticks) * climb
            arrival = gone + target.top + landing.ticks * climb
            stay = next_reaction + climate.reaction + _WOBBLE + quickest_exit(target, rest).ticks
            gone_again = max(arrival, _LONG_SIGHT) + stay * _climb(rows[target].row, course)
            spare = _LAST_TOP - max(gone, gone_again)
            if spare >= 0:
                foothold = Foothold(rows[target], rest, arrival)
                hops.append(Hop(side, [(0, walk.fall.x), *landing.waypoints(at)], foothold, spare))
                break
    return min(hops, key=lambda hop: (hop.to.platform.row, -hop.spare), default=None)


def _climb(row: int, course: Course) -> float:
    """px of scroll a tick, at the most, during any hop from `row`."""
    floor = course.floor_of_row(row + tuning.FAIR_LONGEST_HOP, tuning.FIELD_HEIGHT)
    return course.route_speed_on(floor) * TICK
