"""The party screen. Everyone who has joined has a cursor of their own, in their colour."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from resources import palette
from resources.palette import Colour
from shared.app.mode_ui import Navigator
from shared.app.party import cards
from shared.app.party.joining import describe, portrait, welcome
from shared.app.party.phones import Phones
from shared.desktop.actions import ARROWS, Action, Press
from shared.desktop.devices.device import KEY_GROUPS, Device, Source
from shared.desktop.devices.party import PLACES, Member
from shared.draw.canvas import Canvas
from shared.party.seats import Seat, seat_name
from shared.rules.geometry import Rect
from shared.skill import Skill
from shared.text.i18n import N_, _
from shared.ui import widgets
from shared.ui.menu import Row, choice_row
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell
from shared.ui.text_entry import TextEntryScreen

_CARD = Rect(40, 254, 288, 376)
_CARD_PITCH = 304  # px
_HEAD_HEIGHT = 208  # px
_ROW_HEIGHT = 40  # px
_SHARED = Rect(40, 46, 496, 200)
_ASIDE = Rect(544, 46, 696, 200)
_HEAD = -1
_NOTES = {
    None: N_("Nobody sits here. Change it to add a bot."),
    Skill.NOVICE: N_("A bot that is new to the game: slow to see, and often early or late."),
    Skill.CASUAL: N_("A bot with the reactions of someone who plays now and then."),
    Skill.EXPERT: N_("A bot that sees at once and never mistimes a key."),
}


class _Spot(NamedTuple):
    place: int
    row: int = _HEAD
    shared: bool = False
    """The row is one of those beneath the cards, and `place` is the card to go back up to."""


class PartyScreen(Screen):
    open_to_phones = True

    def __init__(
        self,
        shell: Shell,
        navigator: Navigator,
        phones: Phones,
        then: Callable[[], object] | None = None,
    ) -> None:
        """`then` is called after Done has closed the screen."""
        super().__init__(shell)
        self._navigator, self._then, self._party = navigator, then, shell.devices.party
        self._phones = phones
        self._uis = navigator.uis()
        self._cursors: dict[Member | None, _Spot] = {}
        """Each member's cursor. The mouse and anyone who has not joined share the key None."""
        self._last: Member | None = self._party.member_of(shell.devices.last_source)
        self._drawn: object = None

    # What there is to choose

    def _card_rows(self, place: int) -> list[Row]:
        member = self._party.places[place]
        if not member or member.bot:
            return [] if self._in_a_room else [self._bot_row(place)]
        rows = [row for ui in self._uis if (row := ui.seat_row(place))]
        note = _("Results and records go by it.")
        rows.append(Row(_("Change name"), partial(self._ask_name, member), note=note))
        if member.device:
            note = _("Frees the seat. Everyone else keeps their colour.")
            rows.append(Row(_("Leave"), partial(self._party.leave, member), note=note))
        elif not self._in_a_room:
            watch = partial(self._party.put, place, Skill.EXPERT)
            rows.append(Row(_("Let a bot play"), watch, note=_("Sit back and watch.")))
        return rows

    def _bot_row(self, place: int) -> Row:
        member = self._party.places[place]
        skill = member.bot if member else None
        names = {None: _("No bot")} | {each: seat_name(Seat(bot=each), place) for each in Skill}
        return choice_row(_("Bot"), names, skill, partial(self._party.put, place), _(_NOTES[skill]))

    @property
    def _way_on(self) -> str:
        return _("Play") if self._then else _("Done")

    def _shared_rows(self) -> list[Row]:
        note = _("Everyone keeps their seat in every game, until they leave.")
        rows = [
            Row(self._way_on, self._done, note=note),
            cards.phones_row(self.shell, self._phones),
        ]
        if not self._in_a_room:
            note = _("Host or join a room, on this network or the internet. The party comes along.")
            rows.append(Row(_("Play with other computers"), self._navigator.rooms, note=note))
        return rows

    @property
    def _in_a_room(self) -> bool:
        """A room has bots of its own, which its host seats."""
        return self._party.room_seats is not None

    def _column(self, place: int, who: Member | None) -> list[_Spot]:
        """A phone is a guest's, so it changes no other person's card."""
        member = self._party.places[place]
        phone = who and isinstance(who.device, Device) and who.device.kind == "phone"
        barred = phone and member and not member.bot and member is not who
        return [
            _Spot(place),
            *(_Spot(place, row) for row in range(0 if barred else len(self._card_rows(place)))),
            *(_Spot(place, row, shared=True) for row in range(len(self._shared_rows()))),
        ]

    def _spot_of(self, who: Member | None) -> _Spot:
        away = [member.place for member in self._party.people if member.away]
        free = self._party.next_place
        first = _Spot(0, 0, shared=True) if free is None else _Spot([*away, free][0])
        spot = self._cursors.get(who, _Spot(who.place, 0) if who else first)
        return spot if spot in self._column(spot.place, who) else _Spot(spot.place)

    def _row_at(self, spot: _Spot) -> Row | None:
        if spot.row == _HEAD:
            return None
        return (self._shared_rows() if spot.shared else self._card_rows(spot.place))[spot.row]

    # Input

    def hints(self) -> list[Hint]:
        return [
            Hint(_("Choose"), ways=ARROWS),
            Hint(_("Select"), action=Action.CONFIRM),
            Hint(self._way_on, self._done, button="start"),
            *super().hints(),
        ]

    def press(self, press: Press) -> bool:
        devices, actions = self.shell.devices, press.actions
        source = devices.last_source
        who = self._last = self._party.member_of(source)
        spot = self._spot_of(who)
        selects = not press.repeat and (Action.CONFIRM in actions or devices.is_fire(press))
        if source and not who and self._joins(source, spot, selects or press.name == "start"):
            return True
        if step := press.down:
            column = self._column(spot.place, who)
            self._move(who, column[(column.index(spot) + step) % len(column)])
        elif step := press.across:
            if (row := self._row_at(spot)) and row.change:
                self._change(row, step)
            else:
                self._move(who, _Spot((spot.place + step) % len(PLACES)))
        elif selects:
            self._select(who, spot)
        else:
            return super().press(press)
        return True

    def _joins(self, source: Source, spot: _Spot, selects: bool) -> bool:
        """Someone may work the screen for others without a seat, so joining is on a card's head."""
        away = (member := self._party.places[spot.place]) and member.away
        invited = spot.row == _HEAD and (away or spot.place == self._party.next_place)
        if not (selects and (invited or (isinstance(source, Device) and source.kind != "touch"))):
            return False
        self._last = welcome(self.shell, source, spot.place if invited else None)
        self._cursors.pop(None, None)
        return True

    def _move(self, who: Member | None, spot: _Spot) -> None:
        if (who, spot) != (self._last, self._spot_of(who)):
            self.shell.audio.play("ui/move")
        self._cursors[who], self._last = spot, who

    def _change(self, row: Row, step: int) -> None:
        if row.change:
            self.shell.audio.play("ui/tick")
            row.change(step)

    def _select(self, who: Member | None, spot: _Spot) -> None:
        row, member = self._row_at(spot), self._party.places[spot.place]
        if row and not row.for_phones and self.shell.devices.phone_pressing:
            self.shell.refuse_phone()
        elif row and row.do:
            self.shell.audio.play("ui/confirm")
            row.do()
        elif not (member and not member.bot) and (rows := self._card_rows(spot.place)):
            self._change(rows[0], 1)
        else:  # The hero is chosen, so the next thing to do is Done.
            self._move(who, _Spot(spot.place, 0, shared=True))

    def _click(self, spot: _Spot) -> None:
        self._move(None, spot)
        if (row := self._row_at(spot)) and not row.do:
            self._change(row, 1)
        elif not ((free := self._sources_of_a_click()) and self._joins(free[0], spot, True)):
            self._select(None, spot)

    def _sources_of_a_click(self) -> list[Source]:
        """A finger joins as the touch controls, and the mouse as a half of the keyboard."""
        source = self.shell.devices.last_source
        if isinstance(source, Device) and source.kind == "touch":
            return [] if self._party.member_of(source) else [source]
        return self._free_halves()

    def _free_halves(self) -> list[Source]:
        return [half for half in KEY_GROUPS if not self._party.member_of(half)]

    def _ask_name(self, member: Member) -> None:
        name, keep = self._party.given_name(member), partial(self._party.rename, member)
        entry = TextEntryScreen(self.shell, _("Your name"), name, keep)
        entry.open_to_phones = isinstance(member.device, Device) and member.device.kind == "phone"
        self.shell.screens.push(entry)

    def _done(self) -> None:
        self.shell.screens.pop()
        if self._then:
            self._then()

    def closed(self) -> None:
        if not any(member.device for member in self._party.people):  # There is no party.
            self._phones.close()
        self.shell.settings.save()

    def on_update(self, seconds: float) -> None:
        """A phone joins, or names itself, with no press."""
        state = [(m, m.device, m.away, m.own_name) for m in self._party.members]
        if state != self._drawn:
            self._drawn = state
            self.shell.redraw()

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        widgets.page(canvas, _("The party"), describe(self._party))
        lit = self._lit()
        for place in PLACES:
            self._draw_card(canvas, place, lit)
        rows = self._shared_rows()
        pitch = (_SHARED.height + 8) // len(rows)
        for number, row in enumerate(rows):
            box = Rect(
                _SHARED.left, _SHARED.top + 8 - pitch * (number + 1), _SHARED.width, pitch - 8
            )
            widgets.panel(canvas, box, palette.SLATE, palette.STONE)
            self._draw_row(canvas, box, row, _Spot(0, number, shared=True), lit)
        widgets.panel(canvas, _ASIDE, palette.NIGHT)
        self._draw_aside(canvas, _ASIDE.inset(18, 12))

    def _lit(self) -> dict[_Spot, Colour]:
        """Where two cursors meet, the one that moved last shows."""
        owners = [m for m in self._party.people if m.device and not m.away]
        lit = {}
        for who in (*owners, self._last if self._last in owners else None):
            spot = self._spot_of(who)
            colour = widgets.SEAT_COLOURS[self._party.colour_of(who)][0] if who else palette.MIST
            lit[spot._replace(place=0) if spot.shared else spot] = colour
        return lit

    def _draw_card(self, canvas: Canvas, place: int, lit: dict[_Spot, Colour]) -> None:
        devices, member = self.shell.devices, self._party.places[place]
        card = _CARD.moved(place * _CARD_PITCH, 0)
        head = Rect(card.left, card.top - _HEAD_HEIGHT, card.width, _HEAD_HEIGHT)
        widgets.panel(canvas, card, palette.DUSK if member else palette.NIGHT)
        picture = portrait(member, self._uis) if member else "pages/sitter_empty"
        beside = cards.draw_head(canvas, head, self._party, member, picture)
        if member and member.device:
            cards.draw_device(canvas, beside, self.shell.prompts, member)
        elif place == self._party.next_place:
            spare = [device for device in devices.plugged if not self._party.member_of(device)]
            free = *self._free_halves(), *spare[:1]
            caps = [self.shell.prompts.source(source)["fire"] for source in free]
            cards.draw_invitation(canvas, beside, caps)
        spot = _Spot(place)
        canvas.hotspot(head, partial(self._click, spot), partial(self._move, None, spot))
        if spot in lit:
            widgets.frame(canvas, head.inset(-4), lit[spot], 4)
        for number, row in enumerate(self._card_rows(place)):
            box = Rect(card.left, head.bottom - _ROW_HEIGHT * (number + 1), card.width, _ROW_HEIGHT)
            self._draw_row(canvas, box.inset(8, 0), row, _Spot(place, number), lit)

    def _draw_row(
        self, canvas: Canvas, box: Rect, row: Row, spot: _Spot, lit: dict[_Spot, Colour]
    ) -> None:
        canvas.hotspot(box, partial(self._click, spot), partial(self._move, None, spot))
        if spot.shared and row.value:
            row = replace(row, value=f"{row.label}: {row.value}")
        cards.draw_row(canvas, box, row, lit.get(spot), partial(self._change, row))

    def _draw_aside(self, canvas: Canvas, box: Rect) -> None:
        party = self._party
        row = self._row_at(self._spot_of(self._last if self._last in party.members else None))
        if row:
            words = row.note
        elif away := [party.name_of(member) for member in party.people if member.away]:
            words = _("Waiting for {names}. Plug in again, join in that seat, or leave it.")
            words = words.format(names=", ".join(away))
        else:
            words = _("Everyone presses their own button, once. The keyboard seats two people.")
        if self._phones.server:
            cards.draw_qr_code(canvas, _ASIDE.inset(6), self._phones, words)
        else:
            widgets.note(canvas, words, box.inset(0, 6))
