"""What the two campaigns share: stages in order, each with a goal, won or lost together."""

from abc import abstractmethod
from collections.abc import Iterator

from shared.errors import UsageError
from shared.text.i18n import _
from shared.world import Event, Options, Status, World
from tanks.rules import hazards, impacts, spawning, tuning
from tanks.rules.battle import Battle
from tanks.rules.state import ENEMIES, Kind
from tanks.rules.variant import TankVariant, defeat, lose
from tanks.rules.world import TankWorld
from tanks.stages.stage import ARENA, BOSS, DESTROY
from tanks.variants.goals import GOALS

BOSS_ESCORT_DELAY = 3  # times the usual wait between enemies, beside a boss
BOSS_HITS_A_PARTNER = 50  # percent more
FACTORY_HITS_A_PARTNER = 100  # percent more: it cannot dodge, so every gun tells
FIGURES = BOSS_ESCORT_DELAY, BOSS_HITS_A_PARTNER, FACTORY_HITS_A_PARTNER


class Mission(TankVariant):
    @abstractmethod
    def pace(self, battle: Battle, players: int) -> tuple[int, int]:
        """For one player or two: the most enemies at once, and the ticks between them."""

    def brain(self, battle: Battle) -> str:
        """For the next enemy. With none, the difficulty chooses."""
        return ""

    def level(self, battle: Battle) -> int:
        """How far into the campaign it is. A player's own stage counts as the first."""
        return min(battle.extras.stage, self.stages) if battle.extras.stage_text is None else 1

    def set_up(self, battle: Battle) -> None:
        state, stage, players = battle.state, battle.stage, battle.options.players
        if stage.goal == ARENA:
            raise UsageError("This stage is an arena: play it with --variant versus.")
        state.field_limit, state.spawn_delay = self.pace(battle, min(players, 2))
        count = len(stage.enemies)
        if players > 2:
            state.field_limit += tuning.CROWD_FIELD_LIMITS[players - 3] - tuning.FIELD_LIMITS[1]
            state.spawn_delay = state.spawn_delay * tuning.CROWD_SPAWN_DELAYS[players - 3] // 100
            count = count * tuning.CROWD_ROSTERS[players - 3] // 100
        places = [n % len(stage.enemies) for n in range(count)]
        state.roster = [Kind(stage.enemies[place]) for place in places]
        state.carriers = [n for n, place in enumerate(places) if place in stage.carriers]
        state.endless = stage.playable_goal != DESTROY
        GOALS[stage.playable_goal].set_up(battle)
        if stage.playable_goal == BOSS and (boss := battle.boss()):
            state.field_limit = max(1, state.field_limit // 2)
            state.next_spawn = state.spawn_delay = state.spawn_delay * BOSS_ESCORT_DELAY
            spawning.toughen(boss, boss.hits * BOSS_HITS_A_PARTNER * (players - 1) // 100)
        for factory in battle.living(Kind.FACTORY):
            spawning.toughen(factory, factory.hits * FACTORY_HITS_A_PARTNER * (players - 1) // 100)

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
                    rout(battle)
                battle.events.append(Event("cleared"))
        elif state.tick >= state.won_at:
            _reward_most_kills(battle)
            state.status = Status.WON
            battle.events.append(Event("won"))

    def progress(self, battle: Battle) -> tuple[int, int]:
        return GOALS[battle.stage.playable_goal].progress(battle)

    def next_options(self, world: World) -> Options | None:
        """Which of a player's own stages comes next is for whoever has their folder to say."""
        assert isinstance(world, TankWorld)
        ours = world.battle.extras.stage_text is None
        if world.status is Status.WON and ours and world.stage_number < self.stages:
            return world.next_options(world.stage_number + 1)
        return None

    def describe_reached(self, reached: int) -> str:
        return _("Stage {number}").format(number=reached)

    def problems(self, battle: Battle) -> Iterator[str]:
        if battle.state.match or battle.state.waves or battle.stage.goal == ARENA:
            yield "the state is of another way to play"


def rout(battle: Battle) -> None:
    """The enemies that are left go up in smoke, for no score, with all that they have fired."""
    for tank in battle.arena.tanks.values():
        if tank.team == ENEMIES and tank.hits:
            battle.destroy(tank)
    for bullet in list(battle.arena.bullets.values()):
        if bullet.team == ENEMIES:
            impacts.spend(battle, bullet, reload=False)
    hazards.clear(battle)


def _reward_most_kills(battle: Battle) -> None:
    kills = [sum(player.kills.values()) for player in battle.state.players]
    if len(kills) > 1 and kills.count(max(kills)) == 1:
        seat = kills.index(max(kills))
        battle.state.players[seat].bonus = tuning.MOST_KILLS_BONUS
        battle.award(seat, tuning.MOST_KILLS_BONUS)
