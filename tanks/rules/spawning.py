"""Tanks come and go: twinkling, solid, exploding, gone."""

from shared.commands import Direction
from tanks.rules import routes, tuning
from tanks.rules.battle import Battle
from tanks.rules.state import PLAYER_KINDS, Kind, Phase, Spot, Tank


def update(battle: Battle) -> None:
    state, arena = battle.state, battle.arena
    solid, tick = Phase.SOLID, state.tick
    for tank in [t for t in arena.tanks.values() if t.phase is not solid and tick >= t.phase_until]:
        if tank.phase is Phase.TWINKLING:
            _materialise(battle, tank)
        else:
            _clear_away(battle, tank)

    for seat, player in enumerate(state.players):
        if player.tank is None and player.lives:
            player.tank = _twinkle(battle, PLAYER_KINDS[seat], state.player_spots[seat], seat).id
    while (
        tick >= state.next_spawn
        and state.spawned < len(state.roster)
        and state.on_field < state.field_limit
    ):
        _call_enemy(battle)


def _call_enemy(battle: Battle) -> None:
    state = battle.state
    spot = state.enemy_spots[state.spawned % len(state.enemy_spots)]
    tank = _twinkle(battle, state.roster[state.spawned], spot, seat=None)
    tank.carrier = state.spawned in state.carriers
    state.spawned += 1
    tank.mind.raider = state.spawned % tuning.HUNTER_RAIDER_SHARE == 0
    state.on_field += 1
    state.next_spawn = state.tick + state.spawn_delay


def _twinkle(battle: Battle, kind: Kind, spot: Spot, seat: int | None) -> Tank:
    ticks = tuning.ENEMY_TWINKLE_TICKS if seat is None else tuning.PLAYER_TWINKLE_TICKS
    tank = Tank(
        battle.new_id(),
        kind,
        *spot,
        facing=Direction.DOWN if seat is None else Direction.UP,
        phase=Phase.TWINKLING,
        phase_until=battle.state.tick + ticks,
        hits=tuning.MODELS[kind].hits,
        seat=seat,
    )
    battle.arena.add_tank(tank)
    battle.announce("twinkle", tank)
    return tank


def _materialise(battle: Battle, tank: Tank) -> None:
    arena, tick = battle.arena, battle.state.tick
    if not arena.fits(tank, tank.x, tank.y):
        if tank.seat is None or not (spot := _nearest_free_spot(battle, tank)):
            return
        arena.move(tank, spot[0] - tank.x, spot[1] - tank.y)
    arena.set_phase(tank, Phase.SOLID, until=0)
    tank.last_shot = tick
    if tank.seat is not None:
        tank.shield_until = tick + tuning.SPAWN_SHIELD_TICKS
    battle.announce("spawn", tank)


def _nearest_free_spot(battle: Battle, tank: Tank) -> Spot | None:
    """A spot walled off by steel or water would be a trap, so it does not count."""
    terrain = battle.arena.terrain
    nodes = routes.reachable(terrain, [(tank.x, tank.y)], digging=True)
    spots = sorted(
        routes.spots_in(terrain, nodes),
        key=lambda at: (at[0] - tank.x) ** 2 + (at[1] - tank.y) ** 2,
    )
    return next((spot for spot in spots if battle.arena.fits(tank, *spot)), None)


def _clear_away(battle: Battle, tank: Tank) -> None:
    battle.arena.remove_tank(tank)
    if tank.seat is None:
        battle.state.on_field -= 1
    else:
        battle.state.players[tank.seat].tank = None
