"""Deals the shaft's rows, from the seed and the options alone.

Both layouts draw each row's kind from the table for its depth, and its column at random. Classic
deals them as they come. Fair looks a few rows ahead, and where the route would be stuck it moves
those rows about; if that is not enough, it swaps one with a plain floor or belt that was due
later. Since nothing drawn is thrown away, the mix stays that of the table.
"""

from itertools import product
from typing import Annotated

from msgspec import Meta, Struct

from down100.rules import tuning
from down100.rules.depth import floor_of_row, tier_on
from down100.rules.options import Extras, Layout
from down100.rules.platforms import STEADY, Kind, Platform, Row, column_x
from down100.rules.reach import GRIP, Ledge, quickest_exit
from down100.rules.route import Foothold, first_foothold, next_hop
from shared.rng import Rng
from shared.world import Options

_BELTS = (Kind.BELT_LEFT, Kind.BELT_RIGHT)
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
    def new(cls, seed: int) -> "Deck":
        return cls(Rng.seeded(seed))

    @property
    def is_in_order(self) -> bool:
        rows = range(self.next_row, self.next_row + len(self.drawn))
        guide_row = self.guide.platform.row if self.guide else self.next_row - 1
        return [p.row for p in self.drawn] == list(rows) and rows.start - 1 <= guide_row < rows.stop


class Dealer:
    def __init__(self, options: Options, deck: Deck) -> None:
        self._deck, self._difficulty, self._extras = deck, options.difficulty, Extras.of(options)

    def deal(self) -> Platform:
        deck = self._deck
        if deck.guide and deck.guide.platform.row < deck.next_row:
            deck.guide = self._open_a_way(deck.guide)
        self._draw(1)
        platform = deck.drawn.pop(0)
        deck.next_row += 1
        if platform.row == tuning.START_ROW:
            platform.column, platform.kind = tuning.COLUMNS // 2, Kind.PLAIN
            if self._extras.layout is Layout.FAIR:
                deck.guide = first_foothold(platform)
        return platform

    def _draw(self, count: int) -> list[Platform]:
        """The next `count` rows."""
        deck = self._deck
        while len(deck.drawn) < count:
            row = deck.next_row + len(deck.drawn)
            deck.drawn.append(Platform(row, deck.rng.below(tuning.COLUMNS), self._draw_kind(row)))
        return deck.drawn[:count]

    def _draw_kind(self, row: int) -> Kind:
        rng, extras = self._deck.rng, self._extras
        belt = rng.choice(_BELTS)
        kinds = (
            Kind.PLAIN,
            Kind.SPIKES,
            belt if extras.belts else Kind.PLAIN,
            Kind.SPRING if extras.springs else Kind.PLAIN,
            Kind.FLIP if extras.flips else Kind.PLAIN,
        )
        shares = tuning.MIX[tier_on(floor_of_row(row, self._difficulty), self._difficulty)]
        return rng.choice([k for k, share in zip(kinds, shares, strict=True) for _ in range(share)])

    def _open_a_way(self, start: Foothold) -> Foothold:
        """Settles the rows of the route's next hop."""
        rng = self._deck.rng
        rows = self._draw(tuning.FAIR_LONGEST_HOP)
        for shuffle in range(1, _SHUFFLES + 1):
            if hop := next_hop(start, rows, self._difficulty):
                return hop.to
            if shuffle % _SHUFFLES_PER_SWAP == 0 or not any(row.kind in STEADY for row in rows):
                self._make_steady(rng.choice(rows[-2:]))
            for row in rows:
                row.column = rng.below(tuning.COLUMNS)
        return self._lay_a_way(start, rows)

    def _make_steady(self, row: Platform) -> None:
        if row.kind in STEADY:
            return
        for count in range(tuning.FAIR_LONGEST_HOP + 1, _LOOK_AHEAD + 1):
            later = self._draw(count)[-1]
            if later.kind in STEADY:
                row.kind, later.kind = later.kind, row.kind
                return
        row.kind = self._deck.rng.choice(_BELTS) if self._extras.belts else Kind.PLAIN

    def _lay_a_way(self, start: Foothold, rows: list[Platform]) -> Foothold:
        """The last resort: clear the drop from his nearer edge, and try floors all across it."""
        rng = self._deck.rng
        here = Ledge(0, start.platform.x, start.platform.kind)
        drop_x = quickest_exit(here, start.x).fall.x
        clear = [c for c in range(tuning.COLUMNS) if abs(column_x(c) - drop_x) > _BERTH]
        near = [c for c in range(tuning.COLUMNS) if c not in clear]
        for target in reversed(rows[-2:]):
            self._make_steady(target)
            for row in rows:
                row.column = rng.choice(clear)
            kinds = _BELTS if target.kind in _BELTS else (target.kind,)
            first = rng.below(len(near))
            for target.column, target.kind in product(near[first:] + near[:first], kinds):
                if hop := next_hop(start, rows, self._difficulty):
                    return hop.to
        # Only a game saved under other tuning can be this late. Its route starts afresh.
        return first_foothold(rows[-1])
