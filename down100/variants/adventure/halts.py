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

_CARD = 92, 124  # px across and up
_HEADROOM = 58  # px from the floor to the cards
_LAST_CALL = 10 * TICK_RATE  # ticks before a shop closes, from which they are counted down
_GEYSERS = WARDEN.geyser_width / 2, tuning.FIELD_WIDTH - WARDEN.geyser_width / 2
_TOO_DEAR = (130, 125, 150, 255)


def draw_shop(
    canvas: Canvas, world: Down100World, quest: Quest, shop: Shop, line_up: LineUp
) -> None:
    """A card hangs over each pad, behind the heroes."""
    floor = world.top_of(world.state.platforms[0])
    top = floor + _HEADROOM + _CARD[1]
    seats = [hero.seat for hero in world.living]
    for x, perk in zip(PADS, shop.wares, strict=False):
        on_offer = any(quest.can_buy(seat, perk) for seat in seats)
        card = _draw_card(canvas, x, top, _(PERKS[perk].name), _(PERKS[perk].line), on_offer)
        tint = UNTINTED if on_offer else _TOO_DEAR
        bob = round(1.5 * sin(world.tick / 12 + x)) * on_offer
        canvas.picture(f"down100/perk_{perk}", (x, card.top - 24 + bob), 2, tint=tint)
        canvas.picture("down100/shop_pad", (x, floor + 1), tint=tint)
        # The price is that of whoever is nearest, since a trait can change it.
        seat = min(seats, key=lambda seat: abs(world.heroes[seat].x - x), default=0)
        if perk in quest.kits[seat].perks:
            canvas.label(_("Bought"), (x, card.bottom + 11), palette.MINT, 1.5)
        else:
            colour = palette.WHITE if quest.can_buy(seat, perk) else palette.CORAL
            canvas.picture("down100/gem_0", (x - 12, card.bottom + 11))
            canvas.label(
                str(quest.price(seat, perk)), (x, card.bottom + 11), colour, 1.5, align="left"
            )
    line = _("Stand at the door.") if len(seats) == 1 else _("Each of you, stand at the door.")
    card = _draw_card(canvas, PADS[-1], top, _("Go on"), line, True)
    canvas.picture("down100/flag", (PADS[-1], card.top - 24), 2)
    canvas.picture("down100/shop_door", (PADS[-1], floor + 27))
    for place, seat in enumerate(seats):
        tint = UNTINTED if quest.kits[seat].ready else palette.SLATE
        at = (PADS[-1] + 18 * (place - (len(seats) - 1) / 2), card.bottom + 11)
        canvas.picture(line_up[seat].picture("pin"), at, tint=tint)
    canvas.tiled("down100/shop_awning", Rect(0, top + 2, tuning.FIELD_WIDTH, 22))
    advice = _("Walk onto a pad, and stand still to buy.")
    if (left := TUNING.shop_ticks - shop.clock) < _LAST_CALL:
        advice = _("The shop closes in {seconds}").format(seconds=ceil(left / TICK_RATE))
    widgets.plate(canvas, Rect.around(MIDDLE, floor - 28, 260, 16), palette.INK)
    canvas.label(advice, (MIDDLE, floor - 28), palette.CREAM, 1)


def _draw_card(canvas: Canvas, x: float, top: float, name: str, line: str, lit: bool) -> Rect:
    card = Rect(x - _CARD[0] / 2, top - _CARD[1], *_CARD)
    widgets.plate(canvas, card, palette.SAND if lit else palette.SLATE)
    widgets.plate(canvas, card.inset(1), palette.NIGHT)
    with canvas.zoomed((card.left, card.bottom), 0.5):
        title, words = Rect(4, 132, 2 * _CARD[0] - 8, 28), Rect(10, 44, 2 * _CARD[0] - 20, 84)
        canvas.text(name, title, palette.GOLD if lit else palette.ASH, align="centre")
        canvas.text(line, words, palette.MIST, align="centre", valign="top")
    return card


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
    box = Rect.around(MIDDLE, height, 264, 32)
    widgets.plate(canvas, box, palette.INK)
    canvas.picture("down100/warden_face", (box.left + 20, height))
    canvas.label(
        _("Ride a geyser. Land on it while it sleeps."),
        (box.left + 40, height + 7),
        palette.MIST,
        1,
        align="left",
    )
    pitch = (box.width - 48) // most
    for hit in range(most):
        pip = Rect(box.left + 40 + hit * pitch, height - 11, pitch - 2, 9)
        canvas.rect(pip, palette.RED if hit < warden.health else palette.DUSK)
