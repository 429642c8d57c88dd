"""A stage's score, row by row, and its medals. All is worked out from the state; none is stored."""

from enum import StrEnum
from typing import NamedTuple

from shared.world import TICK_RATE, Status
from tanks.kinds import KINDS, Kind
from tanks.rules import tuning
from tanks.rules.battle import Battle
from tanks.rules.deployment import standings
from tanks.stages.stage import BOSS, ESCORT, FACTORIES, HOLD

PAR_SECONDS = {ESCORT: 60, FACTORIES: 60, BOSS: 75}
PAR_SECONDS_AN_ENEMY = 4


class Medal(StrEnum):
    CLEARED = "cleared"
    SWIFT = "swift"
    UNHURT = "unhurt"


class Tally(NamedTuple):
    carried: int  # points, from the stages before
    kills: dict[Kind, int]
    powerups: int
    bonus: int

    @property
    def kill_points(self) -> int:
        return sum(KINDS[kind].score * count for kind, count in self.kills.items())

    @property
    def powerup_points(self) -> int:
        return self.powerups * tuning.POWERUP_SCORE

    @property
    def earned(self) -> int:
        return self.kill_points + self.powerup_points + self.bonus

    @property
    def score(self) -> int:
        return self.carried + self.earned


def tally(battle: Battle, seat: int) -> Tally:
    """Power-ups are the only other thing that scores, so they are what is left over."""
    player, began = battle.state.players[seat], standings(battle.extras, seat + 1)[seat]
    known = Tally(began.score, dict(player.kills), 0, player.bonus)
    return known._replace(powerups=max(0, player.score - known.score) // tuning.POWERUP_SCORE)


def par_ticks(battle: Battle) -> int:
    """The time to beat. Holding out always takes as long, and so always beats it."""
    if (goal := battle.stage.playable_goal) == HOLD:
        return battle.stage.seconds * TICK_RATE + tuning.VICTORY_LAP_TICKS
    by_roster = PAR_SECONDS_AN_ENEMY * len(battle.stage.enemies)
    return PAR_SECONDS.get(goal, by_roster) * TICK_RATE


def medals(battle: Battle) -> tuple[Medal, ...]:
    state = battle.state
    earned = {
        Medal.CLEARED: True,
        Medal.SWIFT: state.tick <= par_ticks(battle),
        Medal.UNHURT: _is_unhurt(battle),
    }
    return tuple(medal for medal in Medal if earned[medal] and state.status is Status.WON)


def _is_unhurt(battle: Battle) -> bool:
    """Lives can be won back, so it asks whether everyone still drives the tank that they began in.

    Those tanks have the first ids after the stage's fixtures.
    """
    players = battle.state.players
    began = standings(battle.extras, len(players))
    starters = [player for player, kept in zip(players, began, strict=True) if kept.lives]
    last_id = len(battle.stage.fixtures) + len(starters)
    driven = {tank.id for tank in battle.solid_players() if tank.id <= last_id}
    return all(player.tank in driven for player in starters)
