"""The first campaign: 35 stages of twenty enemies, with the brain chosen by difficulty."""

from shared.text.i18n import N_
from shared.world import Options
from tanks.rules import tuning
from tanks.rules.battle import Battle, Rules, deck
from tanks.stages import CAMPAIGN_LENGTH, Stage, campaign_stage
from tanks.variants import mission, versions

FIRST_EDITIONS = """
    c8ebf4 19cb42 0db1fb 3b7d95 f2b171 034383 0a7c19 fb8599 dac944 278e81 c7b9d8 16599d ff2315
    4d9be1 44114e b91f07 657832 e27c65 a6f553 1ca6e3 8fb401 bc1691 dea1c9 d837e2 d2bcc2 3f3846
    ac09c6 69339c 97d341 97f0c6 5ba3ae 063ecf 0469a4 a6ce2a f908a4
"""
"""Each stage's fingerprint in version 1.0.0, whose rules version named no stage."""


class Campaign(mission.Mission):
    id = "campaign"
    title = N_("Campaign")
    pitch = N_("Hold the base through 35 stages.")
    stages = CAMPAIGN_LENGTH
    rules = Rules(deck(**tuning.POWERUP_ODDS), max_stars=tuning.MAX_STARS)

    def shipped_stage(self, number: int) -> Stage:
        return campaign_stage(number)

    def pace(self, battle: Battle, players: int) -> tuple[int, int]:
        sooner = tuning.SPAWN_DELAY_PER_STAGE * self.level(battle)
        sooner += tuning.SPAWN_DELAY_FOR_TWO * (players - 1)
        return tuning.FIELD_LIMITS[players - 1], tuning.SPAWN_DELAY - sooner

    def rules_version(self, options: Options) -> str:
        stage, number = self.stage_of(options), options.extras.get("stage", 1)
        more: list[object] = []
        if options.extras.get("stage_text") is None:
            if (edition := versions.edition_of(stage)) != FIRST_EDITIONS.split()[number - 1]:
                more.append(edition)
        elif stage.format > 1:
            more += [versions.new_enemies(), *mission.FIGURES]
        if options.players > 2:
            more.append(versions.figures(versions.CROWD))
        return versions.version(*more)
