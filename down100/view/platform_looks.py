"""How each kind of platform looks and sounds: one row of `LOOKS` for each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, cast

from down100.rules import tuning
from down100.rules.kinds import KINDS, Kind
from down100.rules.platforms import Heat, Platform
from down100.view.themes import THEMES, Theme
from resources import palette, sheets
from resources.palette import Colour
from shared.draw.canvas import Canvas
from shared.rules.geometry import Point
from shared.world import TICK

_BELT_FRAMES, _BELT_FRAME_TRAVEL = 8, 2  # px
_FLIP_FRAMES = 8  # in half a turn
_WHEEL_FRAME_TRAVEL = 3  # px
_PLANK_FRAMES = 4
_SAG = {"_low": 3, "_lowest": 6}  # px
_SQUEEZE = ("_low", "_low", "_lowest")
_WOBBLE = ("_high", "_highest", "_highest", "_high", "_low", "_low", "_high", "_high", "_low", "")


class Moment(NamedTuple):
    """All that a platform's picture depends on."""

    tick: int = 0
    timer: int = 0
    x: float = 0
    heat: Heat = Heat.COLD


@dataclass(frozen=True)
class Look:
    frame: Callable[[Moment], str]
    rise: int = 0
    """px by which its picture stands above the top that a hero lands on."""
    zoned: bool = False
    """Each zone after the first has a picture of its own."""
    sound: str = ""
    """The sound of a landing, played over the usual thud."""
    dust: Colour = palette.MIST


def _belt(name: str) -> Callable[[Moment], str]:
    travel = TICK * tuning.BELT_SPEED / _BELT_FRAME_TRAVEL
    return lambda now: f"{name}_{int(now.tick * travel) % _BELT_FRAMES}"


def _bounce(timer: int) -> str:
    if not timer:
        return ""
    if timer <= tuning.SPRING_HOLD:
        return _SQUEEZE[min(timer, len(_SQUEEZE)) - 1]
    beat = (timer - tuning.SPRING_HOLD - 1) * len(_WOBBLE) // tuning.SPRING_SETTLE
    return _WOBBLE[min(beat, len(_WOBBLE) - 1)]


def _mushroom(name: str) -> Callable[[Moment], str]:
    return lambda now: name + _bounce(now.timer).removesuffix("est")


def _flip(now: Moment) -> str:
    """A flip starts tipping at once, and lies flat again only when it will hold."""
    turn = max(0, now.timer - tuning.FLIP_HOLD) / tuning.FLIP_OPEN
    return f"flip_{1 + round(turn * (_FLIP_FRAMES - 2)) if turn else 0}"


def _plank(now: Moment) -> str:
    worn = 1 + (now.timer - 1) * (_PLANK_FRAMES - 1) // tuning.PLANK_HOLD if now.timer else 0
    return f"plank_{min(worn, _PLANK_FRAMES - 1)}"


LOOKS: dict[str, Look] = {
    Kind.PLAIN: Look(lambda _now: "plain", zoned=True),
    Kind.SPIKES: Look(lambda _now: "spikes", rise=8, zoned=True),
    Kind.SPRING: Look(lambda now: f"spring{_bounce(now.timer)}", rise=8, zoned=True),
    Kind.FLIP: Look(_flip, rise=4, zoned=True),
    Kind.BELT_LEFT: Look(_belt("belt_left"), zoned=True, sound="down100/belt"),
    Kind.BELT_RIGHT: Look(_belt("belt_right"), zoned=True, sound="down100/belt"),
    Kind.CART: Look(
        lambda now: f"cart_{int(now.x / _WHEEL_FRAME_TRAVEL) % 4}", sound="down100/cart"
    ),
    Kind.PLANK: Look(_plank, sound="down100/creak", dust=palette.SAND),
    Kind.MUSHROOM_LEFT: Look(_mushroom("mushroom_left"), rise=2, dust=palette.MINT),
    Kind.MUSHROOM_RIGHT: Look(_mushroom("mushroom_right"), rise=2, dust=palette.MINT),
    Kind.ICE: Look(lambda now: f"ice_{now.tick // 10 % 4}", sound="down100/skid", dust=palette.ICE),
    Kind.PLATE: Look(lambda now: f"plate_{now.heat}"),
    Kind.VENT: Look(lambda now: f"vent_{now.tick // 3 % 3}"),
    Kind.GOLD: Look(lambda _now: "plain_vault", dust=palette.GOLD),
    Kind.SHOP: Look(lambda _now: "shop_floor", dust=palette.SAND),
    Kind.VAULT: Look(lambda _now: "vault_floor", dust=palette.GOLD),
}


def look_of(kind: str | None) -> Look:
    """An added kind borrows the look that its traits name. A hero's head counts as plain."""
    if look := LOOKS.get(kind or ""):
        return look
    traits = KINDS.get(cast(Kind, kind))
    return LOOKS[traits.looks_like if traits else Kind.PLAIN]


def picture(kind: Kind, now: Moment, theme: Theme = THEMES[0]) -> str:
    look = look_of(kind)
    dress = f"_{theme.id}" if look.zoned and theme is not THEMES[0] else ""
    return f"down100/{look.frame(now)}{dress}"


def offset(kind: Kind, name: str, timer: int) -> Point:
    """The offset from the middle of the platform's top to the centre of its picture, `name`."""
    rattling = timer and (kind is Kind.PLANK or (kind is Kind.FLIP and timer <= tuning.FLIP_HOLD))
    across = (1 if timer % 4 < 2 else -1) if rattling else 0
    return across, look_of(kind).rise - sheets.picture(name).height / 2


def draw(canvas: Canvas, kind: Kind, top: Point, now: Moment, theme: Theme) -> None:
    """Draws a platform that has no body, as in How to play."""
    name = picture(kind, now, theme)
    dx, dy = offset(kind, name, now.timer)
    canvas.picture(name, (top[0] + dx, top[1] + dy))


def sag(platform: Platform | None) -> int:
    """How many px below its body a hero on this platform is drawn."""
    if platform and platform.kind is Kind.SPRING:
        return _SAG.get(_bounce(platform.timer), 0)
    if platform and platform.kind in (Kind.MUSHROOM_LEFT, Kind.MUSHROOM_RIGHT):
        return min(_SAG["_low"], _SAG.get(_bounce(platform.timer), 0))
    return 0
