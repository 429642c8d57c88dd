"""Keeping the bot's tank out of the way of bullets, fired or about to be."""

from itertools import product
from math import ceil
from typing import NamedTuple

from shared.commands import DIRECTIONS, Command, Direction
from tanks.bot.situation import PLAYER_PACE, Situation
from tanks.kinds import KINDS
from tanks.rules import tuning
from tanks.rules.terrain import relative
from tanks.rules.tuning import DUEL_SIZE, HIT_RANGE, MUZZLE

HORIZON = 30  # ticks
LONGEST_DODGE = 22  # px
POINT_BLANK = 3  # ticks of flight, too few to answer
MENACE_TICKS = 16  # of flight; from farther off, there is time to answer a shot once it is fired


class Threat(NamedTuple):
    x: int
    y: int
    heading: Direction
    speed: int
    life: int  # ticks
    weight: int
    width: int  # px to each side


def safest(now: Situation, wish: Command) -> Command:
    """`wish`, unless some other move is less likely to be hit."""
    if now.me.shield > HORIZON or now.me.stunned:
        return wish
    threats = _bullets(now)
    if now.wariness.blind or not wish.fire:
        threats += _menaces(now, wish)
    if not threats or not _danger(now, wish.heading, threats):
        return wish
    headings = (wish.heading, None, now.me.facing, *DIRECTIONS)
    best = min(dict.fromkeys(headings), key=lambda heading: _danger(now, heading, threats))
    return wish if best is wish.heading else Command(best)


def _bullets(now: Situation) -> list[Threat]:
    threats = []
    for bullet in now.bullets:
        hostile = bullet.team != now.me.team
        if hostile or (bullet.owner != now.me.id and now.sight.rules.friendly_fire):
            weight = 100 if hostile else 30
            threats += _threat(
                now, bullet.x, bullet.y, bullet.heading, bullet.speed, weight, HORIZON
            )
    return threats


def _menaces(now: Situation, wish: Command) -> list[Threat]:
    """The bullets that enemies could fire now, and that the bot could not shoot down."""
    if now.sight.clock > HORIZON:
        return []
    threats = []
    spent = {bullet.owner for bullet in now.bullets}
    for enemy in now.enemies:
        model = KINDS[enemy.kind]
        if model.fixture or model.weapon != "gun":
            continue
        way, speed = enemy.facing, model.bullet_speed
        x, y = enemy.x + way.dx * MUZZLE, enemy.y + way.dy * MUZZLE
        ahead, aside = relative(now.me.x - x, now.me.y - y, way)
        too_soon = min(now.reload + POINT_BLANK, MENACE_TICKS)
        head_on = wish.fire and (wish.heading or now.me.facing) is way.turned(2)
        if not (head_on and abs(aside) < DUEL_SIZE):
            too_soon = max(too_soon, now.wariness.blind)
        elif now.wariness.blind:
            continue
        if enemy.id not in spent and (ahead - HIT_RANGE) / speed < too_soon:
            threats += _threat(now, x, y, way, speed, 1, max(MENACE_TICKS, too_soon))
    return threats


def _threat(
    now: Situation, x: int, y: int, heading: Direction, speed: int, weight: int, horizon: int
) -> list[Threat]:
    ahead, aside = relative(now.me.x - x, now.me.y - y, heading)
    widest = HIT_RANGE + 6 + now.wariness.margin + now.wariness.least_run
    if not -HIT_RANGE - 4 < ahead < horizon * speed + HIT_RANGE or abs(aside) > widest:
        return []
    _, reach = now.terrain.line_of_fire(x, y, heading)
    if reach < ahead - HIT_RANGE - 8:
        return []
    life = min(reach - 1, ahead + HIT_RANGE + LONGEST_DODGE) // speed
    return [Threat(x, y, heading, speed, life, weight, HIT_RANGE + now.wariness.margin)]


def _danger(now: Situation, heading: Direction | None, threats: list[Threat]) -> float:
    """How bad it is to drive that way, for a step or for a while, whichever turns out better."""
    me = now.me
    if heading is None:
        coast = tuning.ICE_COAST if me.driving and now.terrain.is_icy(me.x, me.y) else 0
        x, y, heading, runs = me.x, me.y, me.facing, [coast]
    else:
        x, y = now.after_turn(heading)
        runs = (
            [LONGEST_DODGE] if now.terrain.is_icy(x, y) else [now.wariness.least_run, LONGEST_DODGE]
        )
    room = now.room_to_drive(x, y, heading, LONGEST_DODGE)
    totals = [0.0] * len(runs)
    # Added up by hand, since `sum` rounds floats differently from Python 3.12 on.
    for (place, run), threat in product(enumerate(runs), threats):
        totals[place] += _harm(x, y, heading, min(run, room), threat)
    return min(totals)


def _harm(x: int, y: int, heading: Direction, run: int, threat: Threat) -> float:
    """0 if the threat misses. A later hit is a little better: the gun may be ready by then."""
    ahead, aside = relative(x - threat.x, y - threat.y, threat.heading)
    away, across = relative(heading.dx, heading.dy, threat.heading)
    grazed, length = 0.0, HIT_RANGE + 2 * threat.speed * (threat.width - HIT_RANGE)
    first = max(1, (ahead - length - run) // threat.speed)
    for tick in range(first, threat.life + 1):
        # A tank moves on three ticks in four, and which three cannot be seen.
        for driven in (min(run, int(tick * PLAYER_PACE)), min(run, ceil(tick * PLAYER_PACE))):
            gap = ahead + away * driven - tick * threat.speed
            if abs(gap) < length and (miss := abs(aside + across * driven)) < threat.width:
                if miss < HIT_RANGE and abs(gap) < HIT_RANGE:
                    return threat.weight * (1 + 1 / tick)
                grazed = threat.weight / 4
        if gap < -length:
            break
    return grazed
