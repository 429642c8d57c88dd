"""Firing a gun."""

from functools import cache

from shared.commands import Direction
from shared.world import Event
from tanks.kinds import KINDS, Kind
from tanks.rules import tuning
from tanks.rules.battle import Battle, Gun
from tanks.rules.state import ENEMIES, PLAYERS, Bullet, Tank
from tanks.rules.terrain import HALF

CROWDED_AIR = 128  # bullets; many more would not fit in a stored game


def gun_of(battle: Battle, kind: Kind, stars: int, seat: int | None) -> Gun:
    gun = battle.hooks.arm(battle, seat, _starred(KINDS[kind].bullet_speed, stars))
    if seat is None:
        return gun
    if battle.rules.bounces:  # with a slot for the bullet that is still bouncing
        gun = gun._replace(bounces=gun.bounces + battle.rules.bounces, slots=gun.slots + 1)
    if battle.rules.four_ways and len(battle.arena.bullets) < CROWDED_AIR:
        gun = gun._replace(turns=(0, 1, 2, 3))
    return gun


@cache
def _starred(speed: int, stars: int) -> Gun:
    return Gun(
        speed=tuning.FAST_BULLET_SPEED if stars >= tuning.STARS_FOR_FAST_BULLETS else speed,
        slots=2 if stars >= tuning.STARS_FOR_TWO_BULLETS else 1,
        heavy=stars >= tuning.MAX_STARS,
        cuts=stars >= tuning.STARS_TO_CUT_TREES,
    )


def pull_trigger(battle: Battle, tank: Tank) -> None:
    """Fires if a slot is free. A trigger that stays down repeats at a limited rate."""
    tick = battle.state.tick
    too_soon = tank.trigger_held and tick - tank.last_shot < tuning.REPEAT_TICKS
    tank.trigger_held = True
    if too_soon:
        return
    seat = tank.patron if tank.seat is None else tank.seat
    stars = 0 if tank.seat is None else battle.state.players[tank.seat].stars
    gun = gun_of(battle, tank.kind, stars, seat)
    reloads = [ready for ready in tank.reloads if tick < ready]
    if tank.flying + len(reloads) >= gun.slots:
        return
    tank.last_shot, tank.reloads = tick, reloads
    tank.flying += 1
    salvo(battle, tank, gun, seat)[0].extra = False
    x, y = muzzle(tank, tank.facing)
    battle.events.append(Event("shot", x, y, tank.seat, tank.id, tank.facing))


def muzzle(tank: Tank, heading: Direction, aside: int = 0) -> tuple[int, int]:
    """Where a bullet starts, so many px to the right of the middle."""
    ahead, dx, dy = tuning.MUZZLE + tank.model.size // 2 - HALF, heading.dx, heading.dy
    return tank.x + dx * ahead + dy * aside, tank.y + dy * ahead - dx * aside


def salvo(battle: Battle, tank: Tank, gun: Gun, seat: int | None = None) -> list[Bullet]:
    """Fires every barrel. The bullets take none of the gun's slots."""
    bullets, tick = [], battle.state.tick
    side = None if tank.team == (ENEMIES if seat is None else PLAYERS) else tank.team
    for heading in map(tank.facing.turned, gun.turns):
        for aside in gun.barrels:
            flight = (*muzzle(tank, heading, aside), heading, gun.speed, tick)
            bullet = Bullet(battle.new_id(), tank.id, *flight, seat, gun.heavy, side, gun.cuts)
            bullet.extra, bullet.bounces, bullet.pierces = True, gun.bounces, gun.pierces
            battle.arena.add_bullet(bullet)
            bullets.append(bullet)
    return bullets
