"""Where power-ups appear, and what they do."""

from shared.world import Event
from tanks.rules import routes, tuning, wall
from tanks.rules.arena import square
from tanks.rules.battle import Battle
from tanks.rules.state import Phase, PowerUp, Prize, Spot, Tank

_DECK = [Prize(name) for name, odds in tuning.POWERUP_ODDS.items() for _ in range(odds)]


def drop(battle: Battle) -> None:
    """Lays a new power-up, in place of any that is on the field."""
    state = battle.state
    state.powerup = new = PowerUp(state.rng.choice(_DECK), *state.rng.choice(_places(battle)))
    battle.events.append(Event("powerup_appear", new.x, new.y, kind=new.kind))


def _places(battle: Battle) -> list[Spot]:
    """Where a player can drive to with no digging; if possible, not by a player or the base."""
    state, terrain = battle.state, battle.arena.terrain
    in_play = [(tank.x, tank.y) for tank in battle.solid_players()]
    coming = [spot for p, spot in zip(state.players, state.player_spots, strict=False) if p.lives]
    starts = in_play or coming or [state.player_spots[0]]
    within_reach = list(routes.spots_in(terrain, routes.reachable(terrain, starts, digging=False)))
    keep_clear = [*starts, terrain.base]
    worth_a_drive = [
        (x, y)
        for x, y in within_reach
        if all(max(abs(x - a), abs(y - b)) >= tuning.POWERUP_CLEARANCE for a, b in keep_clear)
    ]
    return worth_a_drive or within_reach or starts


def collect(battle: Battle) -> None:
    """Gives the power-up to the nearest player who touches it."""
    powerup = battle.state.powerup
    if powerup is None:
        return
    touching = battle.arena.tanks_in(square(powerup.x, powerup.y, tuning.POWERUP_SIZE))
    touching.sort(key=lambda tank: abs(tank.x - powerup.x) + abs(tank.y - powerup.y))
    for tank in touching:
        if (seat := tank.seat) is not None:
            battle.state.powerup = None
            points = tuning.POWERUP_SCORE
            battle.events.append(
                Event("powerup", powerup.x, powerup.y, seat, tank.id, powerup.kind, points)
            )
            battle.award(seat, points)
            _apply(battle, powerup.kind, seat, tank)
            return


def _apply(battle: Battle, prize: Prize, seat: int, tank: Tank) -> None:
    state = battle.state
    enemies = [t for t in battle.arena.tanks.values() if t.seat is None and t.phase is Phase.SOLID]
    match prize:
        case Prize.STAR:
            state.players[seat].stars = min(state.players[seat].stars + 1, tuning.MAX_STARS)
        case Prize.GRENADE:
            for enemy in enemies:
                battle.destroy_enemy(enemy, by=None)
        case Prize.HELMET:
            tank.shield_until = state.tick + tuning.HELMET_TICKS
        case Prize.CLOCK:
            state.clock_until = state.tick + tuning.CLOCK_TICKS
            for enemy in enemies:
                enemy.driving = enemy.blocked = False
        case Prize.SHOVEL:
            wall.fortify(battle)
        case Prize.TANK:
            battle.give_life(seat)
