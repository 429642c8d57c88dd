"""A bot that `try_build` gives to a built app, and so the one way to look at it from inside.

It plays a little, opens each variant, the launcher, the phones' page and the code viewer, writes
down what each showed, and quits.
"""

import importlib
import json
import os
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

import pyglet

from shared.commands import IDLE, Command
from shared.desktop.phones.server import Server
from shared.net.room import games
from shared.party.seats import Seat
from shared.skill import Skill
from shared.world import TICK, Options

_TICKS_OF_PLAY = 60
_TICKS_OF_EACH = 400
_ticks = 0


def think(_observation: Any) -> Command:
    global _ticks
    _ticks += 1
    if _ticks == _TICKS_OF_PLAY:
        pyglet.clock.schedule_once(_look_around, 0)
    return IDLE


def _look_around(_seconds: float) -> None:
    app: Any = next(iter(pyglet.app.windows))
    folder, seen = Path(os.environ["BUMPCADE_HOME"]), {}
    folder.mkdir(parents=True, exist_ok=True)

    def look(name: str) -> None:
        canvas = app.compositor.canvas
        canvas.audit, app.screens.fade = [], 1
        app.compositor.capture().save(folder / f"{name}.png")
        seen[name] = [type(app.screens.top).__name__, *(drawn.text for drawn in canvas.audit)]

    for mode in games().values():
        for name, variant in mode.variants().items():
            app.screens.home()
            options = Options(players=variant.players[0], extras=mode.with_variant({}, name))
            app.routes.ui_of(mode).play(options, [Seat(bot=Skill.EXPERT)] * options.players)
            for _tick in range(_TICKS_OF_EACH):
                app.advance(TICK)
            look(f"{mode.id}-{name}")
    app.screens.home()
    look("launcher")
    app.routes.phones.listen = lambda port: Server(port, loopback=True)
    url = app.routes.phones.open().url
    app.routes.party()
    look("phones")
    with build_opener(ProxyHandler({})).open(f"{url}pad.js") as page:
        seen["pad"] = [page.read().decode()]
    app.screens.home()
    app.routes.ui_of(app.routes.modes["demos"]).play(Options(extras={"scene": "circles"}))
    app.dispatch_event("on_key_press", ord("c"), 0)
    look("code")
    importlib.import_module("miniaudio")  # Without it, the game would only be silent.
    (folder / "seen.json").write_text(json.dumps(seen), "utf-8")
    app.quit()
