"""Tanks come and go: twinkling, solid, exploding, gone."""

from collections.abc import Callable, Sequence

from shared.commands import Command, Direction
from shared.world import Event
from tanks.kinds import KINDS
from tanks.rules import arsenal, routes, tuning
from tanks.rules.battle import Battle
from tanks.rules.state import ENEMIES, PLAYER_KINDS, SOLID, Boss, Kind, Mind, Phase, Spot, Tank


def update(battle: Battle, spot_for: Callable[[Battle, int], Spot]) -> None:
    """Moves tanks on to their next phase, and brings back each player who has a life."""
    state, tick, due = battle.state, battle.state.tick, []
    for tank in battle.arena.tanks.values():
        if tank.phase is not SOLID and tick >= tank.phase_until:
            due.append(tank)
    for tank in due:
        (_materialise if tank.phase is Phase.TWINKLING else _clear_away)(battle, tank)
    waiting = [seat for seat, p in enumerate(state.players) if p.tank is None and p.lives]
    for seat in battle.hooks.in_turn(battle, waiting) if waiting else ():
        player = state.players[seat]
        tank = bring_on(battle, PLAYER_KINDS[seat], spot_for(battle, seat), player.team, seat)
        player.tank, tank.fronted = tank.id, battle.rules.fronted
        battle.hooks.fit_out(battle, tank, seat)


def lend_lives(battle: Battle, commands: Sequence[Command]) -> None:
    """A player who is out presses fire to take a spare life from the partner with most."""
    players = battle.state.players
    for seat, player in enumerate(players):
        if not player.lives and player.tank is None and commands[seat].fire:
            lives = [partner.lives for partner in players]
            if max(lives) > 1:
                lender = lives.index(max(lives))
                players[lender].lives -= 1
                player.lives = 1
                battle.events.append(Event("life_borrowed", seat=seat, amount=lender))


def enemy_is_due(battle: Battle) -> bool:
    state = battle.state
    return (
        state.tick >= state.next_spawn
        and state.on_field < state.field_limit
        and (state.endless or state.spawned < len(state.roster))
    )


def call_enemy(battle: Battle, spots: Sequence[Spot], brain: str = "") -> Tank:
    """Brings on the roster's next enemy. `brain` is for a kind that has none of its own."""
    state = battle.state
    place = state.spawned % len(state.roster)
    tank = bring_on(battle, state.roster[place], spots[state.spawned % len(spots)])
    tank.carrier = place in state.carriers
    tank.mind.brain = tank.mind.brain or brain
    state.spawned += 1
    tank.mind.raider = state.spawned % tuning.HUNTER_RAIDER_SHARE == 0
    state.on_field += 1
    state.next_spawn = state.tick + state.spawn_delay
    return tank


def bring_on(
    battle: Battle, kind: Kind, spot: Spot, team: int = ENEMIES, seat: int | None = None
) -> Tank:
    """A new tank, which twinkles until it has room."""
    model, hostile = KINDS[kind], team == ENEMIES
    ticks = tuning.ENEMY_TWINKLE_TICKS if hostile else tuning.PLAYER_TWINKLE_TICKS
    tank = Tank(
        battle.new_id(),
        kind,
        *spot,
        facing=Direction.DOWN if hostile else Direction.UP,
        phase=Phase.TWINKLING,
        phase_until=battle.state.tick + ticks,
        hits=model.hits,
        seat=seat,
        mind=Mind(brain=model.brain),
        afloat=model.floats,
    )
    if tank.team != team:
        tank.side = team
    if model.boss:
        tank.boss = Boss(until=tank.phase_until + arsenal.BOSS_MOVE_TICKS[0])
    battle.arena.add_tank(tank)
    battle.announce("twinkle", tank)
    return tank


def toughen(tank: Tank, extra_hits: int) -> None:
    tank.extra_hits += extra_hits
    tank.hits += extra_hits


def _materialise(battle: Battle, tank: Tank) -> None:
    arena, tick = battle.arena, battle.state.tick
    if not arena.fits(tank, tank.x, tank.y):
        if _waits_its_turn(battle, tank) or not (spot := _nearest_free_spot(battle, tank)):
            return
        arena.move(tank, spot[0] - tank.x, spot[1] - tank.y)
    arena.set_phase(tank, SOLID, until=0)
    tank.last_shot = tick
    if tank.model.lays_mines:
        tank.last_mine = tick
    if tank.seat is not None:
        tank.shield_until = tick + battle.rules.spawn_shield
    battle.announce("spawn", tank)


def _waits_its_turn(battle: Battle, tank: Tank) -> bool:
    """An ordinary enemy waits for its own spot, unless what is there may never leave."""
    if tank.team != ENEMIES or tank.model.fixture:
        return False
    in_the_way = battle.arena.tanks_in(battle.arena.hulls[tank.id].rect)
    return bool(in_the_way) and not any(other.model.fixture for other in in_the_way)


def _nearest_free_spot(battle: Battle, tank: Tank) -> Spot | None:
    """A spot walled off by steel or water would be a trap, so it does not count."""
    terrain = battle.arena.terrain
    nodes = routes.reachable(terrain, [(tank.x, tank.y)], digging=True, afloat=tank.afloat)
    for x, y in routes.nearest_first(routes.spots_in(terrain, nodes), (tank.x, tank.y)):
        if terrain.holds(x, y, tank.model.size // 2) and battle.arena.fits(tank, x, y):
            return x, y
    return None


def _clear_away(battle: Battle, tank: Tank) -> None:
    battle.arena.remove_tank(tank)
    if tank.seat is not None:
        battle.state.players[tank.seat].tank = None
    elif not tank.model.fixture:
        battle.state.on_field -= 1
