"""The host of a room: it seats those who are let in, starts matches, and drops the silent."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import msgspec

from shared.errors import BumpcadeError
from shared.i18n import _
from shared.mode import Mode
from shared.net import messages as said
from shared.net.codes import keys_of, new_code
from shared.net.door import Door, Visitor
from shared.net.host_match import DivergingError, Follower, HostMatch
from shared.net.match import game_of
from shared.net.messages import Message, NonsenseError, Play, Reason
from shared.net.peer import DROP_AFTER, HOLD_FOR, WARN_AFTER, Peer
from shared.net.room import Machine, Room
from shared.net.seating import Member, Place, Seating
from shared.net.transport import Closed, News, Opened, Reach, Received
from shared.replay.model import MAX_TICKS
from shared.run import Run
from shared.seats import Seat
from shared.seeds import random_seed
from shared.world import MAX_SEATS, Options

_PINGS_EVERY = 2.0  # seconds between rosters in which nothing else has changed
_CHANGES_EVERY = 0.1  # at most, or a fidgeting guest could make the host flood the others
_MOST_HOLD_UPS = 2
_UNATTENDED_PAUSE = 60.0  # seconds, where no person can resume for everyone


class House(NamedTuple):
    """How a room is run."""

    seats: int = MAX_SEATS
    fewest: int = 2
    """Seats that must be taken before a match starts."""
    attended: bool = True
    """A person is there to answer knocks and end pauses, and bots give up their seats to people."""
    countdown: float = 2.0
    """Seconds from a start or a pause to the next tick."""
    interlude: float | None = 5.0
    """Seconds between stages. None ends a match with its first."""


class HostRoom(Room):
    match: HostMatch | None

    def __init__(
        self, machine: Machine, reach: Reach, house: House, bots: Mapping[int, Seat] | None = None
    ) -> None:
        self.code = new_code()
        keys = keys_of(self.code)
        super().__init__(
            machine, machine.network.listen(keys.endpoint, machine.names[0], reach), reach
        )
        self.house, self.match = house, None
        self.door = Door(
            self.transport.identity, keys.admission, machine.edition, attended=house.attended
        )
        self.limit = MAX_TICKS
        """Ticks after which the next match ends."""
        self.news: set[News] = set()
        self._numbers = count()
        self._self = Member(next(self._numbers), self.transport.identity)
        self._members = [self._self]
        self._seating = Seating([None] * house.seats)
        for number, bot in (bots or {}).items():
            self.set_bot(number, bot)
        self._ended_at = self._roster_sent_at = 0.0
        self._roster_gist: object = None
        self.set_names(machine.names)

    @property
    def ping(self) -> float:
        return max((peer.ping for _member, peer in self._guests()), default=0.0)

    @property
    def obstacle(self) -> str:
        """Why no match can start with these seats, if none can."""
        if not self.choice:
            return _("Choose a game first.")
        variant, players = self.choice[0].variant(self.choice[1]), len(self._seating.taken)
        fewest = max(self.house.fewest, variant.players[0] if variant else 1)
        if players < fewest:
            return _("It takes at least {count} players or bots.").format(count=fewest)
        if variant and players not in variant.players:
            return _("This way to play is not for {count} players.").format(count=players)
        return ""

    def choose(self, mode: Mode, options: Options) -> None:
        """The match has as many players as there are seats taken, whatever `options` says."""
        self.choice, self.ready = (mode, options), False
        for member, peer in self._guests():
            member.ready = False
            peer.send(said.Choice(mode.id, options))

    def set_bot(self, number: int, bot: Seat | None) -> None:
        place = self._seating.places[number]
        if not (self.playing or (place and place.member)):
            self._seating.places[number] = Place(bot) if bot else None

    def set_ready(self, on: bool) -> None:
        self.ready = on

    def set_names(self, names: Sequence[str]) -> None:
        self.machine.names = names
        self._sit(self._self, names)
        self._publish(self.machine.network.now())

    def set_pausing(self, on: bool) -> None:
        self.pausing = on

    def resume_everyone(self) -> None:
        self.pausing = False
        for member, peer in self._guests():
            if member.paused_at is not None:
                member.paused_at = None
                peer.send(said.Unpause())

    def send_away(self, number: int) -> None:
        for member in self._members[1:]:
            if member.number == number:
                self._expel(member, Reason.SENT_AWAY)

    def stop_match(self) -> None:
        if self.match and self.playing and not self.match.finished:
            self.match.stop()

    def leave(self) -> None:
        if self.closed is None:
            try:
                self.stop_match()
            finally:  # the match may be what went wrong
                for peer in (*(p for _m, p in self._guests()), *self._visiting()):
                    peer.hang_up(Reason.LEFT)
                self._close("")

    def _guests(self) -> list[tuple[Member, Peer]]:
        return [(member, member.peer) for member in self._members if member.peer]

    def _follower(self, peer: Peer) -> Follower | None:
        return self.match.followers.get(peer.link) if self.match and self.playing else None

    def _visiting(self) -> list[Peer]:
        return [visitor.peer for visitor in self.door.visitors.values()]

    def _forgive(self, seconds: float) -> None:
        for _member, peer in self._guests():
            peer.heard_at += seconds
        for visitor in self.door.visitors.values():
            visitor.deadline += seconds

    def _update(self, now: float, seconds: float) -> None:
        self._listen(now)
        if self.closed is not None:
            return
        self.door.update(now)
        for visitor in [visitor for visitor in self.door.visitors.values() if visitor.welcome]:
            self._admit(visitor, now)
        self._drop_the_silent(now)
        stepped = False
        if self.match and self.playing:
            stepped = self._play(self.match, now, seconds)
        elif self.ready and not self.obstacle and all(m.ready for m in self._members[1:]):
            self._start()
        for _member, peer in self._guests():
            follower = self._follower(peer)
            if stepped or peer.is_due(now, playing=follower is not None):
                news = self.match.news_for(follower) if self.match and follower else None
                peer.send_packet(now, news)
        self._publish(now)

    # Listening

    def _listen(self, now: float) -> None:
        for happening in self.transport.poll():
            if isinstance(happening, News):
                self._note(happening)
            elif isinstance(happening, Opened):
                peer = Peer(self.transport, happening.link, now)
                self.door.arrive(peer, happening.identity, now)
            elif visitor := self.door.visitors.get(happening.link):
                self._hear_visitor(visitor, happening, now)
            else:
                for member, peer in self._guests():
                    if peer.link == happening.link:
                        self._hear_member(member, peer, happening, now)

    def _note(self, news: News) -> None:
        self.news.add(news)
        if news is News.CANNOT_LISTEN:
            self._close(_("The room could not be opened. Its port may be in use."))
        elif news is News.RELAY_UNREACHABLE:
            self.machine.notify(_("The relay cannot be reached, so only this network can join."))

    def _hear_visitor(self, visitor: Visitor, happening: Received | Closed, now: float) -> None:
        try:
            heard = visitor.peer.read(happening) if isinstance(happening, Received) else None
            if isinstance(happening, Closed) or isinstance(heard, said.Bye):
                self.door.turn_away(visitor, Reason.DROPPED)
            elif isinstance(heard, said.Hello):
                self.door.hear(visitor, heard, now)
        except NonsenseError:
            self.door.turn_away(visitor, Reason.NONSENSE)

    def _hear_member(
        self, member: Member, peer: Peer, happening: Received | Closed, now: float
    ) -> None:
        try:
            if isinstance(happening, Closed):
                self._drop(member, now)
            elif heard := peer.read(happening):
                self._hear(member, peer, heard, now)
        except NonsenseError:
            self._expel(member, Reason.NONSENSE)
        except DivergingError:
            self._dismiss(member, Reason.OTHER_ARITHMETIC)

    def _hear(self, member: Member, peer: Peer, heard: Message | Play, now: float) -> None:
        match, follower = self.match, self._follower(peer)
        match heard:
            case Play():
                if match and follower:
                    match.hear(follower, heard)
            case said.Diverged() | said.Finished():
                if match and follower:
                    match.hear_message(follower, heard, now)
            case said.Bye(Reason.DROPPED):
                self._drop(member, now)
            case said.Bye():
                self._dismiss(member, Reason.LEFT)
            case said.Sit(names):
                self._sit(member, names)
            case said.Ready(on):
                member.ready = on
            case said.Pause(on):
                member.paused_at = now if on and follower else None
            case _:
                raise NonsenseError("a message is out of place")

    # Coming and going

    def _sit(self, member: Member, names: Sequence[str]) -> None:
        if not (self.playing and self._seating.of(member)):
            self._seating.sit(member, names, bots_yield=self._bots_yield)

    @property
    def _bots_yield(self) -> bool:
        return self.house.attended and not self.playing

    def _admit(self, visitor: Visitor, now: float) -> None:
        hello = visitor.hello
        assert hello
        member = self._seat_held_for(visitor, now)
        if member is None:
            if not self._seating.free(bots_yield=self._bots_yield):
                # A guest whose game crashed may be back before it has been missed.
                if all(now - peer.heard_at < WARN_AFTER for _member, peer in self._guests()):
                    self.door.turn_away(visitor, Reason.FULL)
                return
            member = Member(next(self._numbers), visitor.identity)
            self._members.append(member)
        self.door.let_through(visitor)
        member.identity, member.peer, member.dropped_at = visitor.identity, visitor.peer, None
        self._sit(member, hello.names)
        if self.choice:
            visitor.peer.send(said.Choice(self.choice[0].id, self.choice[1]))
        if self.match and self.playing and member.seats:
            kept = hello.kept if hello.match == self.match.game.id else 0
            self.match.take_back(visitor.peer, member.seats, kept)
        self._roster_gist = None

    def _seat_held_for(self, visitor: Visitor, now: float) -> Member | None:
        """Its own; or, since a restarted game has another key, one that was held under its name."""
        for member in self._members[1:]:
            if member.identity == visitor.identity:
                self._drop(member, now)
                return member if member in self._members else None
        held = [member for member in self._members if member.dropped_at is not None]
        return next((m for m in held if self._seating.of(m)[0].seat.name == visitor.name), None)

    def _drop_the_silent(self, now: float) -> None:
        for member in self._members[1:]:
            if peer := member.peer:
                follower = self._follower(peer)
                overdue = self.match and follower and self.match.is_overdue(follower)
                member.hold_ups += bool(overdue and now - peer.heard_at < WARN_AFTER)
                if member.hold_ups > _MOST_HOLD_UPS:
                    self._expel(member, Reason.NONSENSE)
                elif overdue or now - peer.heard_at > DROP_AFTER:
                    self._drop(member, now)
            elif not self.playing or now - (member.dropped_at or 0) > HOLD_FOR:
                self._dismiss(member, Reason.DROPPED)

    def _drop(self, member: Member, now: float) -> None:
        """In a match, its seats are held for it."""
        if not (self.playing and member.seats):
            self._dismiss(member, Reason.DROPPED)
        elif member.peer:
            self._disconnect(member, Reason.DROPPED)
            member.dropped_at = now

    def _expel(self, member: Member, reason: Reason) -> None:
        self.door.bar(member.identity, reason)
        self._dismiss(member, reason)

    def _dismiss(self, member: Member, reason: Reason) -> None:
        self._disconnect(member, reason)
        self._members.remove(member)
        self._seating.sit(member, (), bots_yield=False)

    def _disconnect(self, member: Member, reason: Reason) -> None:
        if member.peer:
            member.peer.hang_up(reason)
            if self.match:
                self.match.release(member.peer.link)
        member.peer, member.paused_at, member.ready = None, None, False

    # Matches

    def _start(self) -> None:
        assert self.choice
        mode, chosen = self.choice
        self._seating.close_up()
        places = self._seating.taken
        options = replace(chosen, players=len(places))
        try:
            run = Run(mode, options, [place.seat for place in places])
        except BumpcadeError as problem:
            self.ready = False
            self.machine.notify(str(problem))
            return
        self.choice = mode, replace(chosen, seed=random_seed())
        for member in self._members:
            member.seats = tuple(n for n, place in enumerate(places) if place.member is member)
            member.ready, member.paused_at = False, None
        epoch = self.match.epoch + 1 if self.match else 1
        match = HostMatch(game_of(run, self.limit), run, epoch, self._self.seats, self.machine.log)
        for member, peer in self._guests():
            match.invite(peer, member.seats)
        self._begin(match)

    def _play(self, match: HostMatch, now: float, seconds: float) -> bool:
        pauses = [member.paused_at for member in self._members[1:] if member.paused_at is not None]
        if pauses and not self.house.attended and now - min(pauses) > _UNATTENDED_PAUSE:
            self.resume_everyone()
        paused = self.pausing or bool(pauses)
        stepped = match.update(
            now, seconds, self.ping, paused=paused, countdown=self.house.countdown
        )
        run, interlude = match.run, self.house.interlude
        if not match.end:
            self._ended_at, time_left = now, run.ticks < match.game.limit
            if match.timeline.over or not time_left:
                onward = time_left and interlude is not None and run.mode.next_options(run.world)
                match.stop(onward=bool(onward))
        elif match.everyone_finished and match.finished:
            self.playing = False
        elif match.everyone_finished and now - self._ended_at >= (interlude or 0):
            match.go_on()
        return stepped

    def _publish(self, now: float) -> None:
        self._self.ready, self._self.paused_at = self.ready, now if self.pausing else None
        self._show_seats([place.info(now) if place else None for place in self._seating.places])
        gist = self.playing, [seat and msgspec.structs.replace(seat, ping=0) for seat in self.seats]
        period = _PINGS_EVERY if gist == self._roster_gist else _CHANGES_EVERY
        if now - self._roster_sent_at >= period:
            self._roster_gist, self._roster_sent_at = gist, now
            for member, peer in self._guests():
                peer.send(said.Roster(member.number, tuple(self.seats), self.playing))
