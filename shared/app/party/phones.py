"""The phones of the party: who gets a seat, who gets it back, and where their presses go."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from shared.desktop.phones.messages import BUTTONS, Button, Buttons, Hello, Name, Parting, Seated
from shared.desktop.phones.phone import Phone
from shared.errors import BumpcadeError
from shared.net.permission import sockets_allowed, why_no_sockets
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.shell import Shell

if TYPE_CHECKING:
    from shared.desktop.phones.server import Link, Server

LET_GO_AFTER = 0.75  # seconds of silence
AWAY_AFTER = 2.5
ADVISE_AFTER = 25.0
_TELL_EVERY = 0.5


def _listen(port: int) -> Server:
    if not sockets_allowed():
        raise BumpcadeError(why_no_sockets())
    from shared.desktop.phones.server import Server

    return Server(port)


class Phones:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._devices = shell, shell.devices
        self.listen: Callable[[int], Server] = _listen
        self.clock = time.perf_counter
        self.server: Server | None = None
        self.unanswered = False
        """The server has listened for a while, and no phone has connected."""
        self._url = ""
        self._by_token: dict[str, Phone] = {}
        self._removed: set[str] = set()
        self._opened_at: float | None = None

    @property
    def present(self) -> list[Phone]:
        return list(dict.fromkeys(self._by_token.values()))

    def open(self, port: int = 0) -> Server:
        """Raises `BumpcadeError` if it cannot listen."""
        if not self.server:
            try:
                self.server = self.listen(port)
            except OSError:
                message = _("Phones cannot connect, because port {port} could not be opened.")
                raise BumpcadeError(message.format(port=port)) from None
            self._opened_at = self.clock()
        return self.server

    def close(self) -> None:
        """The phones leave the party, and their secret is of no more use."""
        for phone in self.present:
            if member := self._devices.party.member_of(phone):
                self._devices.party.leave(member)
            self._forget(phone, None)
        if self.server:
            self.server.close()
        self.server, self._removed = None, set()

    def update(self) -> None:
        """Call once a frame, before its ticks."""
        if not (server := self.server):
            return
        for _each in range(len(server.heard)):
            link, message, at = server.heard.popleft()
            if isinstance(message, Hello):
                self._greet(link, message, at)
            elif phone := next((each for each in self.present if each.link is link), None):
                self._hear(phone, message, at)
        now = self.clock()
        unanswered = self._opened_at is not None and now - self._opened_at > ADVISE_AFTER
        if (unanswered, server.url) != (self.unanswered, self._url):
            self.unanswered, self._url = unanswered, server.url
            self._shell.redraw()
        for phone in self.present:
            if phone.is_dismissed:
                self._remove(phone, server)
            elif phone.link and now - phone.heard_at > AWAY_AFTER:
                self._lose(phone, Parting.SILENT)
            elif phone.link:
                if now - phone.heard_at > LET_GO_AFTER:
                    phone.let_go()
                self._pass_on(phone)
                self._tell(phone, now)

    def _greet(self, link: Link, hello: Hello, now: float) -> None:
        phone, earlier = self._by_token.get(hello.token), self._by_token.get(hello.earlier or "")
        phone = phone or (earlier if earlier and not earlier.link else None)
        if not (phone or link.may_join):
            link.part(Parting.REMOVED if hello.token in self._removed else Parting.OLD_SECRET)
            return
        if phone and phone.link:
            self._lose(phone, Parting.MOVED)
        if not phone:
            self._devices.pad_plugged(phone := Phone(), True)
            if not (member := self._devices.join(phone)):
                self._devices.pad_plugged(phone, False)
                link.part(Parting.FULL)
                return
            self._devices.party.rename(member, hello.name)
        # Of its older tabs only the last is remembered, so that tokens cannot pile up.
        for token in self._tokens_of(phone)[:-1]:
            del self._by_token[token]
        self._by_token[hello.token], self._opened_at = phone, None
        phone.connect(link, now)
        self._devices.pad_plugged(phone, True)
        self._shell.redraw()

    def _hear(self, phone: Phone, message: Buttons | Name | None, at: float) -> None:
        phone.heard_at = at
        if message is None:
            self._lose(phone, None)
        elif isinstance(message, Buttons):
            if not phone.hear(message):
                self._lose(phone, Parting.NONSENSE)
        elif member := self._devices.party.member_of(phone):
            self._devices.party.rename(member, message.name)
            self._shell.redraw()

    def _pass_on(self, phone: Phone) -> None:
        screens = self._shell.screens
        for button, down in phone.changes():
            if not down:
                self._devices.pad_button(phone, button, False)
            elif screens.open_to_phones:
                self._press(phone, button)
            if phone.is_dismissed:  # by its own press
                self._forget(phone, Parting.LEFT)
        if not screens.open_to_phones:
            for button in BUTTONS:
                self._devices.pad_button(phone, button, False)

    def _press(self, phone: Phone, button: Button) -> None:
        """A screen that is not for phones closes again, before it is drawn or steered."""
        screens = self._shell.screens
        before = list(screens)
        self._devices.phone_pressing = True
        try:
            self._devices.pad_button(phone, button, True)
        finally:
            self._devices.phone_pressing = False
        if barred := [each for each in screens if not (each.open_to_phones or each in before)]:
            screens.remove(barred[0])
            self._shell.refuse_phone()

    def _tell(self, phone: Phone, now: float) -> None:
        party = self._devices.party
        if phone.link and (member := party.member_of(phone)):
            seat = party.colour_of(member)
            colour = "#" + bytes(widgets.SEAT_COLOURS[seat][0][:3]).hex()
            seated = Seated(seat, party.name_of(member), colour, self._shell.screens.open_to_phones)
            if seated != phone.told or now - phone.told_at > _TELL_EVERY:
                phone.told, phone.told_at = seated, now
                phone.link.tell(seated)

    def _lose(self, phone: Phone, why: Parting | None) -> None:
        """Releases a lost phone's buttons, pauses any game, and keeps its seat."""
        if phone.link and why:
            phone.link.part(why)
        phone.connect(None, 0)
        self._devices.pad_plugged(phone, False)
        self._shell.redraw()

    def _remove(self, phone: Phone, server: Server) -> None:
        """The phone knows the secret, so newcomers need a new one."""
        self._removed.update(self._tokens_of(phone))
        server.change_secret()
        self._forget(phone, Parting.REMOVED)

    def _forget(self, phone: Phone, why: Parting | None) -> None:
        for token in self._tokens_of(phone):
            del self._by_token[token]
        self._lose(phone, why)

    def _tokens_of(self, phone: Phone) -> list[str]:
        return [token for token, each in self._by_token.items() if each is phone]
