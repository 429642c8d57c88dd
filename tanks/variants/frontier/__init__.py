"""The second campaign: three chapters of new enemies and goals, each ended by a boss."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from shared.text.i18n import N_
from shared.world import Difficulty
from tanks.rules import spawning, tuning
from tanks.rules.battle import Battle, Rules, deck
from tanks.rules.state import Kind
from tanks.stages import Stage
from tanks.stages.campaign import shipped_stage
from tanks.stages.stage import ARENA
from tanks.variants.frontier.chapters import CHAPTER_LENGTH, CHAPTERS, chapter_of
from tanks.variants.mission import Mission, MissionTuning


@dataclass(frozen=True)
class Slope:
    """Each pair is a figure on the first stage and on the last; those between lie on the line."""

    patrols: tuple[int, int]  # percent of the enemies
    hunters: tuple[int, int]  # percent; the rest have the classic brain
    spawn_delay: tuple[int, int]  # ticks
    field_limit: tuple[int, int]  # enemies at once, against one player
    boss_hits: int  # percent over its kind's
    truck_hits: int  # over its kind's
    base_hits: int


@dataclass(frozen=True, kw_only=True)
class FrontierTuning(MissionTuning):
    easy: Slope = Slope((90, 50), (0, 0), (280, 200), (3, 4), 0, truck_hits=6, base_hits=5)
    normal: Slope = Slope((60, 30), (0, 14), (210, 170), (3, 4), 15, truck_hits=4, base_hits=3)
    hard: Slope = Slope((30, 10), (12, 30), (170, 135), (4, 4), 30, truck_hits=2, base_hits=2)

    stars: tuple[int, ...] = (2, 3, 4)  # at most, in each chapter
    first_boss_hits: int = 200  # percent more

    def slope(self, difficulty: Difficulty) -> Slope:
        return (self.easy, self.normal, self.hard)[list(Difficulty).index(difficulty)]


class Frontier(Mission):
    id = "frontier"
    title = N_("Frontier")
    pitch = N_("New enemies, new goals and three bosses.")
    code_digit = 1
    records_edition = 2
    stages = len(CHAPTERS) * CHAPTER_LENGTH
    tuning: FrontierTuning = FrontierTuning(
        rules=Rules(deck(star=4, grenade=2, helmet=2, clock=2, shovel=1, tank=1, pistol=1))
    )

    def view(self) -> Any:
        from tanks.variants.frontier.view import FrontierView

        return FrontierView

    def suits(self, stage: Stage) -> bool:
        return stage.format > 1 and stage.goal != ARENA

    def furthest_open(self, progress: Sequence[int]) -> int:
        """A late stage that was cleared from a friend's code does not open the map."""
        return next((number for number, level in enumerate(progress, 1) if level <= 0), self.stages)

    def shipped_stage(self, number: int) -> Stage:
        return shipped_stage("frontier", number)

    def most_stars(self, battle: Battle, seat: int) -> int:
        """Three stars shoot through a Bulwark's shield, so the first chapter allows only two."""
        own = battle.extras.stage_text is not None
        return self.tuning.stars[-1 if own else chapter_of(self.level(battle))]

    def set_up(self, battle: Battle) -> None:
        super().set_up(battle)
        slope = self.tuning.slope(battle.difficulty)
        battle.reinforce_bases(slope.base_hits)
        if boss := battle.boss():
            spawning.toughen(boss, boss.hits * slope.boss_hits // 100)
            if self.level(battle) == CHAPTER_LENGTH:
                spawning.toughen(boss, boss.hits * self.tuning.first_boss_hits // 100)
        for truck in battle.living(Kind.TRUCK):
            spawning.toughen(truck, slope.truck_hits)

    def pace(self, battle: Battle, players: int) -> tuple[int, int]:
        slope, partners = self.tuning.slope(battle.difficulty), players - 1
        limit = self._here(battle, slope.field_limit)
        limit += tuning.FIELD_LIMITS[partners] - tuning.FIELD_LIMITS[0]
        return limit, self._here(battle, slope.spawn_delay) - tuning.SPAWN_DELAY_FOR_TWO * partners

    def brain(self, battle: Battle) -> str:
        slope, roll = self.tuning.slope(battle.difficulty), battle.state.rng.below(100)
        if roll < self._here(battle, slope.patrols):
            return "patrol"
        return "hunter" if roll >= 100 - self._here(battle, slope.hunters) else "classic"

    def _here(self, battle: Battle, ends: tuple[int, int]) -> int:
        (first, last), steps = ends, self.stages - 1
        return first + ((last - first) * (self.level(battle) - 1) + steps // 2) // steps
