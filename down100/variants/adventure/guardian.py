"""The Warden, who guards the Vault: what it does next, and where that puts it and its rocks.

It warns, attacks, and then rests with its spines down. Heroes cannot jump, so a geyser at each
wall throws them high enough to land on it.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from down100.rules import tuning
from down100.rules.tuning import Graded
from shared.rules.geometry import Point
from shared.world import MAX_SEATS

_X = Annotated[float, Meta(ge=0, le=tuning.FIELD_WIDTH)]
_Count = Annotated[int, Meta(ge=0, le=10**6)]
MIDDLE = tuning.FIELD_WIDTH / 2


class Act(StrEnum):
    WARN = "warn"
    ATTACK = "attack"
    REST = "rest"
    REEL = "reel"


class Attack(StrEnum):
    CHARGE = "charge"
    ROCKS = "rocks"
    LEAP = "leap"


class Tuning(Struct, frozen=True):
    size: tuple[int, int] = (56, 44)  # px
    hits_a_phase: int = 2  # and one more against three or four heroes
    attacks: tuple[tuple[Attack, ...], ...] = (  # by phase, in turn
        (Attack.CHARGE, Attack.CHARGE, Attack.ROCKS),
        (Attack.ROCKS, Attack.CHARGE),
        (Attack.LEAP, Attack.ROCKS, Attack.LEAP, Attack.CHARGE),
    )
    warn_ticks: tuple[int, ...] = (80, 70, 60)  # by phase
    rest_ticks: tuple[int, ...] = (170, 150, 130)
    hurry: Graded[int] = Graded(0, 16, 26)  # ticks off both
    first_warning: int = 140  # ticks, in which the heroes also drop to the floor
    attack_ticks: int = 48
    reel_ticks: int = 60
    ready_ticks: int = 30  # at the start of a warning, in which it gets into place
    charge_reach: int = 108  # px from the middle; it stops short of the geysers
    rock_size: int = 20  # px
    sky: int = 320  # px over the floor from which things drop
    damage: int = 4
    geyser_width: int = 44  # px from each wall
    geyser_height: int = 150  # px
    bounce: int = 80  # px that a stomp throws a hero
    points: int = 2000


WARDEN = Tuning()


class Guardian(Struct, frozen=True):
    health: _Count
    hits_a_phase: Annotated[int, Meta(ge=1, le=99)]
    hurry: Annotated[int, Meta(ge=0, le=30)]
    """Ticks by which its warnings and rests are cut short."""
    act: Act = Act.WARN
    attack: Attack = Attack.LEAP
    clock: _Count = 0
    """Ticks into the act."""
    count: _Count = 0
    """The attacks begun in this phase. It is 0 while the Warden arrives."""
    x: _X = MIDDLE
    """Where it last stood."""
    marks: Annotated[tuple[_X, ...], Meta(min_length=1, max_length=2 * MAX_SEATS)] = (MIDDLE,)
    """Where the attack will strike."""

    @property
    def phase(self) -> int:
        phases = len(WARDEN.attacks)
        return max(0, phases - 1 - max(0, self.health - 1) // self.hits_a_phase)

    @property
    def is_arriving(self) -> bool:
        return not self.count and self.act is Act.WARN

    @property
    def ticks_left(self) -> int:
        warning = WARDEN.warn_ticks[self.phase] - self.hurry
        lengths = {
            Act.WARN: warning if self.count else WARDEN.first_warning,
            Act.ATTACK: WARDEN.attack_ticks,
            Act.REST: WARDEN.rest_ticks[self.phase] - self.hurry,
            Act.REEL: WARDEN.reel_ticks,
        }
        return lengths[self.act] - self.clock

    def place(self, ahead: int = 0) -> Point:
        """Its x, and the px from the floor to its feet."""
        clock, mark = self.clock + ahead, self.marks[0]
        if self.act is Act.WARN:
            ready = 1.0 if self.is_arriving else min(1.0, clock / WARDEN.ready_ticks)
            if self.attack is Attack.LEAP:
                return (self.x if ready < 1 else mark), WARDEN.sky * ready * (2 - ready)
            return self.x + (MIDDLE - self.x) * ready, 0.0
        if self.act is not Act.ATTACK or self.attack is Attack.ROCKS:
            return self.x, 0.0
        if self.attack is Attack.LEAP:
            return mark, _dropped(clock)
        return mark + (MIDDLE - mark) * abs(1 - 2 * clock / WARDEN.attack_ticks), 0.0

    def rocks(self, ahead: int = 0) -> list[Point]:
        """The x of each falling rock, and the px from the floor to its underside."""
        falling = self.act is Act.ATTACK and self.attack is Attack.ROCKS
        return [(x, _dropped(self.clock + ahead)) for x in self.marks] if falling else []

    def danger(self) -> list[tuple[float, float]]:
        """The stretches of floor that the coming attack will hurt, each from left to right."""
        half, mark = WARDEN.size[0] / 2, self.marks[0]
        if self.act not in (Act.WARN, Act.ATTACK):
            return []
        if self.attack is Attack.LEAP:
            return [(mark - half, mark + half)]
        if self.attack is Attack.CHARGE:
            return [(min(mark, MIDDLE) - half, max(mark, MIDDLE) + half)]
        return [(x - WARDEN.rock_size / 2, x + WARDEN.rock_size / 2) for x in self.marks]

    @property
    def hurts_to_touch(self) -> bool:
        return self.act is Act.ATTACK and self.attack is not Attack.ROCKS

    def after_a_tick(self, heroes: Sequence[float]) -> "Guardian":
        """`heroes` are the x of each living hero, whom it aims at in turn."""
        if self.ticks_left > 1:
            return replace(self, clock=self.clock + 1)
        x = self.place(1)[0]
        if self.act in (Act.WARN, Act.ATTACK):
            return replace(self, act=Act.ATTACK if self.act is Act.WARN else Act.REST, clock=0, x=x)
        attacks = WARDEN.attacks[self.phase]
        attack = attacks[self.count % len(attacks)]
        marks = _aim(attack, heroes, heroes[self.count % len(heroes)], self.phase)
        return replace(
            self, act=Act.WARN, attack=attack, clock=0, count=self.count + 1, marks=marks
        )

    def after_a_stomp(self, damage: int) -> "Guardian":
        hit = replace(self, health=max(0, self.health - damage), act=Act.REEL, clock=0)
        return hit if hit.phase == self.phase else replace(hit, count=0)


def _dropped(ticks: int) -> float:
    share = ticks / WARDEN.attack_ticks
    return WARDEN.sky * max(0.0, 1 - share * share)


def _aim(attack: Attack, heroes: Sequence[float], target: float, phase: int) -> tuple[float, ...]:
    half = WARDEN.size[0] / 2
    if attack is Attack.CHARGE:
        return (MIDDLE + WARDEN.charge_reach * (1 if target > MIDDLE else -1),)
    if attack is Attack.LEAP:
        return (float(round(min(max(target, half), tuning.FIELD_WIDTH - half))),)
    # After the first phase a rock also falls opposite each hero.
    spots = [*heroes, *(tuning.FIELD_WIDTH - x for x in heroes if phase)]
    return tuple(sorted({float(round(x)) for x in spots}))


def is_on_a_geyser(x: float) -> bool:
    return not WARDEN.geyser_width < x < tuning.FIELD_WIDTH - WARDEN.geyser_width
