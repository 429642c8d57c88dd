import pytest

from devtools import pinning
from devtools.pinning import Differences, Pin
from shared.world import World

GAME = ["tanks", "--players", "2", "--stage", "3", "--keys", "2", "--ticks", "130"]


@pytest.fixture
def pin(tmp_path):
    assert pinning.main([str(tmp_path / "game"), *GAME]) == 0
    return Pin.read(tmp_path / "game.pin.json")


def test_one_command_pins_a_game_and_never_replaces_it(pin, tmp_path):
    assert (pin.bots, pin.final["stage"], pin.final["tick"]) == ([0], 3, 130)
    assert pinning.check(pin) == Differences()
    assert pinning.main([str(tmp_path / "game"), *GAME]) == 1
    assert pinning.changed_files(tmp_path) == []
    (tmp_path / "game.bumpreplay").write_bytes(b"")
    assert pinning.changed_files(tmp_path) == ["game.bumpreplay"]


def test_a_new_field_changes_nothing_and_a_changed_one_is_named_by_its_tick(pin, monkeypatch):
    summary = World.summary_without_hash

    def with_more(world):
        plain = summary(world)
        return plain | {"novelty": 1, "events": [e | {"novelty": 1} for e in plain["events"]]}

    monkeypatch.setattr(World, "summary_without_hash", with_more)
    assert pinning.check(pin) == Differences()
    monkeypatch.setattr(
        World, "summary_without_hash", lambda world: summary(world) | {"base": world.tick != 77}
    )
    assert pinning.check(pin).seen.startswith("tick 77 differs")
