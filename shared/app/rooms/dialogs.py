"""What opens over a room: its seats, a knock at its door, or the party if a device is missing."""

from functools import partial

from shared.app.mode_ui import Navigator
from shared.draw.canvas import Canvas
from shared.net.door import Visitor
from shared.net.guest import GuestRoom
from shared.net.host import HostRoom
from shared.net.messages import SeatInfo
from shared.net.room import Room, name_of
from shared.party.seats import Seat, seat_name
from shared.rules.geometry import Rect
from shared.skill import Skill
from shared.text.i18n import _
from shared.ui.menu import Row, choice_row
from shared.ui.menu_screens import Confirm, Dialog
from shared.ui.shell import Shell
from shared.ui.text_entry import TextEntryScreen


def set_ready(shell: Shell, navigator: Navigator, room: Room, on: bool) -> None:
    """Nobody is ready while someone here has no device: the party screen then says who."""
    if isinstance(room, GuestRoom) and room.obstacle:
        shell.audio.play("ui/error")
    elif not on or shell.devices.can_play(len(shell.devices.party.room_seats or ())):
        room.set_ready(on)
    else:
        navigator.party()


class SeatsDialog(Dialog):
    """Anyone renames their own seats. The host also seats bots, and sends guests away."""

    width = 680

    def __init__(self, shell: Shell, room: Room, focus: int = 0) -> None:
        super().__init__(shell)
        self._room, self.menu.index = room, focus

    def title(self) -> str:
        return _("Seats")

    def rows(self) -> list[Row]:
        seats = [self._row(number, seat) for number, seat in enumerate(self._room.seats)]
        return [*seats, Row(_("Done"), self.back)]

    def _row(self, number: int, seat: SeatInfo | None) -> Row:
        room, label = self._room, _("Seat {number}").format(number=number + 1)
        if seat and seat.member is not None:
            label = f"{label}: {name_of(seat, number)}"
            if seat.member == room.member:
                return Row(label, partial(self._ask_name, number), _("Rename"))
            if isinstance(room, HostRoom):
                return Row(label, partial(self._ask_to_send, room, seat, label), _("Send away"))
            return Row(label, value=_("Taken"), enabled=False)
        bots = {skill: seat_name(Seat(bot=skill), number) for skill in Skill}
        names = {None: _("Free seat")} | bots
        skill = (seat.skill or Skill.EXPERT) if seat else None
        if not isinstance(room, HostRoom):
            return Row(label, value=names[skill], enabled=False)

        def seat_bot(skill: Skill | None) -> None:
            room.set_bot(number, Seat(bot=skill) if skill else None)

        return choice_row(label, names, skill, seat_bot)

    def _ask_name(self, number: int) -> None:
        room, seat = self._room, self._room.seats[number]
        own = sum(1 for each in room.seats[:number] if each and each.member == room.member)
        rename = partial(self.shell.devices.party.rename_person, own)
        entry = TextEntryScreen(self.shell, _("Your name"), seat.name if seat else "", rename)
        self.shell.screens.push(entry)

    def _ask_to_send(self, room: HostRoom, seat: SeatInfo, label: str) -> None:
        message = _("From then on, you will be asked about everyone who comes, even with the code.")
        send = partial(room.send_away, seat.member or 0)
        self.shell.screens.push(Confirm(self.shell, label, message, _("Send away"), send))


class KnockDialog(Dialog):
    appears_by_itself = True
    width = 600
    picture_height = 130

    def __init__(self, shell: Shell, room: HostRoom, visitor: Visitor) -> None:
        super().__init__(shell)
        self._door, self._visitor = room.door, visitor
        shell.audio.play("ui/pause")

    def title(self) -> str:
        return _("Knock, knock")

    def message(self) -> str:
        return _("{name} would like to join.").format(name=self._visitor.name or _("Someone"))

    def rows(self) -> list[Row]:
        """The safe answer has the focus, since a press may have been meant for the room."""
        return [Row(_("Not now"), self.back), Row(_("Let them in"), partial(self._answer, True))]

    def draw_picture(self, canvas: Canvas, box: Rect) -> None:
        canvas.picture("rooms/door", (box.centre[0], box.centre[1] + 8), 3)

    def on_update(self, seconds: float) -> None:
        if self._visitor not in self._door.knocking:
            self.shell.screens.pop()

    def back(self) -> None:
        self._answer(False)

    def _answer(self, let_in: bool) -> None:
        self._door.answer(self._visitor, let_in=let_in)
        self.shell.screens.pop()
