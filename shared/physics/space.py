"""A pymunk space, with ordered queries and callbacks that cannot fail quietly."""

from collections import defaultdict
from collections.abc import Callable
from operator import attrgetter
from typing import Any

import pymunk
import pymunk.batch
from msgspec import Struct

from shared.physics.body import EVERYTHING, Body, BodyType, Box, Filter
from shared.rules.geometry import Point, Rect
from shared.rules.overlay import DotFigure, Figure, LineFigure, Role

NORMAL_LENGTH = 12  # px, as the X-ray draws it
_BY_ID = attrgetter("id")
_FIELDS = pymunk.batch.BodyFields
_POSE_FIELDS = _FIELDS.BODY_ID | _FIELDS.POSITION | _FIELDS.ANGLE


class Contact(Struct, gc=False):
    """Two bodies that touch. Good only during the callback that was given it."""

    a: Body
    b: Body
    raw: pymunk.Arbiter

    @property
    def normal(self) -> Point:
        """The contact's normal, from `a` toward `b`."""
        return self.raw.normal

    @property
    def points(self) -> list[Point]:
        return [point.point_a for point in self.raw.contact_point_set.points]

    def figures(self, role: Role = Role.CONTACT) -> list[Figure]:
        dx, dy = (NORMAL_LENGTH * part for part in self.normal)
        arrows = [LineFigure(((x, y), (x - dx, y - dy)), role, arrow=True) for x, y in self.points]
        return [*arrows, *(DotFigure(point, role) for point in self.points)]


class Space:
    def __init__(self, gravity: Point = (0, 0), *, iterations: int = 10) -> None:
        self.raw = pymunk.Space()
        self.raw.gravity, self.raw.iterations = gravity, iterations
        self.bodies: dict[int, Body] = {}
        self.roster_version = 0
        """Goes up with every add and remove, so that watchers can skip comparing."""
        self._owners: dict[pymunk.Shape | None, Body] = {}
        self._spares: defaultdict[tuple[str, object], list[Body]] = defaultdict(list)
        """Removed bodies that `place` can use, since new ones are slow to make and to collect."""
        self._stepping = False
        self._collision_types: dict[str, int] = {}
        self._callback_error: BaseException | None = None
        self._batch: pymunk.batch.Buffer | None = None

    def add(self, body: Body) -> Body:
        """Never call it from a callback: bodies added there join in another order on each run."""
        self._refuse_in_a_step()
        if body.id in self.bodies:
            raise ValueError(f"the space already has a body {body.id}")
        body.raw_shape.collision_type = self._collision_type(body.kind)
        self.raw.add(body.raw, body.raw_shape)
        self.bodies[body.id] = self._owners[body.raw_shape] = body
        self.roster_version += 1
        return body

    def place(
        self, id: int, kind: str, box: Box, at: Point, velocity: Point, filter: Filter
    ) -> Body:
        """Makes `id` such a kinematic body. It moves the one that it has, if that will do."""
        if (body := self.bodies.get(id)) and body.kind == kind and body.shape == box:
            body.launch(at, velocity, filter)
            self.reindex(body)
            return body
        if body:
            self.remove(body)
        spares = self._spares[kind, box]
        body = spares.pop() if spares else Body(id, kind, box, at, type=BodyType.KINEMATIC)
        body.id = id
        body.launch(at, velocity, filter)
        return self.add(body)

    def remove(self, body: Body) -> None:
        self._refuse_in_a_step()
        self.raw.remove(body.raw_shape, body.raw)
        del self.bodies[body.id], self._owners[body.raw_shape]
        self.roster_version += 1
        if (spares := self._spares.get((body.kind, body.shape))) is not None:
            spares.append(body)
        self._raise_callback_error()

    def reindex(self, body: Body) -> None:
        self.raw.reindex_shape(body.raw_shape)

    def step(self, seconds: float) -> None:
        """Moves the bodies, finds contacts, then applies gravity and solves."""
        self._stepping = True
        try:
            self.raw.step(seconds)
        finally:
            self._stepping = False
        if self._callback_error:
            self._raise_callback_error()

    def on_contact(
        self,
        kind_a: str,
        kind_b: str,
        *,
        begin: Callable[[Contact], bool] | None = None,
        pre_solve: Callable[[Contact], bool] | None = None,
        post_solve: Callable[[Contact], None] | None = None,
        separate: Callable[[Contact], None] | None = None,
    ) -> None:
        """False from `begin` ignores the pair until they part; from `pre_solve`, for one step."""
        handler = self.raw.add_collision_handler(
            self._collision_type(kind_a), self._collision_type(kind_b)
        )
        phases = {
            "begin": begin,
            "pre_solve": pre_solve,
            "post_solve": post_solve,
            "separate": separate,
        }
        for phase, callback in phases.items():
            if callback:
                setattr(handler, phase, self._guarded(callback))

    def near(self, rect: Rect, filter: Filter = EVERYTHING) -> list[Body]:
        """Candidates whose bounds touch the rect, by id. Follow it with the exact test."""
        x, y = rect.left, rect.bottom
        shapes = self.raw.bb_query(pymunk.BB(x, y, x + rect.width, y + rect.height), filter.raw)
        return sorted(map(self._owners.__getitem__, shapes), key=_BY_ID) if shapes else []

    def at(self, point: Point, reach: float = 0, filter: Filter = EVERYTHING) -> list[Body]:
        """The bodies within `reach` of a point, nearest first."""
        hits = self.raw.point_query(point, reach, filter.raw)
        ranked = sorted((hit.distance, self._owners[hit.shape].id) for hit in hits)
        return [self.bodies[id] for _distance, id in ranked]

    def poses(self) -> tuple[memoryview, memoryview]:
        """Every body at once: engine ids (pointer-sized), and x, y, angle (doubles).

        The order changes after a removal, and the memory is reused by the next call.
        """
        batch = self._batch = self._batch or pymunk.batch.Buffer()
        batch.clear()
        pymunk.batch.get_space_bodies(self.raw, _POSE_FIELDS, batch)
        return memoryview(batch.int_buf()), memoryview(batch.float_buf())

    def contact_figures(self) -> list[Figure]:
        """The contacts that the last step solved, each with its normal."""
        figures: list[Figure] = []

        def collect(arbiter: pymunk.Arbiter, body: Body) -> None:
            contact = Contact(body, self._owners[arbiter.shapes[1]], arbiter)
            if contact.b.raw.body_type != pymunk.Body.DYNAMIC or body.id < contact.b.id:
                figures.extend(contact.figures())

        for body in self.bodies.values():
            if body.raw.body_type == pymunk.Body.DYNAMIC:
                body.raw.each_arbiter(collect, body)
        return figures

    def figures(self) -> list[Figure]:
        return [*(body.figure() for body in self.bodies.values()), *self.contact_figures()]

    def _collision_type(self, kind: str) -> int:
        return self._collision_types.setdefault(kind, len(self._collision_types) + 1)

    def _refuse_in_a_step(self) -> None:
        if self._stepping:
            raise RuntimeError("add and remove bodies after the step, not in a callback")

    def _guarded(self, callback: Callable[[Contact], bool | None]) -> Callable[..., bool | None]:
        """pymunk swallows a callback's exception, so this keeps it to raise after the step."""

        def call(arbiter: pymunk.Arbiter, _space: Any, _data: Any) -> bool | None:
            try:
                a, b = arbiter.shapes
                return callback(Contact(self._owners[a], self._owners[b], arbiter))
            except BaseException as error:
                self._callback_error = self._callback_error or error
                return False

        return call

    def _raise_callback_error(self) -> None:
        if self._callback_error:
            error, self._callback_error = self._callback_error, None
            raise error
