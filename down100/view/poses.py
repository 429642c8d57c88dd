"""Which picture shows a hero or a platform on this tick."""

from down100.rules import tuning
from down100.rules.heroes import Hero
from down100.rules.platforms import Kind, Platform
from down100.rules.world import Down100World
from resources import palette
from shared.geometry import Point
from shared.world import TICK

CHARACTERS = ("miner", "cat")  # by seat
SEAT_COLOURS = (palette.GOLD, palette.PINK)
HERO_HEIGHT = 34  # px, of the picture

_FLINCH = 16  # ticks of the hurt pose
_SQUASH = (0.74, 0.8, 0.88, 0.96, 1.04, 1.02)  # height, on each tick after a landing
_FULL_STRETCH_SPEED = 600  # px/s
_BELT_FRAMES, _BELT_FRAME_TRAVEL = 8, 2  # px
_FLIP_FRAMES = 8  # in half a turn
_SPRING_SAG = {"_low": 3, "_lowest": 6}  # px
_SQUEEZE = ("_low", "_low", "_lowest")
_WOBBLE = ("_high", "_highest", "_highest", "_high", "_low", "_low", "_high", "_high", "_low", "")


def hero_picture(seat: int, pose: str) -> str:
    return f"down100/{CHARACTERS[seat]}_{pose}"


def cheering(ticks: int) -> str:
    return f"cheer_{ticks // 12 % 2}"


def hero_pose(hero: Hero, world: Down100World) -> str:
    tick = world.tick
    if not hero.alive:
        return "out"
    if hero.blink > tuning.BLINK - _FLINCH:
        return "hurt"
    if hero.on is None:
        return "rise" if hero.vy > world.speed else f"fall_{tick // 5 % 2}"
    if hero.walk:
        return f"run_{tick // 4 % 6}"
    carrying = any(other.on == hero.seat for other in world.heroes)
    if carrying or _just_landed(hero, world):
        return "land"
    return "blink" if (tick + 70 * hero.seat) % 170 > 162 else f"idle_{tick // 24 % 2}"


def hero_stretch(hero: Hero, world: Down100World) -> Point:
    """Across and up: long in a fast fall and flat on landing, with his area kept."""
    if hero.on is None:
        up = 1 + 0.14 * min(1, abs(hero.vy - world.speed) / _FULL_STRETCH_SPEED)
    else:
        up = _SQUASH[hero.stood] if _just_landed(hero, world) else 1
    return hero.facing / up, up


def platform_picture(kind: Kind, tick: int, timer: int = 0) -> str:
    if kind in (Kind.BELT_LEFT, Kind.BELT_RIGHT):
        travel = tick * TICK * tuning.BELT_SPEED
        return f"down100/{kind}_{int(travel / _BELT_FRAME_TRAVEL) % _BELT_FRAMES}"
    if kind is Kind.SPRING:
        return f"down100/spring{_spring_look(timer)}"
    if kind is Kind.FLIP:
        # It starts tipping at once, and lies flat again only when it will hold.
        turn = max(0, timer - tuning.FLIP_HOLD) / tuning.FLIP_OPEN
        return f"down100/flip_{1 + round(turn * (_FLIP_FRAMES - 2)) if turn else 0}"
    return f"down100/{kind}"


def platform_offset(kind: Kind, timer: int = 0) -> Point:
    """From the body's centre to its picture's."""
    if kind is Kind.FLIP and 0 < timer <= tuning.FLIP_HOLD:
        return (1 if timer % 4 < 2 else -1, 0)  # it rattles before it gives way
    return (0, 4 if kind in (Kind.SPIKES, Kind.SPRING) else 0)


def sag(platform: Platform | None) -> int:
    """How many px below its body a hero on this platform is drawn."""
    if platform and platform.kind is Kind.SPRING:
        return _SPRING_SAG.get(_spring_look(platform.timer), 0)
    return 0


def _just_landed(hero: Hero, world: Down100World) -> bool:
    return hero.stood < min(len(_SQUASH), world.tick)


def _spring_look(timer: int) -> str:
    if not timer:
        return ""
    if timer <= tuning.SPRING_HOLD:
        return _SQUEEZE[min(timer, len(_SQUEEZE)) - 1]
    beat = (timer - tuning.SPRING_HOLD - 1) * len(_WOBBLE) // tuning.SPRING_SETTLE
    return _WOBBLE[min(beat, len(_WOBBLE) - 1)]
