"""Five methods judge one pair of game sprites at once, each with a map of where it is wrong."""

from dataclasses import dataclass
from functools import cache
from time import perf_counter

from demos import methods, sprites
from demos.controls import Choice, Handle
from demos.diagram import Artwork, Cells, Picture, Readout, verdict
from demos.methods import Cutout, Method, cutout
from demos.scene import Drag, Source
from demos.wandering import WANDER, Wandering
from shared.rules.geometry import Mask, Pixel, Point, Rect, mask_intersection, point_in_rect
from shared.rules.overlay import BoxFigure, DotFigure, Figure, LabelFigure, Role
from shared.text.i18n import N_, _

FIELD = Rect(0, 0, 140, 74)
FIXED_CORNER = (20, 20)
ROUGH = (methods.PICTURE_BOX, methods.TIGHT_BOX, methods.CIRCLE, methods.ENGINE)
METHODS = (*ROUGH, methods.PIXEL_MASK)

OFFSETS = range(-18, 38)  # px on each axis: every place where the pictures meet, and a border
CELL = 0.5  # field px for each of those on a map
MAP_CORNERS = ((78, 39), (110, 39), (78, 2), (110, 2))
MAPS = tuple(Rect(x, y, len(OFFSETS) * CELL, len(OFFSETS) * CELL) for x, y in MAP_CORNERS)


def _pair() -> tuple[Cutout, Cutout]:
    return cutout(sprites.HERO_FALLING), cutout(sprites.FAST_TANK)


@dataclass(frozen=True)
class Survey:
    """One method's answers at every offset."""

    false_hits: Mask
    false_misses: Mask

    @property
    def wrong(self) -> int:
        return sum(row.bit_count() for row in self.false_hits.rows + self.false_misses.rows)


@cache
def hit_map(method: Method) -> Mask:
    a, b = _pair()

    def row(y: int) -> int:
        hits = (i for i, x in enumerate(OFFSETS) if method.test(a, b, (x, y)))
        if method not in ROUGH:
            return sum(1 << i for i in hits)
        # Two convex shapes hit along one unbroken run, so only its ends need finding.
        if (first := next(hits, None)) is None:
            return 0
        last = next(x for x in reversed(OFFSETS) if method.test(a, b, (x, y))) - OFFSETS.start
        return (2 << last) - (1 << first)

    return Mask(len(OFFSETS), tuple(map(row, OFFSETS)))


@cache
def survey(method: Method) -> Survey:
    rows = list(zip(hit_map(method).rows, hit_map(methods.PIXEL_MASK).rows, strict=True))
    return Survey(
        Mask(len(OFFSETS), tuple(said & ~truth for said, truth in rows)),
        Mask(len(OFFSETS), tuple(truth & ~said for said, truth in rows)),
    )


@cache
def cost(method: Method) -> float:
    """Microseconds a test on this machine. It is only ever shown, so no state depends on it."""
    a, b = _pair()
    offsets = [(x, y) for x in OFFSETS[::8] for y in OFFSETS[::8]]

    def once() -> float:
        start, rounds = perf_counter(), 0
        while (taken := perf_counter() - start) < 0.002:  # A browser's clock is coarse.
            rounds += 1
            for offset in offsets:
                method.test(a, b, offset)
        return taken / max(1, rounds)

    return min(once() for _round in range(2)) / len(offsets) * 1e6


class Compare(Wandering):
    name = "compare"
    title = N_("Five methods, one pair")
    terms = N_("bounding volume, convex hull")
    lesson = N_(
        "Every method judges the same two game sprites, and the pixel mask is the truth. Each map "
        "colours the tank's positions at which that method is wrong."
    )
    try_this = N_("Steer the dot into a pink area. Can you fool all four at once?")
    in_practice = N_(
        "A box round the picture never misses a hit. So test boxes first, and masks only when "
        "those hit."
    )
    legend = (
        (Role.GUIDE, N_("The pixels really meet")),
        (Role.WRONG, N_("A false hit")),
        (Role.MOVER, N_("A false miss")),
        (Role.MEASURE, N_("Where the tank is now")),
    )
    controls = (
        Choice("method", N_("Outline"), tuple(method.label for method in METHODS), 1),
        WANDER,
    )
    field = FIELD
    handles = (Handle((48, 45), Rect(1, 1, 59, 57), grip=(8, 8)),)
    sources = tuple(method.test for method in METHODS)
    top_pace = 1
    pace = 1 / 8

    @property
    def chosen_source(self) -> Source:
        return METHODS[self.settings["method"]].test

    @property
    def offset(self) -> Pixel:
        x, y = self.points[0]
        return (x - FIXED_CORNER[0], y - FIXED_CORNER[1])

    def grab(self, point: Point) -> Drag:
        """A click on a map drags that map's dot instead of the tank."""
        frame = next((frame for frame in MAPS if point_in_rect(point, frame)), None)
        if frame is None:
            return super().grab(point)
        x, y = (corner + OFFSETS.start - 0.5 for corner in FIXED_CORNER)
        return lambda to: (x + (to[0] - frame.left) / CELL, y + (to[1] - frame.bottom) / CELL)

    def says(self, method: Method) -> bool:
        return method.test(*_pair(), self.offset)

    @property
    def hit(self) -> bool:
        return self.says(methods.PIXEL_MASK)

    def pictures(self) -> list[Artwork]:
        hero, tank = _pair()
        shared = mask_intersection(hero.mask, tank.mask, self.offset)
        pictures: list[Artwork] = [
            Picture(hero.name, hero.box.moved(*FIXED_CORNER).centre),
            Picture(tank.name, tank.box.moved(*self.points[0]).centre),
            Cells(shared, FIXED_CORNER, Role.HIT, opacity=0.6),
        ]
        for method, corner in zip(ROUGH, MAP_CORNERS, strict=True):
            pictures += [
                Cells(hit_map(methods.PIXEL_MASK), corner, Role.GUIDE, CELL, opacity=0.5),
                Cells(survey(method).false_hits, corner, Role.WRONG, CELL),
                Cells(survey(method).false_misses, corner, Role.MOVER, CELL),
            ]
        return pictures

    def overlay(self) -> list[Figure]:
        (hero, tank), chosen = _pair(), METHODS[self.settings["method"]]
        fixed, mover = (Role.HIT, Role.HIT) if self.says(chosen) else (Role.FIXED, Role.MOVER)
        figures = chosen.outline(hero, FIXED_CORNER, fixed)
        figures += chosen.outline(tank, self.points[0], mover)
        dx, dy = ((part - OFFSETS.start + 0.5) * CELL for part in self.offset)
        for method, frame in zip(ROUGH, MAPS, strict=True):
            wrong = self.says(method) != self.hit
            figures += [
                BoxFigure(frame, Role.WRONG if wrong else Role.GUIDE),
                LabelFigure(
                    (frame.centre[0], frame.top + 3),
                    _(method.label),
                    Role.WRONG if wrong else Role.FIXED,
                ),
            ]
            if point_in_rect(dot := (frame.left + dx, frame.bottom + dy), frame):
                figures.append(DotFigure(dot, Role.MEASURE))
        return figures

    def readouts(self) -> list[Readout]:
        text = _("{cost:.1f} µs a test, wrong in {count} places")
        return [
            verdict(
                _(method.label),
                text.format(cost=cost(method), count=survey(method).wrong),
                self.says(method),
                truth=self.hit,
            )
            for method in METHODS
        ]
