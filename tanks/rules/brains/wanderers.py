"""The two brains that follow no route: easy's patrol, and normal's classic."""

from shared.commands import DIRECTIONS, Command, Direction
from tanks.rules import tuning
from tanks.rules.battle import Battle
from tanks.rules.driving import ORDERS, is_step
from tanks.rules.state import Spot, Tank
from tanks.rules.tuning import CELL, CLASSIC_FIRE_ODDS


def patrol(battle: Battle, tank: Tank) -> Command:
    """Drives on until it is blocked, and fires by the clock."""
    heading = tank.facing.turned(1 + battle.state.rng.below(3)) if tank.blocked else tank.facing
    return ORDERS[heading][battle.state.tick - tank.last_shot > tuning.PATROL_FIRE_TICKS]


def classic(battle: Battle, tank: Tank) -> Command:
    """Wanders at first, then drifts toward a player, then toward the base."""
    fire = battle.state.rng.below(CLASSIC_FIRE_ODDS) == 0
    if is_step(tank):
        return ORDERS[_steer(battle, tank)][fire]
    return ORDERS[tank.facing if tank.driving else None][fire]


def classic_goal(battle: Battle, tank: Tank) -> Spot | None:
    beats = battle.state.tick // tuning.CLASSIC_BEAT_TICKS
    if beats <= battle.state.spawn_delay // tuning.CLASSIC_ROAM_DIVISOR:
        return None
    if beats > battle.state.spawn_delay // tuning.CLASSIC_CHASE_DIVISOR:
        return battle.objective(tank)
    if players := battle.solid_players():
        quarry = players[tank.id % len(players)]
        return quarry.x, quarry.y
    return None


def _steer(battle: Battle, tank: Tank) -> Direction | None:
    rng, mind = battle.state.rng, tank.mind
    on_grid = not (tank.x % CELL or tank.y % CELL)
    if tank.blocked:
        if rng.one_in(tuning.CLASSIC_GIVE_WAY_ODDS):
            if not on_grid:
                return tank.facing.turned(2)
            return (
                _choose(battle, tank) if rng.one_in(2) else tank.facing.turned(rng.choice((-1, 1)))
            )
        mind.wait = tuning.CLASSIC_WAIT_STEPS
    if mind.wait:
        mind.wait -= 1
        return None
    if on_grid and rng.one_in(tuning.CLASSIC_CHOOSE_ODDS):
        return _choose(battle, tank)
    return tank.facing


def _choose(battle: Battle, tank: Tank) -> Direction:
    x, y = classic_goal(battle, tank) or (tank.x, tank.y)
    toward = [way for way in DIRECTIONS if way.dx * (x - tank.x) + way.dy * (y - tank.y) > 0]
    return battle.state.rng.choice(toward or DIRECTIONS)
