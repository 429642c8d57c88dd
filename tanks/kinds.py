"""Every kind of tank, as a row in one table. Rules, stages and screens ask the row."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from shared.text.i18n import N_

TANK_SIZE = 16  # px; the base too


class Kind(StrEnum):
    """The kinds that ship with the game. `add_kind` makes more."""

    PLAYER1 = "player1"
    PLAYER2 = "player2"
    PLAYER3 = "player3"
    PLAYER4 = "player4"
    BASIC = "basic"
    FAST = "fast"
    POWER = "power"
    ARMOUR = "armour"
    SKIMMER = "skimmer"
    BULWARK = "bulwark"
    SAPPER = "sapper"
    MORTAR = "mortar"
    THIEF = "thief"
    FACTORY = "factory"
    TRUCK = "truck"
    TURRET = "turret"
    JUGGERNAUT = "juggernaut"
    LEVIATHAN = "leviathan"
    CITADEL = "citadel"

    @classmethod
    def _missing_(cls, value: object) -> "Kind | None":
        return next((kind for kind in KINDS if kind == value), None)


PLAYER_KINDS = (Kind.PLAYER1, Kind.PLAYER2, Kind.PLAYER3, Kind.PLAYER4)


class Model(Struct, frozen=True, omit_defaults=True):
    speed: int  # px/s
    bullet_speed: int  # px/tick, at most a chip
    hits: int
    score: int
    size: int = TANK_SIZE  # px, a multiple of 16
    brain: str = ""
    """A key of `brains.BRAINS`. With none, the variant chooses."""
    weapon: str = "gun"
    """A key of `world.WEAPONS`: what its fire button does."""
    floats: bool = False
    crushes: bool = False  # brick
    shielded: bool = False  # from the front
    lays_mines: bool = False
    steals: bool = False  # power-ups
    fixture: bool = False
    """A fixture is in no roster, and is proof against grenades, clocks and frost."""
    title: str = ""
    """What players call it. The truck, a turret and a player have none."""

    @property
    def boss(self) -> bool:
        return self.weapon == "boss"


def _boss(title: str, speed: int, hits: int, score: int, size: int, floats: bool = False) -> Model:
    traits = {"floats": floats, "crushes": True, "fixture": True}
    return replace(Model(speed, 2, hits, score, size, "boss", "boss", title=title), **traits)


PLAYER = Model(speed=45, bullet_speed=2, hits=1, score=0)
KINDS: dict[Kind, Model] = {
    **dict.fromkeys(PLAYER_KINDS, PLAYER),
    Kind.BASIC: Model(30, 2, 1, 100, title=N_("Basic tank")),
    Kind.FAST: Model(60, 2, 1, 200, title=N_("Fast tank")),
    Kind.POWER: Model(30, 4, 1, 300, title=N_("Power tank")),
    Kind.ARMOUR: Model(30, 2, 4, 400, title=N_("Armour tank")),
    Kind.SKIMMER: Model(45, 2, 1, 300, floats=True, title=N_("Skimmer")),
    Kind.BULWARK: Model(24, 2, 1, 400, brain="classic", shielded=True, title=N_("Bulwark")),
    Kind.SAPPER: Model(36, 2, 1, 300, brain="patrol", lays_mines=True, title=N_("Sapper")),
    Kind.MORTAR: Model(24, 2, 1, 400, brain="gunner", weapon="mortar", title=N_("Mortar")),
    Kind.THIEF: Model(60, 2, 1, 500, brain="thief", steals=True, title=N_("Thief")),
    Kind.FACTORY: Model(0, 2, 8, 1_000, size=32, brain="none", fixture=True, title=N_("Factory")),
    Kind.TRUCK: Model(15, 2, 6, 0, brain="convoy", crushes=True, fixture=True),
    Kind.TURRET: Model(0, 2, 3, 0, brain="sentry", fixture=True),
    Kind.JUGGERNAUT: _boss(N_("Juggernaut"), speed=24, hits=18, score=3_000, size=32),
    Kind.LEVIATHAN: _boss(N_("Leviathan"), speed=24, hits=27, score=4_000, size=32, floats=True),
    Kind.CITADEL: _boss(N_("Citadel"), speed=12, hits=36, score=5_000, size=48),
}
CLASSIC_KINDS = (Kind.BASIC, Kind.FAST, Kind.POWER, Kind.ARMOUR)


def enemy_kinds() -> list[str]:
    """The kinds that a stage's `enemies` may list."""
    return [kind.value for kind, row in KINDS.items() if not (row.fixture or kind in PLAYER_KINDS)]


def figures_of(*kinds: Kind) -> tuple[tuple[str, Model], ...]:
    """The rows of these kinds without their titles, for a rules version."""
    return tuple((kind.value, replace(KINDS[kind], title="")) for kind in kinds)


def add_kind(name: str, model: Model) -> Kind:
    """Adds a kind from outside the game. Stages can list it, and games store it, like ours."""
    if name in KINDS:
        raise ValueError(f"there is already a kind of tank called {name!r}")
    kind = str.__new__(Kind, name)
    kind._name_, kind._value_ = name.upper(), name
    KINDS[kind] = replace(model, title=model.title or name.capitalize())
    return kind
