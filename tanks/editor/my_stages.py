"""The stages in the player's own folder, or in one of its sub-folders."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path

from resources import palette
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.files import readable
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import sharing, widgets
from shared.ui.menu import LongList, Row
from shared.ui.menu_screens import MenuScreen
from shared.ui.screen import Hint
from tanks.editor import previews
from tanks.editor.chores import TITLE_WIDTH, Choices, Chores, Entry
from tanks.editor.host import StageHost
from tanks.stages.legend import LegendNeededError
from tanks.stages.library import Campaign, StageFile, list_stages, open_campaign

_HEADING_WIDTH = 560  # px, leaving room for the buttons


class MyStages(MenuScreen):
    """The first row makes a new stage, or plays the whole campaign. The files follow it."""

    def __init__(self, host: StageHost, campaign: str | None = None) -> None:
        super().__init__(host.shell)
        self.menu.follows_mouse = False
        self._host, self._campaign = host, campaign
        self._home = host.profile.folders.stages
        self._chores = Chores(host, self._home / (campaign or ""), self.show)
        self._entries: list[Entry] = []
        self._rows = LongList(1, self._row)
        self._can_undo = False
        with suppress(OSError):  # so that the folder this screen names is there to be found
            self._home.mkdir(parents=True, exist_ok=True)

    def on_show_view(self) -> None:
        """The editor may have been at the folder."""
        self.show(self._focused.path if self._focused else None)

    def show(self, path: Path | None) -> None:
        """Reads the folder again, and puts the focus on that file if it is there."""
        home, name = self._home, self._campaign
        self._entries = [*open_campaign(home, name).files] if name else list_stages(home)
        self._rows = LongList(1 + len(self._entries), self._row)
        places = (n for n, entry in enumerate(self._entries, start=1) if entry.path == path)
        self.menu.index = next(places, min(self.menu.index, len(self._entries)))
        with suppress(OSError):
            self._can_undo = self._chores.stages.last_deleted() is not None

    @property
    def _focused(self) -> Entry | None:
        return self._entries[self.menu.index - 1] if self.menu.index else None

    def title(self) -> str:
        if self._campaign:
            return typeset.shorten(readable(self._campaign), _HEADING_WIDTH, 4)
        return _("My stages")

    def rows(self) -> list[Row]:
        return self._rows.around(self.menu.index)

    def hints(self) -> list[Hint]:
        *hints, back = super().hints()
        chores, entry = self._chores, self._focused
        if isinstance(entry, StageFile) and entry.stage:
            hints += [
                Hint(_("Edit"), partial(self._host.edit, entry.path), key="e", button="x"),
                Hint("", partial(chores.share, entry), key="ctrl+c", hidden=True),
            ]
        if entry:
            hints.append(Hint("", partial(chores.delete, entry), key="delete", hidden=True))
        return [
            *hints,
            *self._buttons(),
            Hint("", chores.paste, key="ctrl+v", hidden=True),
            Hint("", self.on_show_view, key="f5", hidden=True),
            back,
        ]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        widgets.header_buttons(canvas, {hint.label: hint.do for hint in self._buttons() if hint.do})

    def draw_aside(self, canvas: Canvas, box: Rect) -> None:
        entry = self._focused
        body = widgets.heading(canvas, entry.title if entry else self._row(0).label, box, 12)
        files = entry.files if isinstance(entry, Campaign) else self._files
        if isinstance(entry, StageFile):
            previews.draw_file(canvas, entry, body)
        elif entry or self._campaign:
            previews.draw_files(canvas, files, body)
            advice = _("Left and right move a stage earlier or later.") if self._campaign else ""
            if not files:
                advice = _(
                    "It has no stages yet. On any stage, choose Manage, then Add to a campaign."
                )
                canvas.text(advice, body, palette.MIST, valign="top")
            elif not any(file.error for file in files[:1]):
                canvas.text(advice, body, palette.ASH, valign="bottom")
        elif sharing.ways_in():
            advice = _(
                "Draw a stage in the editor, paste a friend's shared line, or open a file or zip "
                "with Add."
            )
            canvas.text(advice, body, palette.MIST, valign="top")
        else:
            advice = _(
                "Draw a stage in the editor, paste a friend's shared line, or drop a file, folder "
                "or zip on this window.\n\n"
                "Files in the folder below are listed here. A sub-folder plays as a campaign."
            )
            canvas.text(advice, body, palette.MIST, valign="top")
            path = Rect(body.left, body.bottom, body.width, 240)
            canvas.text(sharing.where(self._home), path, palette.ICE, valign="bottom")

    @property
    def _files(self) -> list[StageFile]:
        return [entry for entry in self._entries if isinstance(entry, StageFile)]

    def _buttons(self) -> list[Hint]:
        buttons = [Hint(_("Add"), self._add, key="n", button="back")]
        if entry := self._focused:
            buttons.insert(0, Hint(_("Manage"), partial(self._manage, entry), key="m", button="y"))
        if self._can_undo:
            buttons.insert(
                0, Hint(_("Undo"), self._chores.undo, key="ctrl+z", button="leftshoulder")
            )
        return buttons

    def _add(self) -> None:
        self.shell.screens.push(Choices(self.shell, _("Add"), self._chores.adding_rows()))

    def _manage(self, entry: Entry) -> None:
        self.shell.screens.push(Choices(self.shell, entry.title, self._chores.rows_for(entry)))

    def _row(self, index: int) -> Row:
        if not index and self._campaign:
            return Row(_("Play the campaign"), self._play_campaign, enabled=bool(self._entries))
        if not index:
            return Row(_("New stage"), self._host.edit, self._draft_mark(None))
        entry = self._entries[index - 1]
        if isinstance(entry, Campaign):
            size = _("Campaign of {count}").format(count=len(entry.files))
            return Row(_shortened(entry.title), partial(self._open, entry.name), size)
        select = partial(self._select, entry)
        title, state = readable(entry.path.stem), ""
        if entry.size <= previews.LIGHT_BYTES:
            title, state = entry.title, self._state(entry)
        if not self._campaign:
            return Row(_shortened(title), select, state)
        place = _("No. {number}").format(number=index)
        value = f"{index} · {state}" if state else place
        return Row(_shortened(title), select, value, partial(self._chores.move, entry))

    def _state(self, file: StageFile) -> str:
        if isinstance(file.error, LegendNeededError):
            return _("Needs a legend")
        if file.error:
            return _("Unreadable")
        return self._draft_mark(file.path) or (_("Has warnings") if file.warnings else "")

    def _draft_mark(self, path: Path | None) -> str:
        """What plays is the file, so say when the editor holds something newer."""
        return _("Unsaved edits") if self._chores.stages.store.has_draft(path) else ""

    def _select(self, file: StageFile) -> None:
        if file.stage:
            self._host.play_own(file)
        elif isinstance(file.error, LegendNeededError):
            self._chores.ask_legend(file)
        else:
            self.shell.audio.play("ui/error")

    def _play_campaign(self) -> None:
        """Plays the folder as it is now. No stage is skipped for want of a legend."""
        self.show(None)
        unknown = [file for file in self._files if isinstance(file.error, LegendNeededError)]
        playable = [file for file in self._files if file.stage]
        if unknown:
            self._chores.ask_legend(unknown[0])
        elif playable:
            self._host.play_own(playable[0], self._campaign)

    def _open(self, campaign: str) -> None:
        self.shell.screens.push(MyStages(self._host, campaign))


def _shortened(title: str) -> str:
    return typeset.shorten(title, TITLE_WIDTH)
