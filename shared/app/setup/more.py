"""The options that few players change, one level below the set-up."""

from dataclasses import replace
from functools import partial

from shared.app.game_ui import GameUI
from shared.app.setup.choices import chosen_options, difficulty_row
from shared.app.setup.live_preview import LivePreview
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu import Row, switch_row
from shared.ui.menu_screens import MenuScreen
from shared.ui.twists import offers_twists

_PREVIEW_HEIGHT = 352  # px


def own_rows(rows: list[Row], *, in_a_room: bool) -> list[Row]:
    """In a room a game's rows only change a value, since their screens start a local game."""
    return [replace(row, do=None) for row in rows if row.change] if in_a_room else rows


class MoreOptionsScreen(MenuScreen):
    animated = True

    def __init__(self, ui: GameUI, preview: LivePreview, *, in_a_room: bool) -> None:
        super().__init__(ui.shell)
        self._ui, self._preview, self._in_a_room = ui, preview, in_a_room

    def title(self) -> str:
        return _("More options")

    def subtitle(self) -> str:
        variant = self._ui.mode.variants().get(self._ui.chosen_variant())
        return " · ".join(_(each.title) for each in (self._ui.mode, variant) if each)

    def rows(self) -> list[Row]:
        choices = self.shell.settings.choices(self._ui.mode.id)
        practice = switch_row(
            _("Practice"),
            choices.get("practice") is True,
            partial(choices.__setitem__, "practice"),
            _("Rewind up to 10 seconds, even after dying. Practice runs set no records."),
        )
        records = Row(_("Records"), self._records, note=_("The best ten runs, and their replays."))
        own = own_rows(self._ui.more_rows(choices), in_a_room=self._in_a_room)
        if offers_twists(self._ui.mode.variants().get(self._ui.chosen_variant())):
            own.insert(0, difficulty_row(self._ui))  # the twist has its place in the set-up
        done = Row(_("Done"), self.back, note=_("These choices are remembered."))
        return [*own, done] if self._in_a_room else [practice, *own, records, done]

    def on_update(self, seconds: float) -> None:
        self._preview.update(seconds)

    def draw_aside(self, canvas: Canvas, box: Rect) -> None:
        window = Rect(box.centre[0] - 192, box.top - _PREVIEW_HEIGHT, 384, _PREVIEW_HEIGHT)
        self._preview.draw(canvas, window)
        below = Rect(box.left, box.bottom, box.width, box.height - _PREVIEW_HEIGHT - 20)
        widgets.note(canvas, self.menu.focused.note if self.menu.focused else "", below)

    def _records(self) -> None:
        self._ui.navigator.records(self._ui.mode.id, chosen_options(self._ui))
