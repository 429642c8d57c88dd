import pytest

from devtools.net.memory import Wire
from devtools.net.party import Party
from shared.net import codes
from shared.replay import Playback
from shared.world import Options
from tests.shared.net.toy import Toy

NAMES = ("Bo", "Cy", "Di")


@pytest.fixture(autouse=True)
def _quick_keys(monkeypatch):
    monkeypatch.setattr(codes, "_SCRYPT_COST", 2)


class ToyParty(Party):
    def __init__(self, **wire):
        self.toy = Toy()
        super().__init__(Wire(**wire), {"toy": self.toy})

    def gather(self, guests=1, **house):
        self.open(countdown=0.5, interlude=1, **house)
        for name in NAMES[:guests]:
            self.join([name])
            self.until(lambda: self.rooms[-1].seats)
        return self

    def play(self, ticks=600, **extras):
        self.start(self.toy, Options(5, extras=extras), ticks)
        return self

    def expect_one_game(self, players=None, within=60):
        """Plays to the end. Every replay must be the same, and true."""
        rooms = [player.room for player in players or self.players]
        self.until(lambda: not any(room.in_match for room in rooms), within)
        assert all(room.match.finished for room in rooms), [room.closed for room in rooms]
        assert len({room.match.replay().to_bytes() for room in rooms}) == 1
        playback = Playback(rooms[-1].match.replay(), self.toy)
        playback.verify()
        assert {room.match.timeline.world.hash() for room in rooms} == {playback.world.hash()}


@pytest.fixture
def party():
    return ToyParty
