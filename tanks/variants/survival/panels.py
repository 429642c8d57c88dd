"""Survival's offers, which stand beside the field, and the builds that a pause shows."""

from resources import palette
from shared.app.game.pause import PICTURE, PauseScreen
from shared.draw.canvas import Canvas
from shared.party.seats import seat_names
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.world import TICK_RATE
from tanks.rules.world import TankWorld
from tanks.variants.survival.state import Waves
from tanks.variants.survival.tables import EVOLVES_INTO, TANKS, UPGRADES, Build, Upgrade
from tanks.variants.survival.tuning import TUNING
from tanks.variants.survival.upgrades import build_of, tank_name
from tanks.view import looks
from tanks.view.campaign import world_of
from tanks.view.console import line
from tanks.view.goal_panel import draw_title, tray_of
from tanks.view.notices import draw_caption

BUILD_WIDTH = 232  # px


def draw_offers(canvas: Canvas, box: Rect, world: TankWorld, waves: Waves) -> None:
    """A card for each pad, from the left one down."""
    draw_title(
        canvas, box, _("Drive onto one"), str(-(-world.ticks_left(waves.until) // TICK_RATE))
    )
    tray, build = tray_of(box).inset(4), build_of(world.battle, waves.choosing[0])
    for place, pad in enumerate(sorted(waves.offers, key=lambda pad: pad.x)):
        card = line(tray, place * (tray.height // 3), tray.height // 3).inset(0, 2)
        _draw_card(canvas, card, pad.upgrade, build if world.options.players == 1 else None)


def _draw_card(canvas: Canvas, card: Rect, upgrade: Upgrade, build: Build | None) -> None:
    row = UPGRADES[upgrade]
    colour = palette.GOLD if row.needs else palette.MINT
    widgets.panel(canvas, card, palette.NIGHT, palette.GOLD if row.needs else palette.TEAL)
    canvas.picture(f"tanks/upgrade_{upgrade}", (card.left + 24, card.top - 24), 2)
    title = Rect(card.left + 46, card.top - 40, card.width - 54, 32)
    canvas.text(_(row.title), title, colour)
    if build is not None and row.slot and row.levels > 1:
        canvas.text(f"{build.get(upgrade, 0) + 1}/{row.levels}", title, palette.ASH, align="right")
    words = Rect(card.left + 10, card.bottom + 32, card.width - 16, card.height - 74)
    canvas.text(_(row.pitch), words, palette.MIST, valign="top")
    if evolution := EVOLVES_INTO.get(upgrade):
        [other] = set(UPGRADES[evolution].needs) - {upgrade}
        y = card.bottom + 18
        for x, sign, name in ((14, "+", other), (56, "=", evolution)):
            canvas.label(sign, (card.left + x, y), palette.ASH)
            canvas.picture(f"tanks/upgrade_{name}", (card.left + x + 21, y), 1)
        canvas.label(_(UPGRADES[evolution].title), (card.left + 94, y), palette.ASH, align="left")


def draw_pointers(canvas: Canvas, field: Rect, waves: Waves, clock: int) -> None:
    for pad in waves.offers:
        x, y = pad.x * looks.ZOOM, pad.y * looks.ZOOM
        canvas.picture("tanks/arrow_down", (x, y + 42 + 3 * (clock // 12 % 2)), looks.ZOOM)
        draw_caption(canvas, field, _(UPGRADES[pad.upgrade].title), (x, y - 42), palette.MINT)


class BuildPause(PauseScreen):
    """The builds cover the left panel of the paused game, since the right one has the controls."""

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        world, names = world_of(self.game.run), seat_names(self.game.run.seats)
        height = PICTURE.height / max(len(names), 1.9)  # a lone player's card stays in view
        for seat, name in enumerate(names):
            bottom = PICTURE.bottom + height * (len(names) - 1 - seat)
            box = Rect(PICTURE.left, bottom, BUILD_WIDTH, height)
            widgets.panel(canvas, box, palette.NIGHT)
            colour = looks.SEAT_COLOURS[self.game.field.colours[seat]]
            _draw_build(canvas, box.inset(10, 6), world, seat, name, colour)


def _draw_build(
    canvas: Canvas, box: Rect, world: TankWorld, seat: int, name: str, colour: palette.Colour
) -> None:
    """An evolution stands in place of the two upgrades that made it."""
    build = build_of(world.battle, seat)
    held = sum(UPGRADES[upgrade].slot for upgrade in build)
    canvas.text(name, line(box, 0), colour, shorten=True)
    canvas.text(_(TANKS[tank_name(world.battle, seat)].title), line(box, 24), palette.ASH)
    canvas.text(f"{held}/{TUNING.effects.slots}", line(box, 24), palette.ASH, align="right")
    shown = [upgrade for upgrade in build if EVOLVES_INTO.get(upgrade) not in build]
    room = Rect(box.left, box.bottom, box.width, box.height - 52)
    if not shown:
        canvas.text(_("No upgrades yet."), line(room, 4), palette.STONE)
    elif room.height >= 24 * len(shown):
        _draw_list(canvas, room, build, shown)
    else:
        _draw_icons(canvas, room, build, shown)


def _draw_list(canvas: Canvas, box: Rect, build: Build, shown: list[Upgrade]) -> None:
    pitch = min(36, box.height // len(shown))
    for place, upgrade in enumerate(shown):
        row, words = UPGRADES[upgrade], line(box, place * pitch, pitch, indent=40)
        canvas.picture(
            f"tanks/upgrade_{upgrade}", (box.left + 16, words.centre[1]), 1 + (pitch > 32)
        )
        canvas.text(_(row.title), words, palette.GOLD if row.needs else palette.MIST)
        if row.levels > 1:
            canvas.text(f"{build[upgrade]}/{row.levels}", words, palette.ASH, align="right")


def _draw_icons(canvas: Canvas, box: Rect, build: Build, shown: list[Upgrade]) -> None:
    """Two rows, with each level beside its picture."""
    across = max(4, -(-len(shown) // 2))  # a game suspended by 2.0 may hold more than six
    for place, upgrade in enumerate(shown):
        down, column = divmod(place, across)
        x, y = box.left + 16 + column * box.width / across, box.top - 16 - 34 * down
        canvas.picture(f"tanks/upgrade_{upgrade}", (x, y), 1 + (across == 4))
        if UPGRADES[upgrade].levels > 1:
            canvas.label(str(build[upgrade]), (x + box.width / across / 2 - 2, y), palette.MIST)
