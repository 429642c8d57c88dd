"""How far the player has got in each campaign, and their bests on each stage."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from shared.storage.records import Records, least
from shared.text.i18n import N_
from shared.world import Difficulty
from tanks.rules.tally import Medal
from tanks.rules.variant import TankVariant
from tanks.rules.world import TankWorld
from tanks.view.looks import CAMPAIGN, FRONTIER

MEDAL_NAMES = {Medal.CLEARED: N_("Cleared"), Medal.SWIFT: N_("Swift"), Medal.UNHURT: N_("Unhurt")}
_LEVELS = list(Difficulty)


class Bests(NamedTuple):
    """Each may be from another attempt. A figure of 0 was never set."""

    difficulty: Difficulty | None
    """The hardest on which the stage was cleared."""
    score: int
    """Earned on this stage alone."""
    ticks: int
    medals: frozenset[Medal]


@dataclass(frozen=True)
class Progress:
    records: Records
    variant: TankVariant

    @property
    def numbers(self) -> range:
        return range(1, self.variant.stages + 1)

    @property
    def is_campaign(self) -> bool:
        """Its stages open in turn, and have bests."""
        return self.variant.id in (CAMPAIGN, FRONTIER)

    @property
    def cleared(self) -> list[int]:
        return [number for number in self.numbers if self._stored(number) > 0]

    @property
    def furthest_open(self) -> int:
        if not self.is_campaign:
            return self.variant.stages
        if self.variant.id == FRONTIER:  # A friend's code for a late stage must not open the map.
            return min(set(self.numbers) - set(self.cleared), default=self.variant.stages)
        return min(max(self.cleared, default=0) + 1, self.variant.stages)

    def bests(self, number: int) -> Bests:
        level = min(self._stored(number), len(_LEVELS))
        won = {medal for medal in Medal if self._stored(number, f"/{medal}")}
        return Bests(
            _LEVELS[level - 1] if level > 0 else None,
            self._stored(number, "/score"),
            self._stored(number, "/ticks"),
            frozenset(won | {Medal.CLEARED} if level > 0 else ()),
        )

    def note_cleared(self, world: TankWorld, *, ranked: bool) -> None:
        """A run that sets no record opens the next stage, and no more."""
        number = world.stage_number
        self._raise(number, "", _LEVELS.index(world.options.difficulty) + 1)
        if not ranked:
            return
        self._raise(number, "/score", earned(world))
        if not 0 < self._stored(number, "/ticks") <= world.tick:
            self.records.set_progress(self._key(number, "/ticks"), world.tick, least)
        for medal in set(world.medals()) - {Medal.CLEARED}:
            self._raise(number, f"/{medal}", 1)

    def _key(self, number: int, figure: str) -> str:
        # Version 1.0.0 had one campaign, and kept it under "stage".
        campaign = "stage" if self.variant.id == CAMPAIGN else self.variant.id
        return f"tanks/{campaign}/{number}{figure}"

    def _stored(self, number: int, figure: str = "") -> int:
        return self.records.progress(self._key(number, figure))

    def _raise(self, number: int, figure: str, value: int) -> None:
        if value > self._stored(number, figure):
            self.records.set_progress(self._key(number, figure), value)


def earned(world: TankWorld) -> int:
    return sum(world.tally(seat).earned for seat in range(world.options.players))
