"""When a player who has auto-fire on should fire. It goes only by what that player can see."""

from shared.commands import Direction
from tanks.rules import terrain, tuning
from tanks.rules.sight import SeenBullet, SeenTank, Sight
from tanks.rules.state import Mine
from tanks.rules.terrain import relative

BRICK_RANGE = 3 * tuning.TANK_SIZE  # px; further off, a wall is cover rather than in the way
LEAD = 4  # px beside a foe that are still worth a shot, since it may drive into it
BASE_BERTH = tuning.TANK_SIZE + tuning.BLAST_WIDTH // 2  # px: half a base, its wall, and a blast


def worth_a_shot(sight: Sight, heading: Direction | None) -> bool:
    """Whether a foe, bullet, mine or near brick is ahead, and no base, base wall or friend."""
    me = sight.me
    if me is None or heading not in (None, me.facing):  # a turn would send the shot elsewhere
        return False
    wall, wall_at = sight.terrain.line_of_fire(me.x, me.y, me.facing)
    half = tuning.BULLET_SIZE // 2
    foes = [(foe.x, foe.y, foe.size // 2 + half + LEAD) for foe in sight.enemies]
    small: list[SeenBullet | Mine] = [*sight.bullets, *sight.mines]
    foes += [(thing.x, thing.y, tuning.DUEL_SIZE) for thing in small if thing.team != me.team]
    foes += [(base.x, base.y, tuning.HIT_RANGE) for base in sight.bases if base.team != me.team]
    target = _nearest(me, foes, wall_at + tuning.TANK_SIZE)
    if target is None and not (wall in terrain.BRICKS and wall_at <= BRICK_RANGE):
        return False
    friends = [(t.x, t.y, t.size // 2 + half) for t in (*sight.partners, *sight.allies)]
    if _nearest(me, friends, wall_at if target is None else target) is not None:
        return False
    # A shot that misses flies on, so the whole of its line must be clear of the base.
    bases = [(base.x, base.y, BASE_BERTH) for base in sight.bases if base.team == me.team]
    return _nearest(me, bases, wall_at + tuning.TANK_SIZE + tuning.CELL) is None


def _nearest(me: SeenTank, things: list[tuple[int, int, int]], reach: int) -> int | None:
    """How far ahead the first is that lies in the line of fire. Each has a place and a margin."""
    places = ((*relative(x - me.x, y - me.y, me.facing), margin) for x, y, margin in things)
    lined_up = (ahead for ahead, aside, margin in places if abs(aside) < margin)
    return min((ahead for ahead in lined_up if 0 < ahead <= reach), default=None)
