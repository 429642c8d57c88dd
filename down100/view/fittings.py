"""What is drawn beside the bodies: rails, steam and flames, the net, gems and pick-ups."""

from collections.abc import Callable
from math import sin

from down100.rules import tuning
from down100.rules.kinds import Kind
from down100.rules.platforms import Heat
from down100.rules.things import Thing, ThingKind
from down100.rules.world import Down100World
from down100.view.darkness import Dark
from resources import palette
from resources.palette import Colour
from shared.draw.canvas import UNTINTED, Canvas
from shared.rules.geometry import Point, Rect

_FUSE_WIDTH = 82  # px
_STEAM = palette.faded(UNTINTED, 0.6)
_HEAT_COLOURS = {Heat.COLD: palette.SKY, Heat.WARM: palette.GOLD, Heat.HOT: palette.WHITE}
_HALF_WIDTH = tuning.PLATFORM_WIDTH / 2


def draw_rail(canvas: Canvas, top: Point, _tick: int) -> None:
    canvas.picture("down100/rail", (top[0], top[1] - 23))


def draw_steam(canvas: Canvas, top: Point, tick: int) -> None:
    middle = (top[0], top[1] + tuning.STEAM_HEIGHT / 2)
    canvas.picture(f"down100/steam_{tick // 4 % 4}", middle, tint=_STEAM)


def draw_heat(canvas: Canvas, top: Point, heat: Heat, beat: int) -> None:
    """A plate's fuse burns along it, sparks as a warning, and ends in flames."""
    x, y = top
    burnt = min(1, beat / tuning.HOT_FROM)
    fuse = Rect(x - _FUSE_WIDTH / 2, y - 14, round(_FUSE_WIDTH * burnt), 2)
    canvas.rect(fuse, _HEAT_COLOURS[heat])
    flames = f"down100/flames_{beat // 4 % 3}"
    if heat is Heat.HOT:
        canvas.picture(flames, (x, y + 7))
    elif heat is Heat.WARM:
        canvas.picture(flames, (x, y + 1), (1, 0.25))
        canvas.picture("down100/warning", (x, y - 7))


_BEHIND: dict[Kind, Callable[[Canvas, Point, int], None]] = {
    Kind.CART: draw_rail,
    Kind.VENT: draw_steam,
}


def draw_behind_bodies(canvas: Canvas, world: Down100World, lag: float) -> None:
    """`lag` is how many px below this tick's places the shaft is drawn, between two ticks."""
    for platform in world.platforms.values():
        if draw := _BEHIND.get(platform.kind):
            top = (platform.x, world.top_of(platform) - lag)
            if not Dark(world).hides(top):
                draw(canvas, top, world.tick)


def draw_over_bodies(canvas: Canvas, world: Down100World, lag: float) -> None:
    dark = Dark(world)
    for platform in world.platforms.values():
        if platform.kind is Kind.PLATE:
            draw_heat(canvas, (platform.x, world.top_of(platform) - lag), world.heat, world.beat)
        if dark.depth and not platform.is_open:
            top = (world.x_of(platform), world.top_of(platform) - lag)
            draw_lit_edge(canvas, platform.kind, top, dark.shade(top, _HALF_WIDTH), dark.glimpse)
    for thing in world.things:
        if thing.kind is not ThingKind.CHEST:
            draw_thing(canvas, thing, (thing.x, world.y_of(thing) - lag), world.tick)


def draw_lit_edge(
    canvas: Canvas, kind: Kind, top: Point, shade: Colour, strength: float = 1
) -> None:
    """A platform's edge glows as it darkens. Spikes glow at their points, to keep their shape."""
    if glow := strength * (255 - shade[0]) / 255:
        if kind is Kind.SPIKES:
            canvas.picture(
                "down100/spike_points", (top[0], top[1] + 3), tint=palette.faded(UNTINTED, glow)
            )
        else:
            edge = Rect(top[0] - _HALF_WIDTH + 1, top[1] - 2, tuning.PLATFORM_WIDTH - 2, 1)
            canvas.rect(edge, palette.faded(palette.MINT, glow))


def draw_net(canvas: Canvas, middle: float, height: float, tint: Colour = UNTINTED) -> None:
    for half in (-96, 96):
        canvas.picture("down100/net", (middle + half, height), tint=tint)


def draw_chest(canvas: Canvas, at: Point, *, opened: bool = False) -> None:
    canvas.picture("down100/chest_open" if opened else "down100/chest", (at[0], at[1] + 5))


def draw_thing(canvas: Canvas, thing: Thing, at: Point, tick: int) -> None:
    if thing.kind is ThingKind.ICICLE:
        draw_icicle(canvas, at, 0 if thing.is_falling else thing.timer)
    else:
        draw_hovering(canvas, thing.kind, at, tick + round(thing.x))


def draw_icicle(canvas: Canvas, at: Point, shivered: int) -> None:
    x, y = at
    if shivered:
        canvas.picture("down100/warning", (x + 14, y))
        canvas.picture("down100/shard", (x, y - 14 - 3 * (shivered % 10)))
        x += 1.5 if shivered % 4 < 2 else -1.5
    canvas.picture("down100/icicle", (x, y))


def draw_hovering(canvas: Canvas, kind: ThingKind, at: Point, tick: int) -> None:
    if kind is ThingKind.GEM:
        glint = tick // 5 % 12
        name = f"gem_{glint if glint < 4 else 0}"
    else:
        name = f"pickup_{kind}_{tick // 20 % 2}"
    canvas.picture(f"down100/{name}", (at[0], at[1] + bob(tick)))


def bob(tick: int) -> int:
    return round(1.5 * sin(tick / 10))
