"""`render_mode="human"`: the game's own picture, in silence, at the speed of play."""

import time
from collections.abc import Sequence
from functools import cache

from shared.app.start import open_window
from shared.mode import Mode
from shared.party.seats import Seat
from shared.world import TICK, World

# One for the process, since arcade's textures and shaders belong to the first.
_the_window = cache(open_window)


class EpisodeWindow:
    def __init__(self, mode: Mode, world: World, seats: Sequence[Seat]) -> None:
        self._app = app = _the_window()
        from shared.app.game_ui import game_ui_of
        from shared.ui.field import Hud

        self._field = game_ui_of(app.routes, mode).field(app.shell, world)
        self._field.silent = True
        self._field.show(world)
        self._hud, self._tick, self._due = Hud(seats), world.tick, time.perf_counter()
        app.quitting = False
        app.set_visible(True)

    def show(self, world: World) -> None:
        """Once the player has closed the window, the episode goes on unseen at full speed."""
        app, field = self._app, self._field
        if app.quitting:
            return
        if world is not field.world or not world.tick:
            field.show(world)
        elif world.tick != self._tick:
            field.after_tick()
            field.animate()
        self._tick = world.tick
        self._due = max(self._due + TICK, time.perf_counter() - TICK)
        time.sleep(max(0, self._due - time.perf_counter()))
        app.switch_to()
        app.dispatch_events()
        app.compositor.show(lambda canvas: field.draw(canvas, 1.0, self._hud))
        app.flip()
        if app.quitting:
            self.close()

    def close(self) -> None:
        self._app.set_visible(False)
