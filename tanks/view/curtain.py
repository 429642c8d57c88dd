"""The shutters that name a stage. The world does not take its first tick until they are open."""

from collections.abc import Mapping

from resources import palette
from shared.app.game.screen import GameScreen
from shared.desktop.actions import Action, Pointer
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.field import Hud
from shared.ui.screen import Hint, Screen
from tanks.stages import stage_warnings
from tanks.stages.stage import BOSS
from tanks.view import looks, stage_card
from tanks.view.campaign import world_of
from tanks.view.variant_view import view_of

SHUT_SECONDS = 2.2
SECONDS_A_REMARK = 2.0
OPENING_SECONDS = 0.6
TRIM = 12  # px


class Curtain(Screen):
    open_to_phones = True
    animated = True
    music = None

    def __init__(self, game: GameScreen) -> None:
        super().__init__(game.shell)
        self._game, self._world = game, world_of(game.run)
        world, ours = self._world, self._world.is_ours
        self._view = view_of(world.variant)
        self._warnings = [] if ours else stage_warnings(world.stage)
        self._advice = _(world.stage.hint) if ours and world.stage.hint else world.stage.hint
        self._sign = self._view.chapter(world)
        if twist := world.variant.twist_of(world.options):
            self._sign, self._advice = _(twist.title), _(twist.line)
        remarks = len(self._warnings) + bool(self._advice)
        self._until_open = SHUT_SECONDS + SECONDS_A_REMARK * remarks + OPENING_SECONDS
        self.shell.audio.play("tanks/stage_start")

    def hints(self) -> list[Hint]:
        return [
            Hint(_("Pause"), self._game.pause, Action.PAUSE),
            Hint(_("Skip"), self._open_now, Action.CONFIRM),
        ]

    def steering(self) -> Mapping[str, str]:
        return self._game.steering()

    def point(self, pointer: Pointer) -> None:
        if pointer.kind == "down":
            self._open_now()

    def interrupt(self) -> None:
        self._game.pause()

    def on_update(self, seconds: float) -> None:
        self._until_open -= seconds
        if self._until_open <= 0:
            self.shell.screens.pop()
            self.shell.screens.fade = 1  # the field is already in full view

    def draw(self, canvas: Canvas) -> None:
        self._game.draw(canvas)
        field = self._game.field.box
        half = Rect(0, 0, field.width, field.height / 2)
        lift = round(half.height * max(0, 1 - self._until_open / OPENING_SECONDS) ** 2)
        with canvas.zoomed((field.left, field.bottom - lift), 1, clip=field):
            self._draw_shutter(canvas, half, trim_at=half.top - TRIM)
            self._draw_briefing(canvas, half.inset(32))
        with canvas.zoomed((field.left, field.centre[1] + lift), 1, clip=field):
            self._draw_shutter(canvas, half, trim_at=0)
            self._draw_name(canvas, Rect.around(*half.centre, half.width - 64, 168))

    def _open_now(self) -> None:
        self._until_open = min(self._until_open, OPENING_SECONDS)

    def _draw_shutter(self, canvas: Canvas, box: Rect, trim_at: float) -> None:
        canvas.tiled("tanks/shutter", box, 3)
        canvas.tiled("tanks/hazard", Rect(box.left, trim_at, box.width, TRIM), 3)

    def _draw_name(self, canvas: Canvas, box: Rect) -> None:
        widgets.panel(canvas, box, palette.NIGHT)
        world = self._world
        canvas.label(
            self._view.curtain_title(world), (box.centre[0], box.top - 54), palette.GOLD, 7
        )
        if self._sign:
            sign = Rect.around(box.centre[0], box.top + 26, 280, 40)
            widgets.panel(canvas, sign, palette.NIGHT)
            canvas.text(self._sign, sign, palette.MIST, align="centre")
        name, below = looks.stage_name(self._world), Rect(box.left + 16, box.bottom + 20, 528, 48)
        size = 4 if typeset.width(name, 4) <= below.width else 3
        canvas.text(name, below, palette.WHITE, size, align="centre", shorten=True)

    def _draw_briefing(self, canvas: Canvas, room: Rect) -> None:
        world, orders = self._world, self._view.orders(self._world)
        shelf = 104 if world.stage.playable_goal == BOSS else 68
        width = room.width - 32
        heights = [24 * len(typeset.wrap(words, width)) + 10 for words in (orders, self._advice)]
        height = min(room.height + 32, shelf + heights[0] + heights[1] * bool(self._advice) + 28)
        box = room if self._warnings else Rect.around(*room.centre, room.width, height)
        widgets.panel(canvas, box, palette.NIGHT)
        above = Rect(box.left + 16, box.top - 12 - shelf, width, shelf)
        hud = Hud(self._game.run.seats, colours=self._game.field.colours)
        self._view.draw_line_up(canvas, above, world, hud)
        below = Rect(above.left, box.bottom + 12, width, above.bottom - box.bottom - 20)
        if self._warnings:
            stage_card.draw_remarks(canvas, self._warnings, below, palette.CREAM)
            return
        canvas.text(orders, below, palette.WHITE, align="centre", valign="top")
        if self._advice:
            canvas.text(self._advice, below, palette.CREAM, align="centre", valign="bottom")
