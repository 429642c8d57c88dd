"""Adventure's pause, which lists each hero's build over the side panels of its picture."""

from typing import cast

from down100.variants.adventure.builds import DEPTHS, PERKS
from down100.variants.adventure.field import AdventureField
from down100.variants.adventure.progress import describe_trait
from down100.variants.adventure.state import Kit
from down100.view.characters import Character
from resources import palette
from shared.app.game.pause import PauseScreen
from shared.app.game.screen import GameScreen
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets

_PICTURE = Rect(308, 110, 960, 540)
_ABOVE, _BELOW = Rect(308, 662, 960, 40), Rect(308, 50, 960, 48)
_WIDTH, _LINE = 190, 26  # px


class BuildPause(PauseScreen):
    def __init__(self, game: GameScreen) -> None:
        super().__init__(game)
        self._field = cast(AdventureField, game.field)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        quest, line_up = self._field.quest, self._field.line_up
        height = _PICTURE.height / (1 if len(quest.kits) < 3 else 2)
        for seat, kit in enumerate(quest.kits):
            left = _PICTURE.right - _WIDTH if seat % 2 or len(quest.kits) == 1 else _PICTURE.left
            box = Rect(left, _PICTURE.top - height * (1 + seat // 2), _WIDTH, height)
            widgets.panel(canvas, box, palette.NIGHT)
            _draw_build(canvas, box.inset(10), kit, line_up[seat])
        rules = " · ".join(_(depth.name) for depth in DEPTHS[: quest.depth])
        canvas.text(rules, _ABOVE, palette.CORAL, align="centre")
        if len(quest.kits) == 1:
            canvas.text(describe_trait(line_up[0]), _BELOW, palette.MIST, align="centre")


def _draw_build(canvas: Canvas, box: Rect, kit: Kit, hero: Character) -> None:
    """Perks have their names while there is room, and their pictures alone after that."""
    line = Rect(box.left + 30, box.top - _LINE, box.width - 30, _LINE)
    canvas.picture(hero.picture("pin"), (box.left + 12, line.centre[1]), 2)
    canvas.text(_(hero.name), line, hero.colour)
    if not kit.perks:
        canvas.text(
            _("No perks yet"), Rect(box.left, line.bottom - 34, box.width, _LINE), palette.ASH
        )
    pitch = min(36, (box.height - 34) // max(1, len(kit.perks)))
    for place, perk in enumerate(kit.perks):
        if pitch >= _LINE:
            y = line.bottom - 8 - pitch * (place + 0.5)
            canvas.picture(f"down100/perk_{perk}", (box.left + 14, y), 2 if pitch > 30 else 1)
            canvas.text(_(PERKS[perk].name), Rect(box.left + 34, y - 13, box.width - 30, _LINE))
        else:
            row, column = divmod(place, 4)
            at = (box.left + 22 + 42 * column, line.bottom - 28 - 42 * row)
            canvas.picture(f"down100/perk_{perk}", at, 2)
