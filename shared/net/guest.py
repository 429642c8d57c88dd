"""A guest in a room: it dials, proves the code or knocks, and dials again if the link is lost."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec.structs import replace

from shared.errors import UsageError, printable
from shared.mode import Mode
from shared.net import messages as said
from shared.net.codes import claim_in, keys_of, proof
from shared.net.guest_match import GuestMatch, read_keyframe, resumed_run
from shared.net.match import seats_of
from shared.net.messages import Game, Message, NonsenseError, Play, Reason
from shared.net.peer import DROP_AFTER, HOLD_FOR, WARN_AFTER, Peer
from shared.net.reference_game import fingerprint
from shared.net.room import BLACKOUT, REASONS, Machine, Room
from shared.net.transport import Closed, Listing, News, Opened, Reach, Received
from shared.replay.lines import MAX_FILE_BYTES, MAX_LINES
from shared.replay.model import Keyframe
from shared.run import Run
from shared.text.i18n import _
from shared.text.names import short_name

FIND_WITHIN = 10.0  # seconds


class Standing(Enum):
    DIALLING = auto()
    KNOCKING = auto()
    INSIDE = auto()
    RETURNING = auto()


class GuestRoom(Room):
    match: GuestMatch | None

    def __init__(
        self, machine: Machine, room: str | Listing, reach: Reach, return_within: float = HOLD_FOR
    ) -> None:
        """`room` is a code as `read_code` gives it, or a room of the LAN to knock at."""
        network = machine.network
        if isinstance(room, Listing):
            self._room, self._admission = room.room, b""
            reach = reach._replace(addresses=room.addresses)
        else:
            keys = keys_of(room)
            self._room, self._admission = network.identity_of(keys.endpoint), keys.admission
        super().__init__(machine, network.dialler(reach), reach)
        self.match = None
        self.standing = Standing.DIALLING
        self.seconds_left = FIND_WITHIN
        """Seconds until the guest gives up dialling."""
        self.host_is_silent = False
        self._return_within = return_within
        self._host: Peer | None = None
        self._has_pressed = False  # pause or resume
        self._offer = 0  # the number of the host's latest choice
        self._lack: Reason | None = None  # why that game cannot be played here
        self._following = False  # the host has us in `match`, on this link
        self._news = {News.SEEN_ON_LAN} if isinstance(room, Listing) else set()
        self._history: list[Keyframe] = []
        self._history_bytes = 0
        self._kept: Sequence[Keyframe] = ()
        self.transport.dial(self._room)

    @property
    def ping(self) -> float:
        return self._host.ping if self._host else 0.0

    @property
    def in_match(self) -> bool:
        return self.playing and (self._following or self.standing is Standing.RETURNING)

    @property
    def cut_off(self) -> bool:
        """The host may not be hearing this machine."""
        return self.host_is_silent or self.standing is Standing.RETURNING

    @property
    def obstacle(self) -> str:
        return _(REASONS[self._lack]) if self._lack else ""

    def set_ready(self, on: bool) -> None:
        self.ready = on and not self._lack
        self._send(said.Ready(self.ready, self._offer))

    def set_names(self, names: Sequence[str]) -> None:
        self.machine.names = names
        self._send(said.Sit(tuple(names)))

    def set_pausing(self, on: bool) -> None:
        self.pausing, self._has_pressed = on, True
        self._send(said.Pause(on))

    def resume_everyone(self) -> None:
        if self.may_resume_everyone:
            self.pausing = False
            self._send(said.Unpause())

    def leave(self) -> None:
        self._part("", Reason.LEFT)

    def _part(self, why: str, reason: Reason) -> None:
        if self.closed is None:
            if self._host:
                self._host.hang_up(reason)
            self._close(why)

    def _send(self, message: Message) -> None:
        if isinstance(message, said.Diverged) and self.match:
            self._kept = self.match.kept()
        if self._host:
            self._host.send(message)

    def _forgive(self, seconds: float) -> None:
        if self._host:
            self._host.heard_at += seconds

    def _update(self, now: float, seconds: float) -> None:
        try:
            self._listen(now)
            stepped = self._following and self._play(now, seconds)
        except NonsenseError:
            self._part(_(REASONS[Reason.NONSENSE]), Reason.CANNOT_PLAY)
        except Exception as problem:  # the host's options and states reach all of the rules
            message = _("The host's game cannot be played here ({error}).")
            error = printable(str(problem)[:200] or type(problem).__name__)
            self._part(message.format(error=error), Reason.CANNOT_PLAY)
        if self.closed is None:
            self._keep_in_touch(now, seconds, stepped)

    def _play(self, now: float, seconds: float) -> bool:
        assert self.match
        return self.closed is None and self.match.update(
            now, seconds, self.ping, paused=self.pausing
        )

    def _listen(self, now: float) -> None:
        for happening in self.transport.poll():
            host = self._host
            match happening:
                case _ if self.closed is not None:
                    return
                case News.CANNOT_LISTEN:
                    self._close(
                        _("The network could not be opened. Check this computer's connection.")
                    )
                case News():
                    self._news.add(happening)
                case Opened(link, _identity):
                    self._greet(Peer(self.transport, link, now))
                case Closed(link) if host and link == host.link:
                    self._lose_the_link()
                case Received() if host and happening.link == host.link:
                    heard = host.read(happening)
                    if isinstance(heard, Message):
                        self._hear(heard)
                    elif isinstance(heard, Play) and self.match and self._following:
                        self.match.hear(heard, happening.at - host.ping / 2)

    def _keep_in_touch(self, now: float, seconds: float, stepped: bool) -> None:
        host = self._host
        silence = now - host.heard_at if host else 0.0
        self.host_is_silent = silence > WARN_AFTER
        if host and silence > DROP_AFTER:
            self._lose_the_link()
        elif host:
            match = self.match if self._following and self.playing else None
            if stepped or host.is_due(now, playing=match is not None):
                host.send_packet(now, match.news() if match else None)
        # A host that answers may take longer: it can be waiting for a seat to come free.
        if self.standing in (Standing.DIALLING, Standing.RETURNING) and not (host and host.ping):
            self.seconds_left -= min(seconds, BLACKOUT)  # time asleep was not spent trying
            if self.seconds_left <= 0:
                self._part(self._why_unreached(), Reason.LEFT)

    def _greet(self, host: Peer) -> None:
        self._host, self._history, self._history_bytes = host, [], 0
        self._kept = self.match.kept() if self.match else ()
        host.send(
            said.Hello(
                said.Edition(),
                tuple(self.machine.names),
                self._admission and proof(self._admission, self._room, self.transport.identity),
                self.match.game.id if self.match else "",
                len(self._kept),
                claim_in(self._room, self.machine.secret),
                self.machine.attended,
            )
        )

    def _lose_the_link(self) -> None:
        if self._host:
            self._host.hang_up(Reason.DROPPED)
        self._host, self._following, self.ready = None, False, False
        if self.standing is Standing.KNOCKING:
            self._close(_(REASONS[Reason.DROPPED]))
            return
        if self.standing is Standing.INSIDE:
            self.standing, self.seconds_left = Standing.RETURNING, self._return_within
        self.transport.dial(self._room)

    def _why_unreached(self) -> str:
        if self.standing is Standing.RETURNING:
            return _(REASONS[Reason.DROPPED])
        if News.OTHER_VERSION in self._news:
            return _(REASONS[Reason.OTHER_VERSION])
        if News.SEEN_ON_LAN in self._news:
            return _("The room does not answer. The host's firewall may be blocking Bumpcade.")
        if self.reach.internet and News.RELAY_REACHED not in self._news:
            return _("The relay cannot be reached. Check your connection, or name another relay.")
        if self.reach.internet:
            return _(
                "No room has this code. It may have closed. The host must have opened it to the "
                "internet, and with the same relay."
            )
        if self.reach.addresses:
            return _(
                "No room with this code answers at that address. It may have closed, or the "
                "host's firewall may be blocking Bumpcade."
            )
        return _(
            "No room on this network has this code. It may have closed. If your network hides "
            "rooms, type the host's address too; if the host is elsewhere, use the internet."
        )

    def _hear(self, message: Message) -> None:
        match message:
            case said.Bye(Reason.DROPPED):
                self._lose_the_link()
            case said.Bye(reason):
                if self._following:
                    self._finish_what_was_sent()
                self._close(_(REASONS[reason]))
            case said.Knocking() if self.standing is not Standing.INSIDE:
                self.standing = Standing.KNOCKING
            case said.Roster():
                self._hear_roster(message)
            case said.Choice():
                self._consider(message)
            case said.Unpause():
                self.pausing = False
            case said.Begin(game, epoch, yours):
                mode = self._mode_of(game)
                self._follow(Run(mode, game.options, seats_of(game)), game, epoch, yours)
            case said.History(packed):
                self._history.append(read_keyframe(packed))
                self._history_bytes += len(packed)
                if len(self._history) > MAX_LINES or self._history_bytes > MAX_FILE_BYTES:
                    raise NonsenseError("the history is too long")
            case said.Mend():
                self._mend(message)
            case said.Handover() | said.End() | said.Onward() if self.match and self._following:
                self.match.hear_message(message)
            case _:
                raise NonsenseError("a message is out of place")

    def _hear_roster(self, roster: said.Roster) -> None:
        self.standing, self.member, self.playing = Standing.INSIDE, roster.you, roster.playing
        self.may_resume_everyone = not roster.attended
        self._following &= roster.playing or not (self.match and self.match.finished)
        self.pausing &= self.in_match
        seats = tuple(seat and replace(seat, name=short_name(seat.name)) for seat in roster.seats)
        names = tuple(map(short_name, roster.left_paused_by))
        self._show(replace(roster, seats=seats, left_paused_by=names))

    def _consider(self, choice: said.Choice) -> None:
        """A guest that cannot play the game stays in the room, so the host can choose another."""
        mode = self.machine.modes.get(choice.mode)
        self._offer, self._lack = choice.number, _lack_of(mode, choice)
        self.choice = (mode, choice.options) if mode and not self._lack else None
        self.cup, self.ended_cup = (choice.cup, choice.ended_cup) if self.choice else (None, None)
        if self.cup and self.cup.over:
            raise NonsenseError("a Cup that is over has no next round")
        if self.ready:
            self.set_ready(False)
        if self._lack and self.machine.attended:
            self._send(said.Lacks(choice.number))
        elif self._lack:
            self._part(self.obstacle, Reason.CANNOT_PLAY)

    def _finish_what_was_sent(self) -> None:
        """A host that leaves ends the match first, so that every replay ends on the same tick."""
        assert self.match
        self.match.update(self.machine.network.now(), 0, self.ping, paused=True)

    def _mode_of(self, game: Game) -> Mode:
        if not (mode := self.machine.modes.get(game.mode)):
            raise NonsenseError("the game is not installed")
        if len(game.seats) != game.options.players or mode.rules_of(game.options) != game.rules:
            raise ValueError(_(REASONS[Reason.OTHER_RULES]))
        return mode

    def _follow(self, run: Run, game: Game, epoch: int, seats: Sequence[int]) -> None:
        self._following = True
        self._begin(GuestMatch(game, run, epoch, seats, self._send, self.machine.log))

    def _mend(self, mend: said.Mend) -> None:
        game, returning = mend.game, not self._following
        same = self.match is not None and self.match.game == game
        keyframes = [*(self._kept[: mend.kept] if same else ()), *self._history]
        run = resumed_run(self._mode_of(game), game, keyframes)
        self._history, self._history_bytes = [], 0
        if not same:
            self._follow(run, game, mend.epoch, ())
        assert self.match
        self._following = True
        self.match.mend(mend, run, returning=returning)
        if same and returning and self._has_pressed:  # the press may have gone unheard
            self._send(said.Pause(self.pausing, own_only=True))


def _lack_of(mode: Mode | None, choice: said.Choice) -> Reason | None:
    if mode is None:
        return Reason.NO_SUCH_GAME
    try:
        mode.variant(choice.options)
    except UsageError:
        return Reason.NO_SUCH_GAME
    ours = fingerprint(mode, choice.options)
    if ours.rules != choice.fingerprint.rules:
        return Reason.OTHER_RULES
    return None if ours == choice.fingerprint else Reason.OTHER_ARITHMETIC
