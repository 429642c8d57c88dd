"""The stages in the player's own folder, or in one of its sub-folders."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path

from resources import palette
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.errors import printable
from shared.geometry import Rect
from shared.i18n import _
from shared.ui.menu import Row
from shared.ui.menu_screens import MenuScreen
from shared.ui.screen import Hint
from tanks.editor.host import StageHost
from tanks.editor.store import Store
from tanks.stages import stage_warnings
from tanks.stages.library import Campaign, StageFile, list_stages, open_campaign
from tanks.view import painter, stage_card

TITLE_WIDTH = 300  # px, in a row
THUMBNAILS_ACROSS, THUMBNAILS_DOWN = 4, 3
THUMBNAIL_PITCH = 120  # px


class MyStages(MenuScreen):
    """The first row makes a new stage, or plays the whole campaign. The files follow it."""

    def __init__(self, host: StageHost, campaign: str | None = None) -> None:
        shell = host.shell
        super().__init__(shell)
        self.menu.follows_mouse = False
        self._host, self._campaign = host, campaign
        self._store = Store(host.profile.folders, shell.notify)
        self._entries: list[Campaign | StageFile] = []
        self._rows: list[Row] = []
        with suppress(OSError):  # so that the folder this screen names is there to be found
            self._home.mkdir(parents=True, exist_ok=True)

    def on_show_view(self) -> None:
        """Reads the folder again, since the editor may have been at it."""
        home, name = self._home, self._campaign
        self._entries = [*open_campaign(home, name).files] if name else list_stages(home)
        self._rows = [self._first_row(), *map(self._row, self._entries)]

    @property
    def _home(self) -> Path:
        return self._host.profile.folders.stages

    @property
    def _focused(self) -> Campaign | StageFile | None:
        return [None, *self._entries][min(self.menu.index, len(self._entries))]

    def title(self) -> str:
        return printable(self._campaign) if self._campaign else _("My stages")

    def rows(self) -> list[Row]:
        return self._rows

    def hints(self) -> list[Hint]:
        hints = super().hints()
        hints.insert(-1, Hint(_("Refresh"), self.on_show_view, key="f5", button="y"))
        if isinstance(file := self._focused, StageFile) and file.stage:
            edit = partial(self._host.edit, file.path)
            hints.insert(-2, Hint(_("Edit"), edit, key="e", button="x"))
        return hints

    def draw_aside(self, canvas: Canvas, box: Rect) -> None:
        entry, body = self._focused, Rect(box.left, box.bottom, box.width, box.height - 48)
        heading = printable(entry.title) if entry else self._rows[0].label
        canvas.text(
            heading, Rect(box.left, box.top - 36, box.width, 36), palette.GOLD, 3, shorten=True
        )
        if isinstance(entry, StageFile):
            _draw_file(canvas, entry, body)
        elif entry or self._campaign:
            files = entry.files if entry else self._entries
            _draw_campaign(canvas, [f for f in files if isinstance(f, StageFile)], body)
        else:
            advice = _(
                "Draw a stage in the editor, or drop a stage file on this window to play it.\n\n"
                "Files in the folder below are listed here: our own format, grid text, JSON and "
                "Tiled maps. A sub-folder plays as a campaign."
            )
            canvas.text(advice, body, palette.MIST, valign="top")
            path = Rect(body.left, body.bottom, body.width, 240)
            canvas.text(printable(str(self._home)), path, palette.ICE, valign="bottom")

    def _first_row(self) -> Row:
        if not self._campaign:
            return Row(_("New stage"), partial(self._host.edit), self._draft_mark(None))
        files = [e for e in self._entries if isinstance(e, StageFile) and e.stage]
        return Row(
            _("Play the campaign"),
            lambda: self._host.play_own(files[0], self._campaign),
            enabled=bool(files),
        )

    def _row(self, entry: Campaign | StageFile) -> Row:
        title = typeset.shorten(printable(entry.title), TITLE_WIDTH, 2)
        if isinstance(entry, Campaign):
            size = _("Campaign of {count}").format(count=len(entry.playable))
            return Row(title, partial(self._open, entry.name), size)
        if not entry.stage:
            return Row(title, value=_("Unreadable"), enabled=False)
        play = partial(self._host.play_own, entry)
        warned = _("Has warnings") if stage_warnings(entry.stage) else ""
        return Row(title, play, self._draft_mark(entry.path) or warned)

    def _draft_mark(self, path: Path | None) -> str:
        """What plays is the file, so say when the editor holds something newer."""
        return _("Unsaved edits") if self._store.has_draft(path) else ""

    def _open(self, campaign: str) -> None:
        self.shell.screens.push(MyStages(self._host, campaign))


def _draw_file(canvas: Canvas, file: StageFile, box: Rect) -> None:
    if not file.stage:
        stage_card.draw_remarks(canvas, [_error(file)], box, palette.CORAL)
        return
    warnings = stage_warnings(file.stage)
    scale = 1 if warnings else 2
    side = stage_card.PICTURE_SIZE * scale
    stage_card.draw_picture(canvas, file.stage, (box.centre[0], box.top - side / 2), scale)
    mix = Rect(box.left, box.top - side - 56, box.width, 48)
    stage_card.draw_enemy_mix(canvas, file.stage, mix)
    below = Rect(box.left, box.bottom, box.width, mix.bottom - box.bottom)
    stage_card.draw_remarks(canvas, warnings, below, palette.CREAM)


def _draw_campaign(canvas: Canvas, files: list[StageFile], box: Rect) -> None:
    stages = [file.stage for file in files if file.stage][: THUMBNAILS_ACROSS * THUMBNAILS_DOWN]
    bottom = box.top
    for place, stage in enumerate(stages):
        row, column = divmod(place, THUMBNAILS_ACROSS)
        bottom = box.top - (row + 1) * THUMBNAIL_PITCH
        spot = Rect(box.left + 2 + column * THUMBNAIL_PITCH, bottom + 14, 104, 104)
        canvas.outline(spot.inset(-2), palette.STONE)
        canvas.picture(painter.thumbnail(stage), spot.centre, 2)
    errors = [_error(file) for file in files if file.error]
    below = Rect(box.left, box.bottom, box.width, bottom - box.bottom)
    stage_card.draw_remarks(canvas, errors, below, palette.CORAL)


def _error(file: StageFile) -> str:
    return printable(f"{file.path.name}: {file.error.detail if file.error else ''}")
