"""Thousands of bodies, and what they cost.

A restored pile has the same bodies and the same hash, but drifts from one that was never stopped.
The sandbox's remedy, making the live space anew, would here drop several frames each time.
"""

from dataclasses import dataclass
from math import hypot
from typing import Annotated

import msgspec

from demos.controls import Button, Handle
from demos.diagram import Readout
from demos.scene import Count
from demos.scenes.sandbox import pull_toward
from demos.sprites import Costume
from demos.toybox import Toybox
from shared.physics import Body, BodyType, Disc, Space
from shared.physics.broad_phase import pairs_within, use_grid
from shared.plain import BadDataError, Plain, from_plain, to_plain
from shared.rules.geometry import Point, Rect
from shared.rules.overlay import Role
from shared.text.i18n import N_, _
from shared.world import TICK, Options, Status

FIELD = Rect(0, 0, 840, 448)
ROOM = Rect(6, 6, 828, 436)
LIMIT = 5000
FIRST_POUR, POUR = 2000, 500  # bodies
RADIUS = 4  # px
GRAVITY = 160  # px/s²; gentle, since the solver lets a deep pile sag under more
SPOUTS, SPOUT_GAP = 32, 25  # how many spouts, and px between them
POUR_TICKS = 4  # between two rows
POUR_SPEED = 150  # px/s
STRIPE, STRIPES = 250, 6  # bodies of one colour, and colours
PADDLE_ID = 5
RECOUNT_TICKS = 15
# Far past anything that stirring does. A stored pile beyond them could take minutes to step.
MOST_NEIGHBOURS = 20  # pairs for each body
TOP_SPEED = 5000  # px/s
REST_TICKS = 1800  # left alone for this long, the scene is done until it is next handled


@dataclass
class Pouring:
    wanted: Annotated[int, msgspec.Meta(ge=0, le=LIMIT)]
    left_alone: Count
    paddle: tuple[
        Annotated[float, msgspec.Meta(ge=0, le=FIELD.width)],
        Annotated[float, msgspec.Meta(ge=0, le=FIELD.height)],
    ]


class Pile(Toybox):
    name = "pile"
    title = N_("Thousands of bodies")
    terms = N_("broad phase, profiling")
    lesson = N_(
        "Testing every pair grows with the square of the count. So an engine first runs a broad "
        "phase, which keeps only pairs whose boxes meet, and tests those few exactly."
    )
    try_this = N_("Stir the pile. Then pour in more until your machine has to slow down.")
    in_practice = N_(
        "A round body has only a few neighbours, however many you pour. Draw them all in one batch."
    )
    controls = (Button("pour", N_("Pour 500 more")), Button("empty", N_("Empty it")))
    field = FIELD
    handles = (Handle((420, 200), ROOM.inset(44), size=(64, 64)),)
    sources = (pairs_within, use_grid, Space.poses)
    kinds = ("bead",)
    limit = LIMIT
    action = N_("Pour")

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.wanted = FIRST_POUR
        self._left_alone = 0  # ticks
        self._pairs = (-1, 0)  # when they were counted, and how many

    def build(self) -> None:
        self.space = Space((0, -GRAVITY), iterations=5)
        use_grid(self.space, 2 * RADIUS, LIMIT)
        self.enclose(ROOM)
        paddle = Body(PADDLE_ID, "paddle", Disc(32), self.points[0], type=BodyType.KINEMATIC)
        self.paddle = self.space.add(paddle)

    def make(self, id: int, kind: str, at: Point) -> Body:
        return Body(id, kind, Disc(RADIUS), at, upright=True)

    def costume(self, body: Body) -> Costume | None:
        if body.kind == "bead":
            return Costume(f"demos/bead_{body.id // STRIPE % STRIPES}")
        return Costume("demos/paddle") if body is self.paddle else None

    def press(self, key: str) -> None:
        self.changed(key)
        if key == "pour":
            self.wanted = min(LIMIT, self.wanted + POUR)
            self.announce("add")
        else:
            self.wanted, self.toys = 0, {}
            self.build()

    def changed(self, key: str | None) -> None:
        self._left_alone, self.status = 0, Status.PLAYING

    def fire(self, down: bool) -> None:
        if down:
            self.press("pour")

    def run_tick(self) -> None:
        # A few spouts on each tick, so that no one tick pays for a whole row.
        for spout in range(self.tick % POUR_TICKS, SPOUTS, POUR_TICKS):
            if len(self.toys) < self.wanted:
                x = FIELD.width / 2 + (spout - (SPOUTS - 1) / 2) * SPOUT_GAP
                bead = self.add("bead", (x + self.rng.uniform(-8, 8), ROOM.top - RADIUS))
                bead.velocity = (0, -POUR_SPEED)
        pull_toward(self.paddle, self.points[0])
        self.space.step(TICK)
        self._left_alone += 1
        if self._left_alone >= REST_TICKS:
            self.status = Status.DONE

    def near_pairs(self) -> int:
        moment = self.tick // RECOUNT_TICKS
        if self._pairs[0] != moment or not self.toys:
            self._pairs = (moment, pairs_within(self.space, 2 * RADIUS))
        return self._pairs[1]

    def readouts(self) -> list[Readout]:
        count = len(self.toys)
        bodies = _("{count} of {limit}").format(count=f"{count:,}", limit=f"{LIMIT:,}")
        if self.full:
            bodies = _("{limit:,} is the limit: no more will be added").format(limit=LIMIT)
        every = f"{count:,} × {max(0, count - 1):,} / 2 = {count * (count - 1) // 2:,}"
        near = _("{count:,} pairs whose boxes meet").format(count=self.near_pairs())
        return [
            Readout(_("Bodies"), bodies, _("full") if self.full else "", Role.WRONG),
            Readout(_("Every pair"), every),
            Readout(_("Broad phase"), near),
        ]

    def own_state(self) -> Plain:
        x, y = self.paddle.position
        return {**super().own_state(), **to_plain(Pouring(self.wanted, self._left_alone, (x, y)))}

    def resume_own(self, own: Plain) -> None:
        pouring = from_plain(own, Pouring)
        super().resume_own(own)
        crushed = pairs_within(self.space, 2 * RADIUS) > MOST_NEIGHBOURS * len(self.toys)
        if crushed or any(hypot(*toy.velocity) > TOP_SPEED for toy in self.toys.values()):
            raise BadDataError("the pile's bodies are impossibly crowded or fast")
        self.wanted, self.paddle.position = pouring.wanted, pouring.paddle
        self._left_alone = pouring.left_alone
