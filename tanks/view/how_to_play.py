"""The rules, in pictures: which pages each way to play has, and how a page is laid out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from resources import palette
from resources.sheets import picture
from shared.draw.canvas import Canvas
from shared.rules.geometry import Point, Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu_screens import PagesScreen
from shared.ui.shell import Shell
from tanks.variants import VARIANTS
from tanks.view import help_cards as cards
from tanks.view import looks
from tanks.view.help_cards import Card

COLUMNS = 3
MOST_LARGE_CARDS = 6
SHELVES = (100, 54)  # px high; the lower one makes room for larger text
LARGEST_ZOOM = 5


def how_to_play(shell: Shell, variant: str) -> PagesScreen:
    basics = {_("Basics"): cards.basics(shell, variant)}
    foes = {_("Enemies"): cards.enemies()}
    if variant != looks.CAMPAIGN:
        foes |= {_("Specialists"): cards.specialists(), _("Bosses"): cards.bosses()}
    pages = {
        looks.FRONTIER: basics | {_("Goals"): cards.goals()} | foes,
        looks.SURVIVAL: {_("Waves"): cards.waves(shell), _("Upgrades"): cards.upgrades()} | foes,
        looks.VERSUS: {_("The match"): cards.match(shell)},
    }.get(variant, basics | foes)
    pages |= {_("Power-ups"): cards.power_ups(VARIANTS[variant]), _("Terrain"): cards.terrain()}
    drawn = [(name, partial(_draw_page, page)) for name, page in pages.items()]
    return PagesScreen(shell, _("How to play"), drawn)


def _draw_page(page: Sequence[Card], canvas: Canvas, box: Rect) -> None:
    if len(page) > MOST_LARGE_CARDS:
        for card, cell in zip(page, _cells(len(page), box.inset(-12)), strict=True):
            _draw_small(canvas, card, cell.inset(3))
        return
    cells = [cell.inset(6) for cell in _cells(len(page), box)]
    sizes = {
        shelf: canvas.body_size((card.words, _layout(cells[0], shelf)[2]) for card in page)
        for shelf in SHELVES
    }
    shelf = max(SHELVES, key=sizes.__getitem__)
    for card, cell in zip(page, cells, strict=True):
        _draw_large(canvas, card, cell, shelf, sizes[shelf])


def _cells(count: int, box: Rect) -> Iterator[Rect]:
    width, height = box.width // COLUMNS, box.height // max(2, -(-count // COLUMNS))
    for place in range(count):
        row, column = divmod(place, COLUMNS)
        yield Rect(box.left + column * width, box.top - (row + 1) * height, width, height)


def _layout(cell: Rect, shelf_height: int) -> tuple[Rect, Rect, Rect]:
    """Of a large card: its pictures, its name and its words."""
    shelf = Rect(cell.left + 6, cell.top - shelf_height - 6, cell.width - 12, shelf_height)
    name = Rect(cell.left + 10, shelf.bottom - 44, cell.width - 20, 40)
    return shelf, name, Rect(name.left, cell.bottom, name.width, name.bottom - cell.bottom - 2)


def _draw_large(canvas: Canvas, card: Card, cell: Rect, shelf_height: int, size: int) -> None:
    widgets.plate(canvas, cell, palette.NIGHT)
    shelf, name, words = _layout(cell, shelf_height)
    canvas.tiled(f"tanks/{looks.soil(1)}", shelf, LARGEST_ZOOM)
    sizes = [max(picture(f"tanks/{n}").size for n in pile.split("+")) for pile in card.pictures]
    zoom = min(LARGEST_ZOOM, shelf_height // max(height for _width, height in sizes))
    widths = [max(16, width) * zoom + 8 for width, _height in sizes]
    left = shelf.centre[0] - sum(widths) / 2
    for pile, width in zip(card.pictures, widths, strict=True):
        _draw_pile(canvas, pile, (left + width / 2, shelf.centre[1]), zoom)
        left += width
    canvas.text(card.name, name, palette.GOLD, 3, align="centre")
    canvas.text(card.words, words, palette.MIST, size, align="centre", valign="top")


def _draw_small(canvas: Canvas, card: Card, cell: Rect) -> None:
    widgets.plate(canvas, cell, palette.NIGHT)
    zoom = LARGEST_ZOOM if cell.height > 150 else 3
    indent, spare = 16 * zoom + 20, max(0, cell.height - 130) // 2
    _draw_pile(canvas, card.pictures[0], (cell.left + indent / 2, cell.centre[1]), zoom)
    name = Rect(cell.left + indent, cell.top - 30 - spare, cell.width - indent - 6, 26)
    canvas.text(card.name, name, palette.GOLD)
    words = Rect(name.left, cell.bottom, name.width, name.bottom - cell.bottom - 2)
    canvas.text(card.words, words, palette.MIST, valign="top")


def _draw_pile(canvas: Canvas, pile: str, at: Point, zoom: int) -> None:
    for name in pile.split("+"):
        canvas.picture(f"tanks/{name}", at, zoom)
