"""Where power-ups appear, and what they do."""

from shared.world import Event
from tanks.rules import routes, tuning, wall
from tanks.rules.arena import square
from tanks.rules.battle import Battle
from tanks.rules.state import ENEMIES, SOLID, PowerUp, Prize, Spot, Tank


def drop(battle: Battle) -> None:
    """Lays a new power-up, in place of any that is on the field."""
    lay(battle, PowerUp(draw(battle), *battle.state.rng.choice(_places(battle))))


def keep_coming(battle: Battle, beats: tuple[int, int]) -> None:
    if battle.state.tick % beats[not battle.rules.endless_lives] == 0:
        drop(battle)


def draw(battle: Battle) -> Prize:
    """The next on the stage's own list; if it has none, one from the variant's deck."""
    state, listed = battle.state, battle.stage.prizes
    if not listed:
        return state.rng.choice(battle.rules.prizes)
    state.dropped += 1
    return Prize(listed[(state.dropped - 1) % len(listed)])


def lay(battle: Battle, new: PowerUp) -> None:
    battle.state.powerup = new
    battle.events.append(Event("powerup_appear", new.x, new.y, kind=new.kind))


def give_back(battle: Battle, tank: Tank) -> None:
    """A thief drops what it stole, where it falls."""
    if tank.loot:
        lay(battle, PowerUp(tank.loot, tank.x, tank.y))
        tank.loot = None


def _places(battle: Battle) -> list[Spot]:
    """Where a player can drive with no digging; if possible, by no player, base or fixture."""
    state, terrain = battle.state, battle.arena.terrain
    in_play = [(tank.x, tank.y) for tank in battle.solid_players()]
    coming = [spot for p, spot in zip(state.players, state.player_spots, strict=False) if p.lives]
    starts = in_play or coming or [state.player_spots[0]]
    afloat = any(tank.afloat for tank in battle.solid_players())
    within_reach = worth_a_drive = routes.reachable(terrain, starts, digging=False, afloat=afloat)
    fixtures = [(t.x, t.y) for t in battle.arena.tanks.values() if t.model.fixture]
    for spot in (*starts, *terrain.bases, *fixtures):
        too_near = square(*spot, 2 * tuning.POWERUP_CLEARANCE - tuning.TANK_SIZE)
        worth_a_drive &= ~routes.nodes_in(terrain, too_near)
    return list(routes.spots_in(terrain, worth_a_drive or within_reach)) or starts


def collect(battle: Battle) -> None:
    """Gives the power-up to the nearest player or thief who touches it."""
    powerup = battle.state.powerup
    if powerup is None:
        return
    touching = battle.arena.tanks_in(square(powerup.x, powerup.y, tuning.POWERUP_SIZE))
    gaps = {tank.id: abs(tank.x - powerup.x) + abs(tank.y - powerup.y) for tank in touching}
    for tank in sorted(touching, key=lambda tank: gaps[tank.id]):
        if (seat := tank.seat) is not None:
            battle.state.powerup = None
            points = 1 if battle.rules.endless_lives else tuning.POWERUP_SCORE
            battle.events.append(
                Event("powerup", powerup.x, powerup.y, seat, tank.id, powerup.kind, points)
            )
            battle.award(seat, points)
            _apply(battle, powerup.kind, seat, tank)
            battle.hooks.after_prize(battle, powerup.kind, tank)
            if not battle.rules.dead_heats_shared:
                return
        elif tank.model.steals and not tank.loot:
            battle.state.powerup, tank.loot = None, powerup.kind
            battle.events.append(Event("stolen", tank.x, tank.y, id=tank.id, kind=powerup.kind))
            return


def _apply(battle: Battle, prize: Prize, seat: int, tank: Tank) -> None:
    state, player = battle.state, battle.state.players[seat]
    most = max(player.stars, battle.hooks.most_stars(battle, seat))
    solid = [t for t in battle.arena.tanks.values() if t.phase is SOLID]
    enemies = [t for t in solid if t.team == ENEMIES and not t.model.fixture]
    match prize:
        case Prize.STAR:
            player.stars = min(player.stars + 1, most)
        case Prize.PISTOL:
            player.stars = min(max(player.stars + 1, tuning.MAX_STARS), most)
        case Prize.BOAT:
            tank.afloat = True
        case Prize.GRENADE:
            for enemy in enemies:
                give_back(battle, enemy)
                battle.destroy(enemy)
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
