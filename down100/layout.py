"""Deals the shaft's rows, from the seed and the options alone."""

from msgspec import Struct

from down100 import tuning
from down100.depth import floor_of_row, tier_on
from down100.options import Extras
from down100.platforms import Kind, Platform, Row
from shared.rng import Rng
from shared.world import Options


class Deck(Struct):
    """All that the dealer remembers."""

    rng: Rng
    next_row: Row = 0

    @classmethod
    def new(cls, seed: int) -> "Deck":
        return cls(Rng.seeded(seed))


class Dealer:
    def __init__(self, options: Options, deck: Deck) -> None:
        self._deck, self._difficulty, self._extras = deck, options.difficulty, Extras.of(options)

    def deal(self) -> Platform:
        row = self._deck.next_row
        self._deck.next_row += 1
        if row == tuning.START_ROW:
            return Platform(row, tuning.COLUMNS // 2, Kind.PLAIN)
        rng, extras = self._deck.rng, self._extras
        kinds = (
            Kind.PLAIN,
            Kind.SPIKES,
            rng.choice((Kind.BELT_LEFT, Kind.BELT_RIGHT)) if extras.belts else Kind.PLAIN,
            Kind.SPRING if extras.springs else Kind.PLAIN,
            Kind.FLIP if extras.flips else Kind.PLAIN,
        )
        shares = tuning.MIX[tier_on(floor_of_row(row, self._difficulty), self._difficulty)]
        kind = rng.choice([k for k, share in zip(kinds, shares, strict=True) for _ in range(share)])
        return Platform(row, rng.below(tuning.COLUMNS), kind)
