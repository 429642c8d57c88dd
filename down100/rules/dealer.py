"""Deals the shaft's rows, from the seed and the course alone.

Both layouts draw each row's kind from the table for its depth, and its column at random. Classic
deals them as they come. Fair looks a few rows ahead, and where the route would be stuck it moves
those rows about; if that is not enough, it swaps one with a plain floor or belt that was due
later. Since nothing drawn is thrown away, the mix stays that of the table.
"""

from itertools import product
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from down100.rules import tuning
from down100.rules.course import Course
from down100.rules.kinds import KINDS, Kind
from down100.rules.platforms import Platform, Row, column_x
from down100.rules.reach import GRIP, Ledge, quickest_exit
from down100.rules.route import Foothold, first_foothold, next_hop
from shared.rules.rng import Rng

BELTS = (Kind.BELT_LEFT, Kind.BELT_RIGHT)
_SHUFFLES = 12  # tries by chance, before the dealer lays the rows out itself
_SHUFFLES_PER_SWAP = 3
_BERTH = GRIP + tuning.FAIR_MARGIN  # px from a platform's centre that a drop must keep
_LOOK_AHEAD = 32  # rows, in which to find a plain floor or belt to swap with


class Deck(Struct):
    """All that the dealer remembers."""

    rng: Rng
    next_row: Row = 0
    drawn: Annotated[list[Platform], Meta(max_length=4 * _LOOK_AHEAD)] = []
    """The rows from `next_row` on that have been drawn. Those down to `guide` are final."""
    guide: Foothold | None = None
    """How far down the route has been followed."""

    @classmethod
    def new(cls, seed: int, first_row: int = 0) -> "Deck":
        return cls(Rng.seeded(seed, stream=first_row), first_row)

    def copy(self) -> "Deck":
        drawn = [replace(platform) for platform in self.drawn]
        return Deck(Rng(self.rng.state), self.next_row, drawn, self.guide)

    @property
    def is_in_order(self) -> bool:
        rows = range(self.next_row, self.next_row + len(self.drawn))
        guide_row = self.guide.platform.row if self.guide else self.next_row - 1
        return [p.row for p in self.drawn] == list(rows) and rows.start - 1 <= guide_row < rows.stop


class Dealer:
    def __init__(self, course: Course, deck: Deck) -> None:
        self._course, self._deck = course, deck

    def deal(self) -> Platform:
        deck, course = self._deck, self._course
        if deck.guide and deck.guide.platform.row < deck.next_row:
            deck.guide = self._open_a_way(deck.guide)
        self._draw(1)
        platform = deck.drawn.pop(0)
        deck.next_row += 1
        if course.is_start(platform.row):
            platform.column, platform.kind = tuning.COLUMNS // 2, Kind.PLAIN
            if course.is_fair:
                deck.guide = first_foothold(platform)
            return replace(platform)  # The guide holds the original, which play must not change.
        if kind := course.floor_across(platform.row):
            return Platform(platform.row, tuning.COLUMNS // 2, kind)
        return replace(platform, kind=course.climate.floor_for(platform.kind, platform.row))

    def is_on_route(self, platform: Platform) -> bool:
        """Whether the fair route lands on the row just dealt."""
        guide = self._deck.guide
        return guide is not None and guide.platform.row == platform.row

    def _draw(self, count: int) -> list[Platform]:
        """The next `count` rows."""
        deck = self._deck
        while len(deck.drawn) < count:
            row, column = deck.next_row + len(deck.drawn), deck.rng.below(tuning.COLUMNS)
            platform = Platform(row, column, self._course.draw_kind(deck.rng, row))
            _move(platform, column)
            deck.drawn.append(platform)
        return deck.drawn[:count]

    def _open_a_way(self, start: Foothold) -> Foothold:
        """Settles the rows of the route's next hop."""
        rng = self._deck.rng
        rows = self._draw(tuning.FAIR_LONGEST_HOP)
        for shuffle in range(1, _SHUFFLES + 1):
            if hop := next_hop(start, rows, self._course):
                return hop.to
            if shuffle % _SHUFFLES_PER_SWAP == 0 or not any(map(_is_steady, rows)):
                self._make_steady(rng.choice(rows[-2:]))
            for row in rows:
                _move(row, rng.below(tuning.COLUMNS))
        return self._lay_a_way(start, rows)

    def _make_steady(self, row: Platform) -> None:
        if _is_steady(row):
            return
        for count in range(tuning.FAIR_LONGEST_HOP + 1, _LOOK_AHEAD + 1):
            later = self._draw(count)[-1]
            if not self._course.may_swap(row.row, later.row):
                break
            if _is_steady(later):
                row.kind, later.kind = later.kind, row.kind
                _move(later, later.column)
                return
        row.kind = self._course.steady_kind(self._deck.rng, row.row)

    def _lay_a_way(self, start: Foothold, rows: list[Platform]) -> Foothold:
        """The last resort: clear the drop from the nearer edge, and try floors all across it."""
        rng = self._deck.rng
        here = Ledge(0, start.platform.x, start.platform.kind)
        drop_x = quickest_exit(here, start.x).fall.x
        clear = [c for c in range(tuning.COLUMNS) if abs(column_x(c) - drop_x) > _BERTH]
        near = [c for c in range(tuning.COLUMNS) if c not in clear]
        for row in rows:
            if any(_wall_room(row.kind)):  # It cannot go just anywhere.
                self._make_steady(row)
        for target in reversed(rows[-2:]):
            self._make_steady(target)
            for row in rows:
                row.column = rng.choice(clear)
            kinds = BELTS if target.kind in BELTS else (target.kind,)
            first = rng.below(len(near))
            for target.column, target.kind in product(near[first:] + near[:first], kinds):
                if hop := next_hop(start, rows, self._course):
                    return hop.to
        # Only a game saved under other tuning can be this late. Its route starts afresh.
        return first_foothold(rows[-1])


def _is_steady(platform: Platform) -> bool:
    return KINDS[platform.kind].steady


def _move(platform: Platform, column: int) -> None:
    """Puts a platform as near `column` as the walls allow."""
    left, right = _wall_room(platform.kind)
    platform.column = min(max(column, left), tuning.COLUMNS - 1 - right)


def _wall_room(kind: Kind) -> tuple[int, int]:
    """The columns that a kind needs to the left wall, and to the right wall."""
    traits = KINDS[kind]
    if traits.fling:  # Thrown at a wall with no gap, a hero would bounce there for ever.
        room = tuning.MUSHROOM_ROOM
        return (room, 0) if traits.fling < 0 else (0, room)
    rail = -(-traits.travel // tuning.COLUMN_GAP)
    return rail, rail
