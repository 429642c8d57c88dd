"""A sound and a picture for each of Adventure's own events."""

from collections.abc import Mapping
from typing import ClassVar

from down100.rules import tuning
from down100.rules.heroes import HALF
from down100.variants.adventure.guardian import Attack
from down100.variants.adventure.state import quest_of
from down100.view.characters import LineUp
from down100.view.effects import Effects, Field
from down100.view.particles import COIN, GEM, IMPACT, SHARD, SPARK, STAR, Particle, Particles
from resources import palette
from shared.rules.geometry import Point
from shared.world import Event

_TALLY_TICKS = 24  # within which points are added to the last ones shown
_CHAIN_PITCHES = (1, 1, 1.122, 1.26, 1.498, 1.682)  # by multiplier: up a pentatonic scale


class AdventureEffects(Effects):
    sounds: ClassVar[Mapping[str, str]] = {
        **Effects.sounds,
        "chain_end": "down100/chain_end",
        "medal": "down100/medal",
        "warden_warn": "adventure/warden_warn",
        "warden_attack": "adventure/warden_attack",
    }

    def __init__(self, field: Field, particles: Particles, line_up: LineUp) -> None:
        super().__init__(field, particles, line_up)
        self._tallies: dict[int | None, Particle] = {}
        """By seat: the points last shown."""

    def _tally(self, event: Event, at: Point) -> None:
        """Points that come in quick succession are shown as one sum."""
        beside = 34 if at[0] < tuning.FIELD_WIDTH / 2 else -34
        points, shown = event.amount or 0, self._tallies.get(event.seat)
        if shown and shown.age < _TALLY_TICKS and shown in self._particles.all:
            points += int(shown.text)
            self._particles.all.remove(shown)
        said = self._particles.say(f"+{points}", (at[0] + beside, at[1]), palette.WHITE)
        self._tallies[event.seat] = said

    def _on_gem(self, event: Event, at: Point) -> None:
        hero = self._field.world.heroes[event.seat or 0]
        self._sound("down100/gem", pitch=_CHAIN_PITCHES[min(hero.chain, len(_CHAIN_PITCHES) - 1)])
        self._particles.burst(SPARK, at, 7, 2.4, palette.ICE, life=14)
        if abs(hero.x - at[0]) > tuning.HERO_SIZE:  # A magnet took it.
            self._particles.add(Particle(GEM, *at, (hero.x - at[0]) / 6, (hero.y - at[1]) / 6, 6))
        self._tally(event, at)

    def _on_dive(self, _event: Event, at: Point) -> None:
        self._sound("adventure/dive")
        for side in (-1, 1):
            self._particles.puff((at[0] + 10 * side, at[1] + HALF), side, palette.WHITE)

    def _on_stomp(self, event: Event, at: Point) -> None:
        self._sound(f"adventure/{event.kind}")
        self._jolt(3, event.seat)
        body, away = (f"down100/{event.kind}_0",), 1 if at[0] < tuning.FIELD_WIDTH / 2 else -1
        self._particles.add(Particle(body, *at, away, 2, 70, gravity=0.25, spin=0.25 * away))
        self._particles.add(Particle(IMPACT, *at, life=6))
        self._particles.burst(GEM, at, 3, 2.4, life=14)
        self._tally(event, at)

    def _on_dent(self, _event: Event, at: Point) -> None:
        self._sound("adventure/clank")
        self._particles.burst(SHARD, (at[0], at[1] - HALF), 8, 2.6, palette.ASH, gravity=0.15)

    def _on_smash(self, event: Event, at: Point) -> None:
        self._sound("adventure/smash")
        self._jolt(4, event.seat)
        self._particles.burst(GEM, (at[0], at[1] - HALF), 3, 2.4, life=14)
        self._tally(event, at)

    def _on_resist(self, event: Event, at: Point) -> None:
        self._sound("adventure/clank")
        self._particles.burst(SPARK, (at[0], max(8, at[1])), 8, 2.4, palette.MINT, life=14)

    def _on_perk(self, event: Event, at: Point) -> None:
        """A perk is bought, or does its work."""
        self._sound(f"adventure/{event.kind}")
        self._jolt(8 if event.kind == "quake" else 0, event.seat)
        icon = (f"down100/perk_{event.kind}",)
        self._particles.add(Particle(icon, at[0], at[1] + 24, dy=1.6, life=36, drag=0.08))

    def _on_buy(self, event: Event, at: Point) -> None:
        self._on_perk(event, at)
        self._particles.burst(SPARK, at, 14, 3.2, palette.GOLD, life=20)

    def _on_checkpoint(self, _event: Event, _at: Point) -> None:
        self._sound("down100/crumble")
        self._jolt(6)

    def _on_collapse(self, _event: Event, at: Point) -> None:
        for dx in range(-42, 43, 12):
            self._particles.puff((at[0] + dx, at[1] - 6), dx / 40)
            hop = self._particles.rng.uniform(-1, 1)
            self._particles.add(
                Particle(SHARD, at[0] + dx, at[1] - 8, dx / 60, hop, 40, palette.ASH, 0.2)
            )

    def _on_vault(self, _event: Event, _at: Point) -> None:
        self._sound("down100/thud")
        self._jolt(12)

    def _on_geyser(self, _event: Event, at: Point) -> None:
        self._sound("adventure/geyser", 0.7)
        self._particles.burst(SPARK, (at[0], at[1] - HALF), 6, 2.2, palette.ICE, life=14)

    def _on_warden_rest(self, event: Event, at: Point) -> None:
        world = self._field.world
        if event.kind == Attack.CHARGE or not (warden := quest_of(world).guardian):
            return
        self._sound("down100/thud")
        self._jolt(10 if event.kind == Attack.LEAP else 6)
        for x in warden.marks:
            floor = (x, world.top_of(world.state.platforms[-1]) + 4)
            self._particles.burst(SHARD, floor, 10, 3, palette.ASH, gravity=0.15)

    def _on_warden_hit(self, event: Event, at: Point) -> None:
        self._sound("adventure/warden_hit")
        self._jolt(8, event.seat)
        self._particles.add(Particle(IMPACT, at[0], at[1] - HALF, life=8))
        self._particles.burst(STAR, (at[0], at[1] - HALF), 8, 3.4, gravity=0.06)

    def _on_warden_down(self, _event: Event, at: Point) -> None:
        self._sound("adventure/warden_down")
        self._jolt(14)
        self._particles.add(
            Particle(("down100/warden_hit_0",), *at, 0.8, 5, 90, gravity=0.2, spin=0.1)
        )
        self._particles.burst(COIN, at, 18, 4.5, life=40, gravity=0.1)
