"""The first campaign: 35 stages of twenty enemies, with the brain chosen by difficulty."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any

from shared.mode import tuning_hash
from shared.text.i18n import N_
from shared.world import Options
from tanks.kinds import Kind
from tanks.rules import tuning
from tanks.rules.battle import Battle, Rules, deck
from tanks.rules.variant import ALL_FIGURES, CLASSIC_FIGURES, edition_of
from tanks.stages import CAMPAIGN_LENGTH, Stage, campaign_stage
from tanks.variants.mission import Mission, MissionTuning

FIRST_EDITIONS = """
    c8ebf4 19cb42 0db1fb 3b7d95 f2b171 034383 0a7c19 fb8599 dac944 278e81 c7b9d8 16599d ff2315
    4d9be1 44114e b91f07 657832 e27c65 a6f553 1ca6e3 8fb401 bc1691 dea1c9 d837e2 d2bcc2 3f3846
    ac09c6 69339c 97d341 97f0c6 5ba3ae 063ecf 0469a4 a6ce2a f908a4
"""
"""Each stage's fingerprint as released. The released rules versions name no stage."""


@dataclass(frozen=True, kw_only=True)
class CampaignTuning(MissionTuning):
    spawn_delay: int = 190  # ticks
    sooner_a_stage: int = 4  # ticks


class Campaign(Mission):
    id = "campaign"
    title = N_("Campaign")
    pitch = N_("Hold the base through 35 stages.")
    code_digit = 0
    stages = CAMPAIGN_LENGTH
    progress_key = "stage"
    tuning: CampaignTuning = CampaignTuning(
        rules=Rules(
            deck(star=2, grenade=2, helmet=1, clock=1, shovel=1, tank=1), max_stars=tuning.MAX_STARS
        ),
        shared=CLASSIC_FIGURES,
    )
    released_as = MappingProxyType(
        {
            "a5515524": "1-b84e80db",
            "a5515524-crowd": "1-b84e80db-1a4cd08e",
            "f5dd3b9c": "1-b84e80db-ad52471c",
            "f5dd3b9c-crowd": "1-b84e80db-8afe0af2",
        }
    )

    def view(self) -> Any:
        from tanks.variants.campaign.view import CampaignView

        return CampaignView

    def shipped_stage(self, number: int) -> Stage:
        return campaign_stage(number)

    def suits(self, stage: Stage) -> bool:
        return stage.format == 1

    def furthest_open(self, progress: Sequence[int]) -> int:
        cleared = (number for number, level in enumerate(progress, 1) if level > 0)
        return min(max(cleared, default=0) + 1, self.stages)

    def pace(self, battle: Battle, players: int) -> tuple[int, int]:
        sooner = self.tuning.sooner_a_stage * self.level(battle)
        sooner += tuning.SPAWN_DELAY_FOR_TWO * (players - 1)
        return tuning.FIELD_LIMITS[players - 1], self.tuning.spawn_delay - sooner

    def rules_version(self, options: Options) -> str:
        """The releases stored one version for all stages, and another for three or four players."""
        stage, number = self.stage_of(options), options.extras.get("stage", 1)
        ours = options.extras.get("stage_text") is None
        redrawn = ours and edition_of(stage) != FIRST_EDITIONS.split()[number - 1]
        if redrawn or set(stage.enemies).difference(Kind):
            return super().rules_version(options)
        figures = self.tuning if stage.format == 1 else replace(self.tuning, shared=ALL_FIGURES)
        version = tuning_hash(figures) + "-crowd" * (options.players > 2)
        return self.released_as.get(version, version)
