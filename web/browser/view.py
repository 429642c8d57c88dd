"""Tells the page what is on screen: for its layout on a phone, and for a screen reader."""

from collections.abc import Callable, Sequence
from itertools import count
from time import perf_counter
from typing import Any

from shared.desktop.actions import Action
from shared.draw.batch import Mark, Region
from shared.rules.geometry import Rect
from shared.text.i18n import _, language
from shared.ui.screen import Screen
from shared.ui.shell import Shell
from shared.ui.stack import Layer
from shared.ui.widgets import HINT_BAR
from web.browser.sheet import Part, take_apart

_SCREEN_NUMBERS = count(1)
_REST = 0.2  # seconds between two sheets of a screen that moves by itself


def region_of(box: Rect) -> Region:
    return round(box.left), round(box.bottom), round(box.right), round(box.top)


def _hides_the_field(screen: Layer) -> bool:
    return screen.overlay and screen.light_beneath < 1


class View:
    def __init__(self, shell: Shell) -> None:
        self.phone = self.touched = False
        self.pressed = True
        """There has been input since the last description."""
        self._shell = shell
        self._due = True
        self._top: object = None
        self._screen = 0
        self._read: object = None  # what `_sheet` was made from
        self._sheet = Part("column", (0, 0, 0, 0))
        self._made_at = 0.0
        self._told: dict[str, Any] = {}
        self._said: list[str] = []
        self._notice = ""

    def prepare(self) -> None:
        """Before a frame is drawn. Only one that will be read pays for its marks."""
        compositor, screens = self._shell.compositor, self._shell.screens
        top, notice = screens.top, next(iter(compositor.toasts.waiting), "")
        self._due = self.pressed or top is not self._top or notice != self._notice
        if (self.phone or self.touched) and not self._due:
            self._due = not top.animated or perf_counter() > self._made_at + _REST
        compositor.canvas.marking = self._due and not top.steering()
        if self._due:
            steered = self.touched and self._in_play()
            compositor.bare = self.phone or steered

    def _in_play(self) -> bool:
        screens = self._shell.screens
        return bool(screens.showing()[0].steering()) and not _hides_the_field(screens.top)

    def tools(self) -> dict[str, Callable[[], object]]:
        """The hints that do something, and that the sheet has no button for. Back comes first."""
        top, buttons = (
            self._shell.screens.top,
            (p for p in self._sheet.walk() if p.kind == "button"),
        )
        shown = {*(text for button in buttons for text in button.texts), _("Select"), ""}
        hints = top.hints() if isinstance(top, Screen) else []
        hints = sorted(hints, key=lambda hint: hint.action is not Action.BACK)
        return {h.label: h.do for h in hints if h.do and not h.hidden and h.label not in shown}

    def news(self, marks: Sequence[Mark]) -> dict[str, Any]:
        """After a frame is drawn: a new `view` for `layout.js`, and words to be `said`, if any."""
        if not self._due:
            return {}
        top, canvas = self._shell.screens.top, self._shell.compositor.canvas
        if arrived := top is not self._top:
            self._top, self._screen = top, next(_SCREEN_NUMBERS)
        prompted, self.pressed = arrived or self.pressed, False
        hotspots = [region_of(s.box) for s in canvas.hotspots if self._is_its_own(s.box)]
        # An overlay that dims nothing and has nothing to press, such as a count, is part of play.
        field = None if _hides_the_field(top) or not canvas.field else region_of(canvas.field)
        playing = top if hotspots else self._shell.screens.showing()[0]
        steering = playing.steering() if field else {}
        self._read_sheet(marks, hotspots, field)
        view: dict[str, Any] = {"screen": self._screen, "language": language()}
        if steering and field and (self.phone or self.touched):
            view |= {"controls": steering, "field": field, "caption": top.caption()}
        elif (entry := top.entry()) and (self.phone or self.touched):
            asked = {"title": entry.title, "text": entry.text, "longest": entry.longest}
            view |= {"entry": asked | {"digits": entry.digits_only}, "tools": [_("Cancel")]}
        elif self.phone:
            view |= {"sheet": self._sheet, "field": field, "tools": list(self.tools())}
            view["hud"] = bool(field) and any(mark.kind == "hud" for mark in marks)
        notice = next(iter(self._shell.compositor.toasts.waiting), "")
        if len(view) > 2:
            view["notice"] = notice
        news: dict[str, Any] = {}
        if view != self._told:
            news["view"] = self._told = view
        said = self._announce(arrived) if prompted else []
        if notice != self._notice:
            self._notice, said = notice, [*said, notice]
        return news | ({"said": words} if (words := ". ".join(filter(None, said))) else {})

    def _is_its_own(self, box: Rect) -> bool:
        return box.height != HINT_BAR.height or box.bottom != HINT_BAR.bottom

    def _read_sheet(
        self, marks: Sequence[Mark], hotspots: list[Region], field: Region | None
    ) -> None:
        begins = max((n for n, mark in enumerate(marks) if mark.kind == "screen"), default=0)
        self._made_at, read = perf_counter(), (marks[begins + 1 :], hotspots, field)
        if read != self._read:
            self._read, self._sheet = read, take_apart(*read)

    def _announce(self, arrived: bool) -> list[str]:
        """A new screen is read whole. After that, only the focus and what has changed are."""
        texts = [text for text in self._sheet.texts if any(map(str.isalnum, text))]
        focused = [part for part in self._sheet.walk() if part.focused]
        focus = [text for part in focused for text in part.texts if text in texts]
        before, self._said = self._said, [*texts, "\n".join(focus)]
        if arrived:
            return [*texts[:1], *focus, *(text for text in texts[1:] if text not in focus)]
        if self._said == before:
            return []
        return list(dict.fromkeys([*focus, *(text for text in texts if text not in before)]))
