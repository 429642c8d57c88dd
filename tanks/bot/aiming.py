"""When the bot fires: at bullets, at enemies, at brick; never at the base or its partner."""

from typing import NamedTuple

from shared.commands import DIRECTIONS, Command, Direction
from tanks.bot.situation import PLAYER_PACE, Situation, top_pace
from tanks.rules import terrain as ground
from tanks.rules.sight import SeenTank
from tanks.rules.terrain import relative
from tanks.rules.tuning import BULLET_SIZE, CELL, CHIP, DUEL_SIZE, HIT_RANGE, MUZZLE

PARRY_TICKS = 24  # before a bullet arrives
LONGEST_SHOT = 56  # ticks of flight, at an enemy that keeps to the lane
LONGEST_LEAD = 28  # ticks of flight, at one that crosses it
LEAD_MARGIN = 4  # px inside the edge of one that crosses
PARTNER_ROOM = 6  # px beside the lane, if the partner is not heading for it


class Shot(NamedTuple):
    """A bullet that the bot could fire on this tick."""

    heading: Direction
    x: int
    y: int
    obstacle: int
    reach: int  # px to the obstacle

    @classmethod
    def toward(cls, now: Situation, heading: Direction) -> "Shot":
        x, y = now.after_turn(heading)
        x, y = x + heading.dx * MUZZLE, y + heading.dy * MUZZLE
        return cls(heading, x, y, *now.terrain.line_of_fire(x, y, heading))

    def offset(self, x: int, y: int) -> tuple[int, int]:
        return relative(x - self.x, y - self.y, self.heading)


def parry(now: Situation) -> Command | None:
    """A shot that meets a bullet on its way to the bot, or past it to the base."""
    if now.reload:
        return None
    me = now.me
    for bullet in now.bullets:
        if bullet.team == me.team:
            continue
        heading = bullet.heading.turned(2)
        ahead, aside = relative(bullet.x - me.x, bullet.y - me.y, heading)
        coming = 0 < ahead < MUZZLE + PARRY_TICKS * bullet.speed and abs(aside) < HIT_RANGE
        if not coming or me.shield > PARRY_TICKS or (me.stunned and heading is not me.facing):
            continue
        shot = Shot.toward(now, heading)
        ahead, aside = shot.offset(bullet.x, bullet.y)
        meets = abs(aside) < DUEL_SIZE and bullet.speed - DUEL_SIZE < ahead <= shot.reach
        if meets and is_harmless(now, shot, stops_within=max(0, ahead)):
            return _fire(now, heading)
    return None


def attack(now: Situation) -> Command | None:
    """The shot that would hit an enemy soonest, if any would."""
    if now.reload:
        return None
    me, shots = now.me, []
    for enemy in now.targets:
        dx, dy = enemy.x - me.x, enemy.y - me.y
        widest = _hit_range(enemy) + CELL + LONGEST_LEAD * now.pace(enemy)
        if min(abs(dx), abs(dy)) >= widest or enemy.shield > LONGEST_LEAD:
            continue
        for heading in (me.facing,) if me.stunned else DIRECTIONS:
            ahead, aside = relative(dx, dy, heading)
            if ahead > 0 and abs(aside) < widest and heading.turned(2) in now.weak_sides(enemy):
                shot = Shot.toward(now, heading)
                if (ticks := _ticks_to_hit(now, shot, enemy)) is not None:
                    shots.append((ticks, shot, enemy))
    for ticks, shot, enemy in sorted(shots):
        if is_harmless(now, shot, stops_within=_certain_range(now, shot, enemy, ticks)):
            return _fire(now, shot.heading)
    return None


def can_dig(now: Situation, heading: Direction, within: int) -> bool:
    """Whether there is brick that near, which the bot can shoot now."""
    if now.reload:
        return False
    shot = Shot.toward(now, heading)
    return shot.obstacle == ground.BRICK and shot.reach < within and is_harmless(now, shot)


def is_harmless(now: Situation, shot: Shot, stops_within: int | None = None) -> bool:
    """Whether the base, its wall and the partner are safe from a shot.

    `stops_within` is a distance at which it is certain to have met something else.
    """
    reach = shot.reach if stops_within is None else min(shot.reach, stops_within)
    for partner in now.endangered:
        ahead, aside = shot.offset(partner.x, partner.y)
        stray = PLAYER_PACE * max(0, ahead) / now.bullet_speed + CELL // 2
        closing = aside * relative(partner.facing.dx, partner.facing.dy, shot.heading)[1] < 0
        room = stray if closing and partner.driving else min(stray, PARTNER_ROOM)
        if -HIT_RANGE < ahead < reach + HIT_RANGE + room and abs(aside) < HIT_RANGE + room:
            return False
    return reach < shot.reach or now.sight.rules.safe_base or not _harms_the_base(now, shot)


def _harms_the_base(now: Situation, shot: Shot) -> bool:
    terrain, heading = now.terrain, shot.heading
    offsets = (shot.offset(*base) for base in terrain.bases)
    if all(ahead < 0 or abs(aside) > 3 * CELL for ahead, aside in offsets):
        return False
    if shot.obstacle == ground.BASE:
        return True
    # Another bullet may open the way first, so what lies just behind the obstacle counts too.
    x, y = shot.x + heading.dx * shot.reach, shot.y + heading.dy * shot.reach
    chips = terrain.blast(x, y, heading, heavy=True) if shot.obstacle != ground.EDGE else []
    wall = set(terrain.base_wall())
    return any(terrain.cell(column * CHIP, row * CHIP) in wall for column, row in chips)


def _hit_range(enemy: SeenTank) -> int:
    return (enemy.size + BULLET_SIZE) // 2


def _ticks_to_hit(now: Situation, shot: Shot, enemy: SeenTank) -> float | None:
    (ahead, _), near = shot.offset(enemy.x, enemy.y), _hit_range(enemy)
    away, across = relative(enemy.facing.dx, enemy.facing.dy, shot.heading)
    ticks = max(0, ahead - near + 1) / (now.bullet_speed - away * now.pace(enemy))
    crossing = across and enemy.driving
    if ticks > (LONGEST_LEAD if crossing else LONGEST_SHOT):
        return None
    ahead, aside = shot.offset(*now.foresee(enemy, ticks + 1))
    error = near - (LEAD_MARGIN if crossing and ticks > 4 else 1)
    # The wall comes first, on the tick that a bullet reaches it.
    in_front_of_wall = shot.reach and -near < ahead <= shot.reach + near - now.bullet_speed
    if enemy.id < 0:  # a base is a wall itself
        return ticks if shot.obstacle == ground.BASE and abs(ahead - shot.reach) < near else None
    return ticks if abs(aside) <= error and in_front_of_wall else None


def _certain_range(now: Situation, shot: Shot, enemy: SeenTank, ticks: float) -> int | None:
    """How far the shot goes at most, if the enemy can neither leave the lane nor die first."""
    ahead, aside = shot.offset(enemy.x, enemy.y)
    frozen = now.sight.clock > ticks + 1
    slack = _hit_range(enemy) - abs(aside) - (0 if frozen else (ticks + 1) * top_pace(enemy))
    ours = sum(bullet.seat is not None for bullet in now.sight.bullets)
    if slack > 0 and ours < enemy.hits and enemy in now.sight.enemies:
        return max(0, ahead - _hit_range(enemy))
    return None


def _fire(now: Situation, heading: Direction) -> Command:
    return Command(None if heading is now.me.facing else heading, fire=True)
