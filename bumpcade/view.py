"""The public names for drawing a mode. Importing them loads arcade, so do it in `Mode.front`."""

from resources import palette
from shared.app.game_ui import GameUI
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.ui.field import FieldView, Hud
from shared.ui.widgets import SEAT_COLOURS

__all__ = ["SEAT_COLOURS", "Canvas", "FieldView", "GameUI", "Hud", "Rect", "palette"]
