"""A file, folder or zip that was dropped on the window: shown, then kept or just played."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from resources import palette
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu import Row
from shared.ui.menu_screens import MenuScreen
from tanks.editor import previews
from tanks.editor.chores import failure_told
from tanks.editor.host import StageHost
from tanks.editor.legend_screen import LegendScreen, questions
from tanks.editor.my_stages import MyStages
from tanks.editor.stage_folder import StageFolder
from tanks.stages import StageError
from tanks.stages.library import StageFile
from tanks.stages.parcel import Parcel


def open_dropped(host: StageHost, path: Path) -> None:
    """Raises `StageError` if it can hold no stage."""
    parcel = Parcel(path)
    parcel.read_more()
    if not parcel.files:
        raise StageError(str(path), _("there is no stage in it"))
    first = parcel.files[0]
    if first.path == path and first.error and not parcel.needing_a_legend():
        raise first.error
    host.shell.screens.push(screen := Dropped(host, parcel))
    screen.ask_if_nothing_is_readable()


class Dropped(MenuScreen):
    def __init__(self, host: StageHost, parcel: Parcel) -> None:
        super().__init__(host.shell)
        self._host, self._parcel = host, parcel
        self._stages = StageFolder(host.profile.folders, host.profile.notify)

    @property
    def _reading(self) -> bool:
        return self._parcel.read < len(self._parcel.files)

    def title(self) -> str:
        return self._parcel.title

    def rows(self) -> list[Row]:
        if self._reading:
            return [Row(_("Cancel"), self.back)]
        rows, playable = [], self._parcel.playable
        if unknown := self._parcel.needing_a_legend():
            files = _("Files: {count}").format(count=len(unknown))
            rows.append(Row(_("Say what the symbols are"), self._ask, files))
        if playable:
            count = _("Stages: {count}").format(count=len(playable)) if playable[1:] else ""
            rows.append(Row(_("Keep in My stages"), partial(self._keep, play=False), count))
        if len(playable) == 1:
            rows.insert(-1, Row(_("Keep and play"), partial(self._keep, play=True)))
            rows.append(Row(_("Play without keeping"), partial(self._host.play_own, playable[0])))
        return [*rows, Row(_("Cancel"), self.back)]

    def on_update(self, seconds: float) -> None:
        self.animated = self._parcel.read_more()
        if self.animated:
            self.shell.redraw()
            self.ask_if_nothing_is_readable()

    def ask_if_nothing_is_readable(self) -> None:
        if not self._reading and not self._parcel.playable and self._parcel.needing_a_legend():
            self._ask()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if not self._reading and (unread := sum(not file.stage for file in self._parcel.files)):
            note = _("Files that are not read, and will be left out: {count}").format(count=unread)
            canvas.text(note, self.LIST.inset(24), palette.CORAL, valign="bottom")

    def draw_aside(self, canvas: Canvas, box: Rect) -> None:
        files = self._parcel.files
        if self._reading:
            bar = Rect.around(*box.centre, box.width - 80, 28)
            widgets.meter(canvas, bar, self._parcel.read / len(files))
        elif len(playable := self._parcel.playable) == 1 or len(files) == 1:
            file = (playable or files)[0]
            previews.draw_file(canvas, file, widgets.heading(canvas, file.title, box, 12))
        else:
            previews.draw_files(canvas, sorted(files, key=lambda file: not file.stage), box)

    def _ask(self) -> None:
        files = self._parcel.needing_a_legend()
        use = partial(self._parcel.use_legend, files[0].path.parent)
        self.shell.screens.push(LegendScreen(self.shell, questions(files), use))

    def _keep(self, *, play: bool) -> None:
        """Saves the stages in our own format, so that none depends on a tileset or a legend."""
        shell, stages, playable = self.shell, self._stages, self._parcel.playable
        with failure_told(shell):
            if len(playable) == 1:
                paths = [stages.add(playable[0].titled(), stages.home)]
            else:
                paths = [
                    stages.add_campaign(name, map(StageFile.titled, files))
                    for name, files in self._parcel.campaigns().items()
                ]
            shell.screens.pop()
            shell.screens.push(listing := MyStages(self._host))
            listing.show(paths[0])
            shell.notify(_("Kept in My stages."))
            if play:
                self._host.play_own(playable[0])
