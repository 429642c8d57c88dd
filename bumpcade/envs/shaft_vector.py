"""Down 100 as a vector. Places are measured from the agent's feet, in platform widths.

The names are listed here, and not read from the game, so that a new perk moves no number.
"""

from functools import cache
from math import sqrt
from typing import Any

from bumpcade.envs.layout import Layout, Numbers, Vector, one_hot, packer
from down100.rules import tuning
from down100.rules.heroes import MAX_X, MIN_X
from down100.rules.kinds import KINDS, Kind
from down100.rules.observation import Observation, SeenHero, SeenPlatform
from down100.rules.platforms import swing
from down100.rules.reach import GRIP
from down100.rules.things import ThingKind
from down100.rules.tuning import FIELD_HEIGHT, FIELD_WIDTH

# fmt: off
TWISTS = ("ice", "springs", "belts", "moon", "wind", "dark", "fragile")
THINGS = ("heart", "helmet", "parachute", "icicle", "chest", "crate")
ITEMS = ("glove", "bomb", "swap", "quake", "bubble", "life")
CREATURES = (
    "slime", "bat", "beetle", "toad", "penguin", "urchin", "crab", "imp", "warden", "rock",
)
HEROES = ("miner", "robot", "wizard", "cat", "frog", "knight", "viking", "king")
PERKS = (
    "boots", "cap", "rope", "salve", "ward", "magnet", "hourglass", "dice", "anvil", "ruby",
    "fang", "bounty", "quake", "drill", "thorns",
)
# fmt: on
_ACTS, _ATTACKS = ("warn", "attack", "rest", "reel"), ("charge", "rocks", "leap")
_PHASES = ("ready", "play", "score")
_MARKS = {Kind.GOLD: 1.0, Kind.VAULT: 0.5, Kind.SHOP: -1.0}  # their traits do not tell these apart

LAYOUT = Layout(
    ways=(3, 4),
    underfoot=(1, 15),
    below=(8, 15),
    above=(8, 15),
    gems=(16, 3),
    things=(6, 4 + len(THINGS) + len(ITEMS)),
    creatures=(9, 4 + len(CREATURES)),
    danger=(8, 3),
    me=(1, 17),
    others=(3, 17),
    shaft=(1, 6 + len(TWISTS)),
    quest=(1, 9 + len(HEROES) + len(PERKS)),
    wares=(3, 1 + len(PERKS)),
    guardian=(1, 2 + len(_ACTS) + len(_ATTACKS)),
    match=(1, 1 + len(_PHASES)),
    kits=(4, 12 + len(ITEMS)),
)

_UNIT = float(tuning.PLATFORM_WIDTH)  # px
_FAST = 300  # px/s, which the vector calls 1


def encode(seen: Observation) -> Vector:
    me = seen.me
    if me:
        x, y = me.x, me.feet
    else:
        x, y = seen.brawl.mine.ghost_x if seen.brawl else FIELD_WIDTH / 2, FIELD_HEIGHT
    numbers = _platforms(seen.platforms, me.on if me else None, x, y)
    numbers["shaft"] = [
        seen.speed / _FAST, seen.beat / tuning.BEAT, seen.has_net, seen.floor / tuning.GOAL_FLOOR,
        seen.zone / 4, seen.wind / tuning.WALK_SPEED, *one_hot(seen.twist, TWISTS),
    ]  # fmt: skip
    if me:
        numbers["me"] = _hero(me, FIELD_WIDTH / 2, FIELD_HEIGHT / 2)
        numbers["ways"] = _ways(seen.platforms, me)
    if seen.others:
        numbers["others"] = _others(seen, x, y)
    if seen.things:
        numbers |= _things(seen, x, y)
    if seen.creatures:
        numbers["creatures"] = _creatures(seen, x, y)
    if seen.quest:
        numbers |= _quest(seen.quest, seen.seat, x)
    if seen.brawl:
        numbers |= _brawl(seen, x, y)
    return LAYOUT.fill(numbers)


@cache
def _nature(kind: Kind) -> bytes:
    """What a kind does, so that an agent can read a mod's platform too."""
    t = KINDS[kind]
    sideways = (t.drift + t.fling) / tuning.BELT_SPEED
    quirks = (t.damage, t.burn, t.throw, t.opens, t.breaks, t.grip, t.steam)
    return packer(9)(*map(bool, quirks), sideways, _MARKS.get(kind, 0.0))


def cart_heading(platform: SeenPlatform) -> int:
    if platform.phase is None:
        return 0
    travel = KINDS[platform.kind].travel
    return 1 if swing(travel, platform.phase + 1) > swing(travel, platform.phase) else -1


def _platforms(
    platforms: list[SeenPlatform], on: int | None, x: float, y: float
) -> dict[str, Numbers]:
    """The nearest comes first in each block, and places fade with their distance up or down."""
    underfoot = below = above = b""
    pack = packer(6)
    for p in platforms:
        across, up = p.x - x, p.top - y
        near = _UNIT / (_UNIT + 2.0 * abs(up))
        slot = pack(
            near, near * across / _UNIT, abs(across) < GRIP, p.is_open,
            p.timer / 30, 0.0 if p.phase is None else cart_heading(p),
        ) + _nature(p.kind)  # fmt: skip
        if p.id == on:
            underfoot = slot
        elif up <= 1.0:
            below += slot
        else:
            above = slot + above
    return {"underfoot": underfoot, "below": below, "above": above}


def _ways(platforms: list[SeenPlatform], me: SeenHero) -> list[float]:
    """Where a hero could land by going straight down, left and right, as a player judges by eye.

    A way has: a landing that is safe, one that hurts, its depth, and the walk to the edge.
    """
    floor, below = None, []
    for p in platforms:
        if p.id == me.on:
            floor = p
        elif (depth := me.feet - p.top) > 1.0 and not p.is_open:
            below.append((p, depth, tuning.WALK_SPEED * sqrt(2.0 * depth / tuning.GRAVITY)))
    numbers: list[float] = []
    least = -GRIP if floor else GRIP / 2  # A fall that can already land there need not steer.
    for way in (0.0, -1.0, 1.0):
        edge = floor.x + way * GRIP if floor and way else me.x
        slot = 0.0, 0.0, 0.0
        for p, depth, steered in below if MIN_X <= edge <= MAX_X else ():
            if least < (p.x - edge) * way < steered + GRIP if way else abs(p.x - edge) < GRIP:
                hurts = bool(KINDS[p.kind].damage)
                slot = 2.0 * (not hurts), 2.0 * hurts, depth / _UNIT
                break
        numbers += (*slot, abs(edge - me.x) / _UNIT)
    return numbers


def _hero(h: SeenHero, x: float, y: float) -> list[float]:
    return [
        1.0, (h.x - x) / _UNIT, (h.feet - y) / _UNIT, h.rise / _FAST, h.slide / _FAST, h.facing,
        h.on is not None, h.life / tuning.MAX_LIFE, h.lives / 2, h.stun / 30, h.shove / 30,
        h.helmet, h.parachute, h.chute_open, h.gems / 100, h.chain / 5, h.chain_left / 240,
    ]  # fmt: skip


def _others(seen: Observation, x: float, y: float) -> list[float]:
    """By seat, so that a hero keeps the slot that goes with his kit."""
    slots, width = LAYOUT.blocks["others"]
    numbers = [0.0] * slots * width
    for hero in seen.others:
        start = (hero.seat - (hero.seat > seen.seat)) * width
        numbers[start : start + width] = _hero(hero, x, y)
    return numbers


def _things(seen: Observation, x: float, y: float) -> dict[str, list[float]]:
    gems: list[float] = []
    things: list[float] = []
    for t in sorted(seen.things, key=lambda t: abs(t.x - x) + abs(t.y - y)):
        place = 1.0, (t.x - x) / _UNIT, (t.y - y) / _UNIT
        if t.kind is ThingKind.GEM:
            gems += place
        else:
            things += (*place, t.timer / tuning.ICICLE_SHIVER, *one_hot(t.kind, THINGS))
            things += one_hot(seen.brawl.crates.get(t.over) if seen.brawl else None, ITEMS)
    return {"gems": gems, "things": things}


def _creatures(seen: Observation, x: float, y: float) -> list[float]:
    numbers: list[float] = []
    for c in sorted(seen.creatures, key=lambda c: abs(c.x - x) + abs(c.y - y)):
        numbers += (1.0, (c.x - x) / _UNIT, (c.y - y) / _UNIT, c.spiny, *one_hot(c.kind, CREATURES))
    return numbers


def _quest(quest: Any, seat: int, x: float) -> dict[str, list[float]]:
    kit, shop, warden = quest.kits[seat], quest.shop, quest.guardian
    numbers: dict[str, list[float]] = {"wares": [], "danger": []}
    numbers["quest"] = [
        kit.purse / 30, kit.diving, kit.ropes_used, kit.ready, (kit.dwell or 0) / 60,
        quest.gems / 30, quest.hurt, quest.depth / 6, 1 + shop.clock / 2700 if shop else 0,
        *one_hot(kit.hero, HEROES), *(perk in kit.perks for perk in PERKS),
    ]  # fmt: skip
    for perk in shop.wares if shop else ():
        numbers["wares"] += (quest.can_buy(seat, perk), *one_hot(perk, PERKS))
    if warden:
        act, attack = one_hot(warden.act, _ACTS), one_hot(warden.attack, _ATTACKS)
        numbers["guardian"] = [warden.health / 6, warden.ticks_left / 60, *act, *attack]
        for left, right in warden.danger():
            numbers["danger"] += (1.0, (left - x) / _UNIT, (right - x) / _UNIT)
    return numbers


def _brawl(seen: Observation, x: float, y: float) -> dict[str, list[float]]:
    """The agent's kit comes first, and then the others' by seat."""
    match, kits = seen.match, seen.brawl.kits
    living = {hero.seat for hero in (seen.me, *seen.others) if hero}
    numbers: list[float] = []
    for seat in sorted(range(len(kits)), key=lambda seat: seat != seen.seat):
        kit, drop = kits[seat], kits[seat].drop
        numbers += (match.wins[seat] / 3, kit.bubble / 240, kit.fuse / 120, kit.quake / 30)
        numbers += one_hot(kit.item, ITEMS)
        ghost = 1.0, (kit.ghost_x - x) / _UNIT, kit.reload / 30, kit.hits / 2
        numbers += (0.0,) * 4 if seat in living else ghost
        if drop:
            numbers += (1.0, (drop.x - x) / _UNIT, (drop.y - y) / _UNIT, drop.kind == "anvil")
        else:
            numbers += (0.0,) * 4
    clock = 0 if match.phase == "play" else match.clock / 60
    return {"match": [clock, *one_hot(match.phase, _PHASES)], "kits": numbers}
