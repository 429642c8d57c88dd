"""Everything that the rules can put on the field has a picture, a name and a sound."""

import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import tanks
from devtools.colour_vision import KINDS as VISIONS
from devtools.colour_vision import simulate
from devtools.sound.score import read_scores
from resources import sheets
from shared.commands import Direction
from tanks.kinds import PLAYER_KINDS, enemy_kinds
from tanks.rules.state import Attack, Kind, Prize
from tanks.rules.tally import Medal, Tally
from tanks.variants import VARIANTS
from tanks.view import looks, painter
from tanks.view.cues import CUES

pytestmark = pytest.mark.needs("tanks/campaign")


# These have a banner, a jingle or a neighbour on the same tick that speaks for them.
SILENT = {"chip", "decider", "cleared", "won", "lost", "match_over", "spawn"}


def test_everything_has_its_pictures_and_its_name():
    others = [kind for kind in Kind if kind not in PLAYER_KINDS]
    wanted = {painter.portrait(k, way, n) for k in others for way in Direction for n in range(3)}
    wanted |= {f"{kind}_carrier_{way}_2" for kind in enemy_kinds() for way in Direction}
    wanted |= {f"powerup_{prize}{lit}" for prize in Prize for lit in ("", "_lit")}
    wanted |= {f"medal_{medal}" for medal in Medal}
    assert {f"tanks/{name}" for name in wanted} <= set(sheets.names("tanks"))
    assert set(looks.PRIZE_NAMES) == set(Prize)
    assert set(others) - set(looks.enemy_names()) == {Kind.TRUCK, Kind.TURRET}


def test_every_event_and_every_attack_has_a_sound():
    from tanks.view.variant_view import view_of

    cues = CUES | {t: c for v in VARIANTS.values() for t, c in view_of(v).cues.items()}
    home = Path(tanks.__file__).parent
    rules = [*(home / "rules").rglob("*.py"), *(home / "variants").rglob("*.py")]
    call = re.compile(r'(?:Event|announce|_report)\((?:battle, )?\s*"(\w+)"')
    types = {name for file in rules for name in call.findall(file.read_text("utf-8"))}
    assert len(types) > 25
    assert types - SILENT <= {key if isinstance(key, str) else key[0] for key in cues}
    assert len({CUES["boss_warn", attack].sound for attack in Attack}) == len(Attack)
    assert {f"tanks/{cue.sound}" for cue in cues.values()} <= set(read_scores())


def on_the_ground(*names):
    tile = sheets.picture("tanks/ground_meadow").crop((0, 0, 16, 16))
    for name in names:
        thing = sheets.picture(f"tanks/{name}")
        tile.paste(thing, (8 - thing.width // 2, 8 - thing.height // 2), thing)
    return tile


def difference(one: Image.Image, other: Image.Image, vision):
    """The share of pixels that differ plainly, for someone who sees in that way."""
    a, b = (np.asarray(simulate(image, vision), float)[..., :3] for image in (one, other))
    return (np.abs(a - b).max(axis=2) > 48).mean()


@pytest.mark.parametrize("vision", VISIONS)
def test_players_enemies_and_terrain_differ_in_every_kind_of_colour_vision(vision):
    players = [f"player{seat}_0_up_0" for seat in (1, 2, 3, 4)]
    names = [*players, *(f"{kind}_up_0" for kind in enemy_kinds()), "brick", "steel", "tree_0"]
    for one, other in combinations(names, 2):
        assert difference(on_the_ground(one), on_the_ground(other), vision) > 0.25, (one, other)


@pytest.mark.parametrize("vision", VISIONS)
def test_a_carrier_is_known_by_its_crate_even_while_it_is_not_red(vision):
    for kind in enemy_kinds():
        plain = f"{kind}_up_0"
        assert difference(on_the_ground(plain), on_the_ground(plain, "cargo"), vision) > 0.12, kind


def test_a_tally_of_many_kinds_fits_and_still_adds_up():
    from tanks.view.tally import lines_of

    tallies = [
        Tally(12_300, dict.fromkeys(looks.enemy_names(), 2), powerups=3, bonus=1_000),
        Tally(0, {Kind.THIEF: 1}, powerups=0, bonus=0),
    ]
    lines = lines_of(tallies)
    assert len(lines) == 7
    assert [sum(line.points[seat] for line in lines) for seat in (0, 1)] == [
        t.score for t in tallies
    ]
