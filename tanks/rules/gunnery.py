"""Firing a gun."""

from shared.commands import Direction
from shared.world import Event
from tanks.rules import tuning
from tanks.rules.battle import Battle
from tanks.rules.kinds import KINDS
from tanks.rules.state import Bullet, Tank, Upgrade
from tanks.rules.terrain import HALF


def bullet_speed(kind: str, stars: int) -> int:
    if stars >= tuning.STARS_FOR_FAST_BULLETS:
        return tuning.FAST_BULLET_SPEED
    return KINDS[kind].bullet_speed


def slots(stars: int, upgrades: dict[Upgrade, int]) -> int:
    """How many shots a gun can have in the air."""
    usual = 2 if stars >= tuning.STARS_FOR_TWO_BULLETS else 1
    return usual + upgrades.get(Upgrade.RAPID, 0) if upgrades else usual


def pull_trigger(battle: Battle, tank: Tank) -> None:
    """Fires if a slot is free. A trigger that stays down repeats at a limited rate."""
    tick, players = battle.state.tick, battle.state.players
    too_soon = tank.trigger_held and tick - tank.last_shot < tuning.REPEAT_TICKS
    tank.trigger_held = True
    if too_soon:
        return
    seat = tank.patron if tank.seat is None else tank.seat
    stars = 0 if tank.seat is None else players[tank.seat].stars
    upgrades = {} if seat is None else players[seat].upgrades
    reloads = [ready for ready in tank.reloads if tick < ready]
    if tank.flying + len(reloads) >= slots(stars, upgrades):
        return
    tank.last_shot, tank.reloads = tick, reloads
    tank.flying += 1

    headings = [tank.facing, tank.facing.turned(2)] if Upgrade.REAR in upgrades else [tank.facing]
    barrels = (-tuning.TWIN_GAP // 2, tuning.TWIN_GAP // 2) if Upgrade.TWIN in upgrades else (0,)
    shots = [launch(battle, tank, way, aside, seat) for way in headings for aside in barrels]
    for bullet in shots:
        bullet.speed = bullet_speed(tank.kind, stars)
        bullet.heavy = stars >= tuning.MAX_STARS
        bullet.cuts = stars >= tuning.STARS_TO_CUT_TREES
        bullet.bounces = upgrades.get(Upgrade.RICOCHET, 0)
        bullet.pierces = upgrades.get(Upgrade.PIERCE, 0)
        battle.arena.aim(bullet, bullet.x, bullet.y, bullet.heading)
    shots[0].extra = False
    x, y = muzzle(tank, tank.facing)
    battle.events.append(Event("shot", x, y, tank.seat, tank.id, tank.facing))


def muzzle(tank: Tank, heading: Direction, aside: int = 0) -> tuple[int, int]:
    """Where a bullet starts, so many px to the right of the middle."""
    ahead, dx, dy = tuning.MUZZLE + tank.model.size // 2 - HALF, heading.dx, heading.dy
    return tank.x + dx * ahead + dy * aside, tank.y + dy * ahead - dx * aside


def launch(
    battle: Battle, tank: Tank, heading: Direction, aside: int, seat: int | None = None
) -> Bullet:
    """A plain bullet that takes none of the gun's slots."""
    x, y = muzzle(tank, heading, aside)
    speed, tick = tank.model.bullet_speed, battle.state.tick
    bullet = Bullet(battle.new_id(), tank.id, x, y, heading, speed, tick, seat, extra=True)
    if bullet.team != tank.team:
        bullet.side = tank.team
    battle.arena.add_bullet(bullet)
    return bullet
