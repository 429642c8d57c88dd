"""What is drawn where the shaft halts: a shop, and the Warden's hall."""

from math import ceil, sin

from down100.rules import tuning
from down100.rules.world import Down100World
from down100.variants.adventure.builds import PERKS
from down100.variants.adventure.guardian import MIDDLE, WARDEN, Act, Attack, Guardian
from down100.variants.adventure.state import Quest, Shop
from down100.variants.adventure.treasure import PADS, pad_at
from down100.variants.adventure.tuning import TUNING
from down100.view import gear
from down100.view.characters import LineUp
from resources import palette
from shared.draw.canvas import UNTINTED, Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.world import TICK_RATE

_ROW = 42  # px of the board for each ware
_HEADROOM = 62  # px from the floor to the prices
_LAST_CALL = 10 * TICK_RATE  # ticks before a shop closes, from which they are counted down
_GEYSERS = WARDEN.geyser_width / 2, tuning.FIELD_WIDTH - WARDEN.geyser_width / 2
_TOO_DEAR = (130, 125, 150, 255)


def draw_shop(
    canvas: Canvas, world: Down100World, quest: Quest, shop: Shop, line_up: LineUp
) -> None:
    """Each ware hangs over its pad, and a board above them says what they do."""
    floor, seats = world.top_of(world.state.platforms[0]), [hero.seat for hero in world.living]
    y, visited = floor + _HEADROOM, {pad_at(hero.x) for hero in world.living}
    row = Rect(4, y + 52 + _ROW * len(shop.wares), tuning.FIELD_WIDTH - 8, _ROW - 2)
    canvas.tiled("down100/shop_awning", Rect(0, row.bottom, tuning.FIELD_WIDTH, 22))
    for pad, (x, perk) in enumerate(zip(PADS, shop.wares, strict=False)):
        _draw_row(canvas, row.moved(0, -_ROW * (pad + 1)), perk, pad in visited)
        on_offer = any(quest.can_buy(seat, perk) for seat in seats)
        tint = UNTINTED if on_offer else _TOO_DEAR
        bob = round(1.5 * sin(world.tick / 12 + x)) * on_offer
        canvas.picture(f"down100/perk_{perk}", (x, y + 28 + bob), 2, tint=tint)
        canvas.picture("down100/shop_pad", (x, floor + 1), tint=tint)
        # The price is that of whoever is nearest, since a trait can change it.
        seat = min(seats, key=lambda seat: abs(world.heroes[seat].x - x), default=0)
        widgets.plate(canvas, Rect.around(x, y, 64, 20), palette.INK)
        if perk in quest.kits[seat].perks:
            canvas.label(_("Bought"), (x, y), palette.MINT, 1.5)
        else:
            colour = palette.WHITE if quest.can_buy(seat, perk) else palette.CORAL
            canvas.picture("down100/gem_0", (x - 14, y))
            canvas.label(str(quest.price(seat, perk)), (x - 2, y), colour, align="left")
    widgets.plate(canvas, Rect.around(PADS[-1], y + 18, 84, 40), palette.INK)
    canvas.label(_("Go on"), (PADS[-1], y + 27), palette.GOLD)
    canvas.picture("down100/shop_door", (PADS[-1], floor + 27))
    for place, seat in enumerate(seats):
        tint = UNTINTED if quest.kits[seat].ready else palette.SLATE
        at = (PADS[-1] + 18 * (place - (len(seats) - 1) / 2), y + 8)
        canvas.picture(line_up[seat].picture("pin"), at, tint=tint)
    advice = _("Walk onto a pad, and stand still to buy.")
    if (left := TUNING.shop_ticks - shop.clock) < _LAST_CALL:
        advice = _("The shop closes in {seconds}").format(seconds=ceil(left / TICK_RATE))
    elif len(seats) > 1 and any(kit.ready for kit in quest.kits):
        advice = _("Each of you, stand at the door.")
    widgets.plate(canvas, Rect.around(MIDDLE, floor - 30, 340, 22), palette.INK)
    canvas.label(advice, (MIDDLE, floor - 30), palette.CREAM, 1.5)


def _draw_row(canvas: Canvas, row: Rect, perk: str, visited: bool) -> None:
    widgets.plate(canvas, row, palette.GOLD if visited else palette.SLATE)
    widgets.plate(canvas, row.inset(1), palette.NIGHT)
    canvas.picture(f"down100/perk_{perk}", (row.left + 20, row.centre[1]), 2)
    left = row.left + 44
    canvas.label(_(PERKS[perk].name), (left, row.top - 11), palette.GOLD, 1.5, align="left")
    canvas.label(_(PERKS[perk].line), (left, row.bottom + 12), palette.WHITE, 1.5, align="left")


def draw_dwell(canvas: Canvas, quest: Quest, shop: Shop, seat: int, x: float, y: float) -> None:
    """A bar over a hero fills until the choice is made."""
    kit, pad = quest.kits[seat], pad_at(x)
    if kit.dwell and pad is not None:
        needed = TUNING.buy_ticks if pad < len(shop.wares) else TUNING.ready_ticks
        with canvas.zoomed((x, y + 26), 2):
            gear.draw_bar(canvas, (0, 0), min(1, kit.dwell / needed), palette.GOLD)


def draw_hall(canvas: Canvas, world: Down100World, warden: Guardian) -> None:
    """The geysers' spray and the warnings, behind the bodies."""
    floor, tick = world.top_of(world.state.platforms[-1]), world.tick
    for x in _GEYSERS:
        canvas.picture(f"down100/geyser_spray_{tick // 4 % 3}", (x, floor + 28))
    # A warning stays until its attack is over.
    for left, right in warden.danger():
        height = WARDEN.size[1] if warden.attack is Attack.CHARGE else tuning.FIELD_HEIGHT
        glow = palette.faded(palette.RED, 0.3 + 0.06 * sin(tick / 5))
        canvas.rect(Rect(left, floor, right - left, height), glow)
        canvas.rect(Rect(left, floor, right - left, 3), palette.CORAL)
        for sign in range(count := max(1, int(right - left) // 28)):
            canvas.picture(
                "down100/warning", (left + (right - left) * (sign + 0.5) / count, floor + 12)
            )
    if warden.act is Act.REST:
        over = (warden.x, floor + WARDEN.size[1] + 16 + round(2 * sin(tick / 6)))
        canvas.picture("down100/pointer", over, 2, tint=palette.LIME)


def draw_on_the_floor(canvas: Canvas, world: Down100World, warden: Guardian) -> None:
    """The geysers' grates and the Warden's health, which cover nothing that moves."""
    floor = world.top_of(world.state.platforms[-1])
    for x in _GEYSERS:
        canvas.picture("down100/geyser", (x, floor - 2))
    most, height = warden.hits_a_phase * len(WARDEN.attacks), floor - 34
    box = Rect.around(MIDDLE, height, 368, 34)
    widgets.plate(canvas, box, palette.INK)
    canvas.picture("down100/warden_face", (box.left + 20, height))
    advice = _("Ride a geyser. Land on it while it sleeps.")
    canvas.label(advice, (box.left + 40, height + 7), palette.MIST, 1.5, align="left")
    pitch = (box.width - 48) // most
    for hit in range(most):
        pip = Rect(box.left + 40 + hit * pitch, height - 13, pitch - 2, 9)
        canvas.rect(pip, palette.RED if hit < warden.health else palette.DUSK)
