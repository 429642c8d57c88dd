"""WebAssembly computes the games that the desktop does."""

import json

import pytest

from devtools.busy_games import BUSY_GAMES
from devtools.web import kit
from shared.cli.main import main

pytestmark = pytest.mark.short

VARIANTS = [(game, variant) for game, variants in BUSY_GAMES.items() for variant in variants]
# The desktop's own tests, which also verify the replay that the desktop recorded of each game.
PINNED = f"""
import contextlib, io, pytest
arguments = "-q --noconftest --capture=sys -p no:faulthandler -p no:cacheprovider --assert=plain"
with contextlib.redirect_stdout(io.StringIO()) as printed:
    status = pytest.main([*arguments.split(), "{kit.KIT}/tests/golden/test_pinned_games.py"])
[int(status), printed.getvalue()]
"""


@pytest.fixture
def tab(visit):
    tab = visit()
    tab.js("bumpcade.session.still = true")
    return tab


def test_every_pinned_game_plays_the_same(tab):
    kit.lend(tab, ["tests/golden"], with_pytest=True)
    status, printed = tab.python(PINNED)
    print(printed)
    assert status == 0


def test_a_replay_of_each_variant_from_the_browser_verifies_on_the_desktop(tab, tmp_path, capsys):
    for game, variant in VARIANTS:
        name = f"{game}-{variant}.bumpreplay"
        sim = f"sim {game} --variant {variant} --players 4 --bot --ticks 400 --record /tmp/{name}"
        final = json.loads(tab.js(f"bumpcade.run({sim.split()})"))
        (tmp_path / name).write_bytes(kit.get(tab, f"/tmp/{name}"))
        assert main(["replay", str(tmp_path / name), "--verify"]) == 0
        assert json.loads(capsys.readouterr().out) == final
