"""The five zones: which platforms each one deals, and where its icicles hang."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from down100.rules import tuning
from down100.rules.course import Course
from down100.rules.heroes import HALF
from down100.rules.kinds import KINDS, Kind
from down100.rules.platforms import Platform
from down100.rules.things import IDS_PER_ROW, SIZES, Thing, ThingKind
from down100.rules.tuning import Graded
from shared.rules.rng import Rng

KEEP, MINE, GROTTO, ICE_CAVES, FORGE, VAULT_ZONE = range(6)


class Stretch(NamedTuple):
    """Some floors of a zone. Each new thing arrives in a stretch of its own, with no spikes."""

    start: int  # floors into the zone
    shares: Mapping[Kind, int]
    icicles: bool = False


def _belts(each: int) -> dict[Kind, int]:
    return {Kind.BELT_LEFT: each, Kind.BELT_RIGHT: each}


def _mushrooms(each: int) -> dict[Kind, int]:
    return {Kind.MUSHROOM_LEFT: each, Kind.MUSHROOM_RIGHT: each}


_STRETCHES = (
    (
        Stretch(0, {Kind.PLAIN: 1}),
        Stretch(3, {Kind.PLAIN: 7, **_belts(2)}),
        Stretch(5, {Kind.PLAIN: 8, Kind.SPRING: 3}),
        Stretch(7, {Kind.PLAIN: 8, Kind.SPIKES: 2}),
        Stretch(9, {Kind.PLAIN: 8, Kind.FLIP: 3}),
        Stretch(11, {Kind.PLAIN: 8, **_belts(1), Kind.SPRING: 2, Kind.SPIKES: 2, Kind.FLIP: 2}),
    ),
    (
        Stretch(0, {Kind.PLAIN: 5, Kind.CART: 4}),
        Stretch(4, {Kind.PLAIN: 5, Kind.PLANK: 5}),
        Stretch(8, {Kind.PLAIN: 5, Kind.CART: 5, Kind.PLANK: 5, Kind.SPIKES: 3}),
    ),
    (
        Stretch(0, {Kind.PLAIN: 1}),
        Stretch(2, {Kind.PLAIN: 7, **_mushrooms(2)}),
        Stretch(7, {Kind.PLAIN: 16, **_mushrooms(4), Kind.SPIKES: 2}),
    ),
    (
        Stretch(0, {Kind.PLAIN: 4, Kind.ICE: 5}),
        Stretch(4, {Kind.PLAIN: 5, Kind.ICE: 5}, icicles=True),
        Stretch(7, {Kind.PLAIN: 4, Kind.ICE: 10, Kind.SPIKES: 4}, icicles=True),
    ),
    (
        Stretch(0, {Kind.PLAIN: 5, Kind.PLATE: 5}),
        Stretch(2, {Kind.PLAIN: 6, Kind.VENT: 4}),
        Stretch(4, {**_belts(1), Kind.PLATE: 7, Kind.VENT: 4, Kind.SPIKES: 8}),
    ),
)
_WEIGHTS: Graded[Mapping[Kind, int]] = Graded(
    {Kind.SPIKES: 3, Kind.ICE: 1},
    {Kind.SPIKES: 3},
    {Kind.PLAIN: 1, Kind.SPIKES: 8, **_mushrooms(1)},
)


class Zones(Struct, frozen=True):
    """What a `ZoneCourse` deals from. It is part of its variant's tuning."""

    stretches: tuple[tuple[Stretch, ...], ...] = _STRETCHES
    """Each zone's stretches. The last has everything that the zone offers."""
    weights: Graded[Mapping[Kind, int]] = _WEIGHTS
    """What a kind's share is multiplied by, in place of `usual_weight`."""
    usual_weight: int = 2
    haste: Graded[int] = Graded(1, 1, 2)
    """How many times sooner each stretch begins."""


_ICICLE_ID = IDS_PER_ROW - 1  # its place among the things of the row that it hangs under
_ICICLE_SPOTS = (0, -16, 16, -32, 32)  # px from the centre of the floor that it falls on
_ICICLE_HALF = SIZES[ThingKind.ICICLE][0] / 2


class ZoneCourse(Course):
    """A course that is dealt zone by zone."""

    zones = Zones()
    rows_ahead = 1 + tuning.ICICLE_ROWS  # An icicle must be hung before its row comes into sight.

    def stretch_of(self, row: int) -> Stretch:
        haste = self.zones.haste.on(self.options.difficulty)
        into = self.floor_of_row(row) % tuning.FLOORS_PER_ZONE * haste
        stretches = self.zones.stretches[self.zone_of_row(row)]
        return next(stretch for stretch in reversed(stretches) if stretch.start <= into)

    def draw_kind(self, rng: Rng, row: int) -> Kind:
        kinds, weights = [], self.zones.weights.on(self.options.difficulty)
        for kind, share in self.stretch_of(row).shares.items():
            kinds += [kind] * share * weights.get(kind, self.zones.usual_weight)
        return rng.choice(kinds)

    def steady_kind(self, rng: Rng, row: int) -> Kind:
        return rng.choice([kind for kind in self.stretch_of(row).shares if KINDS[kind].steady])

    def may_swap(self, row: int, later: int) -> bool:
        return self.stretch_of(row) is self.stretch_of(later)

    def furnish(self, row: Platform, on_route: bool, rows: Mapping[int, Platform]) -> list[Thing]:
        if on_route or row.row <= self.start_row or not self.stretch_of(row.row).icicles:
            return []
        return _icicle_over(row, rows)


def _icicle_over(floor: Platform, rows: Mapping[int, Platform]) -> list[Thing]:
    """An icicle over `floor`, if there is a roof to hang it from and a clear drop."""
    roof, *between = (rows.get(floor.id - up) for up in range(tuning.ICICLE_ROWS, 0, -1))
    if not roof or KINDS[floor.kind].damage:
        return []
    for x in (floor.x + spot for spot in _ICICLE_SPOTS):
        clear = all(p and abs(x - p.x) > tuning.PLATFORM_WIDTH / 2 + _ICICLE_HALF for p in between)
        if clear and abs(x - roof.x) <= tuning.PLATFORM_WIDTH / 2 - HALF:
            return [Thing(roof.row * IDS_PER_ROW + _ICICLE_ID, ThingKind.ICICLE, roof.row, x)]
    return []
