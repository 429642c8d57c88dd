"""Before a two-player game: each player presses something, and so takes a seat."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from resources import palette
from shared.desktop.actions import Action, Press
from shared.desktop.devices.pad import Pad
from shared.desktop.devices.seating import KEY_GROUPS, Source
from shared.draw.canvas import UNTINTED, Canvas
from shared.geometry import Rect
from shared.i18n import N_, _
from shared.storage.bindings import Group
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell

_CARD_WIDTH = 590  # px
_BANNER_HEIGHT = 64
_NAMES = (N_("Player 1"), N_("Player 2"))
_COLOURS = ((palette.GOLD, palette.CREAM), (palette.MINT, palette.ICE))


class SeatsScreen(Screen):
    """Leaves the stack, then calls `on_ready`."""

    def __init__(
        self,
        shell: Shell,
        controls: Sequence[tuple[Sequence[str], str]],
        on_ready: Callable[[], object],
    ) -> None:
        """`controls` are the game's, as `GameUI.seat_controls` gives them."""
        super().__init__(shell)
        self._controls, self._on_ready = controls, on_ready
        self.seats: list[Source | None] = [None, None]

    def hints(self) -> list[Hint]:
        source = self.shell.devices.last_source
        mine = source and source in self.seats
        waiting = bool(mine) and self.shell.devices.using_pad and not all(self.seats)
        onward = _("Start") if all(self.seats) else _("Join")
        return [
            Hint(onward, self._confirm, Action.CONFIRM, hidden=waiting),
            *[Hint(_("Swap seats"), self._swap, key="tab", button="y")] * any(self.seats),
            Hint(_("Leave the seat") if mine else _("Back"), self._leave, Action.BACK),
        ]

    def press(self, press: Press) -> bool:
        source = self.shell.devices.last_source
        if Action.BACK in press.actions or press.repeat:
            return super().press(press)
        if source and source not in self.seats and None in self.seats:
            self._join(source)
        elif Action.PAUSE in press.actions or self._is_fire(press):
            self._confirm()
        else:
            return super().press(press)
        return True

    def interrupt(self) -> None:
        pads = self.shell.devices.ports.pads
        self.seats = [s if isinstance(s, Group) or s in pads else None for s in self.seats]

    def _is_fire(self, press: Press) -> bool:
        slot = self.shell.settings.bindings.slot_of(press.name, press.pad)
        return slot is not None and slot[1] == "fire"

    def _join(self, source: Source, seat: int | None = None) -> None:
        if seat is None:
            own = KEY_GROUPS.index(source) if isinstance(source, Group) else 0
            seat = own if self.seats[own] is None else 1 - own
        self.seats[seat] = source
        self.shell.audio.play("ui/confirm")
        if isinstance(source, Pad) and self.shell.settings.rumble:
            source.rumble(0.6, 0.2)

    def _free_keys(self, seat: int) -> Group:
        return KEY_GROUPS[1 - seat if KEY_GROUPS[seat] in self.seats else seat]

    def _seat_keys(self, seat: int) -> None:
        self._join(self._free_keys(seat), seat)

    def _confirm(self) -> None:
        if None not in self.seats:
            self.shell.devices.seating.taken = list(self.seats)
            self.shell.audio.play("ui/confirm")
            self.shell.screens.pop()
            self._on_ready()
        elif not self.shell.devices.using_pad:  # One person may seat both at the keyboard.
            self._seat_keys(self.seats.index(None))

    def _swap(self) -> None:
        self.seats.reverse()
        self.shell.audio.play("ui/move")

    def _leave(self) -> None:
        source = self.shell.devices.last_source
        if source and source in self.seats:
            self.seats[self.seats.index(source)] = None
            self.shell.audio.play("ui/back")
        else:
            self.back()

    def draw(self, canvas: Canvas) -> None:
        ready = all(self.seats)
        state = _("Both are ready.") if ready else _("Share the keyboard, or bring gamepads.")
        widgets.page(canvas, _("Take your seats"), state)
        body = widgets.BODY
        for seat, source in enumerate(self.seats):
            left = body.right - _CARD_WIDTH if seat else body.left
            card = Rect(left, body.bottom, _CARD_WIDTH, body.height)
            widgets.panel(canvas, card)
            banner = Rect(left, card.top - _BANNER_HEIGHT, card.width, _BANNER_HEIGHT)
            widgets.panel(canvas, banner, *(_COLOURS[seat] if source else ()))
            ink = palette.INK if source else _COLOURS[seat][0]
            canvas.text(_(_NAMES[seat]), banner, ink, 4, align="centre", shadow=not source)
            below = Rect(left, card.bottom, card.width, card.height - _BANNER_HEIGHT).inset(40, 24)
            if source:
                self._draw_seated(canvas, source, below)
            else:
                self._draw_invitation(canvas, seat, below)
                canvas.hotspot(card, partial(self._seat_keys, seat))

    def _draw_seated(self, canvas: Canvas, source: Source, box: Rect) -> None:
        stage = Rect(box.left, box.top - 230, box.width, 230)
        widgets.plate(canvas, stage, palette.NIGHT)
        canvas.picture(_picture(source), stage.centre, 6)
        name = source.name if isinstance(source, Pad) else _("Keyboard")
        line = Rect(box.left, stage.bottom - 48, box.width, 40)
        canvas.text(name, line, palette.WHITE, 3, align="centre", shorten=True)
        caps = self.shell.devices.source_prompts(source)
        controls = [([caps[name] for name in names], label) for names, label in self._controls]
        widgets.controls(canvas, controls, Rect(box.left, box.bottom + 72, box.width, 84))
        ready = Rect(box.left, box.bottom, box.width, 48)
        canvas.text("✓ " + _("Ready"), ready, palette.LIME, 4, align="centre")

    def _draw_invitation(self, canvas: Canvas, seat: int, box: Rect) -> None:
        heading = Rect(box.left, box.top - 64, box.width, 64)
        canvas.text(_("Press to join"), heading, palette.WHITE, 3, align="centre")
        devices = self.shell.devices
        free_pad = next((pad for pad in devices.ports.pads if pad not in self.seats), None)
        for place, source in enumerate((self._free_keys(seat), free_pad), 1):
            line = Rect(box.left, heading.bottom - place * 190, box.width, 174)
            widgets.plate(canvas, line, palette.NIGHT)
            picture = _picture(source or Group.PAD)
            tint = UNTINTED if source else palette.STONE
            canvas.picture(picture, (line.left + 140, line.centre[1]), 4, tint=tint)
            words = Rect(line.left + 276, line.bottom, line.width - 292, line.height)
            if source:
                caps = [devices.source_prompts(source)["fire"]]
                left = words.centre[0] - widgets.key_caps_width(caps) * 3 // 4
                with canvas.zoomed((left, words.centre[1]), 1.5):
                    widgets.key_caps(canvas, caps, (0, 0))
            else:
                canvas.text(_("Plug a gamepad in at any time."), words, palette.ASH, align="centre")


def _picture(source: Source) -> str:
    return f"pages/keys_{source}" if source in KEY_GROUPS else "pages/gamepad"
