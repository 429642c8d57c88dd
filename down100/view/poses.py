"""Which pose a hero is in on this tick."""

from down100.rules import tuning
from down100.rules.heroes import Hero
from down100.rules.world import Down100World
from shared.rules.geometry import Point
from shared.world import Status

HERO_HEIGHT = 34  # px, of the picture

_FLINCH = 16  # ticks of the hurt pose
_SQUASH = (0.74, 0.8, 0.88, 0.96, 1.04, 1.02)  # height, on each tick after a landing
_FULL_STRETCH_SPEED = 600  # px/s


def cheering(ticks: int) -> str:
    return f"cheer_{ticks // 12 % 2}"


def falling(ticks: int) -> str:
    return f"fall_{ticks // 5 % 2}"


def running(ticks: int) -> str:
    return f"run_{ticks // 4 % 6}"


def idling(ticks: int) -> str:
    return f"idle_{ticks // 24 % 2}"


def is_smarting(hero: Hero) -> bool:
    """A hero who was just put back does not flash, so that the player can find it."""
    return bool(hero.blink) and not hero.stun


def hero_pose(hero: Hero, world: Down100World) -> str:
    tick = world.tick
    if not hero.alive:
        return "out"
    if world.status is Status.WON:
        return cheering(tick)
    if (is_smarting(hero) and hero.blink > tuning.BLINK - _FLINCH) or (hero.stun and hero.slide):
        return "hurt"
    if hero.chute_open or hero.gliding:
        return "cheer_1"
    if hero.on is None:
        return "rise" if hero.vy > world.speed else falling(tick)
    if hero.walk:
        return running(tick)
    if hero.slide:
        return "fall_0"  # arms out, for balance
    carrying = any(other.on == hero.seat for other in world.heroes)
    if carrying or _just_landed(hero, world):
        return "land"
    return "blink" if (tick + 70 * hero.seat) % 170 > 162 else idling(tick)


def hero_stretch(hero: Hero, world: Down100World) -> Point:
    """A hero's scale across and up: long in a fast fall and flat on landing, of equal area."""
    if world.status is Status.WON or world.variant.is_still(world):
        up = 1.0
    elif hero.on is None:
        up = 1 + 0.14 * min(1, abs(hero.vy - world.speed) / _FULL_STRETCH_SPEED)
    else:
        up = _SQUASH[hero.stood] if _just_landed(hero, world) else 1
    return hero.facing / up, up


def _just_landed(hero: Hero, world: Down100World) -> bool:
    return hero.stood < min(len(_SQUASH), world.tick) and not world.variant.is_still(world)
