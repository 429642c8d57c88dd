"""Which pose a hero is in on this tick."""

from down100.rules import tuning
from down100.rules.heroes import Hero
from down100.rules.match import Phase
from down100.rules.world import Down100World
from shared.rules.geometry import Point
from shared.world import Status

HERO_HEIGHT = 34  # px, of the picture

_FLINCH = 16  # ticks of the hurt pose
_FOLLOW_THROUGH = 12  # ticks for which a shove's arms stay out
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


def is_striking(hero: Hero) -> bool:
    return 0 <= hero.shove - tuning.SHOVE_WIND_UP < _FOLLOW_THROUGH


def is_smarting(hero: Hero) -> bool:
    """One who has just been put back blinks too, but his player must be able to find him."""
    return bool(hero.blink) and not hero.stun


def hero_pose(hero: Hero, world: Down100World) -> str:
    tick = world.tick
    if not hero.alive:
        return "out"
    if _is_decided(world):
        return cheering(tick)
    if (is_smarting(hero) and hero.blink > tuning.BLINK - _FLINCH) or (hero.stun and hero.slide):
        return "hurt"
    if is_striking(hero):
        return "shove"
    if hero.winding_up:
        return "wind_up"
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
    """Across and up: long in a fast fall and flat on landing, with his area kept."""
    if _is_decided(world):
        up = 1.0
    elif hero.on is None:
        up = 1 + 0.14 * min(1, abs(hero.vy - world.speed) / _FULL_STRETCH_SPEED)
    else:
        up = _SQUASH[hero.stood] if _just_landed(hero, world) else 1
    return hero.facing / up, up


def _is_decided(world: Down100World) -> bool:
    return world.status is Status.WON or bool(world.match and world.match.phase is Phase.SCORE)


def _just_landed(hero: Hero, world: Down100World) -> bool:
    if world.match and world.match.phase is Phase.READY:
        return False
    return hero.stood < min(len(_SQUASH), world.tick)
