"""How far the player has got in each campaign, and their bests on each stage."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from shared.app.game_ui import Honour
from shared.storage.records import Records, least
from shared.text.i18n import N_, _
from shared.world import Difficulty
from tanks.rules.tally import Medal
from tanks.rules.variant import TankVariant
from tanks.rules.world import TankWorld

MEDAL_NAMES = {Medal.CLEARED: N_("Cleared"), Medal.SWIFT: N_("Swift"), Medal.UNHURT: N_("Unhurt")}
_HOW = {
    Medal.CLEARED: N_("Clear every stage: {won} of {all} so far."),
    Medal.SWIFT: N_("Clear every stage within its par time: {won} of {all} so far."),
    Medal.UNHURT: N_("Clear every stage with no life lost: {won} of {all} so far."),
}
_LEVELS = list(Difficulty)


class Bests(NamedTuple):
    """A stage's bests, which may each be from another attempt. A figure of 0 was never set."""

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
        """Whether its stages open in turn, and have bests."""
        return self.variant.is_campaign

    @property
    def cleared(self) -> list[int]:
        return [number for number in self.numbers if self.stored(number) > 0]

    @property
    def furthest_open(self) -> int:
        return self.variant.furthest_open([self.stored(number) for number in self.numbers])

    def bests(self, number: int, *, old_rules: bool = False) -> Bests:
        level = min(self.stored(number), len(_LEVELS))
        won = {medal for medal in Medal if self.stored(number, f"/{medal}")}
        return Bests(
            _LEVELS[level - 1] if level > 0 else None,
            self.stored(number, f"{self._edition(old_rules)}/score"),
            self.stored(number, f"{self._edition(old_rules)}/ticks"),
            frozenset(won | {Medal.CLEARED} if level > 0 else ()),
        )

    def medal_honours(self) -> list[Honour]:
        items, stages = [], self.variant.stages
        for medal in Medal:
            won = sum(medal in self.bests(number).medals for number in self.numbers)
            name = f"{_(MEDAL_NAMES[medal])} {won}/{stages}"
            how = _(_HOW[medal]).format(won=won, all=stages)
            items.append(Honour(name, how, f"tanks/medal_{medal}", won == stages))
        return items

    def note_cleared(self, world: TankWorld, *, ranked: bool, old_rules: bool = False) -> None:
        """A run that sets no record opens the next stage, and no more."""
        number = world.stage_number
        self.note(number, "", _LEVELS.index(world.options.difficulty) + 1)
        if not ranked:
            return
        edition = self._edition(old_rules)
        self.note(number, f"{edition}/score", earned(world))
        self.records.set_progress(self._key(number, f"{edition}/ticks"), world.tick, least)
        for medal in set(world.medals()) - {Medal.CLEARED}:
            self.note(number, f"/{medal}", 1)

    def _edition(self, old_rules: bool) -> str:
        """Scores and times are kept apart when the rules change. What was won or opened is not."""
        edition = self.variant.records_edition
        return "" if old_rules or edition == 1 else f"/edition-{edition}"

    def _key(self, number: int | str, figure: str) -> str:
        return f"tanks/{self.variant.progress_key}/{number}{figure}"

    def stored(self, number: int | str, figure: str = "") -> int:
        return self.records.progress(self._key(number, figure))

    def note(self, number: int | str, figure: str, value: int) -> None:
        """Stores a figure, unless a higher one is there."""
        if value > self.stored(number, figure):
            self.records.set_progress(self._key(number, figure), value)


def earned(world: TankWorld) -> int:
    return sum(world.tally(seat).earned for seat in range(world.options.players))
