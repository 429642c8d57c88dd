"""The host of a room: it hears everyone, tells them who is there, and runs the matches."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import msgspec

from shared.errors import BumpcadeError
from shared.mode import Mode
from shared.net import messages as said
from shared.net.codes import keys_of, new_code
from shared.net.door import Door, Visitor
from shared.net.host_match import DivergingError, Follower, HostMatch
from shared.net.match import game_of
from shared.net.members import Members
from shared.net.messages import Message, NonsenseError, Play, Reason
from shared.net.peer import Peer
from shared.net.reference_game import fingerprint
from shared.net.room import Machine, Room
from shared.net.seating import Member, Place, Seating
from shared.net.transport import Closed, News, Opened, Reach, Received
from shared.party.cup import ROUND_LIMIT, Cup, round_is_over
from shared.party.seats import Seat
from shared.replay.model import MAX_TICKS
from shared.rules.rng import random_seed
from shared.run import Run
from shared.text.i18n import _
from shared.world import MAX_SEATS, Options, World

_PINGS_EVERY = 2.0  # seconds between rosters in which nothing else has changed
_CHANGES_EVERY = 0.1  # at most, or a fidgeting guest could make the host flood the others


class House(NamedTuple):
    """How a room is run."""

    seats: int = MAX_SEATS
    fewest: int = 2
    """Seats that must be taken before a match starts."""
    attended: bool = True
    """A person is there to answer knocks, and bots give up their seats to people."""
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
        self.may_resume_everyone = True
        self.door = Door(self.transport.identity, keys.admission, attended=house.attended)
        self.limit = MAX_TICKS
        """Ticks after which the next match ends."""
        self.news: set[News] = set()
        self._offer: said.Choice | None = None  # `choice`, as the guests are told it
        self._seating = Seating([None] * house.seats)
        self._members = Members(
            self.transport.identity,
            self.door,
            self._seating,
            self._under_way,
            attended=house.attended,
        )
        for number, bot in (bots or {}).items():
            self.set_bot(number, bot)
        self._ended_at = self._roster_sent_at = 0.0
        self._roster_gist: object = None
        self.set_names(machine.names)

    @property
    def ping(self) -> float:
        return max((peer.ping for _member, peer in self._members.connected()), default=0.0)

    @property
    def obstacle(self) -> str:
        if not self.choice:
            return _("Choose a game first.")
        variant, players = self.choice[0].variant(self.choice[1]), len(self._seating.taken)
        fewest = max(self.house.fewest, variant.players[0] if variant else 1)
        if names := self.names_where(lambda seat: seat.lacks_game):
            message = _("{names} cannot play this game, or this version of it. Choose another.")
            return message.format(names=names)
        if players < fewest:
            message = _("It takes at least {count} players or bots.").format(count=fewest)
            return message + " " + _("Give a friend the code, or add a bot under Seats.")
        if variant and players not in variant.players:
            return _("This way to play is not for {count} players.").format(count=players)
        return ""

    def choose(self, mode: Mode, options: Options) -> None:
        """The game to play next, with as many players as there are seats taken."""
        self.cup = self.ended_cup = None
        self._offer_next(mode, options)

    def choose_cup(self, cup: Cup, seats: Sequence[Seat] = ()) -> None:
        """Makes the Cup's rounds the next games. A saved Cup comes with its seats."""
        if cup.rounds:
            self._seating.seat_as_before(seats)
        self._offer_round(cup, None)

    def _offer_round(self, cup: Cup, ended: Cup | None) -> None:
        fixture = cup.fixture(self.machine.modes)
        self.cup, self.ended_cup = cup, ended
        self._offer_next(fixture.mode, fixture.options)

    def _offer_next(self, mode: Mode, options: Options) -> None:
        number, marks = self._offer.number + 1 if self._offer else 1, fingerprint(mode, options)
        self._offer = said.Choice(number, mode.id, options, marks, self.cup, self.ended_cup)
        self._seating.fixed = bool(self.cup and self.cup.rounds)
        self.choice, self.ready = (mode, options), False
        for member, peer in self._members.connected():
            member.ready = member.lacks_game = False
            peer.send(self._offer)

    def set_bot(self, number: int, bot: Seat | None) -> None:
        place = self._seating.places[number]
        moves_a_seat = self._seating.fixed and not (place and bot)
        if not (self.playing or moves_a_seat or (place and place.member)):
            self._seating.places[number] = Place(bot) if bot else None

    def set_ready(self, on: bool) -> None:
        self.ready = on

    def set_names(self, names: Sequence[str]) -> None:
        self.machine.names = names
        self._members.sit(self._members.host, names)
        self._publish(self.machine.network.now())

    def set_pausing(self, on: bool) -> None:
        self.pausing = on
        if not on:
            self._members.left_pauses.clear()

    def resume_everyone(self) -> None:
        self.set_pausing(False)
        for member, peer in self._members.connected():
            if member.pausing:
                member.pausing = False
                peer.send(said.Unpause())

    def send_away(self, number: int) -> None:
        for member in list(self._members.guests):
            if member.number == number:
                self._members.expel(member, Reason.SENT_AWAY)

    def stop_match(self) -> None:
        if self.match and self.playing and not self.match.finished:
            self.match.stop()

    def leave(self) -> None:
        if self.closed is None:
            try:
                self.stop_match()
            finally:  # the match may be what went wrong
                for peer in self._members.peers():
                    peer.hang_up(Reason.LEFT)
                self._close("")

    def _under_way(self) -> HostMatch | None:
        return self.match if self.playing else None

    def _follower(self, peer: Peer) -> Follower | None:
        match = self._under_way()
        return match.followers.get(peer.link) if match else None

    def _forgive(self, seconds: float) -> None:
        self._members.forgive(seconds)

    def _update(self, now: float, seconds: float) -> None:
        self._listen(now)
        if self.closed is not None:
            return
        self.door.update(now, busy=self.playing)
        for visitor in [visitor for visitor in self.door.visitors.values() if visitor.welcome]:
            self._admit(visitor, now)
        self._members.drop_the_silent(now)
        stepped = False
        if self.cup and not self.playing:
            cup = self.cup.for_players(self.machine.modes, max(2, len(self._seating.taken)))
            if cup is not self.cup:
                self._offer_round(cup, self.ended_cup)
        if self.match and self.playing:
            stepped = self._play(self.match, now, seconds)
        elif self.ready and not self.obstacle and all(m.ready for m in self._members.guests):
            self._start()
        for _member, peer in self._members.connected():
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
                for member, peer in self._members.connected():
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
                self._members.drop(member, now)
            elif heard := peer.read(happening):
                self._hear(member, peer, heard, now)
        except NonsenseError:
            self._members.expel(member, Reason.NONSENSE)
        except DivergingError:
            self._members.dismiss(member, Reason.OTHER_ARITHMETIC)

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
                self._members.drop(member, now)
            case said.Bye(Reason.CANNOT_PLAY):
                self._members.dismiss(member, Reason.CANNOT_PLAY)
            case said.Bye():
                self._members.dismiss(member, Reason.LEFT)
            case said.Sit(names):
                self._members.sit(member, names)
            case said.Ready(on, choice):
                member.ready = on and self._is_on_offer(choice)
            case said.Lacks(choice):
                member.lacks_game = self._is_on_offer(choice)
            case said.Pause(on, own_only):
                if follower:
                    self._members.set_pausing(member, on, own_only=own_only)
            case said.Unpause() if not self.house.attended:
                if follower:
                    self.resume_everyone()
            case _:
                raise NonsenseError("a message is out of place")

    def _is_on_offer(self, choice: int) -> bool:
        return self._offer is not None and self._offer.number == choice

    def _admit(self, visitor: Visitor, now: float) -> None:
        hello, match = visitor.hello, self.match
        if not (hello and (member := self._members.admit(visitor, now))):
            return
        if self._offer:
            visitor.peer.send(self._offer)
        if match:
            kept = hello.kept if hello.match == match.game.id else 0
            absence = self._members.absent.pop(member.claim, None) if not self.playing else None
            if member.seats:
                match.take_back(visitor.peer, member.seats, kept)
            elif absence and absence.dropped:
                match.tell_the_rest(visitor.peer, kept)
        self._roster_gist = None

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
        run.in_cup = self._seating.fixed = self.cup is not None
        limit = ROUND_LIMIT if self.cup else self.limit
        if not self.cup:
            self.choice = mode, replace(chosen, seed=random_seed())
        self._members.begin_match()
        epoch = self.match.epoch + 1 if self.match else 1
        match = HostMatch(
            game_of(run, limit), run, epoch, self._members.host.seats, self.machine.log
        )
        for member, peer in self._members.connected():
            match.invite(peer, member.seats)
        self._begin(match)

    def _play(self, match: HostMatch, now: float, seconds: float) -> bool:
        paused = self._members.hold_the_game() or self.pausing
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
            self.playing = self.pausing = False
            self._members.end_match()
            if self.cup:
                self._count_round(self.cup, run.world)
        elif match.everyone_finished and now - self._ended_at >= (interlude or 0):
            match.go_on()
        return stepped

    def _count_round(self, cup: Cup, world: World) -> None:
        """A round that was cut short is played again, and a Cup's last leads to a new Cup."""
        modes = self.machine.modes
        if round_is_over(world):
            cup = cup.after(cup.fixture(modes), world)
        if cup.over:
            self._offer_round(Cup.new(modes, cup.players, random_seed(), cup.length), cup)
        else:
            self._offer_round(cup, None)

    def _publish(self, now: float) -> None:
        members = self._members
        members.host.ready, members.host.pausing = self.ready, self.pausing
        seats = tuple(place.info(now) if place else None for place in self._seating.places)
        left_paused_by, gone = tuple(members.left_pauses.values()), tuple(members.gone)
        roster = said.Roster(0, seats, self.playing, left_paused_by, gone, self.house.attended)
        self._show(roster)
        no_pings = [seat and msgspec.structs.replace(seat, ping=0) for seat in seats]
        gist = self.playing, no_pings, left_paused_by
        period = _PINGS_EVERY if gist == self._roster_gist else _CHANGES_EVERY
        if now - self._roster_sent_at >= period:
            self._roster_gist, self._roster_sent_at = gist, now
            for member, peer in members.connected():
                peer.send(msgspec.structs.replace(roster, you=member.number))
