"""One thing changes at a time in what a player sees, and the state and the pixels must show it."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

import bumpcade
from bumpcade.envs import shaft_vector, tank_vector
from bumpcade.envs.tasks import TASKS
from down100.rules.kinds import Kind as Floor
from down100.rules.observation import SeenCreature, SeenPlatform, SeenThing
from down100.rules.things import ThingKind
from down100.rules.twists import TWISTS as SHAFT_TWISTS
from shared.commands import DIRECTIONS, Direction
from shared.rules.geometry import Rect
from tanks.kinds import PLAYER_KINDS, Kind
from tanks.rules import terrain
from tanks.rules.sight import SeenBullet, SeenTank
from tanks.rules.state import Mine, Offer, PowerUp, Prize, Shell
from tanks.stages.stage import GOALS
from tanks.twists import TWISTS as TANK_TWISTS

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


FOE = SeenTank(9, Kind.BASIC, 168, 168, Direction.UP, False, 1, 0, False)
BULLET = SeenBullet(8, 9, 100, 100, Direction.UP, 2, None)
TANK_CHANGES = {
    "kind": [kind for kind in Kind if kind not in (*PLAYER_KINDS, Kind.BASIC)],
    "facing": [Direction.RIGHT, Direction.DOWN, Direction.LEFT],
    "hits": [2, 3, 4],
    "weak": [DIRECTIONS[1:], DIRECTIONS[:3]],
    **{name: [True] for name in ("stunned", "afloat", "carrier")},
    **{"shield": [60], "boost": [10], "x": [169], "y": [169]},
}
HERO_CHANGES = {
    **{name: [True] for name in ("helmet", "parachute", "chute_open")},
    **{"life": [3, 4], "lives": [1], "facing": [-1], "stun": [9], "shove": [5], "chain": [2]},
}


@cache
def sight(mode, variant=None, players=1):
    game = {"down100": bumpcade.DOWN100, "tanks": bumpcade.TANKS}[mode]
    world = game.create(
        bumpcade.Options(1, players, extras={"variant": variant} if variant else {})
    )
    for _tick in range(70):
        world.step([bumpcade.IDLE] * players)
    return world.observe(0)


def changes(thing, table):
    return [replace(thing, **{key: value}) for key, values in table.items() for value in values]


def assert_all_differ(mode, sights):
    for show in (TASKS[mode].encode, TASKS[mode].paint):
        shown = [show(seen).tobytes() for seen in sights]
        alike = [(a, b) for a, b in combinations(range(len(shown)), 2) if shown[a] == shown[b]]
        assert not alike, show.__name__


@pytest.mark.parametrize("role", ["enemies", "partners", "allies"])
def test_everything_about_a_tank_shows(role):
    seen, tanks = sight("tanks"), [FOE, *changes(FOE, TANK_CHANGES)]
    assert_all_differ("tanks", [seen, *(replace(seen, **{role: [tank]}) for tank in tanks)])


def test_everything_about_ones_own_tank_shows():
    seen = sight("tanks")
    tanks = [None, FOE, *changes(FOE, TANK_CHANGES)]
    assert_all_differ("tanks", [replace(seen, me=tank) for tank in tanks])


def test_everything_else_in_a_battle_shows():
    seen = sight("tanks")
    player, far_cell = seen.players[0], seen.terrain.cell(204, 204)
    bullets = {"heading": DIRECTIONS[1:], "speed": [4], "team": [0]}
    panel = {"lives": [1], "stars": [1, 2]}
    panel["upgrades"] = [{name: level} for name in tank_vector.UPGRADES for level in (1, 2)]
    grounds = (*terrain.BRICKS, terrain.STEEL, terrain.WATER, terrain.TREES, terrain.ICE)
    table = {
        "powerup": [PowerUp(prize, 100, 100) for prize in Prize],
        "next_powerup": [PowerUp(prize, 100, 100) for prize in Prize],
        "offers": [[Offer(name, 100, 100)] for name in tank_vector.UPGRADES],
        "twist": list(TANK_TWISTS),
        "goal": [goal for goal in GOALS if goal != seen.goal],
        "bullets": [[bullet] for bullet in (BULLET, *changes(BULLET, bullets))],
        "players": [[each] for each in changes(player, panel)],
        "terrain": [seen.terrain.changed({far_cell: code}) for code in grounds],
        "bases": [[each] for each in changes(seen.bases[0], {"hits": [0, 2], "team": [1]})],
        "mines": [[Mine(1, 100, 100, team, armed)] for team in (0, 4) for armed in (0, 999)],
        "shells": [[Shell(1, 100, 100, (0, 0), 0, lands, 24)] for lands in (80, 120)],
        "warnings": [[Rect(96, 0, 16, 208)]],
        **{"twinkles": [[(100, 100)]], "route": [[(100, 100)]], "enemies_left": [3]},
        **{"clock": [300], "shovel": [300], "time_left": [300]},
    }
    assert_all_differ("tanks", [seen, *changes(seen, table)])


def test_the_map_and_the_lanes_are_centred_on_the_tank():
    seen = sight("tanks")
    ground = terrain.Terrain.from_rows(["." * 26] * 26)
    ground = ground.changed({ground.cell(116, 100): terrain.STEEL})
    me, foes = replace(FOE, x=104, y=96), [replace(FOE, x=104, y=160), replace(FOE, x=168, y=96)]
    shot = replace(BULLET, x=40, y=96, heading=Direction.RIGHT)
    vector = tank_vector.encode(replace(seen, terrain=ground, me=me, enemies=foes, bullets=[shot]))
    cells, lanes = (
        vector[tank_vector.LAYOUT.slices[name]].reshape(tank_vector.LAYOUT.blocks[name])
        for name in ("ground", "lanes")
    )
    assert np.argwhere(cells[:25, :25]).tolist() == [[12, 14]]  # the tank has 12 and 13
    up, right, down, left = range(4)
    blocked, clear, walled, bullet, base = (
        lanes[:, n].nonzero()[0].tolist() for n in (1, 4, 5, 6, 7)
    )
    assert (blocked, clear, walled, bullet, base) == ([right], [up], [right], [left], [down])


def test_the_ways_down_tell_a_safe_landing_from_spikes():
    seen = sight("down100")
    rows = [(Floor.PLAIN, 192, 200), (Floor.SPIKES, 96, 152), (Floor.PLAIN, 300, 104)]
    floors = [SeenPlatform(id, *row, False) for id, row in enumerate(rows, 10)]
    seen = replace(seen, platforms=floors, me=replace(seen.me, x=192, feet=200, on=10))
    ways = shaft_vector.encode(seen)[shaft_vector.LAYOUT.slices["ways"]].reshape(3, 4)
    assert ways[:, :3].tolist() == [[0, 0, 0], [0, 2, 0.5], [2, 0, 1]]  # down, left, right


def test_everything_in_a_shaft_shows():
    seen = sight("down100", players=2)
    me, other = (replace(hero, x=x) for hero, x in ((seen.me, 60), (seen.other, 300)))
    seen = replace(seen, me=replace(me, facing=1), others=[replace(other, facing=1)])
    floor = replace(seen.platforms[2], kind=Floor.PLAIN)
    floors = changes(
        floor, {"kind": [k for k in list(Floor)[1:] if k != "cart"], "is_open": [True]}
    )
    floors += [floor, replace(floor, timer=9)]
    floors += [replace(floor, kind=Floor.CART, phase=phase) for phase in (10, 110)]
    table = {
        "me": [None, *changes(seen.me, HERO_CHANGES)],
        "others": [[hero] for hero in changes(seen.others[0], HERO_CHANGES)],
        "platforms": [[each] for each in floors],
        "things": [[SeenThing(kind, 200, 200, 0)] for kind in ThingKind]
        + [[SeenThing(ThingKind.ICICLE, 200, 200, 0, 9)]],
        "creatures": [
            [SeenCreature(1, kind, 200, 200, 22, 16, spiny, 0)]
            for kind in shaft_vector.CREATURES
            for spiny in (False, True)
        ],
        "twist": list(SHAFT_TWISTS),
        **{"wind": [-90, 90], "speed": [200], "beat": [120], "has_net": [not seen.has_net]},
    }
    assert_all_differ("down100", [seen, *changes(seen, table)])


@pytest.mark.needs("down100/adventure")
def test_everything_in_an_adventure_shows():
    from down100.variants.adventure.builds import PERKS, TRAITS
    from down100.variants.adventure.creatures import SPECIES
    from down100.variants.adventure.guardian import Act, Attack, Guardian
    from down100.variants.adventure.state import Shop

    assert set(SPECIES) < set(shaft_vector.CREATURES)
    seen, warden = sight("down100", "adventure"), Guardian(6, 2, 0)
    kit = {"hero": list(TRAITS)[1:], "perks": [(p,) for p in PERKS], "purse": [5], "diving": [True]}
    fight = {"health": [5], "act": list(Act)[1:], "attack": list(Attack)[:2], "marks": [(90,)]}
    table = {
        "kits": [(each,) for each in changes(seen.quest.kits[0], kit)],
        "shop": [Shop((perk,)) for perk in PERKS],
        "guardian": [warden, *changes(warden, fight)],
    }
    quests = [seen.quest, *changes(seen.quest, table)]
    assert_all_differ("down100", [replace(seen, quest=quest) for quest in quests])


@pytest.mark.needs("down100/versus")
def test_everything_in_a_brawl_shows():
    from down100.variants.versus.state import Drop, Item, Missile

    seen = sight("down100", "versus", 2)
    seen = replace(seen, things=[SeenThing(ThingKind.CRATE, 200, 200, 7)])
    mine, theirs = seen.brawl.kits
    kit = {"item": list(Item), "bubble": [0], "fuse": [60], "quake": [9]}
    kit["drop"] = [Drop(missile, 100) for missile in Missile]
    kits = [[each, theirs] for each in changes(mine, kit)]
    kits += [[mine, each] for each in changes(theirs, kit)]
    brawls = changes(seen.brawl, {"kits": kits, "crates": [{7: item} for item in Item]})
    ghosts = [replace(seen.brawl, kits=[mine, replace(theirs, ghost_x=x)]) for x in (50, 90)]
    sights = [replace(seen, brawl=brawl) for brawl in (seen.brawl, *brawls)]
    sights += [replace(seen, others=[], brawl=brawl) for brawl in ghosts]
    assert_all_differ("down100", [*sights, replace(seen, match=replace(seen.match, wins=(0, 1)))])


@pytest.mark.needs("tanks/survival")
def test_every_upgrade_has_a_place_in_the_vector():
    from tanks.variants.survival.tables import Upgrade

    assert tuple(Upgrade) == tank_vector.UPGRADES
