"""What a player can see: all that a bot is given. Trees hide enemies and their bullets.

Positions are centres, in field pixels from the bottom left, y up. Nothing here can change a world.
"""

from typing import NamedTuple

from shared.commands import Direction
from tanks.rules.battle import Battle
from tanks.rules.state import Kind, Phase, PowerUp, Spot
from tanks.rules.terrain import Terrain
from tanks.rules.tuning import BULLET_SIZE


class SeenTank(NamedTuple):
    id: int
    kind: Kind
    x: int
    y: int
    facing: Direction
    driving: bool
    hits: int
    shield: int  # ticks left
    stunned: bool


class SeenBullet(NamedTuple):
    id: int
    owner: int
    x: int
    y: int
    heading: Direction
    speed: int
    seat: int | None  # of the player who fired it


class Sight(NamedTuple):
    tick: int
    seat: int
    terrain: Terrain
    me: SeenTank | None
    """None while the player's tank is not solid."""
    stars: int
    partner: SeenTank | None
    enemies: list[SeenTank]
    enemies_left: int
    twinkles: list[Spot]
    """Where tanks are about to appear."""
    bullets: list[SeenBullet]
    powerup: PowerUp | None
    clock: int  # ticks left
    shovel: int  # ticks left


def look(battle: Battle, seat: int) -> Sight:
    state, terrain = battle.state, battle.arena.terrain
    players, enemies, twinkles = {}, [], []
    for t in battle.arena.tanks.values():
        if t.phase is Phase.TWINKLING:
            twinkles.append((t.x, t.y))
        elif t.phase is Phase.SOLID:
            shield, stunned = max(0, t.shield_until - state.tick), state.tick < t.stun_until
            seen = SeenTank(t.id, t.kind, t.x, t.y, t.facing, t.driving, t.hits, shield, stunned)
            if t.seat is not None:
                players[t.seat] = seen
            elif not terrain.hides(t.x, t.y):
                enemies.append(seen)
    return Sight(
        tick=state.tick,
        seat=seat,
        terrain=terrain,
        me=players.get(seat),
        stars=state.players[seat].stars,
        partner=players.get(1 - seat),
        enemies=enemies,
        enemies_left=battle.enemies_left(),
        twinkles=twinkles,
        bullets=[
            SeenBullet(b.id, b.owner, b.x, b.y, b.heading, b.speed, b.seat)
            for b in battle.arena.bullets.values()
            if b.seat == seat or not terrain.hides(b.x, b.y, BULLET_SIZE)
        ],
        powerup=state.powerup,
        clock=max(0, state.clock_until - state.tick),
        shovel=max(0, state.shovel_until - state.tick),
    )
