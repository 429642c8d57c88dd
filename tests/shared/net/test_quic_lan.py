"""The LAN's encrypted connections, with real handshakes over sockets in memory."""

import asyncio
from unittest.mock import Mock

import pytest

from shared.net.quic_lan import AioquicCarrier, identity_of
from shared.net.transport import MAX_LINKS, MAX_MESSAGE_BYTES

HOST, GUEST, OTHER = (bytes([n]) * 32 for n in (1, 2, 3))
AT = ("192.168.1.20", 4000)


class Socket(asyncio.DatagramTransport):
    def __init__(self, lan, address):
        super().__init__({"sockname": address, "socket": Mock()})
        self.lan, self.address = lan, address

    def sendto(self, data, addr=None):
        self.lan.carried.append(data)
        if listener := self.lan.bound.get(addr):
            self.lan.call_soon(listener.datagram_received, data, self.address)

    def close(self):
        self.lan.bound.pop(self.address, None)


class Lan(asyncio.SelectorEventLoop):
    def __init__(self):
        super().__init__()
        self.bound, self.carried, self.guests = {}, [], []

    async def create_datagram_endpoint(self, make, local_addr):
        address = AT if local_addr[1] else ("192.168.1.21", len(self.carried))
        self.bound[address] = listener = make()
        listener.connection_made(socket := Socket(self, address))
        return socket, listener

    async def join(self, room=HOST):
        return await AioquicCarrier(GUEST, None).connect(identity_of(room), [AT])


def beside_a_host(play):
    async def run(lan):
        host = AioquicCarrier(HOST, AT[1])
        await host.open(print)
        accepting = asyncio.create_task(host.accept(lan.guests.append))
        await asyncio.wait_for(play(lan), 60)
        accepting.cancel()
        await host.close()
        assert AT not in lan.bound

    with asyncio.Runner(loop_factory=Lan) as runner:
        runner.run(run(runner.get_loop()))


async def until(done):
    while not done():
        await asyncio.sleep(0.001)


def test_both_sides_know_each_other_and_nothing_is_readable_on_the_way():
    async def play(lan):
        there, heard = await lan.join(), []
        await there.write(b"a private message")
        await until(lambda: lan.guests)
        (here,) = lan.guests
        assert (here.identity, there.identity) == (identity_of(GUEST), identity_of(HOST))
        assert await here.read(17) == b"a private message"
        await there.hear_packets(heard.append)
        here.send_packet(b"a private packet".ljust(1150))
        await until(lambda: heard)
        assert heard[0].strip() == b"a private packet"
        assert not any(b"private" in data for data in lan.carried)
        there.close()
        with pytest.raises(ConnectionError):
            await here.read(1)
        assert list(lan.bound) == [AT]

    beside_a_host(play)


def test_a_guest_tells_nothing_to_a_host_with_another_code():
    async def play(lan):
        with pytest.raises(ConnectionError, match="another room"):
            await lan.join(OTHER)
        assert list(lan.bound) == [AT] and not lan.guests

    beside_a_host(play)


def test_a_guest_cannot_use_anothers_key():
    async def play(lan):
        there = await lan.join()
        there.introduction = identity_of(OTHER) + there.introduction[32:]
        await there.write(b"hello")
        await until(lambda: lan.guests or there.quic_connection.is_closing())
        assert not lan.guests

    beside_a_host(play)


def test_a_guest_that_floods_the_host_is_cut_off():
    async def play(lan):
        there = await lan.join()
        await there.write(bytes(3 * MAX_MESSAGE_BYTES))
        with pytest.raises(ConnectionError):
            await there.read(1)

    beside_a_host(play)


def test_only_so_many_strangers_may_be_arriving():
    async def play(lan):
        silent = [await lan.join() for _ in range(MAX_LINKS)]
        with pytest.raises(ConnectionError):
            await lan.join()
        silent[0].close()
        await asyncio.sleep(0.05)
        assert (await lan.join()).identity == identity_of(HOST)

    beside_a_host(play)
