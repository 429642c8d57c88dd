"""The list of replays: watch, pin, delete, and find the file to send to a friend."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from functools import partial

from resources import palette
from shared.app.mode_ui import Navigator
from shared.app.replays.card import Card
from shared.app.replays.notices import copy_path
from shared.app.replays.summary import headline
from shared.desktop.actions import Action
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.profile import Profile
from shared.profile.folder import KEEP_RECENT, Entry
from shared.rules.geometry import Rect
from shared.storage.files import cause, readable
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.long_list import LongList
from shared.ui.menu import Row
from shared.ui.menu_screens import Confirm, MenuScreen
from shared.ui.screen import Hint
from shared.ui.shell import Shell

_PICTURE_DELAY = 0.15  # seconds on one row, so that scrolling past costs nothing
_LABEL_WIDTH = 300  # px


class ReplayListScreen(MenuScreen):
    LIST = Rect(widgets.BODY.left, widgets.BODY.bottom, 560, widgets.BODY.height)
    ASIDE = Rect(LIST.right + 16, LIST.bottom, widgets.BODY.width - 576, LIST.height)

    def __init__(self, shell: Shell, profile: Profile, navigator: Navigator) -> None:
        super().__init__(shell)
        self._profile, self._navigator = profile, navigator
        self.menu.follows_mouse = False
        self._cards: list[Card] = []
        self._rows = LongList(0, self._row_at)
        self._pictured: Card | None = None
        self._rested: tuple[int, float] = (0, 0.0)  # on which row, and for how long

    def on_show_view(self) -> None:
        """Taking over or racing a ghost may have added a replay."""
        self._reload(self.focused.path.name if self.focused else "")

    @property
    def focused(self) -> Entry | None:
        return self._card.entry if self._card else None

    @property
    def _card(self) -> Card | None:
        return self._cards[min(self.menu.index, len(self._cards) - 1)] if self._cards else None

    def title(self) -> str:
        return _("Replays")

    def subtitle(self) -> str:
        words = _("Kept: the last {count} runs, the records, and those you pin ★")
        return words.format(count=KEEP_RECENT)

    def rows(self) -> list[Row]:
        return self._rows.around(self.menu.index)

    def hints(self) -> list[Hint]:
        back = Hint(_("Back"), self.back, Action.BACK)
        if not (entry := self.focused):
            return [back]
        return [
            *self.menu.hints()[:-1],
            Hint(_("Watch"), partial(self._navigator.open_replay, entry.path), Action.CONFIRM),
            *self._chores(entry),
            back,
        ]

    def on_update(self, seconds: float) -> None:
        row, rested = self._rested
        rested = rested + seconds if row == self.menu.index else 0.0
        self._rested = self.menu.index, rested
        if self._card and self._card is not self._pictured and rested >= _PICTURE_DELAY:
            if self._pictured:
                self._pictured.drop_picture()
            self._pictured = self._card
            self._card.load_picture(self._navigator)
            self.shell.redraw()

    def draw(self, canvas: Canvas) -> None:
        if self._cards:
            super().draw(canvas)
            return
        widgets.page(canvas, self.title(), self.subtitle())
        box = widgets.BODY
        widgets.panel(canvas, box)
        canvas.picture("replays/film", (box.centre[0], box.top - 170), 8)
        heading = Rect(box.left, box.top - 340, box.width, 50)
        canvas.text(_("No replays yet"), heading, palette.GOLD, 4, align="centre")
        advice = _(
            "Every run is recorded, and shows up here when it ends.\n"
            "To watch a friend's, drop the file on this window."
        )
        canvas.text(
            advice, Rect(box.left, box.top - 430, box.width, 80), palette.MIST, align="centre"
        )

    def draw_aside(self, canvas: Canvas, box: Rect) -> None:
        if not self._card:
            return
        self._card.draw(canvas, Rect(box.left, box.bottom + 40, box.width, box.height - 40))
        chores = self._chores(self._card.entry)
        width = (box.width + 8) // len(chores)
        for place, chore in enumerate(chores):
            button = Rect(box.left + place * width, box.bottom - 4, width - 8, 38)
            widgets.button(canvas, button, chore.label)
            if chore.do:
                canvas.hotspot(button, chore.do)

    def _chores(self, entry: Entry) -> list[Hint]:
        pin = _("Unpin") if entry.pinned else _("Pin")
        return [
            Hint(pin, partial(self._pin, entry), key="p", button="x"),
            Hint(_("Delete"), partial(self._ask_to_delete, entry), key="delete", button="y"),
            Hint(
                _("Copy its path"),
                partial(copy_path, self.shell, entry.path),
                key="c",
                button="back",
            ),
        ]

    def _row_at(self, index: int) -> Row:
        return self._row(self._cards[index].entry)

    def _row(self, entry: Entry) -> Row:
        header = entry.header
        name = headline(header) if header else readable(entry.path.stem)
        return Row(
            typeset.shorten("★ " * entry.pinned + name, _LABEL_WIDTH),
            partial(self._navigator.open_replay, entry.path),
            f"{datetime.fromtimestamp(entry.when):%m-%d %H:%M}" if header else _("Unplayable"),
        )

    def _reload(self, focus_on: str) -> None:
        in_records = self._profile.records.replay_ids() or ()
        entries = self._profile.replays.entries()
        self._cards = [Card(e, bool(e.header and e.header.id in in_records)) for e in entries]
        self._rows = LongList(len(entries), self._row_at)
        names = [entry.path.name for entry in entries]
        if focus_on in names:
            self.menu.index = names.index(focus_on)

    def _pin(self, entry: Entry) -> None:
        def move() -> None:
            self._profile.replays.saved.set_pinned(entry, not entry.pinned)
            if entry.pinned:
                notice = _("Unpinned. It is kept for {count} more runs.")
                self.shell.notify(notice.format(count=KEEP_RECENT))

        self._change(entry, move)

    def _ask_to_delete(self, entry: Entry) -> None:
        delete = partial(self._change, entry, partial(entry.path.unlink, missing_ok=True))
        row, lines = self._row(entry), [_("It cannot be brought back.")]
        if self._card and self._card.in_records:
            lines.insert(0, _("It is the replay of a record."))
        message = "\n".join([f"{row.label} · {row.value}", *lines])
        self.shell.screens.push(
            Confirm(self.shell, _("Delete this replay?"), message, _("Delete"), delete)
        )

    def _change(self, entry: Entry, change: Callable[[], object]) -> None:
        self._profile.replays.wait()
        try:
            change()
            self.shell.audio.play("ui/tick")
        except OSError as problem:
            self.shell.notify(
                _("The replay is unchanged ({reason}).").format(reason=cause(problem))
            )
        self._reload(entry.path.name)
