"""The second campaign: three chapters of new enemies and goals, each ended by a boss."""

from dataclasses import dataclass

from shared.text.i18n import N_
from shared.world import Difficulty, Options
from tanks.rules import spawning, tuning
from tanks.rules.battle import Battle, Rules, deck
from tanks.rules.state import Kind
from tanks.stages import Stage
from tanks.stages.campaign import shipped_stage
from tanks.variants import mission, versions

CHAPTERS = (N_("The Marshes"), N_("The Foundry"), N_("The Citadel"))
CHAPTER_LENGTH = 5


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


SLOPES = {
    Difficulty.EASY: Slope((90, 50), (0, 0), (280, 200), (3, 4), 0, truck_hits=6, base_hits=5),
    Difficulty.NORMAL: Slope((60, 30), (0, 14), (210, 170), (3, 4), 15, truck_hits=4, base_hits=3),
    Difficulty.HARD: Slope((30, 10), (12, 30), (170, 135), (4, 4), 30, truck_hits=2, base_hits=2),
}


class Frontier(mission.Mission):
    id = "frontier"
    title = N_("Frontier")
    pitch = N_("New enemies, new goals and three bosses.")
    stages = len(CHAPTERS) * CHAPTER_LENGTH
    rules = Rules(deck(star=4, grenade=2, helmet=2, clock=2, shovel=1, tank=1, pistol=1))

    def shipped_stage(self, number: int) -> Stage:
        return shipped_stage("frontier", number)

    def set_up(self, battle: Battle) -> None:
        super().set_up(battle)
        slope = SLOPES[battle.difficulty]
        battle.reinforce_bases(slope.base_hits)
        if boss := battle.boss():
            spawning.toughen(boss, boss.hits * slope.boss_hits // 100)
        for truck in battle.living(Kind.TRUCK):
            spawning.toughen(truck, slope.truck_hits)

    def pace(self, battle: Battle, players: int) -> tuple[int, int]:
        slope, partners = SLOPES[battle.difficulty], players - 1
        limit = self._here(battle, slope.field_limit)
        limit += tuning.FIELD_LIMITS[partners] - tuning.FIELD_LIMITS[0]
        return limit, self._here(battle, slope.spawn_delay) - tuning.SPAWN_DELAY_FOR_TWO * partners

    def brain(self, battle: Battle) -> str:
        slope, roll = SLOPES[battle.difficulty], battle.state.rng.below(100)
        if roll < self._here(battle, slope.patrols):
            return "patrol"
        return "hunter" if roll >= 100 - self._here(battle, slope.hunters) else "classic"

    def rules_version(self, options: Options) -> str:
        return versions.version(
            self.rules,
            SLOPES[options.difficulty],
            versions.edition_of(self.stage_of(options)),
            versions.new_enemies(),
            versions.figures(versions.CROWD),
            mission.FIGURES,
        )

    def _here(self, battle: Battle, ends: tuple[int, int]) -> int:
        (first, last), steps = ends, self.stages - 1
        return first + ((last - first) * (self.level(battle) - 1) + steps // 2) // steps
