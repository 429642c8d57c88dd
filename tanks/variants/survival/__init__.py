"""Waves that keep growing, with a choice of upgrades between them."""

from collections.abc import Iterator, Sequence
from itertools import product
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from shared.errors import UsageError, printable
from shared.plain import Plain, to_plain
from shared.text.i18n import N_, _
from shared.world import MAX_SEATS, TICK_RATE, Event, Options
from tanks.rules import spawning, wall
from tanks.rules.battle import Battle
from tanks.rules.sight import Sight
from tanks.rules.state import Offer, Spot
from tanks.rules.tuning import PLAYER_TWINKLE_TICKS
from tanks.rules.variant import TankVariant, defeat, lose
from tanks.stages import Stage
from tanks.stages.campaign import shipped_stage
from tanks.twists import TWISTS
from tanks.variants.survival import camp, offers, tables
from tanks.variants.survival.state import SurvivalState, state_of
from tanks.variants.survival.tables import TANKS, UPGRADES, tank_extra, tank_names
from tanks.variants.survival.tuning import TUNING
from tanks.variants.survival.upgrades import Upgraded, chassis_of, tank_name, use_weapons

WAVE_SCORE = 1_000_000
"""A run ranks by its wave, and by its points only within that."""


class Survival(Upgraded, TankVariant):
    id = "survival"
    title = N_("Survival")
    pitch = N_("Endless waves, and an upgrade after each.")
    code_digit = 2
    is_daily = True
    twists = TWISTS
    tuning = TUNING
    stages = 6
    records_edition = 2
    own_extras = ("tank",)
    # A code has room for the choices of three players.
    switches = MappingProxyType(
        {"tank": [tank_extra([*names][::-1]) for names in product(TANKS, repeat=3)]}
    )
    state_type = SurvivalState

    def view(self) -> Any:
        from tanks.variants.survival.view import SurvivalView

        return SurvivalView

    def shipped_stage(self, number: int) -> Stage:
        return shipped_stage("survival", number)

    def furthest_open(self, progress: Sequence[int]) -> int:
        return sum(need <= tables.count_medals(progress) for need in tables.FIELD_MEDALS)

    def describe_start(self, stage: int) -> str:
        return _(self.stage(stage).name) if 1 <= stage <= self.stages else ""

    def rule_marks(self, options: Options) -> tuple[str, ...]:
        """Each field has its own records."""
        stage = options.extras.get("stage", 1)
        return (self.stage(stage).name,) if stage in range(2, self.stages + 1) else ()

    def set_up(self, battle: Battle) -> None:
        for name in _unknown_tanks(battle):
            raise UsageError(
                f"Survival has no tank {printable(name)!r}; it has {', '.join(TANKS)}."
            )
        for seat, player in enumerate(state_of(battle).players):
            chassis = chassis_of(battle, seat)
            player.lives += TUNING.camp.extra_lives + chassis.lives
            player.upgrades = {chassis.upgrade: 1} if chassis.upgrade else {}
        camp.mend_bases(battle)
        camp.begin_wave(battle, state_of(battle).waves)

    def spawn(self, battle: Battle) -> None:
        state = state_of(battle)
        if state.tick == PLAYER_TWINKLE_TICKS:
            battle.events.append(Event("roll_out", seat=0, kind=tank_name(battle, 0)))
        use_weapons(battle)
        if state.waves.until:
            camp.hand_out(battle, state.waves)
            if state.tick >= state.waves.until:
                camp.begin_wave(battle, state.waves)
        all_out = state.spawned == len(state.roster)
        if all_out and not state.on_field and battle.boss():
            state.spawned = 0  # a boss's escort keeps coming, so that nobody can wait it out
        if all_out and state.tick == state.next_spawn + TUNING.growth.stragglers:
            camp.call_in_stragglers(battle)
        while spawning.enemy_is_due(battle):
            wave = camp.wave_of(battle)
            roll = state.rng.below(100)
            brain = "hunter" if roll < wave.hunters else ("classic", "patrol")[roll % 2]
            brain = "besieger" if state.spawned < wave.leaders else brain
            enemy = spawning.call_enemy(battle, state.enemy_spots, brain)
            spawning.toughen(enemy, wave.extra_hits)
            enemy.boost = max(0, min(wave.haste, TICK_RATE - enemy.model.speed))  # a px a tick

    def guards_base(self, battle: Battle) -> bool:
        """While the wall is steel, even a tank that stands in a gap of it can do no harm."""
        return battle.state.tick < battle.state.shovel_until

    def judge(self, battle: Battle) -> None:
        state = state_of(battle)
        if any(event.type == "base_hit" for event in battle.events):
            wall.fortify(battle, TUNING.camp.alarm_ticks)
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
        return replace(
            sight,
            players=[
                replace(seen, upgrades=dict(player.upgrades.items())) for seen, player in players
            ],
            offers=tuple(state.waves.offers) if seat in state.waves.choosing else (),
            time_left=max(0, state.waves.until - state.tick),
        )

    def report(self, battle: Battle) -> Plain:
        fields, state = super().report(battle), state_of(battle)
        for shown, player in zip(fields["players"], state.players, strict=True):
            shown |= to_plain({"upgrades": player.upgrades} if player.upgrades else {})
        pads = to_plain({"offers": state.waves.offers} if state.waves.offers else {})
        return fields | {"wave": state.waves.number} | pads

    def pads(self, battle: Battle) -> list[Spot]:
        return [(pad.x, pad.y) for pad in state_of(battle).waves.offers]

    def wanted(self, sight: Sight) -> list[Offer]:
        return offers.wanted(sight)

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
        elif _unknown_tanks(battle):
            yield "a starting tank does not exist"


def _unknown_tanks(battle: Battle) -> list[str]:
    return [name for name in tank_names(battle.extras.tank, MAX_SEATS) if name not in TANKS]
