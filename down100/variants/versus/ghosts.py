"""Whoever is knocked out haunts the shaft: floats under the ceiling, and drops things."""

from typing import Literal

from msgspec.structs import replace

from down100.rules.bodies import Prop
from down100.rules.heroes import Hero, within_walls
from down100.rules.shaft import Shaft
from down100.variants.versus.items import knock_down
from down100.variants.versus.shove import side_of, throw
from down100.variants.versus.state import (
    TUNING,
    Blow,
    Drop,
    Missile,
    by_place,
    kit_of,
    state_of,
    targets,
)
from shared.commands import Command
from shared.rules.geometry import Rect
from shared.world import TICK, Event

_FIRST_DROP = -10  # body ids, counting down by seat


def become_ghost(shaft: Shaft, hero: Hero) -> None:
    """Whatever the hero held is lost."""
    kit = kit_of(shaft, hero)
    kit.item, kit.bubble, kit.fuse, kit.hits = None, 0, 0, 0
    kit.ghost_x, kit.out_at, kit.reload = within_walls(hero.x), shaft.tick, TUNING.ghost_reload


def floated(x: float, way: int) -> float:
    """Where a ghost is after one tick."""
    return within_walls(x + way * TUNING.ghost_speed * TICK)


def haunt(shaft: Shaft, hero: Hero, command: Command) -> None:
    kit = kit_of(shaft, hero)
    kit.ghost_x, hero.facing = floated(kit.ghost_x, command.x), _facing(hero, command)
    if kit.drop:
        return
    if kit.reload:
        kit.reload -= 1
    elif command.fire:
        kit.drop, kit.reload = Drop(kit.missile, kit.ghost_x), TUNING.ghost_reload
        kit.missile = Missile.PUMPKIN if kit.missile is Missile.ANVIL else Missile.ANVIL
        _tell(shaft, "haunt", hero, kit.drop)


def _facing(hero: Hero, command: Command) -> Literal[-1, 1]:
    return 1 if command.x > 0 else -1 if command.x else hero.facing


def box_of(drop: Drop) -> Rect:
    return Rect.around(drop.x, drop.y, TUNING.missile_size, TUNING.missile_size)


def drop_bodies(shaft: Shaft) -> list[Prop]:
    """A missile has a body only once its warning is over."""
    return [
        Prop(_FIRST_DROP - seat, box_of(kit.drop), (0, -TUNING.missile_speed), False)
        for seat, kit in enumerate(state_of(shaft).kits)
        if kit.drop and kit.drop.is_falling
    ]


def run_drops(shaft: Shaft) -> None:
    """A missile passes through platforms and bubbles, and hits all whom it touches at once."""
    hits = []
    for ghost in by_place(shaft.heroes):
        kit = kit_of(shaft, ghost)
        if not (drop := kit.drop):
            continue
        id, touched = _FIRST_DROP - ghost.seat, shaft.bodies.touched_props
        victims = [hero for hero in targets(shaft, ghost.seat) if id in touched(hero.seat)]
        hits += [(ghost, drop, victim) for victim in victims]
        kit.drop = None if victims or box_of(drop).top < 0 else replace(drop, age=drop.age + 1)
        if drop.age + 1 == TUNING.missile_warning:
            _tell(shaft, "drop", ghost, drop)
    for ghost, drop, victim in hits:
        kit_of(shaft, ghost).hits += not (ghost.alive or ghost.lives)
        shaft.tell("haunted", victim, id=ghost.seat, kind=drop.kind.value)
        if victim.alive:
            _strike(shaft, victim, drop)


def _strike(shaft: Shaft, victim: Hero, drop: Drop) -> None:
    if drop.kind is Missile.ANVIL:
        knock_down(shaft, victim, TUNING.anvil_stun)
        shaft.hurt(victim, Blow.GHOST, TUNING.anvil_damage)
    else:
        throw(victim, TUNING.bare.speed * side_of(victim, drop.x, victim.facing), TUNING.bare.stun)
        shaft.hurt(victim, Blow.GHOST, TUNING.pumpkin_damage)


def is_due_back(shaft: Shaft, ghost: Hero) -> bool:
    kit = kit_of(shaft, ghost)
    if ghost.lives:
        return shaft.tick - kit.out_at >= TUNING.away_ticks
    return kit.hits >= TUNING.hits_to_return


def bring_back(shaft: Shaft, ghost: Hero) -> None:
    shaft.rescue(ghost, "life" if ghost.lives else "revenge")
    ghost.lives = max(0, ghost.lives - 1)
    kit_of(shaft, ghost).bubble = TUNING.return_bubble


def _tell(shaft: Shaft, type: str, ghost: Hero, drop: Drop) -> None:
    shaft.events.append(Event(type, drop.x, drop.y, ghost.seat, kind=drop.kind.value))
