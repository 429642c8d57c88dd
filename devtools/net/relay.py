"""A stand-in for an iroh relay: enough of its WebSocket protocol to serve the real client.

It checks no signature and limits nothing, so it is only for sealed test hosts.
"""

import asyncio
import base64
import hashlib
import os
import sys
from contextlib import suppress

_WEBSOCKET_KEY = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
_BINARY, _CLOSE = 2, 8
_CHALLENGE, _CONFIRMED, _PING, _PONG = b"\x00", b"\x02", b"\x09", b"\x0a"
_FORWARDED_AS = {b"\x04": b"\x06", b"\x05": b"\x07"}

_clients: dict[bytes, asyncio.StreamWriter] = {}


def _send(writer: asyncio.StreamWriter, frame: bytes) -> None:
    size = len(frame)
    length = bytes([size]) if size < 126 else b"\x7e" + size.to_bytes(2, "big")
    writer.write(bytes([0x80 | _BINARY]) + length + frame)


async def _receive(reader: asyncio.StreamReader) -> bytes:
    while True:
        kind, size = (byte & 0x7F for byte in await reader.readexactly(2))
        if size >= 126:
            size = int.from_bytes(await reader.readexactly(2 if size == 126 else 8), "big")
        mask, data = await reader.readexactly(4), await reader.readexactly(size)
        if kind == _CLOSE:
            raise EOFError
        if kind == _BINARY:
            return bytes(byte ^ mask[place % 4] for place, byte in enumerate(data))


async def _serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(EOFError, ConnectionError):
        lines = (await reader.readuntil(b"\r\n\r\n")).split(b"\r\n")
        headers = {n.lower(): value for n, _colon, value in (h.partition(b": ") for h in lines)}
        if key := headers.get(b"sec-websocket-key"):
            accept = base64.b64encode(hashlib.sha1(key + _WEBSOCKET_KEY).digest())
            writer.write(
                b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                b"Sec-WebSocket-Protocol: iroh-relay-v2\r\nSec-WebSocket-Accept: %s\r\n\r\n"
                % accept
            )
            await _forward(reader, writer)
        else:  # the client times a plain request, to choose its nearest relay
            writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
    writer.close()


async def _forward(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    _send(writer, _CHALLENGE + os.urandom(16))
    sender = (await _receive(reader))[1:33]
    _clients[sender] = writer
    _send(writer, _CONFIRMED)
    while True:
        frame = await _receive(reader)
        kind, to = frame[:1], _clients.get(frame[1:33])
        if kind == _PING:
            _send(writer, _PONG + frame[1:])
        elif kind in _FORWARDED_AS and to and not to.is_closing():
            _send(to, _FORWARDED_AS[kind] + sender + frame[33:])


async def _main(address: str, port: int) -> None:
    server = await asyncio.start_server(_serve, address, port)
    print("listening", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(_main(sys.argv[1], int(sys.argv[2])))
