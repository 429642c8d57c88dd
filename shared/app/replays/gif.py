"""Saves the last seconds of a replay as a GIF, a frame at a time so that the window stays alive."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import cast

from PIL import GifImagePlugin, Image

from resources import palette
from shared.app.game_ui import GameUI
from shared.app.replays.replay_field import ReplayField
from shared.app.words import clock_time
from shared.draw import typeset
from shared.draw.canvas import SCREEN, Canvas
from shared.errors import BumpcadeError, printable
from shared.files import cause, write_atomically
from shared.replay import Playback
from shared.rules.geometry import Rect
from shared.storage.replay_folder import free_path
from shared.text.i18n import _
from shared.ui import sharing, widgets
from shared.ui.menu import Row
from shared.ui.menu_screens import Dialog
from shared.world import TICK_RATE

SECONDS = 6
_TICKS_A_FRAME = 2  # one to take it, one to encode it
_WARM_UP_TICKS = 30  # so that the first frame has its dust and smoke
_ROOM = Rect(0, 0, 480, 480)  # px; any larger, and the file is too heavy to send
_PREVIEW = Rect.around(widgets.BODY.left + 240, (SCREEN.height + 40) / 2, 440, 440)
_TRAILER = b";"


class GifWriter:
    """Encodes each frame as it comes, where Pillow's `save` would hold them all until the end."""

    def __init__(self, frames_a_second: float) -> None:
        self._rate = frames_a_second
        self._parts: list[bytes] = []
        self.frames = 0

    def add(self, picture: Image.Image) -> None:
        frame = _with_palette(picture)
        if not self._parts:
            self._parts += GifImagePlugin.getheader(frame.copy(), info={"loop": 0})[0]
        # A GIF counts hundredths of a second, so delays are rounded without letting time drift.
        start, end = (round(100 * n / self._rate) for n in (self.frames, self.frames + 1))
        self._parts += GifImagePlugin.getdata(
            frame, duration=10 * (end - start), include_color_table=True
        )
        self.frames += 1

    def to_bytes(self) -> bytes:
        return b"".join([*self._parts, _TRAILER])


def _with_palette(picture: Image.Image) -> Image.Image:
    """Pixel art nearly always has few enough colours to keep them as they are."""
    colours = cast("list[tuple[int, tuple[int, int, int]]] | None", picture.getcolors(256))
    if colours is None:
        return picture.quantize(method=Image.Quantize.FASTOCTREE)
    palette = Image.new("P", (1, 1))
    palette.putpalette(b"".join(bytes(colour) for _count, colour in colours))
    return picture.quantize(palette=palette, dither=Image.Dither.NONE)


def _draw_path(canvas: Canvas, path: Path, box: Rect) -> None:
    """The folder and then the name. A folder too long for the box loses its start."""
    name = typeset.shorten(printable(path.name), box.width)
    folder = sharing.where(path.parent)
    while folder and typeset.height(len(typeset.wrap(folder, box.width)) + 1) > box.height:
        folder = "…" + folder[5:] if len(folder) > 5 else ""
    canvas.text(f"{folder}\n{name}".strip("\n"), box, palette.MIST, valign="top")


class GifScreen(Dialog):
    width = 680
    centre_x = widgets.BODY.right - width / 2
    picture_height = 84
    animated = True
    overlay = False  # drawing the game beneath as well would halve the frame rate

    def __init__(self, ui: GameUI, watched: Playback) -> None:
        """The clip ends at the tick being watched, or later if that is near the start."""
        super().__init__(ui.shell)
        self.music = ui.shell.tune
        end = max(watched.tick, min(watched.length, SECONDS * TICK_RATE))
        self._replay_field = replay_field = ReplayField(ui, Playback(watched.replay, watched.mode))
        lingering = ui.linger if end == watched.length else 0
        start = max(0, end + lingering - SECONDS * TICK_RATE)
        replay_field.seek(start - _WARM_UP_TICKS)
        while replay_field.playback.tick < min(start, end):
            replay_field.step()
        self._total = max(1, (end + lingering - start) // _TICKS_A_FRAME)
        self._writer = GifWriter(TICK_RATE / _TICKS_A_FRAME)
        name = f"{watched.replay.header.id}-{clock_time(end).replace(':', '-')}.gif"
        self.path = free_path(ui.profile.folders.data / "gifs" / name)
        self._problem = ""
        self._taken: Image.Image | None = None

    def title(self) -> str:
        if self.animated:
            return _("Saving a GIF")
        return _("The GIF was not saved") if self._problem else _("GIF saved")

    def message(self) -> str:
        return self._problem

    def rows(self) -> list[Row]:
        if self.animated:
            return [Row(_("Cancel"), self.shell.screens.pop)]
        copy = Row(*sharing.way_out(self.shell, self.path))
        return [Row(_("OK"), self.shell.screens.pop), *([] if self._problem else [copy])]

    def draw(self, canvas: Canvas) -> None:
        widgets.page(canvas, _("Replay"))
        widgets.plate(canvas, _PREVIEW, palette.INK, 4)
        self._replay_field.draw_field(canvas, _PREVIEW)
        super().draw(canvas)

    def draw_picture(self, canvas: Canvas, box: Rect) -> None:
        if self.animated:
            share = self._writer.frames / self._total
            widgets.meter(canvas, Rect(box.left, box.top - 36, box.width, 28), share)
            canvas.text(f"{share:.0%}", Rect(box.left, box.bottom, box.width, 48), align="centre")
        else:
            _draw_path(canvas, self.path, box)

    def on_update(self, seconds: float) -> None:
        if not self.animated:
            return
        try:
            self._film_a_tick()
            if self._writer.frames < self._total:
                return
            write_atomically(self.path, self._writer.to_bytes())
        except OSError as problem:
            self._problem = _("It cannot be written ({reason}).").format(reason=cause(problem))
        except BumpcadeError as problem:
            self._problem = str(problem)
        self.animated = False
        self.shell.audio.play("ui/error" if self._problem else "ui/confirm")
        self.shell.redraw()

    def _film_a_tick(self) -> None:
        """Capturing a picture and encoding it alternate, since both would not fit in one frame."""
        self._replay_field.step()
        if self._taken:
            self._writer.add(self._taken)
            self._taken = None
        else:
            draw = partial(self._replay_field.draw_field, box=_ROOM)
            self._taken = self.shell.compositor.capture(draw, self._replay_field.fitted(_ROOM))
