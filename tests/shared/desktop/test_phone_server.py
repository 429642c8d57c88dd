"""Who is served the pad's page and its socket, on loopback."""

import json
import re
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from devtools.phones.pretend import PretendPhone, until
from shared.desktop.phones.server import MOST_FROM_ONE_ADDRESS, Server


@pytest.fixture
def server():
    yield (server := Server(loopback=True))
    server.close()


def get(server, path="", **headers):
    """A path with no slash before it is beneath the secret."""
    connection = HTTPConnection(server.address, server.port, timeout=30)
    whole = path if path.startswith("/") else urlsplit(server.url).path + path
    connection.request("GET", whole, headers={k.replace("_", "-"): v for k, v in headers.items()})
    with connection.getresponse() as response:
        return response.status, response.read(), response.headers


def test_all_that_the_page_names_is_served_and_nothing_is_from_elsewhere(server):
    wanted, served = {"index.html", "p1.png", "p4.png"}, set()
    while missing := wanted - served:
        served.add(name := missing.pop())
        status, body, headers = get(server, name)
        assert status == 200 and "default-src 'self'" in headers["Content-Security-Policy"]
        if not name.endswith(".png"):
            assert not re.search(rb"https?:", body)
            wanted.update(re.findall(r'"(?:\./)?(\w+\.(?:js|css|png|json))"', body.decode()))
    assert {"link.js", "pad.css", "words.json", "start.png"} <= served


def test_nothing_is_served_without_the_secret_or_beyond_the_page(server):
    secret = urlsplit(server.url).path
    for path in ("/", "/pad.js", f"{secret[:-2]}/", "../server.py", "%2e%2e/site.py", "//"):
        assert get(server, path)[0] == 403
    assert get(server, Host=f"other.example:{server.port}")[0] == 403
    status, _body, headers = get(server, secret[:-1].upper())  # as it may be typed
    assert (status, headers["Location"]) == (307, secret)


@pytest.mark.parametrize("origin", [None, "null", "http://other.example", "http://127.0.0.1:1"])
def test_no_other_page_gets_a_socket(server, origin):
    with (
        pytest.raises(InvalidStatus, match="403"),
        connect(f"ws{server.url[4:]}socket", origin=origin, proxy=None),
    ):
        pass


def test_a_phone_that_asks_for_chinese_gets_all_of_it(server):
    english = json.loads(get(server, "words.json", Accept_Language="de,en")[1])
    chinese = json.loads(get(server, "words.json", Accept_Language="zh-CN,zh;q=0.9")[1])
    assert english["name"] == "Your name" and not set(english.values()) & set(chinese.values())


def test_one_address_has_only_so_many_connections(server):
    phone, address = PretendPhone(server.url), (server.address, server.port)
    idle = [socket.create_connection(address, 30) for _ in range(MOST_FROM_ONE_ADDRESS - 1)]
    with pytest.raises(ConnectionError):
        get(server)
    phone.hold("a")
    until(lambda: len(server.heard) == 2)
    for each in (*idle, phone.socket):
        each.close()
    until(lambda: len(server.heard) == 3)
    assert get(server)[0] == 200
