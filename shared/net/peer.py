"""The other end of one link: its ping, how long it has been silent, and how much it may send."""

from collections import deque
from dataclasses import dataclass
from statistics import median

from shared.net.messages import (
    Begin,
    Bye,
    History,
    Mend,
    Message,
    NonsenseError,
    Onward,
    Packet,
    Play,
    Reason,
    read_message,
    read_packet,
    write_message,
    write_packet,
)
from shared.net.transport import Received, Transport
from shared.world import TICK

WARN_AFTER = 0.75  # seconds of silence
DROP_AFTER = 5.0
HOLD_FOR = 60.0  # seconds for which a dropped guest's seat is kept

_IDLE_PERIOD = 0.1  # seconds between packets outside a match
_PINGS = 31  # the median of so many is not moved by the stragglers after an outage
_REMEMBERED = 256  # packets whose echo can still be timed
_BYTES_A_MESSAGE = 20_000  # a longer one counts as several
_COSTS: dict[type, int] = {Begin: 30, Mend: 30, Onward: 30}  # each of these builds a world


@dataclass
class Allowance:
    """A token bucket."""

    rate: float
    burst: float
    spent: float = 0.0
    at: float = 0.0

    def spend(self, amount: float, now: float) -> None:
        self.spent = max(0.0, self.spent - max(0.0, now - self.at) * self.rate) + amount
        self.at = max(self.at, now)
        if self.spent > self.burst:
            raise NonsenseError("too much was sent")


class Peer:
    def __init__(self, transport: Transport, link: int, now: float) -> None:
        self._transport, self.link = transport, link
        self.heard_at = now
        self.ping = 0.0
        """Seconds, there and back."""
        self._pings: deque[float] = deque(maxlen=_PINGS)
        self._sent_at: deque[float] = deque(maxlen=_REMEMBERED)
        self._sent = self._heard = 0  # packet numbers
        self._packet_heard_at = now
        self._packets = Allowance(rate=500, burst=2000)
        self._messages = Allowance(rate=40, burst=300)

    @property
    def relayed(self) -> bool:
        return self._transport.is_relayed(self.link)

    def read(self, received: Received) -> Message | Play | None:
        """None for a packet that is stale, or has no news of a match. Raises `NonsenseError`."""
        self.heard_at = max(self.heard_at, received.at)
        if received.reliable:
            message = read_message(received.data)
            if not isinstance(message, History):  # which is bounded as a whole
                cost = _COSTS.get(type(message), 1) + len(received.data) // _BYTES_A_MESSAGE
                self._messages.spend(cost, received.at)
            return message
        self._packets.spend(1, received.at)
        packet = read_packet(received.data)
        if packet.number <= self._heard:
            return None
        self._heard, self._packet_heard_at = packet.number, received.at
        if 0 <= (back := self._sent - packet.echo) < len(self._sent_at):
            sent_at = self._sent_at[-1 - back]
            self._pings.append(max(0.0, received.at - sent_at - packet.echo_age / 1000))
            self.ping = median(self._pings)
        return packet.play

    def send(self, message: Message) -> None:
        self._transport.send_message(self.link, write_message(message))

    def is_due(self, now: float, *, playing: bool) -> bool:
        period = 0.9 * TICK if playing else _IDLE_PERIOD
        return not self._sent_at or now - self._sent_at[-1] >= period

    def send_packet(self, now: float, play: Play | None) -> None:
        self._sent += 1
        self._sent_at.append(now)
        age = max(0, round(1000 * (now - self._packet_heard_at)))
        packet = Packet(self._sent, self._heard, age, play)
        self._transport.send_packet(self.link, write_packet(packet))

    def hang_up(self, reason: Reason) -> None:
        self.send(Bye(reason))
        self._transport.hang_up(self.link)
