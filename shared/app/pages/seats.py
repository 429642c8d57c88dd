"""Before a game of several people: each player presses something, and so takes a seat."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from resources import palette
from shared.desktop.actions import Action, Press
from shared.desktop.devices.pad import Pad
from shared.desktop.devices.seating import KEY_GROUPS, Source, free_keys
from shared.draw.canvas import UNTINTED, Canvas
from shared.players.seats import Seat, seat_name
from shared.rules.geometry import Rect
from shared.storage.bindings import Group
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell

_GAP = 20  # px
_BANNER_HEIGHT = 64
_TAKEN = (palette.GOLD, palette.CREAM)  # for every seat, since each game has colours of its own


class SeatsScreen(Screen):
    """Leaves the stack, then calls `start`."""

    def __init__(
        self,
        shell: Shell,
        controls: Sequence[tuple[Sequence[str], str]],
        start: Callable[[], object],
        names: Sequence[str] = ("", ""),
    ) -> None:
        """`controls` are as `GameUI.seat_controls` gives them. `names` has one for each person."""
        super().__init__(shell)
        self._controls, self._start, self._names = controls, start, names
        self.seats: list[Source | None] = [None] * len(names)
        self._roomy = len(names) <= 2

    def hints(self) -> list[Hint]:
        mine = self._own_seat() is not None
        full = all(self.seats)
        can_join = not mine if self.shell.devices.using_pad else bool(free_keys(self.seats, 0))
        onward = _("Start") if full else _("Join")
        swap = _("Swap seats") if self._roomy else _("Next seat")
        return [
            Hint(onward, self._confirm, Action.CONFIRM, hidden=not (full or can_join)),
            *[Hint(swap, self._swap, key="tab", button="y")] * any(self.seats),
            Hint(_("Leave the seat") if mine else _("Back"), self._leave, Action.BACK),
        ]

    def press(self, press: Press) -> bool:
        source = self.shell.devices.last_source
        newcomer = source not in self.seats
        if Action.BACK in press.actions or press.repeat:
            return super().press(press)
        if source and newcomer and None in self.seats:
            self._join(source)
        elif isinstance(source, Pad) and newcomer:
            self._turn_away(source)
        elif Action.PAUSE in press.actions or self.shell.devices.is_fire(press):
            self._confirm()
        else:
            return super().press(press)
        return True

    def interrupt(self) -> None:
        pads = self.shell.devices.ports.pads
        self.seats = [s if isinstance(s, Group) or s in pads else None for s in self.seats]

    def _join(self, source: Source, seat: int | None = None) -> None:
        if seat is None:
            own = KEY_GROUPS.index(source) if isinstance(source, Group) else 0
            seat = own if self.seats[own] is None else self.seats.index(None)
        self.seats[seat] = source
        self.shell.audio.play("ui/confirm")
        if isinstance(source, Pad) and self.shell.settings.rumble:
            source.rumble(0.6, 0.2)

    def _turn_away(self, pad: Pad) -> None:
        self.shell.notify(_("No seat is left for {pad}.").format(pad=pad.name))
        self.shell.audio.play("ui/error")

    def _seat_keys(self, seat: int) -> None:
        if keys := free_keys(self.seats, seat):
            self._join(keys, seat)
        else:
            self.shell.audio.play("ui/error")

    def _confirm(self) -> None:
        if None not in self.seats:
            self.shell.devices.seating.taken = list(self.seats)
            self.shell.audio.play("ui/confirm")
            self.shell.screens.pop()
            self._start()
        elif not self.shell.devices.using_pad:  # One person may seat both at the keyboard.
            self._seat_keys(self.seats.index(None))

    def _own_seat(self) -> int | None:
        """That of whoever pressed last. Esc and Tab are nobody's keys, so either half's will do."""
        source = self.shell.devices.last_source
        halves = () if isinstance(source, Pad) else KEY_GROUPS[::-1]
        return next((self.seats.index(s) for s in (source, *halves) if s and s in self.seats), None)

    def _swap(self) -> None:
        """Whoever asked changes places with the next along."""
        seats, here = self.seats, self._own_seat() or 0
        there = (here + 1) % len(seats)
        seats[here], seats[there] = seats[there], seats[here]
        self.shell.audio.play("ui/move")

    def _leave(self) -> None:
        if (seat := self._own_seat()) is None:
            self.back()
        else:
            self.seats[seat] = None
            self.shell.audio.play("ui/back")

    def _missing_pads(self) -> int:
        return max(0, len(self.seats) - len(KEY_GROUPS) - len(self.shell.devices.ports.pads))

    def _state(self) -> str:
        if all(self.seats):
            return _("Both are ready.") if self._roomy else _("Everyone is ready.")
        if missing := self._missing_pads():
            if missing == 1:
                return _("The keyboard seats two. Plug in one more gamepad.")
            return _("The keyboard seats two. Plug in {count} more gamepads.").format(count=missing)
        return _("Share the keyboard, or bring gamepads.")

    def draw(self, canvas: Canvas) -> None:
        widgets.page(canvas, _("Take your seats"), self._state())
        body, count = widgets.BODY, len(self.seats)
        width = (body.width + _GAP) // count // 2 * 2 - _GAP
        for seat, source in enumerate(self.seats):
            card = Rect(body.left + seat * (width + _GAP), body.bottom, width, body.height)
            widgets.panel(canvas, card)
            self._draw_banner(canvas, seat, card)
            below = Rect(card.left, card.bottom, card.width, card.height - _BANNER_HEIGHT)
            below = below.inset(40 if self._roomy else 16, 24)
            if source:
                self._draw_seated(canvas, source, below)
            else:
                self._draw_invitation(canvas, seat, below)
                canvas.hotspot(card, partial(self._seat_keys, seat))

    def _draw_banner(self, canvas: Canvas, seat: int, card: Rect) -> None:
        taken = bool(self.seats[seat])
        banner = Rect(card.left, card.top - _BANNER_HEIGHT, card.width, _BANNER_HEIGHT)
        widgets.panel(canvas, banner, *(_TAKEN if taken else ()))
        name = seat_name(Seat(self._names[seat]), seat)
        ink, size = palette.INK if taken else palette.GOLD, 4 if self._roomy else 3
        box = banner.inset(12, 0)
        canvas.text(name, box, ink, size, align="centre", shadow=not taken, shorten=True)

    def _draw_seated(self, canvas: Canvas, source: Source, box: Rect) -> None:
        stage = Rect(box.left, box.top - 230, box.width, 230)
        widgets.plate(canvas, stage, palette.NIGHT)
        canvas.picture(_picture(source), stage.centre, 6 if self._roomy else 4)
        name = source.name if isinstance(source, Pad) else _("Keyboard")
        line = Rect(box.left, stage.bottom - 48, box.width, 40)
        size = 3 if self._roomy else 2
        canvas.text(name, line, palette.WHITE, size, align="centre", shorten=True)
        caps = self.shell.devices.source_prompts(source)
        controls = [([caps[name] for name in names], label) for names, label in self._controls]
        widgets.controls(canvas, controls, Rect(box.left, box.bottom + 72, box.width, 84))
        ready = Rect(box.left, box.bottom, box.width, 48)
        canvas.text("✓ " + _("Ready"), ready, palette.LIME, 4, align="centre")

    def _draw_invitation(self, canvas: Canvas, seat: int, box: Rect) -> None:
        heading = Rect(box.left, box.top - 64, box.width, 64)
        canvas.text(_("Press to join"), heading, palette.WHITE, 3, align="centre")
        pad = next((pad for pad in self.shell.devices.ports.pads if pad not in self.seats), None)
        # Each free half of the keyboard is offered to one seat, so that the rest ask for a pad.
        halves = sum(group not in self.seats for group in KEY_GROUPS)
        keys = free_keys(self.seats, seat) if self.seats[:seat].count(None) < halves else None
        offers = (
            (keys, Group.PLAYER1, _("The keyboard is full.")),
            (pad, Group.PAD, _("Plug a gamepad in at any time.")),
        )
        for place, (source, kind, excuse) in enumerate(offers, 1):
            line = Rect(box.left, heading.bottom - place * 190, box.width, 174)
            widgets.plate(canvas, line, palette.NIGHT)
            if self._roomy:
                at, scale = (line.left + 140, line.centre[1]), 4
                words = Rect(line.left + 276, line.bottom, line.width - 292, line.height)
            else:
                at, scale = (line.centre[0], line.top - 58), 3
                words = Rect(line.left + 8, line.bottom, line.width - 16, 66)
            tint = UNTINTED if source else palette.STONE
            canvas.picture(_picture(source or kind), at, scale, tint=tint)
            if source:
                caps = [self.shell.devices.source_prompts(source)["fire"]]
                left = words.centre[0] - widgets.key_caps_width(caps) * 3 // 4
                with canvas.zoomed((left, words.centre[1]), 1.5):
                    widgets.key_caps(canvas, caps, (0, 0))
            else:
                needed = kind is Group.PAD and self._missing_pads()
                canvas.text(excuse, words, palette.CORAL if needed else palette.ASH, align="centre")


def _picture(source: Source) -> str:
    return f"pages/keys_{source}" if source in KEY_GROUPS else "pages/gamepad"
