"""Every kind of tank, as a row in one table. The rules ask the row, never the name."""

from enum import StrEnum
from typing import NamedTuple

from tanks.rules import tuning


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
        return next((kind for kind in KINDS if isinstance(kind, cls) and kind == value), None)


PLAYER_KINDS = (Kind.PLAYER1, Kind.PLAYER2, Kind.PLAYER3, Kind.PLAYER4)


class Model(NamedTuple):
    speed: int  # px/s
    bullet_speed: int  # px/tick, at most a chip
    hits: int
    score: int
    size: int = tuning.TANK_SIZE  # px, a multiple of 16
    brain: str = ""
    """A key of `brains.BRAINS`. With none, the variant chooses."""
    weapon: str = "gun"
    """A key of `weapons.WEAPONS`: what its fire button does."""
    floats: bool = False
    crushes: bool = False  # brick
    shielded: bool = False  # from the front
    lays_mines: bool = False
    steals: bool = False  # power-ups
    fixture: bool = False
    """It is no part of a roster, and is proof against grenades, clocks and frost."""

    @property
    def boss(self) -> bool:
        return self.weapon == "boss"


def _boss(speed: int, hits: int, score: int, size: int) -> Model:
    return Model(speed, 2, hits, score, size, "boss", "boss", crushes=True, fixture=True)


KINDS: dict[str, Model] = {
    **dict.fromkeys(PLAYER_KINDS, Model(*tuning.PLAYER)),
    **{Kind(name): Model(*figures) for name, figures in tuning.MODELS.items()},
    Kind.SKIMMER: Model(45, 2, 1, 300, floats=True),
    Kind.BULWARK: Model(24, 2, 1, 400, brain="classic", shielded=True),
    Kind.SAPPER: Model(36, 2, 1, 300, brain="patrol", lays_mines=True),
    Kind.MORTAR: Model(24, 2, 1, 400, brain="gunner", weapon="mortar"),
    Kind.THIEF: Model(60, 2, 1, 500, brain="thief", steals=True),
    Kind.FACTORY: Model(0, 2, 8, 1_000, size=32, brain="none", fixture=True),
    Kind.TRUCK: Model(15, 2, 6, 0, brain="convoy", crushes=True, fixture=True),
    Kind.TURRET: Model(0, 2, 3, 0, brain="sentry", fixture=True),
    Kind.JUGGERNAUT: _boss(speed=24, hits=18, score=3_000, size=32),
    Kind.LEVIATHAN: _boss(speed=24, hits=27, score=4_000, size=32)._replace(floats=True),
    Kind.CITADEL: _boss(speed=12, hits=36, score=5_000, size=48),
}


def add_kind(name: str, model: Model) -> Kind:
    """A kind from outside the game, which can then be spawned, stored and restored like ours."""
    kind = str.__new__(Kind, name)
    kind._name_, kind._value_ = name.upper(), name
    KINDS.pop(name, None)
    KINDS[kind] = model
    return kind
