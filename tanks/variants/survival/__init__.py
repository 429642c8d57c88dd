"""One field and waves that keep growing, with a choice of upgrades between them."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import Any

from shared.plain import Plain, to_plain
from shared.text.i18n import N_, _
from shared.world import TICK_RATE
from tanks.rules import spawning
from tanks.rules.battle import Battle
from tanks.rules.sight import Sight
from tanks.rules.state import Offer, Spot
from tanks.rules.variant import TankVariant, defeat, lose
from tanks.stages import Stage
from tanks.stages.campaign import shipped_stage
from tanks.variants.survival import camp, waves
from tanks.variants.survival.state import SurvivalState, state_of
from tanks.variants.survival.tuning import TUNING, UPGRADES, Upgrade
from tanks.variants.survival.upgrades import Upgraded

WAVE_SCORE = 1_000_000
"""A run ranks by its wave, and by its points only within that."""
TASTE = (
    *(Upgrade.PLATING, Upgrade.TURRET, Upgrade.RAPID, Upgrade.TWIN, Upgrade.WALL, Upgrade.FROST),
    *(Upgrade.PIERCE, Upgrade.SPARE, Upgrade.BLAST, Upgrade.MINES, Upgrade.RICOCHET),
    *(Upgrade.ENGINE, Upgrade.REAR),
)
"""The upgrades that the bots like best come first."""


class Survival(Upgraded, TankVariant):
    id = "survival"
    title = N_("Survival")
    pitch = N_("Endless waves, and an upgrade after each.")
    code_digit = 2
    is_daily = True
    tuning = TUNING
    released_as = MappingProxyType({"b24b8029": "1-b84e80db-759d8a6d"})
    state_type = SurvivalState
    offered = tuple(Upgrade)

    def view(self) -> Any:
        from tanks.variants.survival.view import SurvivalView

        return SurvivalView

    def shipped_stage(self, number: int) -> Stage:
        return shipped_stage("survival", number)

    def set_up(self, battle: Battle) -> None:
        battle.reinforce_bases(TUNING.camp.base_hits)
        camp.begin_wave(battle, state_of(battle).waves)

    def spawn(self, battle: Battle) -> None:
        state = state_of(battle)
        if state.waves.until:
            camp.hand_out(battle, state.waves)
            if state.tick >= state.waves.until:
                camp.begin_wave(battle, state.waves)
        while spawning.enemy_is_due(battle):
            wave = waves.wave(battle.options, state.waves.number)
            roll = state.rng.below(100)
            brain = "hunter" if roll < wave.hunters else ("classic", "patrol")[roll % 2]
            enemy = spawning.call_enemy(battle, state.enemy_spots, brain)
            spawning.toughen(enemy, wave.extra_hits)
            enemy.boost = max(0, min(wave.haste, TICK_RATE - enemy.model.speed))  # a px a tick

    def judge(self, battle: Battle) -> None:
        state = state_of(battle)
        if cause := defeat(battle):
            lose(battle, cause)
        elif not (state.waves.until or state.on_field or battle.enemies_left()):
            camp.end_wave(battle, state.waves)

    def reached(self, battle: Battle) -> int:
        return state_of(battle).waves.number

    def score(self, battle: Battle) -> int:
        return self.reached(battle) * WAVE_SCORE + min(super().score(battle), WAVE_SCORE - 1)

    def describe_reached(self, reached: int) -> str:
        return _("Wave {number}").format(number=reached)

    def describe_score(self, score: int) -> str:
        wave, points = divmod(score, WAVE_SCORE)
        return f"{self.describe_reached(wave)} ({points:,})"

    def observe(self, battle: Battle, seat: int) -> Sight:
        sight, state = super().observe(battle, seat), state_of(battle)
        players = zip(sight.players, state.players, strict=True)
        return sight._replace(
            players=[
                seen._replace(upgrades=dict(player.upgrades.items())) for seen, player in players
            ],
            offers=tuple(state.waves.offers) if seat in state.waves.choosing else (),
            time_left=max(0, state.waves.until - state.tick),
        )

    def report(self, battle: Battle) -> Plain:
        fields, state = super().report(battle), state_of(battle)
        for shown, player in zip(fields["players"], state.players, strict=True):
            shown |= to_plain({"upgrades": player.upgrades} if player.upgrades else {})
        offers = to_plain({"offers": state.waves.offers} if state.waves.offers else {})
        return fields | {"wave": state.waves.number} | offers

    def pads(self, battle: Battle) -> list[Spot]:
        return [(pad.x, pad.y) for pad in state_of(battle).waves.offers]

    def wanted(self, sight: Sight) -> list[Offer]:
        useful = (name for name in TASTE if sight.upgrades.get(name, 0) < UPGRADES[name].levels)
        return [offer for name in useful for offer in sight.offers if offer.upgrade == name]

    def problems(self, battle: Battle) -> Iterator[str]:
        state = state_of(battle)
        levels = (item for player in state.players for item in player.upgrades.items())
        if not state.waves.number or state.endless:
            yield "the state is of another way to play"
        elif any(seat >= len(state.players) for seat in state.waves.choosing):
            yield "an empty seat is choosing an upgrade"
        elif not state.enemy_spots:
            yield "the enemies have nowhere to appear"
        elif any(level > UPGRADES[name].levels for name, level in levels):
            yield "an upgrade is above its top level"
