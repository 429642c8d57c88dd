"""One-way platforms: solid from above, and absent from the side and from below.

The engine cannot tell those apart from a contact alone, and a fast fall leaves no contact at all.
So a landing is decided before the step, from where the feet were, and the fall is shortened to
end on the top that it would have crossed.
"""

from collections.abc import Iterable
from math import sqrt

from msgspec import Struct

from shared.physics.body import Body, BodyType
from shared.physics.space import NORMAL_LENGTH, Contact, Space
from shared.rules.geometry import intersection
from shared.rules.overlay import BoxFigure, DotFigure, Figure, LineFigure, Role

FORGIVENESS = 0.5  # px that feet may be under a top and still count as above it
REST_DEPTH = 0.05  # px: deep enough for the engine to see, too shallow for it to push back
_SAME_SPEED = 1e-3  # px/s of solver rounding, which is not rising
_DYNAMIC = BodyType.DYNAMIC


class Edge(Struct, gc=False):
    """A body's top or its soles, just before a step.

    Sideways moves count first: `left` and `right` are where the step will leave them.
    """

    id: int
    left: float
    right: float
    y: float
    speed: float  # px/s, upward

    @classmethod
    def top_of(cls, body: Body, seconds: float) -> "Edge":
        rect = body.rect.moved(body.velocity[0] * seconds, 0)
        return cls(body.id, rect.left, rect.right, rect.top, body.velocity[1])

    @classmethod
    def feet_of(cls, body: Body, seconds: float) -> "Edge":
        rect = body.rect.moved(body.velocity[0] * seconds, 0)
        return cls(body.id, rect.left, rect.right, rect.bottom, body.velocity[1])


def may_land(feet: Edge, top: Edge) -> bool:
    """The one-way rule: the feet are over the top, not under it, and not rising against it."""
    over = feet.left < top.right and top.left < feet.right
    return over and feet.y >= top.y - FORGIVENESS and feet.speed <= top.speed + _SAME_SPEED


def sweep(feet: Edge, tops: Iterable[Edge], seconds: float) -> tuple[Edge | None, float]:
    """The first top that the feet meet in this step, and the speed that ends the step on it."""
    met, end = None, feet.y + feet.speed * seconds
    for top in tops:
        top_end = top.y + top.speed * seconds
        if top_end >= end and may_land(feet, top):
            met, end = top, top_end
    return met, (end - REST_DEPTH - feet.y) / seconds if met else feet.speed


def launch_speed(height: float, gravity: float, seconds: float) -> float:
    """The speed, relative to a platform, that throws a body `height` px above it.

    Set it after a step. A step moves before it applies gravity,
    which is worth half a step's gravity of extra speed.
    """
    return sqrt(2 * gravity * height) - gravity * seconds / 2


class OneWay:
    """Makes bodies of some kinds one-way for riders. `prepare` or `aim` each rider every step."""

    def __init__(self, space: Space, rider_kind: str, *platform_kinds: str) -> None:
        self._space = space
        self._expected: dict[int, int] = {}
        self._has_corners = False  # Some rider's feet are as wide as its body.
        self.standing: dict[int, int] = {}
        """After a step: the id of what each rider is on, by the rider's id."""
        self.refused: list[tuple[Body, Body]] = []
        """After a step: the pairs that overlapped and were let through."""
        for kind in platform_kinds:
            space.on_contact(rider_kind, kind, pre_solve=self._judge)

    def prepare(self, rider: Body, platforms: Iterable[Body], seconds: float) -> None:
        """`aim`, for a rider whose whole underside is feet."""
        self._has_corners = True
        tops = [Edge.top_of(platform, seconds) for platform in platforms]
        self.aim(Edge.feet_of(rider, seconds), rider.velocity[0], tops, seconds)

    def aim(self, feet: Edge, across: float, tops: Iterable[Edge], seconds: float) -> float:
        """Picks the one contact to accept, and sends the rider there. Returns its upward speed.

        Feet must be narrower than their body, so that it never stands on a corner.
        """
        top, speed = sweep(feet, tops, seconds)
        if top:
            self._expected[feet.id] = top.id
        self._space.bodies[feet.id].raw.velocity = across, speed
        return speed

    def step(self, seconds: float) -> None:
        """Steps the space, and fills `standing` and `refused`."""
        self.standing, self.refused = {}, []
        self._space.step(seconds)
        self._expected.clear()

    def figures(self) -> list[Figure]:
        """What `Space.figures` leaves out: the contacts that the engine did not solve."""
        figures = [figure for a, b in self.refused for figure in _refusal_figures(a, b)]
        bodies = self._space.bodies
        for rider, carrier in self.standing.items():
            if rider in bodies and carrier in bodies and bodies[carrier].type is _DYNAMIC:
                figures += _riding_figures(bodies[rider], bodies[carrier])
        return figures

    def _judge(self, contact: Contact) -> bool:
        rider, platform = contact.a, contact.b
        if self._expected.get(platform.id) == rider.id:
            rider, platform = platform, rider
        elif self._expected.get(rider.id) != platform.id:
            self.refused.append((rider, platform))
            return False
        self.standing[rider.id] = platform.id
        if platform.type is _DYNAMIC:
            return False  # Solving it would let a rider press the carrier down.
        if self._has_corners and contact.normal[0]:
            _make_vertical(contact)
        return True


def _refusal_figures(a: Body, b: Body) -> list[Figure]:
    """Marks the overlap of two bodies whose contact was refused."""
    if not (shared := intersection(a.rect, b.rect, touching=True)):
        return []
    return [BoxFigure(shared, Role.REFUSED, filled=True), DotFigure(shared.centre, Role.REFUSED)]


def _riding_figures(rider: Body, carrier: Body) -> list[Figure]:
    """The contact between two dynamic bodies, which the engine is not asked to solve."""
    x, y = (rider.position[0] + carrier.position[0]) / 2, rider.rect.bottom
    normal = LineFigure(((x, y), (x, y + NORMAL_LENGTH)), Role.CONTACT, arrow=True)
    return [normal, DotFigure((x, y), Role.CONTACT)]


def _make_vertical(contact: Contact) -> None:
    """Forces a vertical normal: at the very edge of a top, the engine would push sideways."""
    points = contact.raw.contact_point_set
    points.normal = type(points.normal)(0, -1)
    contact.raw.contact_point_set = points
