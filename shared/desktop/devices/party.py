"""Who is playing this evening: four places, each with its colour, a name, and a device or a bot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from shared.desktop.devices.device import KEY_GROUPS, Device, Source
from shared.party.seats import Seat, seat_name
from shared.skill import Skill
from shared.storage.settings import Settings
from shared.text.names import short_name
from shared.world import MAX_SEATS

PLACES = range(MAX_SEATS)


@dataclass(eq=False)
class Member:
    place: int
    """The place sets the colour, and never changes: someone who leaves only leaves a gap."""
    bot: Skill | None = None
    device: Source | None = None
    """None for a bot, and for a person who has not joined, such as someone playing alone."""
    away: bool = False
    """The device is unplugged or asleep, and the place waits for it."""
    own_name: str = ""
    """A name that came with a phone. It is not stored, so a guest never replaces the owner's."""


class Party:
    """Who is playing here. With nobody joined, it is one person, who may use any device."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.places: list[Member | None] = [Member(0), *[None] * (MAX_SEATS - 1)]
        self.room_seats: Sequence[int] | None = None
        """In a room, the seats that its host has given to the people here."""
        self._games: list[list[Member]] = []  # who began each game that is open
        self._stand_ins: dict[int, Device] = {}
        self._before_cup: list[Member | None] | None = None

    @property
    def members(self) -> list[Member]:
        return [member for member in self.places if member]

    @property
    def people(self) -> list[Member]:
        return [member for member in self.members if not member.bot]

    @property
    def gathered(self) -> bool:
        return len(self.people) > 1

    def member_of(self, source: Source | None) -> Member | None:
        return next((m for m in self.members if source and m.device is source), None)

    def colour_of(self, member: Member) -> int:
        """In a room the colour follows the room's seat, since two parties may want the same one."""
        in_room = dict(zip(self._playing(), self.room_seats or (), strict=False))
        return in_room.get(member, member.place)

    def given_name(self, member: Member) -> str:
        return "" if member.bot else member.own_name or self._settings.seat_name(member.place)

    def name_of(self, member: Member) -> str:
        """What screens call the member, who may have given no name."""
        return seat_name(Seat(self.given_name(member), member.bot), self.colour_of(member))

    def names(self) -> list[str]:
        """The names to take into a room, where every computer has at least one person."""
        return [self.given_name(member) for member in self.people] or [""]

    # Coming and going

    @property
    def next_place(self) -> int | None:
        """Where a newcomer would sit. A bot gives way, and at the last so does someone away."""
        places = (
            *(m.place for m in self.people if not m.device),
            *(place for place in PLACES if not (self.places[place] or self.fixed)),
            *(m.place for m in reversed(self.members) if m.bot),
            *(m.place for m in self.people if m.away),
        )
        return places[0] if places else None

    def join(self, source: Source, place: int | None = None) -> Member | None:
        """Seats a person. None if four people are there already."""
        if member := self.member_of(source):
            return member
        if (place := self.next_place if place is None else place) is None:
            return None
        member = self.places[place]
        if not member or member.bot:
            member = self.places[place] = Member(place)
        self._dismiss(member)
        member.device = source
        return member

    def leave(self, member: Member) -> None:
        if self.places[member.place] is member:
            self.put(member.place, None)
            if not (self.people or member.bot or self.fixed):
                place = self.places.index(None)
                self.places[place] = Member(place)

    def put(self, place: int, bot: Skill | None) -> None:
        """Gives a place to a bot, or to nobody."""
        if member := self.places[place]:
            self._dismiss(member)
        if self.fixed:
            bot = (bot or Skill.CASUAL) if member else None
        self.places[place] = Member(place, bot) if bot else None
        if not self.members:
            self.places[0] = Member(0)

    def set_bots(self, count: int) -> None:
        """Adds casual bots in the first gaps, or sends the last bots away."""
        bots = [member.place for member in self.members if member.bot]
        for place in bots[count:]:
            self.put(place, None)
        for place in [place for place in PLACES if not self.places[place]][
            : max(0, count - len(bots))
        ]:
            self.put(place, Skill.CASUAL)

    def rename(self, member: Member, name: str) -> None:
        if isinstance(member.device, Device) and member.device.kind == "phone":
            member.own_name = short_name(name)
        else:
            self._settings.name_seat(member.place, name)
            self._settings.save()

    def rename_person(self, number: int, name: str) -> None:
        """Renames one of the people of a run or a room, counting from 0."""
        for member in self._playing()[number : number + 1]:
            self.rename(member, name)

    def lose(self, device: Device) -> None:
        if member := self.member_of(device):
            member.away = self.gathered or device.kind != "gamepad"
            member.device = device if member.away else None  # Alone, any other device will do.
        self._stand_ins = {n: other for n, other in self._stand_ins.items() if other is not device}

    def find(self, device: Device) -> None:
        """A lost device gets its place back. Gamepads are alike, so any replaces a lost one."""
        lost_pads = (
            member
            for member in self.people
            if member.away and isinstance(member.device, Device)
            if member.device.kind == device.kind == "gamepad"
        )
        if member := self.member_of(device) or next(lost_pads, None):
            member.device, member.away = device, False

    def _dismiss(self, member: Member) -> None:
        device, member.device, member.away, member.own_name = member.device, None, False, ""
        if isinstance(device, Device):
            device.dismissed()

    # Games

    @property
    def fixed(self) -> bool:
        """A Cup's table goes by seat, so a newcomer replaces a bot, and a bot whoever leaves."""
        return self._before_cup is not None

    def fix(self, seats: Mapping[int, Seat]) -> None:
        """Until `unfix`, the party has these places. Whoever has joined at one of them keeps it."""
        before = self._before_cup = self.places
        self.places = [None] * MAX_SEATS
        for place, seat in seats.items():
            member, skill = before[place], seat.skill or (Skill.EXPERT if seat.bot else None)
            joined = member and member.device
            self.places[place] = member if joined else Member(place, skill, own_name=seat.name)
        for member in (member for member in before if member and member.place not in seats):
            if member.device and (seated := self.join(member.device)):
                before[member.place], seated.own_name = None, member.own_name

    def unfix(self) -> None:
        """The Cup's own bots go, and whoever had no seat in it is back."""
        before, self._before_cup = self._before_cup or self.places, None
        here = [member.device for member in self.members if member.device]
        for place, member in enumerate(self.places):
            if not (member and member.device):
                old = before[place]
                self.places[place] = old if old and old.device not in here else None
        if not self.members:
            self.put(0, None)

    @property
    def order(self) -> tuple[int, ...]:
        """The place of each seat of a run: the members', then the gaps, for bots that it adds."""
        taken = [member.place for member in (self._games[-1] if self._games else self.members)]
        return (*taken, *(place for place in PLACES if place not in taken))

    @property
    def colours(self) -> tuple[int, ...]:
        """The colour of each seat of a run."""
        return self.order if self.room_seats is None else tuple(PLACES)

    def seats(self, players: range = range(1, MAX_SEATS + 1)) -> list[Seat]:
        """The seats of a run. Bots fill up to the minimum, and are the first to sit out."""
        members = self.members
        playing = [*self.people, *(member for member in members if member.bot)][: players[-1]]
        seats = [self._seat(m, seat) for seat, m in enumerate(m for m in members if m in playing)]
        return seats + [Seat(bot=Skill.CASUAL)] * (players[0] - len(seats))

    def _seat(self, member: Member, seat: int) -> Seat:
        """A player is named for their place, so Player 3 keeps that name in the second seat."""
        moved = member.place != seat and not member.bot
        return Seat(self.name_of(member) if moved else self.given_name(member), member.bot)

    def begin_game(self) -> None:
        """Until `end_game`, nobody's coming or going moves a device to another seat."""
        self._games.append(self.members)

    def end_game(self) -> bool:
        """Whether anyone came or went meanwhile."""
        return self._games.pop() != self.members

    def sources(self, humans: int, devices: Sequence[Device]) -> list[Source | None]:
        """What drives each person of a run, which may have more than have joined.

        Spare gamepads stand in for those who have not, and then the keyboard while it lasts.
        """
        people: list[Member | None] = [*self._playing(), *[None] * humans][:humans]
        sources = [member.device if member and not member.away else None for member in people]
        self._stand_ins = {n: d for n, d in self._stand_ins.items() if d not in sources}
        taken = [*sources, *self._stand_ins.values()]
        spare = [device for device in devices if device.kind == "gamepad" and device not in taken]
        for seat, member in enumerate(people):
            if not (member and member.device):
                if seat not in self._stand_ins and spare:
                    self._stand_ins[seat] = spare.pop(0)
                sources[seat] = self._stand_ins.get(seat)
        for seat, source in enumerate(sources):
            if not source and (free := [keys for keys in KEY_GROUPS if keys not in sources]):
                last_to_fill = None not in sources[seat + 1 :]
                sources[seat] = free[-1 if last_to_fill and seat else 0]
        return sources

    def _playing(self) -> list[Member]:
        return [m for m in self._games[-1] if not m.bot] if self._games else self.people
