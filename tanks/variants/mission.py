"""What the two campaigns share: stages in order, each with a goal, won or lost together."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from shared.errors import UsageError
from shared.world import Event, Options, Status, World
from tanks.rules import impacts, spawning, tuning
from tanks.rules.battle import Battle
from tanks.rules.state import Kind
from tanks.rules.variant import TankVariant, Tuning, defeat, lose, win
from tanks.rules.world import TankWorld
from tanks.stages.stage import ARENA, BOSS, DESTROY
from tanks.variants.goals import GOALS


@dataclass(frozen=True, kw_only=True)
class MissionTuning(Tuning):
    # With three players, and with four:
    crowd_field_limits: tuple[int, int] = (7, 8)  # enemies at once
    crowd_rosters: tuple[int, int] = (130, 160)  # percent of the stage's enemies
    crowd_spawn_delays: tuple[int, int] = (85, 70)  # percent of the delay for two
    boss_escort_delay: int = 3  # times the usual wait between enemies, beside a boss
    boss_hits_a_partner: int = 50  # percent more
    factory_hits_a_partner: int = 100  # percent more: it cannot dodge, so every gun tells


class Mission(TankVariant):
    tuning: MissionTuning
    is_campaign = True

    @abstractmethod
    def pace(self, battle: Battle, players: int) -> tuple[int, int]:
        """For one player or two: the most enemies at once, and the ticks between them."""

    def brain(self, battle: Battle) -> str:
        """The next enemy's brain. With none, the difficulty chooses."""
        return ""

    def level(self, battle: Battle) -> int:
        """How far into the campaign it is. A player's own stage counts as the first."""
        return min(battle.extras.stage, self.stages) if battle.extras.stage_text is None else 1

    def set_up(self, battle: Battle) -> None:
        state, stage, players = battle.state, battle.stage, battle.options.players
        ours, partners = self.tuning, players - 1
        if stage.goal == ARENA:
            raise UsageError("This stage is an arena: play it with --variant versus.")
        state.field_limit, state.spawn_delay = self.pace(battle, min(players, 2))
        count = len(stage.enemies)
        if players > 2:
            state.field_limit += ours.crowd_field_limits[players - 3] - tuning.FIELD_LIMITS[1]
            state.spawn_delay = state.spawn_delay * ours.crowd_spawn_delays[players - 3] // 100
            count = count * ours.crowd_rosters[players - 3] // 100
        places = [n % len(stage.enemies) for n in range(count)]
        state.roster = [Kind(stage.enemies[place]) for place in places]
        state.carriers = [n for n, place in enumerate(places) if place in stage.carriers]
        state.endless = stage.playable_goal != DESTROY
        GOALS[stage.playable_goal].set_up(battle)
        if stage.playable_goal == BOSS and (boss := battle.boss()):
            state.field_limit = max(1, state.field_limit // 2)
            state.next_spawn = state.spawn_delay = state.spawn_delay * ours.boss_escort_delay
            spawning.toughen(boss, boss.hits * ours.boss_hits_a_partner * partners // 100)
        for factory in battle.living(Kind.FACTORY):
            spawning.toughen(factory, factory.hits * ours.factory_hits_a_partner * partners // 100)

    def spawn(self, battle: Battle) -> None:
        while spawning.enemy_is_due(battle) and battle.state.won_at is None:
            if not (spots := GOALS[battle.stage.playable_goal].enemy_spots(battle)):
                return
            spawning.call_enemy(battle, spots, self.brain(battle))

    def judge(self, battle: Battle) -> None:
        state, goal = battle.state, GOALS[battle.stage.playable_goal]
        if cause := defeat(battle) or goal.failure(battle):
            lose(battle, cause)
        elif state.won_at is None:
            if goal.is_met(battle):
                state.won_at = state.tick + tuning.VICTORY_LAP_TICKS
                if state.endless:
                    impacts.rout(battle)
                battle.events.append(Event("cleared"))
        elif state.tick >= state.won_at:
            _reward_most_kills(battle)
            win(battle)

    def progress(self, battle: Battle) -> tuple[int, int]:
        return GOALS[battle.stage.playable_goal].progress(battle)

    def next_options(self, world: World) -> Options | None:
        """After a player's own stage it gives None: only the app knows their folder."""
        assert isinstance(world, TankWorld)
        if world.status is Status.WON and world.is_ours and world.stage_number < self.stages:
            return world.next_options(world.stage_number + 1)
        return None

    def problems(self, battle: Battle) -> Iterator[str]:
        if battle.stage.goal == ARENA:
            yield "the state is of another way to play"


def _reward_most_kills(battle: Battle) -> None:
    kills = [sum(player.kills.values()) for player in battle.state.players]
    if len(kills) > 1 and kills.count(max(kills)) == 1:
        seat = kills.index(max(kills))
        battle.state.players[seat].bonus = tuning.MOST_KILLS_BONUS
        battle.award(seat, tuning.MOST_KILLS_BONUS)
